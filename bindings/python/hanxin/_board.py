"""A position, with the moves that led to it."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, Final

from . import _hanxin
from ._json import encode
from ._values import BLACK, MOVES, RED, Color, Language, Move, Notation, Outcome, Piece, RuleSet

STARTING_FEN: Final = _hanxin.Board("startpos").fen()
_MOVE_LIMIT = 120


class Board:
    """A game in progress. Wherever a move is taken, it may be in any notation."""

    def __init__(self, fen: str = STARTING_FEN, *, rules: RuleSet = "asian", move_limit: int | None = _MOVE_LIMIT):
        """`fen` may be `startpos`, and may go on with `moves`. `move_limit` is in plies without a capture."""
        self._native = _hanxin.Board(fen)
        self.rules = rules
        self.move_limit = move_limit
        if (rules, move_limit) != ("asian", _MOVE_LIMIT):
            self._ask("check_rules", rules=self._rules())

    def _ask(self, question: str, **arguments: object) -> Any:
        return json.loads(self._native.ask(encode({question: arguments})))

    def _rules(self, rules: RuleSet | None = None) -> dict[str, object]:
        return {"rules": rules or self.rules, "move_limit": self.move_limit}

    def _for_engine(self) -> dict[str, object]:
        return {"line": self._native.line(), "rules": self._rules()}

    # Moves

    @property
    def legal_moves(self) -> list[Move]:
        return [MOVES[index] for index in self._native.legal_moves()]

    def push(self, move: str) -> Move:
        """Plays a move. If it is not legal, `ValueError` says why."""
        return MOVES[self._native.push(move)]

    push_san = push_uci = push

    def pop(self) -> Move:
        """Takes back the last move, and returns it."""
        index = self._native.pop()
        if index is None:
            raise IndexError("there is no move to take back")
        return MOVES[index]

    def peek(self) -> Move:
        """The last move."""
        return self.move_stack[-1]

    @property
    def move_stack(self) -> list[Move]:
        """A copy of the moves played."""
        return [Move(move) for move in self._ask("history")["moves"]]

    def parse(self, move: str) -> Move:
        """The legal move that a text names."""
        return MOVES[self._native.parse(move)]

    parse_san = parse_uci = parse

    def is_legal(self, move: str) -> bool:
        try:
            self._native.parse(move)
        except ValueError:
            return False
        return True

    def is_capture(self, move: str) -> bool:
        return bool(self._ask("describe", move=move)["captures"])

    def gives_check(self, move: str) -> bool:
        return bool(self._ask("describe", move=move)["checks"])

    def variation(self, moves: Iterable[str], notation: Notation) -> list[str]:
        """Writes moves that are played one after another."""
        return list(self._ask("write", moves=moves, notation=notation))

    def notate(self, move: str, notation: Notation) -> str:
        return self.variation([move], notation)[0]

    def uci(self, move: str) -> str:
        """`h0g2`"""
        return self.notate(move, "iccs")

    def san(self, move: str) -> str:
        """`Hg3`, with ranks from 1, as on lixiangqi and pychess."""
        return self.notate(move, "san")

    def wxf(self, move: str) -> str:
        """`H2+3`"""
        return self.notate(move, "wxf")

    def chinese(self, move: str) -> str:
        """`马二进三`"""
        return self.notate(move, "chinese")

    # The position

    def fen(self) -> str:
        return self._native.fen()

    def board_fen(self) -> str:
        return self.fen().split()[0]

    def set_fen(self, fen: str) -> None:
        """Starts again from a position."""
        self._native = _hanxin.Board(fen)

    def reset(self) -> None:
        self.set_fen(STARTING_FEN)

    @property
    def turn(self) -> Color:
        return self._native.is_red_to_move()

    @property
    def halfmove_clock(self) -> int:
        """The plies since the last capture."""
        return self._native.counters()[0]

    @property
    def fullmove_number(self) -> int:
        return self._native.counters()[1]

    def ply(self) -> int:
        """The plies since the start of the game, by the move number."""
        return 2 * (self.fullmove_number - 1) + (self.turn == BLACK)

    def piece_at(self, square: str) -> Piece | None:
        letter = self._ask("piece", square=square)
        return None if letter is None else Piece.from_symbol(letter)

    def piece_map(self) -> dict[str, Piece]:
        return {square: Piece.from_symbol(letter) for square, letter in self._ask("pieces").items()}

    def zobrist_hash(self) -> int:
        """64 bits for the pieces and the side to move. They are the same on any machine, but not in any release."""
        return self._native.key()

    def is_check(self) -> bool:
        return self._native.is_check()

    def checkers(self) -> list[str]:
        """The squares of the pieces that give check."""
        return list(self._ask("checkers"))

    def perft(self, depth: int) -> int:
        """The number of legal lines of `depth` plies."""
        if not 4 < depth <= 20:
            return int(self._ask("perft", depth=depth))
        # Short native calls let Ctrl-C through.
        board, count = self.copy(), 0
        for move in board.legal_moves:
            board.push(move)
            count += board.perft(depth - 1)
            board.pop()
        return count

    # Rulings

    def outcome(self, *, rules: RuleSet | None = None, language: Language = "en") -> Outcome | None:
        """The ruling on the position by the board's rules or by others, or `None` if the game goes on."""
        found = self._ask("outcome", rules=self._rules(rules), language=language)
        if found is None:
            return None
        return Outcome(found["termination"], {"1-0": RED, "0-1": BLACK}.get(found["result"]), found["reason"])

    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` if the game goes on."""
        outcome = self.outcome()
        return outcome.result() if outcome else "*"

    def is_game_over(self) -> bool:
        return self.outcome() is not None

    def is_checkmate(self) -> bool:
        return self.is_check() and not self._native.legal_moves()

    def is_stalemate(self) -> bool:
        """Whether the side to move has no move and is not in check. It has lost."""
        return not self.is_check() and not self._native.legal_moves()

    def forfeits(self) -> list[Move]:
        """The legal moves that would lose at once by the repetition rules."""
        return [Move(move) for move in self._ask("forfeits", rules=self._rules())]

    # Copies and pictures

    def copy(self, *, stack: bool = True) -> Board:
        """With `stack=False` it has the position, and none of the moves that led there."""
        board = type(self).__new__(type(self))
        board.__dict__.update(self.__dict__, _native=self._native.copy() if stack else _hanxin.Board(self.fen()))
        return board

    def root(self) -> Board:
        """The board before its first move."""
        board = self.copy(stack=False)
        board.set_fen(self._ask("history")["start"])
        return board

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_native": self._native.line()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _native=_hanxin.Board(state["_native"]))

    def __eq__(self, other: object) -> bool:
        return self.fen() == other.fen() if isinstance(other, Board) else NotImplemented

    def svg(self, *, arrows: Iterable[str] = (), flipped: bool = False, caption: str = "") -> str:
        """A picture, with the last move marked. An arrow that is given as two squares need not be a legal move."""
        return str(self._ask("svg", arrows=arrows, flipped=flipped, caption=caption))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"Board({self.fen()!r})"

    def __str__(self) -> str:
        pieces = self._ask("pieces")
        return "\n".join(" ".join(pieces.get(file + rank, ".") for file in "abcdefghi") for rank in "9876543210")

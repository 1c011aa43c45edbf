"""Small values that the other modules pass about."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal, TypedDict

Color = bool
RED: Final = True
BLACK: Final = False

Notation = Literal["iccs", "chinese", "traditional", "wxf", "san"]
Language = Literal["en", "zh", "zh-tw"]
RuleSet = Literal["asian", "computer", "mainland"]


class Move(str):
    """A move, which is its text in ICCS: `h2e2`. Files run from a to i, and ranks from 0 on Red's side to 9."""

    __slots__ = ()

    @classmethod
    def from_uci(cls, uci: str) -> Move:
        """The move between two squares. Only a board can tell whether it is legal."""
        if uci[:2] not in _SQUARES or uci[2:] not in _SQUARES:
            raise ValueError(f"`{uci}` is not a pair of squares, such as h2e2")
        return cls(uci)

    def uci(self) -> str:
        return str(self)

    @property
    def from_square(self) -> str:
        return self[:2]

    @property
    def to_square(self) -> str:
        return self[2:]


_SQUARES = [file + rank for rank in "0123456789" for file in "abcdefghi"]
# The native module gives a move as its place in this list.
MOVES: Final = [Move(origin + target) for origin in _SQUARES for target in _SQUARES]

_KINDS = {"p": "pawn", "a": "advisor", "b": "elephant", "n": "horse", "c": "cannon", "r": "chariot", "k": "king"}
_LETTERS = {kind: letter for letter, kind in _KINDS.items()}


@dataclass(frozen=True)
class Piece:
    piece_type: str
    """`pawn`, `advisor`, `elephant`, `horse`, `cannon`, `chariot` or `king`."""
    color: Color

    @classmethod
    def from_symbol(cls, symbol: str) -> Piece:
        if symbol.lower() not in _KINDS:
            raise ValueError(f"`{symbol}` is not the letter of a piece")
        return cls(_KINDS[symbol.lower()], symbol.isupper())

    def symbol(self) -> str:
        """Its letter in a FEN, which is upper case for Red."""
        letter = _LETTERS[self.piece_type]
        return letter.upper() if self.color else letter

    def __str__(self) -> str:
        return self.symbol()


@dataclass(frozen=True)
class Outcome:
    """The ruling on a game that is over."""

    termination: Literal["checkmate", "stalemate", "repetition", "move_limit", "insufficient_material"]
    winner: Color | None
    reason: str
    """A sentence, which for a repetition says what each side did."""

    def result(self) -> str:
        """`1-0` if Red has won, `0-1` or `1/2-1/2`."""
        return {RED: "1-0", BLACK: "0-1", None: "1/2-1/2"}[self.winner]


class Limit(TypedDict, total=False):
    """When a search ends: at the first of these that is reached. Times are in seconds."""

    depth: int
    nodes: int
    time: float
    mate: int
    red_clock: float
    black_clock: float
    red_inc: float
    black_inc: float
    remaining_moves: int
    root_moves: list[str]

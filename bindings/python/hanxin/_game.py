"""A game record: a tree of moves, with tags and comments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from . import _hanxin
from ._board import STARTING_FEN, Board
from ._json import encode
from ._values import Move, Notation


class GameNode:
    """The position after a move. The first of its `variations` goes on with the line."""

    def __init__(self, parent: GameNode | None, move: Move | None) -> None:
        self.parent = parent
        self.move = move
        self.variations: list[GameNode] = []
        self.comment = ""
        self.starting_comment = ""
        """The comment ahead of the move, with which a variation may open."""
        self.nags: set[int] = set()
        """PGN's annotation glyphs: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`."""
        # Kept by `add_variation`, so that a long line is not replayed for each move.
        self._fen: str | None = None
        if parent:
            parent.variations.append(self)

    def _path(self) -> list[GameNode]:
        """From the root to here."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def game(self) -> Game:
        root = self._path()[0]
        if not isinstance(root, Game):
            raise TypeError("the node belongs to no game")
        return root

    def board(self) -> Board:
        """A new board, with the moves that lead here."""
        board = Board(self.game().headers.get("FEN", STARTING_FEN))
        for node in self._path():
            if node.move:
                board.push(node.move)
        return board

    def ply(self) -> int:
        return self.board().ply()

    def next(self) -> GameNode | None:
        return self.variations[0] if self.variations else None

    def end(self) -> GameNode:
        """The last node of this line."""
        return [self, *self.mainline()][-1]

    def is_end(self) -> bool:
        return not self.variations

    def is_mainline(self) -> bool:
        return all(not node.parent or node.parent.next() is node for node in self._path())

    def mainline(self) -> Iterator[GameNode]:
        """The nodes after this one in its line."""
        node = self
        while node.variations:
            node = node.variations[0]
            yield node

    def mainline_moves(self) -> list[Move]:
        return [node.move for node in self.mainline() if node.move]

    def add_variation(
        self, move: str, *, comment: str = "", starting_comment: str = "", nags: Iterable[int] = ()
    ) -> GameNode:
        """Adds a move after any that the node has, and returns its node."""
        board = Board(self._fen) if self._fen else self.board()
        node = GameNode(self, board.push(move))
        node.comment, node.starting_comment, node.nags, node._fen = comment, starting_comment, set(nags), board.fen()
        return node

    def add_main_variation(self, move: str, *, comment: str = "") -> GameNode:
        node = self.add_variation(move, comment=comment)
        self.promote_to_main(node)
        return node

    def add_line(self, moves: Iterable[str]) -> GameNode:
        """Adds moves one after another, or none if one is not legal. It returns the last node."""
        board, node = self.board(), self
        for move in [board.push(move) for move in moves]:
            node = GameNode(node, move)
        return node

    def variation(self, move: str | GameNode) -> GameNode:
        """The node that a move leads to. If there is none it raises `KeyError`."""
        wanted = self.board().parse(move) if isinstance(move, str) else move
        for node in self.variations:
            if wanted in (node, node.move):
                return node
        raise KeyError(move)

    def promote_to_main(self, move: str | GameNode) -> None:
        node = self.variation(move)
        self.variations.remove(node)
        self.variations.insert(0, node)

    def remove_variation(self, move: str | GameNode) -> None:
        self.variations.remove(self.variation(move))

    def _repr_svg_(self) -> str:
        return self.board().svg()

    def __repr__(self) -> str:
        return f"<GameNode {self.move}>"


class Game(GameNode):
    """The root of a record. Its `headers` are PGN's tags, with `Result`, and `FEN` for an unusual start."""

    def __init__(self, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(None, None)
        self.headers = {"Result": "*", **(headers or {})}
        self.errors: list[ValueError] = []
        """Damage in its file that left the main line whole, such as an illegal move in a variation."""

    @classmethod
    def from_board(cls, board: Board) -> Game:
        game, start = cls({"Result": board.result()}), board.root().fen()
        if start != STARTING_FEN:
            game.headers["FEN"] = start
        game.add_line(board.move_stack)
        return game

    @property
    def moves(self) -> list[Move]:
        """The moves of the main line."""
        return self.mainline_moves()

    def to_pgn(self, notation: Notation = "iccs") -> str:
        return _hanxin.to_pgn(encode({"game": flatten(self), "notation": notation}))

    def to_dhtmlxq(self) -> str:
        return _hanxin.to_dhtmlxq(encode(flatten(self)))

    def to_xqf(self) -> bytes:
        """XQF's text is GBK, in which `?` stands for any character that is lacking."""
        return _hanxin.to_xqf(encode(flatten(self)))

    def __str__(self) -> str:
        return self.to_pgn()

    def __repr__(self) -> str:
        return f"<Game {self.headers.get('Red', '?')} - {self.headers.get('Black', '?')}, {len(self.moves)} plies>"

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[object, ...], dict[str, object]]:
        # Pickling the nodes would recurse once for each ply.
        return unflatten, (flatten(self),), {"errors": self.errors}


def flatten(game: Game) -> dict[str, Any]:
    """The native module's form, in which a node gives its parent's place in the list, from 1."""
    nodes: list[dict[str, object]] = []
    pending = [(0, node) for node in reversed(game.variations)]
    while pending:
        parent, node = pending.pop()
        notes = {"comment": node.comment, "starting_comment": node.starting_comment, "nags": sorted(node.nags)}
        nodes.append({"parent": parent, "move": node.move, **notes})
        pending += [(len(nodes), child) for child in reversed(node.variations)]
    headers = [(name, str(value)) for name, value in game.headers.items()]
    return {"headers": headers, "comment": game.comment, "nodes": nodes}


def unflatten(tree: dict[str, Any]) -> Game:
    game = Game()
    game.headers, game.comment = dict(tree["headers"]), tree["comment"]
    nodes: list[GameNode] = [game]
    for flat in tree["nodes"]:
        node = GameNode(nodes[flat["parent"]], Move(flat["move"]))
        node.comment, node.starting_comment, node.nags = flat["comment"], flat["starting_comment"], set(flat["nags"])
        nodes.append(node)
    return game

"""Opening books and endgame tables."""

from __future__ import annotations

import os
import random
from dataclasses import dataclass

from . import _hanxin
from ._board import Board
from ._values import MOVES, Move


@dataclass(frozen=True)
class BookEntry:
    """A book's move, and how it has done for the side that plays it."""

    move: Move
    weight: int
    wins: int
    draws: int
    losses: int


class Book:
    """Hanxin's book file, an `.obk`, an `.xqb` or ElephantEye's `BOOK.DAT`. With no path it is the built-in book."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        if path is not None:
            os.stat(path)
        self._native = _hanxin.Book(path)

    def find_all(self, board: Board, *, minimum_weight: int = 1) -> list[BookEntry]:
        """The position's moves, heaviest first."""
        moves = self._native.moves(board._native)
        return [BookEntry(MOVES[at], weight, *results) for at, weight, results in moves if weight >= minimum_weight]

    def get(self, board: Board) -> BookEntry | None:
        """The heaviest move, if there is one."""
        return next(iter(self.find_all(board)), None)

    def weighted_choice(self, board: Board) -> BookEntry:
        """A move at random, by its weight. If there is none it raises `IndexError`."""
        entries = self.find_all(board)
        if not entries:
            raise IndexError("the book has no move here")
        return random.choices(entries, [entry.weight for entry in entries])[0]


@dataclass(frozen=True)
class Probe:
    """What the tables say of a position, whatever moves led to it."""

    wdl: int
    """1 if the side to move wins, 0 for a draw and -1 for a loss."""
    pv: list[Move]
    """The shortest mate against the longest defence. For a draw it is one move that holds it."""
    by_perpetual_check: bool
    """Whether the loser is lost only because it may not check for ever. The line then need not be the shortest."""


class Tablebase:
    """The endgame tables in a folder, as `hanxin tablebase build` writes them."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        os.stat(folder)
        self._native = _hanxin.Tablebase(folder)

    def probe(self, board: Board) -> Probe | None:
        """`None` if no table has the position."""
        found = self._native.probe(board._native)
        return found and Probe(found[0], [MOVES[at] for at in found[1]], found[2])

    def _require(self, board: Board) -> Probe:
        found = self.probe(board)
        if found is None:
            raise KeyError(f"no table has {board.fen()}")
        return found

    def probe_wdl(self, board: Board) -> int:
        """1, 0 or -1 for the side to move. If no table has the position it raises `KeyError`."""
        return self._require(board).wdl

    def probe_dtm(self, board: Board) -> int:
        """The plies to mate: negative if the side to move loses, and 0 for a draw or if it is mated."""
        found = self._require(board)
        return found.wdl * len(found.pv)

"""What the engine finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from ._game import Game, unflatten
from ._values import Color, Move


@dataclass(frozen=True)
class Line:
    """A line of play, with the search's totals so far. Its score is for the side to move, in `cp` or else `mate`."""

    pv: list[Move]
    """The best move, and the play expected after it. It is empty if there is no move."""
    cp: int | None
    """In centipawns. A win by the repetition rules is a little under 20,000."""
    mate: int | None
    """The moves to mate, which are negative for being mated."""
    wdl: list[int]
    """The chances of a win, a draw and a loss, in thousandths."""
    multipv: int
    lowerbound: bool
    upperbound: bool
    depth: int
    seldepth: int
    nodes: int
    time: float
    nps: int
    hashfull: int
    tbhits: int
    tablebase: bool
    """Whether the score rests on an endgame table."""


@dataclass(frozen=True)
class PlayResult:
    move: Move | None
    """`None` if there is no legal move."""
    ponder: Move | None
    """The reply that it expects."""
    info: Line | None
    """`None` for a move from a book."""


@dataclass(frozen=True)
class Solution:
    """What the mate solver found. With no `pv` and no `has_no_mate`, it ran out of time."""

    pv: list[Move]
    mate: int | None
    is_shortest: bool
    is_shortest_by_checks: bool
    has_no_mate: bool
    has_no_mate_by_checks: bool
    nodes: int
    time: float
    tablebase: bool


@dataclass(frozen=True)
class Judgement:
    """How good one move was. Its score is for its mover."""

    ply: int
    """Its place in the game's `moves`."""
    color: Color
    move: Move
    cp: int | None
    mate: int | None
    loss: float
    """The share of the game that it gave away, from 0 to 1."""
    mark: Literal["inaccuracy", "mistake", "blunder"] | None
    better: list[Move]
    """A clearly better move and the play after it, if there was one."""


@dataclass(frozen=True)
class Review:
    moves: list[Judgement]
    game: Game
    """A copy of the game, with the review's comments, marks and variations."""


def with_moves(fields: dict[str, Any], name: str) -> dict[str, Any]:
    return {**fields, name: [Move(move) for move in fields[name]]}


def to_review(fields: dict[str, Any]) -> Review:
    rows = ({**row, "color": row["color"] == "red", "move": Move(row["move"])} for row in fields["moves"])
    return Review([Judgement(**with_moves(row, "better")) for row in rows], unflatten(fields["game"]))

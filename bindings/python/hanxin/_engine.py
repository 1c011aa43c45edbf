"""The engine. It searches on threads of its own, without the GIL, and Ctrl-C stops it."""

from __future__ import annotations

import json
import weakref
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _hanxin
from ._board import Board
from ._game import Game, flatten
from ._json import encode
from ._reports import Line, PlayResult, Review, Solution, to_review, with_moves
from ._values import Language, Limit, Move, Notation, RuleSet

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Analysis:
    """A search in progress. Iterating gives each line as it is found."""

    def __init__(self, job: _hanxin.Job) -> None:
        self._job = job
        self._is_over = False
        self._answer: Any = []

    def _receive(self) -> str | None:
        """The next line, or `None` once the answer has come."""
        if self._is_over:
            return None
        try:
            self._is_over, text = self._job.receive()
        except BaseException as error:
            self.stop()
            # After Ctrl-C the answer is still to come.
            self._is_over = isinstance(error, ValueError)
            raise
        if not self._is_over:
            return text
        self._answer = json.loads(text)
        return None

    def _finish(self) -> Any:
        while self._receive() is not None:
            pass
        return self._answer

    def stop(self) -> None:
        """Tells the search to end. Any thread may call this."""
        self._job.stop()

    def wait(self) -> list[Line]:
        """Waits for the search to end, and returns its best lines, best first."""
        return [Line(**with_moves(fields, "pv")) for fields in self._finish()]

    def __iter__(self) -> Analysis:
        return self

    def __next__(self) -> Line:
        text = self._receive()
        if text is None:
            raise StopIteration
        return Line(**with_moves(json.loads(text), "pv"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class Engine:
    """Searches by each board's own rules. A limit is given as keywords, as in `depth=12`, or as a `Limit`.

    It does one thing at a time: calls from several threads take turns, and any call stops an `analysis` in progress.
    """

    def __init__(self, **options: object) -> None:
        """It takes the options of `configure`."""
        self._native: _hanxin.Engine | None = _hanxin.Engine()
        self._streams: weakref.WeakSet[Analysis] = weakref.WeakSet()
        if options:
            self.configure(options)

    def _start(self, request: str, **arguments: object) -> Analysis:
        if self._native is None:
            raise ValueError("the engine is closed")
        self._stop_streams()
        return Analysis(self._native.start(encode({request: arguments})))

    def _stop_streams(self) -> None:
        for stream in list(self._streams):
            stream.stop()

    def _search(self, board: Board, limit: Limit, multipv: int, *, may_be_endless: bool) -> Analysis:
        return self._start(
            "analyse", board=board._for_engine(), limit=limit, multipv=multipv, may_be_endless=may_be_endless
        )

    def configure(self, options: Mapping[str, object] | None = None, **more: object) -> None:
        """Sets any of these, which may also go by their names in UCI.

        - `threads`: 1 at first. With one, a search to a depth or to a number of nodes always gives the same answer.
        - `hash`: the table's size in MiB, 64 at first.
        - `level`: from 1 for a beginner to 8 for full strength.
        - `elo`: a rating in place of a level, from 200 to 3400 for full strength.
        - `seed`: makes the mistakes of a level or a rating repeatable. 0 means none.
        - `move_overhead`, `contempt`: for games on the clock, in milliseconds and centipawns.
        - `network`, `tablebase`: a network's file; a folder of endgame tables.
        - `books`: the files for `play(book=True)`, with `;` between them.
        """
        self._start("configure", **{**(options or {}), **more})._finish()

    def new_game(self) -> None:
        """Forgets all earlier searches."""
        self._start("new_game")._finish()

    def analyse(
        self, board: Board, limit: Limit | None = None, *, multipv: int = 1, **limits: Unpack[Limit]
    ) -> list[Line]:
        """The best `multipv` lines, best first."""
        return self._search(board, _joined(limit, limits), multipv, may_be_endless=False).wait()

    def analysis(
        self, board: Board, limit: Limit | None = None, *, multipv: int = 1, **limits: Unpack[Limit]
    ) -> Analysis:
        """Starts a search, which with no limit goes on until it is stopped."""
        stream = self._search(board, _joined(limit, limits), multipv, may_be_endless=True)
        self._streams.add(stream)
        return stream

    def play(
        self, board: Board, limit: Limit | None = None, *, book: bool = False, **limits: Unpack[Limit]
    ) -> PlayResult:
        """Chooses a move, and leaves the board as it is. With `book` it first looks in the opening book."""
        if book and (move := self._start("book_move", board=board._for_engine())._finish()):
            return PlayResult(Move(move), None, None)
        line = self.analyse(board, _joined(limit, limits))[0]
        moves = iter(line.pv)
        return PlayResult(next(moves, None), next(moves, None), line)

    def evaluate(self, board: Board) -> int:
        """The network's score for the side to move, in centipawns, with no search."""
        return int(self._start("evaluate", board=board._for_engine())._finish())

    def solve(self, board: Board, limit: Limit | None = None, **limits: Unpack[Limit]) -> Solution:
        """Looks for the shortest mate. It keeps to `mate`, `nodes` and `time`, or else to 20 million nodes."""
        found = self._start("solve", board=board._for_engine(), limit=_joined(limit, limits))._finish()
        return Solution(**with_moves(found, "pv"))

    def review(
        self,
        game: Game | Board,
        limit: Limit | None = None,
        *,
        rules: RuleSet | None = None,
        language: Language = "en",
        notation: Notation = "iccs",
        **limits: Unpack[Limit],
    ) -> Review:
        """Judges each move of the main line. The limit is for one search, and is 200,000 nodes unless given."""
        board, game = (game, Game.from_board(game)) if isinstance(game, Board) else (Board(), game)
        arguments = {"game": flatten(game), "rules": board._rules(rules), "language": language, "notation": notation}
        return to_review(
            self._start("review", limit=_joined(limit, limits) or {"nodes": 200_000}, **arguments)._finish()
        )

    def close(self) -> None:
        """Frees its memory now, and not when it is collected."""
        self._stop_streams()
        self._native = None

    quit = close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _joined(limit: Limit | None, more: Limit) -> Limit:
    return (limit or Limit()) | more

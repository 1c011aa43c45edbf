"""Xiangqi (Chinese chess): the rules, game files and a strong engine, with python-chess's names."""

from ._board import STARTING_FEN, Board
from ._engine import Analysis, Engine
from ._files import read, read_game, write
from ._game import Game, GameNode
from ._hanxin import VERSION as __version__
from ._lookups import Book, BookEntry, Probe, Tablebase
from ._reports import Judgement, Line, PlayResult, Review, Solution
from ._values import BLACK, RED, Color, Language, Limit, Move, Notation, Outcome, Piece, RuleSet

__all__ = [
    "BLACK",
    "RED",
    "STARTING_FEN",
    "Analysis",
    "Board",
    "Book",
    "BookEntry",
    "Color",
    "Engine",
    "Game",
    "GameNode",
    "Judgement",
    "Language",
    "Limit",
    "Line",
    "Move",
    "Notation",
    "Outcome",
    "Piece",
    "PlayResult",
    "Probe",
    "Review",
    "RuleSet",
    "Solution",
    "Tablebase",
    "__version__",
    "read",
    "read_game",
    "write",
]

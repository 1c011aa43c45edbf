"""Reading and writing game files."""

from __future__ import annotations

import codecs
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

from . import _hanxin
from ._game import Game, unflatten
from ._values import Notation

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]


def read(
    source: Source, *, encoding: str | None = None, on_error: Callable[[ValueError], object] | None = None
) -> Iterator[Game]:
    """The games of a path, of an open file or of a file's bytes, in any format and encoding.

    A bad game raises `ValueError`. With `on_error` it is given to that function, and the rest are read.
    """
    return _each(_open(source, encoding), on_error)


def read_game(source: Source, *, encoding: str | None = None) -> Game:
    """The first game."""
    for game in read(source, encoding=encoding):
        return game
    raise ValueError("the file has no game")


def _open(source: Source, encoding: str | None) -> _hanxin.Games:
    if isinstance(source, str | os.PathLike):
        # This raises Python's own errors, such as FileNotFoundError.
        with open(source, "rb"):
            return _hanxin.Games.open(source, encoding)
    content = source if isinstance(source, bytes) else source.read()
    if isinstance(content, str):
        content, encoding = content.encode(), "utf-8"
    return _hanxin.Games.from_bytes(content, str(getattr(source, "name", "input")), encoding)


def _each(games: _hanxin.Games, on_error: Callable[[ValueError], object] | None) -> Iterator[Game]:
    while True:
        try:
            text = games.read()
        except ValueError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        if text is None:
            return
        entry = json.loads(text)
        game = unflatten(entry["game"])
        game.errors = [ValueError(cause) for cause in entry["errors"]]
        yield game


def write(
    path: str | os.PathLike[str], games: Game | Iterable[Game], *, notation: Notation = "iccs", encoding: str = "utf-8"
) -> None:
    """Writes a `.pgn`, `.ubb` (DhtmlXQ) or `.xqf` file. One that is there is replaced only if all goes well."""
    games = [games] if isinstance(games, Game) else games
    suffix, target = Path(path).suffix.lower(), Path(path).resolve()
    parts: Iterable[bytes]
    if suffix == ".xqf":
        parts = [game.to_xqf() for game in games]
        if len(parts) != 1:
            raise ValueError(f"{path}: an XQF file holds one game, and there are {len(parts)}")
    elif suffix in (".pgn", ".ubb", ".dhtmlxq"):
        texts = (game.to_pgn(notation) if suffix == ".pgn" else game.to_dhtmlxq() for game in games)
        parts = codecs.iterencode(texts, encoding)
    else:
        raise ValueError(f"{path}: the name must end in .pgn, .ubb or .xqf, which chooses the format")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            file.writelines(parts)
        if target.exists():
            # A file that may not be written may not be replaced.
            target.open("ab").close()
            shutil.copymode(target, draft)
        draft.replace(target)

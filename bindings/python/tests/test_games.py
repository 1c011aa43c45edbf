import io
import pickle
import re
import zipfile
from pathlib import Path

import pytest

import hanxin
from hanxin import Board, Game


def shape(node):
    return node.move, node.comment, [shape(child) for child in node.variations]


@pytest.fixture
def game():
    game = Game({"Red": "韩信", "Black": "项羽", "Result": "1-0"})
    game.comment = "垓下"
    first = game.add_variation("炮二平五", comment="中炮")
    first.add_line(["马8进7", "马二进三"])
    first.add_variation("炮8平5", comment="顺炮")
    return game


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.pgn", "gbk"), ("a.pgn", "utf-16"), ("a.ubb", "utf-8"), ("a.XQF", "")]
)
def test_a_game_survives_each_format(game, tmp_path, name, encoding):
    hanxin.write(tmp_path / name, game, notation="chinese", encoding=encoding)
    [back] = hanxin.read(tmp_path / name)
    assert shape(back) == shape(game) and back.moves == ["h2e2", "h9g7", "h0g2"]
    assert (back.headers["Red"], back.headers["Result"]) == ("韩信", "1-0")


def test_editing(game):
    first = game.next()
    other = first.add_main_variation("b9c7")
    other.nags.add(2)
    first.variation("炮8平5").starting_comment = "或"
    first.remove_variation("h9g7")
    back = hanxin.read_game(io.StringIO(str(game)))
    assert back.moves == ["h2e2", "b9c7"] and back.end().nags == {2} and back.end().board().ply() == 2
    assert back.next().variations[1].starting_comment == "或" and not back.next().variations[1].is_mainline()
    with pytest.raises(ValueError, match="a0a5"):
        game.end().add_line(["h0g2", "h9g7", "a0a5"])
    assert game.moves == back.moves


def test_a_board_becomes_a_game():
    board = Board("4k4/1R7/9/9/9/9/9/9/R8/3K5 w moves a1a9")
    back = hanxin.read_game(Game.from_board(board).to_xqf())
    assert back.end().board() == board and back.headers["Result"] == "1-0"


def test_a_bad_game_costs_only_itself():
    text = b'[Red "a"]\n1. h2h8 *\n\n[Red "b"]\n1. h2e2 (1. a0a5) *\n'
    with pytest.raises(ValueError, match="input:2: h2h8"):
        list(hanxin.read(text))
    errors = []
    [game] = hanxin.read(text, on_error=errors.append)
    assert len(errors) == 1 and game.moves == ["h2e2"] and "a0a5" in str(game.errors[0])
    with pytest.raises(FileNotFoundError):
        hanxin.read("no such file.pgn")


def test_a_zip_in_memory(game):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("a.xqf", game.to_xqf())
    assert shape(hanxin.read_game(archive.getvalue())) == shape(game)


def test_a_failed_write_leaves_the_file(game, tmp_path):
    path = tmp_path / "a.pgn"
    hanxin.write(path, [game, game])
    with pytest.raises(ValueError, match="result"):
        hanxin.write(path, [game, Game({"Result": "won"})])
    with pytest.raises(ValueError, match="one game"):
        hanxin.write(tmp_path / "a.xqf", [game, game])
    hanxin.write(path, hanxin.read(path), notation="wxf")
    assert len(list(hanxin.read(path))) == 2 and list(tmp_path.iterdir()) == [path]


def test_the_longest_game_is_written_and_pickled():
    game = Game()
    end = game.add_line(["h0g2", "h9g7", "g2h0", "g7h9"] * 5000)
    assert len(hanxin.read_game(pickle.loads(pickle.dumps(game)).to_pgn().encode()).moves) == 20_000
    end.add_variation("h2e2")
    with pytest.raises(ValueError, match="20000 plies"):
        game.to_pgn()


def test_the_readme_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[1] / "README.md").read_text("utf-8"), re.DOTALL)
    names = {}
    exec("".join(blocks), names)  # noqa: S102
    assert names["board"].ply() == 2 and names["game"].end().comment == "屏风马"

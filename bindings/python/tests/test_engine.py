import _thread
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import hanxin
from hanxin import Board, Book, Engine, Limit, Tablebase

MATE_IN_TWO = "3k5/6R1C/3c5/6N2/6b2/9/9/9/2r1p1p2/5K3 w"


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


def test_it_searches_as_the_binary_does(engine, binary):
    line = engine.analyse(Board("startpos moves h2e2"), nodes=10_000)[0]
    *_, info, best = binary(stdin="uci\nposition startpos moves h2e2\ngo nodes 10000\n").splitlines()
    assert best.split()[1] == line.pv[0] and f" nodes {line.nodes} " in info and f" cp {line.cp} " in info
    assert line.mate is None and sum(line.wdl) == 1000


def test_limits_and_multipv(engine):
    lines = engine.analyse(Board(), Limit(depth=4), multipv=3)
    assert [(line.multipv, line.depth) for line in lines] == [(1, 4), (2, 4), (3, 4)]
    assert engine.play(Board(), depth=3, root_moves=["兵一进一"]).move == "i3i4"
    assert engine.play(Board(), red_clock=0.1, black_clock=0.1).move in Board().legal_moves
    assert engine.analyse(Board(MATE_IN_TWO), mate=2)[0].mate == 2
    assert engine.play(Board("R3k4/1R7/9/9/9/9/9/9/9/3K5 b"), time=0.01).move is None
    assert engine.evaluate(Board("4k4/9/9/9/9/9/9/9/R8/3K5 b")) < 0


def test_a_low_level_errs_at_random():
    engine = Engine(hash=1)
    engine.configure({"Skill Level": 1})
    assert len({engine.play(Board(), nodes=1000).move for _ in range(40)}) > 3


def test_a_rating_with_a_seed_repeats_its_mistakes():
    engine = Engine(hash=1)

    def moves():
        for seed in range(1, 9):
            engine.configure(elo=200, seed=seed)
            yield engine.play(Board(), nodes=1000).move

    first = list(moves())
    assert len(set(first)) > 1 and list(moves()) == first


def test_lines_stream_until_it_is_stopped(engine):
    with engine.analysis(Board()) as analysis:
        next(line for line in analysis if line.depth >= 5)
    assert analysis.wait()[0].depth >= 5
    endless = engine.analysis(Board())
    next(endless)
    assert engine.analyse(Board(), depth=1)[0].depth == 1 and endless.wait()[0].pv


@pytest.mark.parametrize("method", ["analyse", "solve", "review"])
def test_ctrl_c_stops_a_search_that_lets_other_threads_run(engine, method):
    # A process in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(engine, method)(Board("startpos moves h2e2"), nodes=10**15)
    assert engine.analyse(Board(), depth=2)[0].depth == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda engine: engine.analyse(Board()), "give a limit"),
        (lambda engine: engine.analyse(Board(), nodes=-1), "nodes"),
        (lambda engine: engine.analyse(Board(), nodez=1), "nodez"),
        (lambda engine: engine.analyse(Board(), time=-1), "negative"),
        (lambda engine: engine.analyse(Board(), depth=1, multipv=129), "128"),
        (lambda engine: engine.play(Board(), black_clock=1), "red is to move"),
        (lambda engine: engine.configure(threads=5000), "5000"),
        (lambda engine: engine.configure(hash=2**50), "MiB"),
        (lambda engine: engine.configure(network=Path(__file__)), "test_engine.py"),
        (lambda engine: engine.configure(colour="red"), "colour"),
    ],
)
def test_bad_input_names_its_cause_and_the_engine_goes_on(engine, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(engine)
    assert engine.play(Board(), depth=1).move


def test_the_mate_solver(engine):
    found = engine.solve(Board(MATE_IN_TWO))
    assert (found.mate, len(found.pv), found.is_shortest) == (2, 3, True)
    assert engine.solve(Board(), mate=1).has_no_mate


def test_review(engine, blunder):
    game = hanxin.read_game(blunder)
    review = engine.review(game, nodes=5000, language="zh")
    worst = max(review.moves, key=lambda judged: judged.loss)
    assert [judged.move for judged in review.moves] == game.moves and review.moves[0].color == hanxin.RED
    assert worst.mark == "blunder" and 4 in list(review.game.mainline())[worst.ply].nags


def test_the_example(blunder):
    script = Path(__file__).parents[1] / "examples/blunders.py"
    assert b"is a blunder" in subprocess.check_output([sys.executable, "-X", "utf8", script, blunder])


def test_books(engine, binary, blunder, tmp_path):
    assert engine.play(Board(), book=True, depth=1).move in [entry.move for entry in Book().find_all(Board())]
    assert Book().get(Board(MATE_IN_TWO)) is None
    binary("book", "build", blunder, "--min-games", "1", "-o", tmp_path / "a.book")
    binary("book", "export", tmp_path / "a.book", "-o", tmp_path / "a.obk")
    first = hanxin.read_game(blunder).moves[0]
    for name in "a.book", "a.obk":
        assert first in [entry.move for entry in Book(tmp_path / name).find_all(Board(), minimum_weight=0)]


def test_tables(binary, tmp_path):
    binary("tablebase", "build", "KNvKA", "--dir", tmp_path)
    board, tables = Board("3k5/4a4/9/9/9/9/9/9/4N4/4K4 w"), Tablebase(tmp_path)
    assert binary("tablebase", "probe", board.fen(), "--dir", tmp_path).startswith(f"win {tables.probe_dtm(board)}\t")
    assert tables.probe_wdl(board) == 1 and tables.probe(Board()) is None
    assert Engine(tablebase=tmp_path).analyse(board, depth=1)[0].tablebase

import copy
import multiprocessing
import pickle
import random
from xml.etree import ElementTree

import pytest

from hanxin import BLACK, RED, STARTING_FEN, Board, Move, Piece

PERPETUAL_CHECK = "4k4/R8/9/9/9/9/9/9/9/3K4p w moves a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9"


def test_push_and_pop():
    board = Board()
    assert board.push("炮二平五") == "h2e2" == board.peek() == Move.from_uci("h2e2")
    assert (len(board.legal_moves), board.turn, board.ply(), board.halfmove_clock) == (45, BLACK, 1, 1)
    assert board.piece_at("e2") == Piece("cannon", RED) and board.piece_at("h2") is None
    assert len(board.piece_map()) == 32 and str(board).splitlines()[7] == ". C . . C . . . ."
    assert board.is_capture("b7b0") and not board.gives_check("b7b0")
    assert board.pop().to_square == "e2"
    assert board.fen() == STARTING_FEN and board.zobrist_hash() == Board().zobrist_hash()
    with pytest.raises(IndexError):
        board.pop()


def test_each_notation():
    board = Board()
    written = board.uci("h0g2"), board.san("h0g2"), board.wxf("h0g2"), board.chinese("h0g2")
    assert written == ("h0g2", "Hg3", "H2+3", "马二进三")
    assert board.variation(["H2-E2", "h9g7"], "traditional") == ["炮二平五", "馬８進７"]


def test_whatever_is_written_is_read_back():
    chance = random.Random(1)
    for _ in range(10):
        board = Board()
        while board.ply() < 100 and (moves := board.legal_moves):
            for move in chance.sample(moves, min(5, len(moves))):
                for notation in "iccs", "chinese", "traditional", "wxf", "san":
                    assert board.parse(board.notate(move, notation)) == move
            board.push(chance.choice(moves))


def test_san_that_looks_like_two_squares():
    board = Board("3k5/9/9/9/9/4R4/9/9/4R4/5K3 w")
    assert board.san("e1e2") == "R2e3"
    board = Board("3k5/9/9/9/9/4C4/9/9/4C4/5K3 w")
    assert board.san("e1e2") == "C2e3" and board.parse("C2e3") == "e1e2"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board().push("h2h8"), "h2h8"),
        (lambda: Board().push("炮三平五"), "no cannon"),
        (lambda: Board().push("\0"), "not a move"),
        (lambda: Board("9/9"), "ranks"),
        (lambda: Board(rules="chess"), "chess"),
        (lambda: Board(move_limit=-1), "move_limit"),
        (lambda: Board().piece_at("z9"), "z9"),
        (lambda: Board().notate("h2e2", "morse"), "notation: .*morse"),
        (lambda: Board().perft(200), "limit"),
        (lambda: Move.from_uci("h2"), "squares"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("rules", ["asian", "computer", "mainland"])
def test_perpetual_check_loses(rules):
    board = Board(PERPETUAL_CHECK, rules=rules)
    outcome = board.outcome()
    assert (outcome.winner, outcome.termination, board.result()) == (BLACK, "repetition", "0-1")
    assert "check" in outcome.reason and "长将" in board.outcome(language="zh").reason


def test_other_endings():
    mated = Board("R3k4/1R7/9/9/9/9/9/9/9/3K5 b")
    assert mated.is_checkmate() and mated.checkers() == ["a9"] and mated.outcome().winner == RED
    assert Board("3k5/R8/9/9/9/9/9/9/9/4K4 b").is_stalemate()
    assert Board("startpos moves h2e2 h7e7", move_limit=2).outcome().termination == "move_limit"
    assert not Board().is_game_over() and Board().forfeits() == []


def test_perft_is_the_binary_s(binary):
    for fen, depth in (STARTING_FEN, 4), ("3akab2/9/4b1n2/4p4/2c6/6R2/4P4/4C1N2/9/2BAK4 b", 5):
        assert str(Board(fen).perft(depth)) == binary("perft", str(depth), fen).split()[-1]


def test_copies_keep_the_history_and_the_rules():
    board = Board(PERPETUAL_CHECK, rules="mainland", move_limit=None)
    for twin in board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board)):
        assert (twin, twin.rules, twin.move_limit, twin.outcome()) == (board, "mainland", None, board.outcome())
        twin.pop()
        assert len(board.move_stack) == 8
    assert board.copy(stack=False).move_stack == [] and board.root().ply() == 0


def test_multiprocessing():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(Board.result, [Board(), Board(PERPETUAL_CHECK)]) == ["*", "0-1"]


def test_a_board_draws_itself():
    assert ElementTree.fromstring(Board()._repr_svg_()).tag.endswith("svg")
    picture = Board().svg(arrows=["炮二平五", "a0i9"], flipped=True, caption="<b>")
    assert "<b>" in ElementTree.fromstring(picture).itertext()

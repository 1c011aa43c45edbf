"""Replays games with the legal moves at every ply, in Hanxin, pyffish and cchess: python replay.py GAMES [COUNT]"""

import importlib
import itertools
import sys
import time

import hanxin


def with_hanxin(moves: list[str]) -> int:
    board, count = hanxin.Board(), 0
    for move in moves:
        count += len(board.legal_moves)
        board.push(move)
    return count


def with_pyffish(moves: list[str]) -> int:
    pyffish = importlib.import_module("pyffish")
    fen, count = pyffish.start_fen("xiangqi"), 0
    for move in moves:
        # Going on from the FEN is quicker than giving it all the moves each time. Its ranks count from 1.
        count += len(pyffish.legal_moves("xiangqi", fen, []))
        fen = pyffish.get_fen("xiangqi", fen, [f"{move[0]}{int(move[1]) + 1}{move[2]}{int(move[3]) + 1}"])
    return count


def with_cchess(moves: list[str]) -> int:
    cchess = importlib.import_module("cchess")
    board, count = cchess.ChessBoard(cchess.FULL_INIT_FEN), 0
    for move in moves:
        count += sum(board.is_valid_move(*mv) and not board.is_checked_move(*mv) for mv in list(board.create_moves()))
        board.move_iccs(move)
        board.next_turn()
    return count


def main(path: str, count: str = "20") -> None:
    from_start = (game for game in hanxin.read(path) if "FEN" not in game.headers)
    games = [[move.uci() for move in game.moves] for game in itertools.islice(from_start, int(count))]
    for replay in with_hanxin, with_pyffish, with_cchess:
        replay(games[0][:1])
        started = time.process_time()
        moves = sum(map(replay, games))
        speed = sum(map(len, games)) / (time.process_time() - started)
        print(f"{replay.__name__.removeprefix('with_'):8} {speed:9.0f} plies a second, {moves} legal moves")


if __name__ == "__main__":
    main(*sys.argv[1:])

# %% [markdown]
# # The blunders in a game file
# Run it as `python blunders.py games.xqf`, or cell by cell in Jupyter or VS Code.

# %%
import sys

import hanxin

path = sys.argv[1] if len(sys.argv) == 2 else "games.xqf"
engine = hanxin.Engine()
positions: list[hanxin.Board] = []

# %%
for game in hanxin.read(path, on_error=print):
    print(game.headers.get("Red", "?"), "-", game.headers.get("Black", "?"))
    board = game.board()
    for judged in engine.review(game, nodes=50_000).moves:
        if judged.mark == "blunder":
            played, better = board.chinese(judged.move), " ".join(board.variation(judged.better[:3], "chinese"))
            print(f"  {board.fullmove_number}. {played} is a blunder that costs {judged.loss:.0%}. Better: {better}")
            positions.append(board.copy())
        board.push(judged.move)

# %% A board draws itself, so in a notebook this shows the position before the first blunder.
next(iter(positions), None)

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Worker } from "node:worker_threads";
import { Board, Engine, read } from "hanxin";
import { CONVERSATION, conversation, search, stopping } from "./scenes.js";
import { nativeSearch } from "./support.js";

const engine = await Engine.create({ hash: 4 });
after(() => engine.close());

test("it searches as the binary does", async () => {
  const [ours, theirs] = [await search("startpos moves h2e2", 10000), nativeSearch("startpos moves h2e2", 10000)];
  assert.deepEqual({ ...ours, time: 0 }, { ...theirs, time: 0 });
});

test("lines stream, and a search can be stopped", async () => assert.deepEqual(await stopping(), [true, true]));

test("calls take turns, each with its own limits", async () => {
  const board = new Board();
  const [lines, only, timed, known] = await Promise.all([
    engine.analyse(board, { depth: 3, multipv: 2 }),
    engine.play(board, { depth: 2, searchMoves: ["兵一进一"] }),
    engine.play(board, { redTime: 100, blackTime: 100 }),
    engine.play(board, { book: true, depth: 1 }),
  ]);
  assert.deepEqual([lines.map((line) => line.multipv), only], [[1, 2], "i3i4"]);
  assert.ok(board.isLegal(timed) && board.isLegal(known));
  assert.equal(await engine.play(new Board("R3k4/1R7/9/9/9/9/9/9/9/3K5 b"), { movetime: 10 }), null);
});

test("the mate solver and review", async () => {
  const { mate, isShortest } = await engine.solve(new Board("3k5/6R1C/3c5/6N2/6b2/9/9/9/2r1p1p2/5K3 w"));
  assert.deepEqual([mate, isShortest], [2, true]);
  const [game] = read(readFileSync(new URL("../../../tests/fixtures/analysis/blunder.pgn", import.meta.url)));
  const review = await engine.review(game, { nodes: 5000 });
  const { ply } = review.moves.find(({ mark }) => mark === "blunder");
  assert.deepEqual([review.moves[0].color, review.game.mainline()[ply].nags], ["red", [4]]);
  await assert.rejects(engine.review(game, { nodes: 1e12, signal: AbortSignal.timeout(50) }), { name: "AbortError" });
});

test("bad input rejects with its cause, and the engine goes on", async () => {
  const board = new Board();
  await assert.rejects(engine.analyse(board, { nodes: -1 }), /nodes/);
  await assert.rejects(engine.analyse(board, { nodez: 1 }), /nodez/);
  await assert.rejects(engine.analyse(board, { movetime: "long" }), /movetime/);
  await assert.rejects(engine.analyse("startpos", { depth: 1 }), TypeError);
  await assert.rejects(engine.play(board, {}), /give a limit/);
  await assert.rejects(engine.configure({ hash: 100000 }), /MiB/);
  await assert.rejects(engine.analyse(board, { onLine: () => assert.fail("mine") }), /mine/);
  assert.equal((await engine.analyse(board, { depth: 2 }))[0].depth, 2);
});

test("closing ends a search, and an idle engine lets the process end", async () => {
  const other = await Engine.create({ hash: 1 });
  await Promise.all([assert.rejects(other.analyse(new Board()), /closed/), other.close()]);
  const script = 'import { Engine } from "hanxin"; await Engine.create(); console.log("made");';
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: import.meta.dirname });
  assert.equal(String(printed), "made\n");
});

test("the worker speaks UCI and UCCI", async () => {
  const worker = new Worker(new URL(import.meta.resolve("hanxin/uci")));
  const exit = once(worker, "exit");
  assert.equal(
    await conversation(
      (line) => worker.postMessage(line),
      (hear) => worker.on("message", hear),
    ),
    CONVERSATION,
  );
  assert.deepEqual(await exit, [0]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { server, visit } from "./scene.js";
import { AT_ONE_SCREEN, HOST } from "./support.js";

test("a newcomer plays the engine at once, and gets a hint and analysis", async (t) => {
  const player = await visit(t, server.url);
  await player.play("h2e2");
  await player.seesPly(2);
  assert.equal((await player.moves())[0], "C2.5");
  await player.press("Hint");
  await player.sees(".arrow.best");
  await player.press("Analysis");
  await player.sees("button.line:nth-child(3)");
  assert.equal(await player.count(".arrow"), 3);
});

test("a game is played to its result screen, and reviewed", async (t) => {
  const player = await visit(t, AT_ONE_SCREEN);
  await player.play("b2e2 b7e7 e2e6 e7e3 h2h4 a6a5 h4e4");
  await player.sees("dialog.result", "Red wins");
  await player.sees("dialog.result", "Black is checkmated.");
  await player.press("Review");
  await player.sees(".list .marked", "P1+1??");
});

test("an illegal move is refused with its reason, and the selection can be changed or dropped", async (t) => {
  const player = await visit(t, AT_ONE_SCREEN);
  await player.attempt("b0d1");
  await player.sees("#toast", "The horse's leg is blocked.");
  assert.equal(await player.count(".target"), 2);
  await player.click("a3");
  assert.equal(await player.count(".target"), 1);
  await player.page.keyboard.press("Escape");
  assert.equal(await player.count(".selected"), 0);
  await player.click("a3");
  await player.click("e5", { button: "right" });
  assert.equal(await player.count(".selected"), 0);
  assert.deepEqual(await player.moves(), []);
});

test("pieces move by dragging, by touch and by the keyboard", async (t) => {
  const player = await visit(t, AT_ONE_SCREEN, { hasTouch: true, locale: "zh-CN" });
  const { mouse, keyboard } = player.page;
  await mouse.move(...(await player.point("h2")));
  await mouse.down();
  await mouse.move(...(await player.point("e2")), { steps: 3 });
  await mouse.up();
  await player.seesPly(1);
  await player.play("h9g7", 100);
  await player.page.locator(".board").focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await keyboard.press(key);
  await player.seesPly(3);
  assert.deepEqual(await player.moves(), ["炮二平五", "马８进７", "帅五进一"]);
});

test("undo interrupts the engine, and what it was thinking of is never played", async (t) => {
  // The handicap keeps the engine out of its book, from which it would answer at once.
  const player = await visit(t, { players: [HOST, { kind: "milliseconds", value: 60000 }], handicap: "horse" });
  await player.play("e0e1");
  await player.sees(".status", "thinking");
  await player.page.waitForTimeout(600);
  await player.press("Undo");
  await player.seesPiece("K", "e0");
  await player.sees(".status", "Your move");
  await player.play("d0e1");
  await player.sees(".status", "thinking");
  assert.deepEqual(await player.moves(), ["A6+5"]);
  await player.press("Resign");
  await player.press("Resign");
  await player.sees("dialog.result", "Red resigned.");
});

test("a perpetual check is warned of, and then loses", async (t) => {
  const player = await visit(t, { ...AT_ONE_SCREEN, fen: "4k4/R8/9/9/9/9/9/9/8p/3K5 w" });
  await player.play("a8a9 e9e8 a9a8 e8e9 a8a9 e9e8");
  await player.attempt("a9a8");
  await player.sees("dialog.question", "Red has checked on every move");
  await player.press("Play it anyway");
  await player.seesPly(7);
  await player.play("e8e9");
  await player.sees("dialog.result", "Black wins");
  await player.sees("dialog.result", "Red has checked on every move since move 1.");
});

test("engines play each other until they are paused", async (t) => {
  const watcher = await visit(t, AT_ONE_SCREEN);
  await watcher.press("New game");
  await watcher.sees("dialog.new-game");
  await watcher.press("Engine v. engine");
  await watcher.page.locator("[name=start]").selectOption("twoHorses");
  await watcher.press("Start");
  await watcher.sees("[name=ply2]");
  await watcher.press("Pause");
  await watcher.sees(".status", "Paused");
  assert.equal(await watcher.count("[data-piece=N]"), 0);
});

test("a game has the rules that were chosen for it, and a ruling explains each move", async (t) => {
  const player = await visit(t, AT_ONE_SCREEN);
  await player.press("New game");
  await player.page.locator('dialog [name="screen"]').click();
  await player.page.locator('dialog [name="rules"]').selectOption("mainland");
  await player.go("Start");
  await player.play("h0g2 h9g7 g2h0 g7h9 h0g2 h9g7");
  await player.attempt("g2h0");
  await player.sees("dialog.question", "Within the first 25 moves, Red must vary.");
  await player.sees("dialog.question .grounds", "1. H2+3 闲 idle: it threatens nothing");
  await player.press("Play it anyway");
  await player.seesPly(7);
  await player.play("g7h9");
  await player.sees("dialog.result", "Black wins");
  assert.equal(await player.count("dialog.result .grounds li"), 4);
  assert.equal(await player.count("aside .grounds li"), 4);
});

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { visit } from "./scene.js";
import { AT_ONE_SCREEN, HOST, PHONE } from "./support.js";

describe("a gesture does only what was meant", { concurrency: 2 }, () => {
  for (const milliseconds of [100, 300]) {
    test(`a tap of ${milliseconds} ms does not answer the warning that it opens`, async (t) => {
      const player = await visit(t, { ...AT_ONE_SCREEN, fen: "4k4/9/9/6c2/9/9/7R1/9/9/3K5 w" }, PHONE);
      await player.play("h3g3 g6h6 g3h3 h6g6 h3g3 g6h6", milliseconds);
      for (const square of ["g3", "h3"]) await player.tap(square, milliseconds);
      await player.sees("dialog.question:not(.arming)", "would forfeit");
      assert.equal((await player.moves()).length, 6);
    });
  }

  test("a mating tap leaves the result on show", async (t) => {
    // The mate lands where the dialog's buttons come.
    const player = await visit(t, { ...AT_ONE_SCREEN, fen: "4k4/9/9/9/9/9/9/R8/9/3K1R3 w" }, PHONE);
    await player.play("a2e2", 150);
    await player.sees("dialog.result:not(.arming)", "Red wins");
  });

  test("a swipe plays no move, and a drag does", async (t) => {
    const player = await visit(t, AT_ONE_SCREEN, PHONE);
    await player.tap("h2");
    const [x, y] = await player.point("h5");
    await player.touch(
      [0, 20, 40, 60].map((down) => [x, y + down]),
      200,
    );
    assert.deepEqual([await player.count(".selected"), await player.count(".unanswered")], [1, 0]);
    await player.touch([await player.point("b2"), await player.point("d2"), await player.point("e2")], 300);
    await player.seesPly(1);
    assert.deepEqual(await player.moves(), ["C8.5"]);
  });

  test("at one screen, Resign asks who", async (t) => {
    const players = await visit(t, AT_ONE_SCREEN);
    await players.play("h2e2");
    await players.press("Resign");
    await players.press("Red resigns");
    await players.sees("dialog.result", "Black wins");
  });

  test("in a live game, a move from an earlier position and a variation both ask first", async (t) => {
    const players = await visit(t, AT_ONE_SCREEN);
    await players.play("h2e2 h9g7 h0g2");
    await players.page.locator("[name=ply1]").click();
    await players.seesPly(1);
    await players.attempt("b9c7");
    await players.sees("dialog.question", "plies: 2");
    await players.press("Cancel");
    assert.equal((await players.moves()).length, 3);
    await players.attempt("b9c7");
    await players.press("Take them back");
    await players.sees(".variations");
    const other = players.page.locator(".variations [aria-pressed=false]");
    await other.click();
    await players.press("Cancel");
    assert.deepEqual(await players.moves(), ["C2.5", "H2+3"]);
    await other.click();
    await players.press("Go on from it");
    await players.seesPly(3);
  });

  test("neither Escape nor closing the editor loses a setup", async (t) => {
    const player = await visit(t, AT_ONE_SCREEN);
    await player.press("Position");
    await player.press("Clear");
    await player.click("d9");
    await player.page.keyboard.press("Escape");
    await player.page.keyboard.press("Escape");
    assert.equal(await player.count("dialog.editor [data-piece]"), 2);
    await player.press("Close");
    await player.press("Position");
    assert.match(await player.page.getByRole("textbox", { name: "FEN" }).inputValue(), /^3k5\/9/);
  });

  test("a double click on Start makes one game, whose board is one Tab away", async (t) => {
    const player = await visit(t, { players: [HOST, HOST] });
    let made = 0;
    player.page.on("request", (request) => (made += Number(request.url().endsWith("/create"))));
    await player.press("New game");
    await player.page.getByRole("button", { name: "Start", exact: true }).dblclick();
    await player.sees(".player", "Hanxin");
    await player.page.keyboard.press("Tab");
    await player.sees(".board:focus");
    assert.equal(made, 1);
  });
});

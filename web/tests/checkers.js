import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { ownServer, server, visit } from "./scene.js";
import { PROGRAM } from "./support.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, locale: "zh-CN" };

async function pointOf({ page }, hole) {
  const { x, y, width, height } = await page.locator(`.board [data-hole=${hole}]`).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Clicks on holes, as in `n1-m5`. */
async function click(visitor, holes) {
  for (const hole of holes.split("-")) await visitor.page.mouse.click(...(await pointOf(visitor, hole)));
}

// The whole game is mostly waiting, so the other tests run beside it.
describe("Chinese checkers", { concurrency: 2 }, () => {
  test("a whole game against the computer ends in a ranking, and is saved and opened", async (t) => {
    const player = await visit(t, server.url);
    await player.press("Chinese checkers");
    await player.sees(".checkers");
    await player.press("New game");
    await player.page.locator("select[name=blue]").selectOption("level1");
    await player.press("Start");
    await player.sees(".roster", "level 1");
    for (let ply = 0; !(await player.page.locator(".status").textContent()).includes("wins"); ply += 2) {
      const line = ["startpos", "moves", ...(await player.moves())];
      const route = String(execFileSync(PROGRAM, ["checkers", "best", "--level", "2", ...line]));
      await click(player, route.trim().replace(/-.*-/, "-"));
      if (await player.page.locator("[name=endTurn]:enabled").count()) await player.press("End turn");
      await player.sees(`.list[data-ply="${ply + 2}"], dialog.result`);
    }
    await player.sees("dialog.result li:first-child", "finished");
    assert.equal(await player.count("dialog.result li"), 2);

    const moves = await player.moves();
    await player.press("Close");
    await player.press("Save");
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Download the game")]);
    const reader = await visit(t, `${server.url}#checkers`);
    await reader.paste(readFileSync(await download.path(), "utf8"));
    await reader.sees(".status", "wins");
    assert.deepEqual(await reader.moves(), moves);
    await reader.press("Ranking");
    await reader.sees("dialog.result li", "finished");
    await reader.press("Close");
    await reader.press("Restart");
    await reader.seesPly(0);
  });

  test("three play over the network, through a restart of the server, and all must agree to an undo", async (t) => {
    const own = await ownServer(t);
    const red = await visit(t, `${own.url}#checkers`);
    await red.press("New game");
    await red.press("3 players");
    for (const color of ["yellow", "purple"]) await red.page.locator(`select[name=${color}]`).selectOption("guest");
    await red.press("Start");
    const link = (color) => red.page.getByLabel(`The link for ${color}:`).inputValue();
    const [yellow, purple] = [await visit(t, await link("Yellow")), await visit(t, await link("Purple"))];
    await red.page.locator("[name=invitation]").waitFor({ state: "detached" });
    await click(red, "n1-m5");
    await yellow.sees(".status", "Your move");
    await click(yellow, "e4-e5");
    await purple.seesPly(2);

    await own.stop();
    await purple.sees(".notice", "The connection is lost");
    await own.start();
    await purple.page.reload();
    await purple.sees(".status", "Your move");
    await click(purple, "e10-e9");
    await red.seesPly(3);
    await purple.press("Undo");
    await red.press("Accept");
    await yellow.press("Decline");
    await purple.sees(".notice", "A player declined.");
    assert.equal((await purple.moves()).length, 3);
    await purple.press("Undo");
    for (const other of [red, yellow]) await other.press("Accept");
    for (const visitor of [red, yellow, purple]) {
      await visitor.seesPly(2);
      assert.deepEqual(await visitor.moves(), ["n1-m5", "e4-e5"]);
    }
  });

  test("a marble shows its reach, follows its hops, and can be moved by keyboard", async (t) => {
    const player = await visit(t, `${server.url}#checkers`);
    await player.paste("startpos moves n1-m5 d1-e5");
    await player.seesPly(2);
    await click(player, "p1");
    assert.equal(await player.count(".reachable"), 2);
    await click(player, "i5");
    await player.sees("#toast", "No step or chain of hops leads there.");
    await player.page.evaluate(() => {
      Element.prototype.animate = (frames) => (window.stops = frames.length);
    });
    await click(player, "l4");
    await player.seesPly(3);
    assert.equal(await player.page.evaluate(() => window.stops), 3);

    await player.page.keyboard.press("u");
    await player.seesPly(2);
    await player.page.locator(".board").focus();
    for (const key of ["ArrowUp", "Enter", "ArrowUp", "Enter"]) await player.page.keyboard.press(key);
    await player.seesPly(3);
    assert.equal((await player.moves()).at(-1), "n3-m7");
  });

  test("a chain is played hop by hop, the turn has a name, and undone moves are saved", async (t) => {
    const player = await visit(t, `${server.url}#checkers`, { ...PHONE, locale: "en" });
    await player.paste("hanxin-checkers 1\nred: host Ann\nblue: host Bo\nstartpos moves n1-m5 d1-e5 end");
    await player.sees(".status", "Ann (Red) to move");
    const tap = async (hole) => player.touch([await pointOf(player, hole)], 150);
    for (const hole of ["p1", "n1"]) await tap(hole);
    await player.sees(".status", "Hop on");
    assert.equal((await player.moves()).length, 2);
    await tap("l4");
    await player.seesPly(3);
    await player.press("Undo");
    await player.seesPly(2);
    await player.paste(await player.saved({ type: "file" }));
    await player.press("Redo");
    await player.seesPiece("red", "l4");
    await player.press("Undo");
    await player.seesPly(2);
    for (const hole of ["p1", "n1", "n1"]) await tap(hole);
    await player.seesPly(3);
    assert.equal((await player.moves()).at(-1), "p1-n1");
  });

  test("it fits a phone, in Chinese, and takes taps", async (t) => {
    const player = await visit(t, `${server.url}#checkers`, PHONE);
    for (const hole of ["o1", "m7"]) await player.page.touchscreen.tap(...(await pointOf(player, hole)));
    await player.seesPiece("red", "m7");
    await player.sees(".status", "红方走棋");
    assert.equal(await player.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  });
});

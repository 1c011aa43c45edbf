import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ownServer, pair, playInTurn, visit } from "./scene.js";
import { AT_ONE_SCREEN } from "./support.js";

const names = (visitor) => visitor.page.locator(".player input").evaluateAll((all) => all.map((input) => input.value));

describe("nothing typed or played is lost or falsified", { concurrency: 2 }, () => {
  test("a comment outlasts a reload at once, and a server that is down", async (t) => {
    const own = await ownServer(t);
    const player = await visit(t, await own.create(AT_ONE_SCREEN));
    await player.play("h2e2");
    await player.page.locator(".moves textarea").fill("first");
    await player.page.reload();
    await player.sees(".list p", "first");
    await player.play("h9g7");
    await own.stop();
    await player.page.locator(".moves textarea").fill("second");
    await player.sees(".notice.trouble");
    await own.start();
    await player.sees(".list p", "second");
    assert.match(await player.saved(), /C2.5 \{first\} 1... H8\+7 \{second\}/);
  });

  test("Play again, pressed by both, starts a game and keeps the last for both", async (t) => {
    const [host, guest] = await pair(t, { names: ["Keeper", "Visitor"] });
    await playInTurn([host, guest], "h2e2 h9g7");
    await host.press("Resign");
    await host.press("Resign");
    for (const player of [host, guest]) {
      await player.sees("dialog.result");
      await player.press("Play again");
    }
    for (const player of [host, guest]) await player.seesPly(0);
    assert.deepEqual(await names(guest), ["Visitor"]);
    await guest.press("My games");
    await guest.go(/Keeper – Visitor.*Black wins/);
    await guest.sees(".status", "Red resigned.");
    assert.deepEqual(await names(guest), ["Visitor"]);
  });

  test("names go on to a restart and to a game from the position", async (t) => {
    const players = await visit(t, { ...AT_ONE_SCREEN, names: ["Ann", "Bo"] });
    await players.go("Restart");
    assert.deepEqual(await names(players), ["Bo", "Ann"]);
    await players.press("New game");
    await players.sees("dialog.new-game");
    await players.press("Two at one screen");
    await players.page.locator("[name=start]").selectOption("shown");
    await players.go("Start");
    assert.deepEqual(await names(players), ["Bo", "Ann"]);
  });

  test("a result goes with the main line that earned it", async (t) => {
    const reader = await visit(t, AT_ONE_SCREEN);
    await reader.paste("1. h2e2 h9g7 2. h0g2 i9h9 1-0");
    await reader.page.locator("[name=ply3]").click();
    await reader.seesPly(3);
    await reader.press("Delete from here");
    await reader.press("Delete from here");
    await reader.seesPly(2);
    assert.match(await reader.saved(), /Result "\*"/);
  });

  test("free moves are listed, and can be undone", async (t) => {
    const players = await visit(t, { ...AT_ONE_SCREEN, handicap: "threeMoves" });
    await players.attempt("h2e2");
    await players.sees(".free", "C2.5");
    await players.attempt("h0g2");
    await players.sees(".free", "C2.5 H2+3");
    await players.press("Undo");
    await players.seesPiece("N", "h0");
    await players.sees(".status", "2 moves in a row");
  });

  test("a collection stays open, pushes out no game, and games outlast a change of port", async (t) => {
    const own = await ownServer(t);
    const player = await visit(t, await own.create({ ...AT_ONE_SCREEN, names: ["Mine", ""] }));
    await player.play("h2e2");
    const file = Array.from({ length: 60 }, (_, number) => `[Red "Master ${number}"]\n1. c3c4 c6c5 *\n`).join("\n");
    for (let index = 0; index < 55; index++) {
      await fetch(`${own.url}api/games/xiangqi/open/${index}`, { method: "POST", body: file });
    }
    await player.press("Open");
    await player.choose(file);
    await player.sees("dialog.pick");
    await player.go(/^58\. Master/);
    await player.seesPly(0);
    await player.page.reload();
    await player.press("Games");
    await player.sees("dialog.pick [aria-current]", "Master 57");

    await own.stop();
    own.url = null;
    await own.start();
    const returned = await visit(t, own.url);
    await returned.press("My games");
    await returned.sees(".recent .choices button:first-child", "Mine – Black");
    await returned.page.getByRole("searchbox").fill("mine");
    assert.equal(await returned.count(".recent .choices button"), 1);
    await returned.go(/^Mine/);
    await returned.play("h9g7");
  });
});

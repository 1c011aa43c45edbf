import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Relay } from "./relay.js";
import { ownServer, pair, playInTurn, server, visit } from "./scene.js";
import { BY_LINK, HOST } from "./support.js";

const seconds = (text) => text.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);

describe("the network", { concurrency: 3 }, () => {
  test("two browsers play each other through a lost connection, a reload and a restart of the server", async (t) => {
    const own = await ownServer(t);
    const [host, guest] = await pair(t, {}, { at: own });
    const spectator = await visit(t, host.page.url());
    await host.play("h2e2");
    await guest.seesPly(1);
    await guest.play("h9g7");
    await host.seesPly(2);

    await guest.page.context().setOffline(true);
    await host.play("h0g2");
    await guest.sees(".notice", "The connection is lost");
    await guest.page.context().setOffline(false);
    await guest.seesPly(3);
    await guest.page.reload();
    await guest.seesPly(3);
    await guest.play("i9h9");

    await own.stop();
    await host.sees(".notice", "The connection is lost");
    await own.start();
    await host.page.locator(".notice.trouble").waitFor({ state: "detached" });
    await host.seesPly(4);
    await host.play("i0h0");

    await host.press("Undo");
    await guest.press("Decline");
    await host.sees(".notice", "declined");
    assert.equal((await host.moves()).length, 5);
    await host.press("Undo");
    await guest.press("Accept");
    await host.seesPly(4);
    await guest.seesPly(4);

    await guest.press("Draw");
    await host.press("Accept");
    for (const visitor of [host, guest, spectator]) {
      await visitor.sees("dialog.result", "The players agreed.");
      assert.deepEqual(await visitor.moves(), ["C2.5", "H8+7", "H2+3", "R9.8"]);
    }
  });

  test("a silent network is noticed, stops the clocks, and neither fakes a move nor locks the board", async (t) => {
    const relay = await Relay.to(t, server.url);
    const [host, guest] = await pair(t, { clock: { seconds: 600, increment: 0 } }, { route: relay.link });
    await playInTurn([host, guest], "h2e2 h9g7");
    relay.silence();
    await host.play("h0g2");
    await guest.sees(".notice.trouble", "The connection is lost");
    await guest.sees(".clock.stale");
    assert.equal(await guest.count(".clock.running"), 0);
    relay.resume();
    await guest.seesPly(3);

    relay.silence();
    await guest.attempt("i9h9");
    await guest.sees(".unanswered");
    await guest.sees("#toast", "No answer came to your move");
    await guest.seesPiece("r", "i9");
    relay.resume();
    await guest.page.locator(".notice.trouble").waitFor({ state: "detached" });
    await guest.play("b9c7");
    await host.seesPly(4);
    assert.equal((await host.moves())[3], "H2+3");
  });

  test("a move that arrives long after it was given up takes nothing back", async (t) => {
    const relay = await Relay.to(t, server.url);
    const player = await visit(t, relay.link(await server.create({ players: [HOST, HOST] })));
    relay.silence();
    await player.attempt("h2e2");
    await player.sees("#toast", "No answer came");
    relay.resume();
    await player.page.locator(".notice.trouble").waitFor({ state: "detached" });
    await player.play("c3c4 c6c5");
    relay.deliverLate();
    await player.page.waitForTimeout(500);
    await player.play("c4c5");
    assert.deepEqual(await player.moves(), ["P7+1", "P3+1", "P7+1"]);
  });

  test("a restart in the middle of a turn keeps the time used and the offer", async (t) => {
    const own = await ownServer(t);
    const [host, guest] = await pair(t, { clock: { seconds: 600, increment: 0 } }, { at: own });
    await playInTurn([host, guest], "h2e2 h9g7");
    await guest.press("Draw");
    while (seconds(await host.text(".clock.running")) > 594) await host.page.waitForTimeout(200);
    await own.stop();
    await host.sees(".notice.trouble");
    await own.start();
    await host.sees(".notice", "Black offers a draw.");
    assert.ok(seconds(await host.text(".clock.running")) <= 597);
    await host.press("Accept");
    await guest.sees("dialog.result", "The players agreed.");
  });

  test("an engine that is lost still takes a draw after a restart", async (t) => {
    const own = await ownServer(t);
    const players = [{ kind: "depth", value: 2 }, HOST];
    const player = await visit(t, await own.create({ players, fen: "r3k3r/9/9/9/9/9/9/4B4/4A4/2BAK4 w" }));
    await player.seesPly(1);
    await own.stop();
    await own.start();
    await player.page.reload();
    await player.press("Draw");
    await player.sees("dialog.result", "The players agreed.");
  });

  test("a host who opens their own invitation keeps their seat, and can show it again", async (t) => {
    const host = await visit(t, BY_LINK);
    const link = await host.page.locator("[name=invitation]").inputValue();
    await host.page.goto(link);
    await host.sees("dialog", "This is your own invitation");
    await host.press("Cancel");
    const guest = await visit(t, link);
    await playInTurn([host, guest], "h2e2 h9g7");
    await host.press("Invite");
    assert.equal(await host.page.locator("dialog [name=token]").inputValue(), link);
  });

  test("requests say who asks what, stand side by side and can be withdrawn; two offers make a draw", async (t) => {
    const [host, guest] = await pair(t, { names: ["Ann", ""] });
    await host.press("Draw");
    await guest.sees(".notice", "Ann offers a draw.");
    await host.play("h2e2");
    await host.press("Undo");
    await guest.sees(".notice", "Ann asks to take back C2.5.");
    assert.equal(await guest.count(".notice.proposal"), 2);
    await host.page.locator(".notice", { hasText: "take back" }).getByRole("button", { name: "Withdraw" }).click();
    await guest.page.locator(".notice", { hasText: "take back" }).waitFor({ state: "detached" });
    await guest.press("Draw");
    await host.sees("dialog.result", "The players agreed.");
  });

  test("comments and moves tried after a game by link are one's own", async (t) => {
    const [host, guest] = await pair(t, {});
    await playInTurn([host, guest], "h2e2 h9g7");
    for (const [player, words] of [
      [host, "my plan"],
      [guest, "my defence"],
    ]) {
      await player.page.locator(".moves textarea").fill(words);
      await player.sees(".list p", words);
    }
    await guest.press("Resign");
    await guest.press("Resign");
    for (const player of [host, guest]) {
      await player.sees("dialog.result");
      await player.press("Close");
    }
    await host.play("h0g2");
    await guest.page.reload();
    await guest.sees(".status", "Red wins");
    assert.match(await guest.saved(), /H8\+7 \{my defence\} 1-0/);
    assert.match(await host.saved(), /H8\+7 \{my plan\}\s\(1... H8\+7 2. H2\+3\)\s1-0/);
  });
});

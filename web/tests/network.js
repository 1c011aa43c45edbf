import assert from "node:assert/strict";
import { test } from "node:test";
import { server, visit } from "./scene.js";
import { GUEST, HOST } from "./support.js";

test("two browsers play each other through a lost connection, a reload and a restart of the server", async (t) => {
  const host = await visit(t, { players: [HOST, GUEST] });
  const guest = await visit(t, await host.page.locator("[name=invitation]").inputValue());
  const spectator = await visit(t, host.page.url());
  await host.page.locator("[name=invitation]").waitFor({ state: "detached" });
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

  await server.stop();
  await host.sees(".notice", "The connection is lost");
  await server.start();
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

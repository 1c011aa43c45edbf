// One server and one browser for all the tests, and visitors who leave when their test ends.
import assert from "node:assert/strict";
import { after } from "node:test";
import { BY_LINK, Server, Visitor, launch } from "./support.js";

export const server = await new Server().start();
const browser = await launch();

after(async () => {
  await browser.close();
  await server.dispose();
});

/** Goes to a link, or to a new game on some terms. An error in the page's script fails the test. */
export async function visit(t, where, options) {
  const visitor = await Visitor.arrive(
    browser,
    typeof where === "string" ? where : await server.create(where),
    options,
  );
  t.after(async () => {
    await visitor.leave();
    assert.deepEqual(visitor.errors, []);
  });
  return visitor;
}

/** A server for one test alone. */
export async function ownServer(t, ...flags) {
  const own = await new Server().start(...flags);
  t.after(() => own.dispose());
  return own;
}

/** The host and the guest of a game by link. `route` may send the guest another way. */
export async function pair(t, terms, { at = server, route = (link) => link, options } = {}) {
  const host = await visit(t, await at.create({ ...BY_LINK, ...terms }), options);
  const guest = await visit(t, route(await host.page.locator("[name=invitation]").inputValue()), options);
  await host.page.locator("[name=invitation]").waitFor({ state: "detached" });
  return [host, guest];
}

/** Has two players make these moves in turn, from the start. */
export async function playInTurn(players, moves) {
  for (const [ply, move] of moves.split(" ").entries()) {
    await players[ply % 2].play(move);
    await players[1 - (ply % 2)].seesPly(ply + 1);
  }
}

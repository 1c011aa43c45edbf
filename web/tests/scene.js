// One server and one browser for all the tests, and visitors who leave when their test ends.
import assert from "node:assert/strict";
import { after } from "node:test";
import { Server, Visitor, launch } from "./support.js";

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

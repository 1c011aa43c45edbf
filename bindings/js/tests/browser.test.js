import assert from "node:assert/strict";
import { after, test } from "node:test";
import { CONVERSATION } from "./scenes.js";
import { nativeSearch, site } from "./support.js";

const served = await site();
after(() => served.close());

const scene = (page, ...words) =>
  page.evaluate(async ([name, ...rest]) => (await import("/tests/scenes.js"))[name](...rest), words);

test("a page that wants only the rules does not load the network", async () => {
  const page = await served.open();
  assert.equal(await page.evaluate(async () => new (await import("/src/index.js")).Board().perft(3)), 79666);
  assert.deepEqual(
    served.requests.filter((url) => url.endsWith(".wasm")),
    ["/wasm/rules_bg.wasm"],
  );
});

test("it searches as the binary does, and can be stopped with no shared memory", async () => {
  const page = await served.open();
  assert.equal(await page.evaluate(() => typeof SharedArrayBuffer), "undefined");
  const ours = await scene(page, "search", "startpos moves h2e2", 10000);
  assert.deepEqual({ ...ours, time: 0 }, { ...nativeSearch("startpos moves h2e2", 10000), time: 0 });
  assert.deepEqual(await scene(page, "stopping"), [true, true]);
});

test("the worker speaks UCI and UCCI", async () => {
  const seen = await (
    await served.open()
  ).evaluate(async () => {
    const [worker, scenes] = [new Worker("/src/uci.js", { type: "module" }), await import("/tests/scenes.js")];
    return scenes.conversation(
      (line) => worker.postMessage(line),
      (hear) => (worker.onmessage = (it) => hear(it.data)),
    );
  });
  assert.equal(seen, CONVERSATION);
});

test("the example answers a move", async () => {
  const page = await served.open("/examples/play.html");
  await page.click("#h2");
  await page.click("#e2");
  await page.getByText("Your move.").waitFor();
  assert.equal(await page.textContent("#e2"), "炮");
  assert.equal(await page.locator(".marked:not(.red)").count(), 2);
});

test("a policy that forbids the stop flag is named", async () => {
  served.headers["content-security-policy"] = "connect-src 'self'";
  await assert.rejects(scene(await served.open(), "stopping"), /connect-src blob:/);
});

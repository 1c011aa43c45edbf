// Nodes a second in Chromium beside the binary that HANXIN names, and the longest that the page went without a turn.
import { nativeSearch, site } from "../tests/support.js";

const NODES = 1_000_000;
const POSITIONS = [
  "startpos",
  "startpos moves h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8",
  "fen 3akab2/9/4b1n2/p3p3p/2c3p2/5R3/P3P1r1P/4C1N2/4A4/2BAK1B2 w",
];

const served = await site();
const page = await served.open();
await page.evaluate(() => {
  let last = performance.now();
  globalThis.longest = 0;
  setInterval(
    () => ([globalThis.longest, last] = [Math.max(globalThis.longest, performance.now() - last), performance.now()]),
    5,
  );
});
const total = { native: 0, chromium: 0 };
for (const position of [...POSITIONS, ...POSITIONS]) {
  const native = nativeSearch(position, NODES);
  const search = async (words) => (await import("/tests/scenes.js")).search(...words);
  const chromium = await page.evaluate(search, [position, NODES]);
  if (chromium.nodes !== native.nodes || chromium.cp !== native.cp) throw new Error(`they differ on ${position}`);
  total.native += native.time;
  total.chromium += chromium.time;
}
for (const [name, time] of Object.entries(total))
  console.log(name, Math.round((2000 * POSITIONS.length * NODES) / time));
console.log(`${Math.round((100 * total.native) / total.chromium)}% of the native speed`);
console.log(`the page's longest pause: ${Math.round(await page.evaluate(() => globalThis.longest))} ms`);
await served.close();

// A finger that stays down for a while, which Playwright's own taps do not.
import { setTimeout as sleep } from "node:timers/promises";

export async function touchInChromium(page, points, milliseconds) {
  const session = await page.context().newCDPSession(page);
  for (const [place, [x, y]] of points.entries()) {
    await session.send("Input.dispatchTouchEvent", {
      type: place ? "touchMove" : "touchStart",
      touchPoints: [{ x, y }],
    });
    await sleep(milliseconds / points.length);
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

/** Playwright has no public way to send WebDriver BiDi's commands. */
export async function touchInFirefox(page, points, milliseconds) {
  const session = page._connection.toImpl(page).delegate._session;
  const [first, ...others] = points.map(([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) }));
  const pause = { type: "pause", duration: Math.round(milliseconds / points.length) };
  const drawn = others.flatMap((move) => [move, pause]);
  const actions = [first, { type: "pointerDown", button: 0 }, pause, ...drawn, { type: "pointerUp", button: 0 }];
  const finger = { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions };
  await session.send("input.performActions", { context: session.sessionId, actions: [finger] });
}

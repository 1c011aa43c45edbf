import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { inChinese } from "../src/causes.js";
import { pair, server, visit } from "./scene.js";
import { AT_ONE_SCREEN, PHONE } from "./support.js";

/** Where the board, the clocks and the first buttons are, and whether anything lies over them. */
const layout = ({ page }) =>
  page.locator(".board, .clock, .commands button:nth-child(-n+4)").evaluateAll((all) =>
    all.map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const isClear = [4, height - 4].every((down) =>
        element.contains(document.elementFromPoint(x + width / 2, y + down)),
      );
      return [y, height, isClear];
    }),
  );

describe("it says what is going on", { concurrency: 2 }, () => {
  for (const [size, options] of Object.entries({ phone: PHONE, desktop: {} })) {
    test(`on a ${size}, notices neither move nor cover the board, the clocks or the buttons`, async (t) => {
      const [host, guest] = await pair(t, { clock: { seconds: 600, increment: 0 } }, { options });
      const before = await layout(host);
      await guest.press("Draw");
      await host.sees(".notice.proposal");
      await host.attempt("b0d1");
      await host.sees("#toast", "leg");
      assert.deepEqual(await layout(host), before);
      assert.ok(before.every(([, , isClear]) => isClear));
    });
  }

  test("a phone shows the turn, the comment and the analysis with the board", async (t) => {
    const reader = await visit(t, AT_ONE_SCREEN, PHONE);
    await reader.paste("{Where it all begins.} 1. h2e2 *");
    await reader.page.keyboard.press("a");
    await reader.sees(".best-line");
    // In one step, since the analysis is redrawn as it deepens.
    const [board, desk, ...parts] = await reader.page.evaluate(
      (all) => all.map((part) => document.querySelector(part).getBoundingClientRect().toJSON()),
      [".board", ".desk", ".status", ".best-line", ".glance p"],
    );
    assert.ok(board.top >= 0 && desk.bottom <= 720);
    assert.ok(parts.every(({ top, bottom, height }) => height > 0 && top >= desk.top && bottom <= desk.bottom));
    assert.ok((await reader.page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
  });

  test("the Chinese page gives its reasons in Chinese, and each side's own names", async (t) => {
    const player = await visit(t, AT_ONE_SCREEN, { locale: "zh-CN" });
    await player.attempt("c0c1");
    await player.sees("#toast", "相不能这样走。");
    await player.press("打开");
    await player.page.locator("dialog textarea").fill("1. 炮二平五 马８进７ 2. 炮二平六");
    await player.press("打开文本");
    await player.sees("#toast", "炮二平六 在此局面不合法：第 2 路上没有炮");
    await player.press("关闭");
    await player.press("摆棋");
    const fen = player.page.getByRole("textbox", { name: "FEN" });
    await fen.fill("4k4/9/9");
    await player.sees(".editor .problem", "10 行，这里是 3 行");
    await fen.fill("4k4/9/9/9/9/P8/P8/9/9/3K5 w");
    await player.sees(".editor .warning:not(.problem)", "红方有两个未过河的兵");
    assert.ok(await player.page.getByRole("button", { name: "拆棋研究" }).isEnabled());
  });

  test("every cause that damaged files are refused for has Chinese", async () => {
    const start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
    const moves = [
      "a0a5",
      "e5e6",
      "h9g7",
      "b0d1",
      "c0c1",
      "a3b3",
      "a0b0",
      "h2h7",
      "R2+1",
      "前炮平五",
      "炮二平十",
      "(h2e2)",
      "{",
    ];
    const fens = ["3k5/9/9/9/9/9/9/9/9/9 w", "4k4/9/9/9/9/9/9/9/9/4K4 w", "4k4/9/9/9/B8/9/9/9/9/3K5 w", `x${start}`];
    fens.push("4k4/9/9/9/9/9/9/9/RRR6/3K5 w", "4k4/9/9/9/9/9/9/9/4R4/3K5 w", `${start} q`, start.replace("/9/", "/8/"));
    const files = [...moves.map((move) => `[Event "x"]\n1. ${move} *`), ...fens.map((fen) => `[FEN "${fen}"]\n*`)];
    for (const body of [...files, "XQ\n\0\0\0", "PK\x03\x04\0\0", '{"fen": "']) {
      const { games } = await (await fetch(`${server.url}api/games/xiangqi/list`, { method: "POST", body })).json();
      const cause = games[0].error ?? games[0].flaws[0];
      assert.doesNotMatch(inChinese(cause).replace(/'.*'/, ""), /[a-z]{4}|[a-z]+ [a-z]+ /, cause);
    }
  });

  test("a game is dated by the player's own calendar", async (t) => {
    const timezoneId = new Date().getUTCHours() < 11 ? "Etc/GMT+12" : "Etc/GMT-14";
    const player = await visit(t, server.url, { timezoneId });
    const today = new Date().toLocaleDateString("sv", { timeZone: timezoneId }).replaceAll("-", ".");
    assert.match(await player.saved(), new RegExp(`Date "${today}"`));
  });
});

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { server, visit } from "./scene.js";
import { AT_ONE_SCREEN } from "./support.js";

async function open(visitor, text) {
  await visitor.press("Open");
  await visitor.choose(text);
}

async function save(visitor) {
  await visitor.press("Save");
  const download = visitor.page.waitForEvent("download");
  await visitor.press("Download PGN");
  return readFileSync(await (await download).path(), "utf8");
}

test("a game is picked from a file, added to, saved and opened again with nothing lost", async (t) => {
  const reader = await visit(t, AT_ONE_SCREEN);
  const second = '[Red "<img src=x>"]\n1. h2e2 {<b>bold</b>} h9g7 ({or} 1... h7e7 {same way}) 2. h0g2 *\n';
  await open(reader, `[Red "First"]\n1. c3c4 *\n\n${second}\n[Red "Third"]\n1. a0a5 *\n`);
  await reader.sees("dialog.pick", "Cannot be read");
  await reader.page.getByRole("button", { name: "2. <img src=x>" }).click();
  await reader.sees(".list p", "<b>bold</b>");
  assert.equal(await reader.count("main img, .list b"), 0);
  await reader.page.locator("[name=ply1]").click();
  await reader.seesPly(1);
  await reader.play("b9c7");
  await reader.page.getByRole("textbox", { name: "Comment on this move" }).fill("my idea");
  await reader.sees(".list p", "my idea");
  const saved = await save(reader);
  assert.match(
    saved,
    /\{<b>bold<\/b>\}\s1... H9-G7\s\(\{or\}\s1... H7-E7\s\{same way\}\)\s\(1... B9-C7\s\{my idea\}\)/,
  );
  await open(reader, saved);
  await reader.sees("[name=ply3]");
  await reader.seesPly(0);
  assert.equal(await save(reader), saved);
  await reader.press("C8.5");
  await reader.sees(".list p", "same way");
  await reader.seesPiece("c", "e7");
});

test("the editor says what is wrong with a position, and plays from one that is right", async (t) => {
  const player = await visit(t, AT_ONE_SCREEN);
  await player.press("Position");
  await player.press("Clear");
  await player.attempt("d9e9");
  await player.sees(".editor .problem", "The kings face each other.");
  assert.ok(await player.page.getByRole("button", { name: "Study it" }).isDisabled());
  await player.press("Red elephant");
  await player.click("e5");
  await player.sees(".editor .problem", "Red's elephant can never reach e5.");
  await player.click("e5");
  await player.click("e2");
  await player.sees(".editor", "The position is legal.");
  const fen = player.page.getByRole("textbox", { name: "FEN" });
  assert.equal(await fen.inputValue(), "4k4/9/9/9/9/9/9/4B4/9/4K4 w - - 0 1");
  await fen.fill("4k4/1R7/9/9/9/9/9/9/R8/3K5 w");
  await player.sees(".editor [data-square=b8]");
  await player.press("Play from here");
  await player.sees("dialog.new-game");
  await player.press("Start");
  await player.sees(".player", "Hanxin");
  await player.play("a1a9");
  await player.sees("dialog.result", "Red wins");
});

test("every reason that the server gives for a move, a position or an ending has words", async () => {
  const { REASONS } = await import("../src/xiangqi/reasons.js");
  const source = readFileSync(new URL("../../src/play/xiangqi/messages.rs", import.meta.url), "utf8");
  const codes = [...source.matchAll(/(?:[ {]\(|new\()"(\w+)",/g)].map(([, code]) => code);
  assert.ok(codes.length > 20);
  assert.deepEqual(
    codes.filter((code) => !(code in REASONS)),
    [],
  );
});

test("every file of the page is in the binary", async () => {
  const names = readdirSync(new URL("../src", import.meta.url), { recursive: true });
  for (const name of names.filter((found) => /\.(js|jsonl|css|svg|html)$/.test(found))) {
    assert.equal((await fetch(server.url + name)).status, 200, name);
  }
});

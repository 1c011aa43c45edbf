import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { ownServer, visit } from "./scene.js";
import { AT_ONE_SCREEN, PHONE, PROGRAM } from "./support.js";

async function practise(student, name) {
  await student.press("Endgames");
  await student.sees("dialog.endgames");
  await student.go(name);
}

/** Plays a move, and waits for the reply. */
async function playOn(student, move) {
  const ply = (await student.moves()).length;
  await student.play(move);
  await student.seesPly(ply + 2);
}

describe("learning", { concurrency: 2 }, () => {
  test("an endgame says at once that the win has gone, what was right, and lets one try again", async (t) => {
    const student = await visit(t, AT_ONE_SCREEN, PHONE);
    await practise(student, "Pawn against the bare king");
    for (const move of ["c5c6", "c6c7", "c7c8"]) await playOn(student, move);
    await student.sees(".status", "Your move.");
    await student.play("c8c9");
    await student.sees(
      ".status",
      /Pawn against the bare king · Red to win.*P7\+1 throws the win away. The right move was/,
    );
    await student.press("Try again");
    await student.seesPly(6);
    await student.sees(".status", "Your move.");
    await student.go("Random");
    await student.sees(".status", "Pawn against the bare king");
    assert.equal(await student.count("[data-piece]"), 3);
  });

  test("a built-in puzzle is solved, and that outlasts the browser", async (t) => {
    const own = await ownServer(t);
    const student = await visit(t, own.url);
    await student.press("Puzzles");
    await student.sees("dialog.puzzles");
    await student.go(/^★★ Easy/);
    const lines = readFileSync(new URL("../src/xiangqi/puzzles.jsonl", import.meta.url), "utf8")
      .trim()
      .split("\n");
    const { solution } = lines.map((line) => JSON.parse(line)).find(({ difficulty }) => difficulty === 2);
    for (let ply = 0; ply + 1 < solution.length; ply += 2) await playOn(student, solution[ply]);
    const stored = student.page.waitForResponse(/api\/progress/);
    await student.play(solution.at(-1));
    await student.sees(".status", "Solved!");
    await stored;
    await student.go("Next");
    const elsewhere = await visit(t, own.url);
    await elsewhere.press("Puzzles");
    await elsewhere.sees("dialog.puzzles", /Easy1 of \d+ solved/);
  });

  test("a file's puzzle refuses a wrong move and accepts another mate that is as short", async (t) => {
    const student = await visit(t, AT_ONE_SCREEN);
    await student.press("Puzzles");
    await student.sees("dialog.puzzles");
    await student.press("Puzzles from a file…");
    await student.choose('[FEN "4k4/9/9/9/9/9/9/R8/1R7/3K5 w"]\n1. a2a8 e9f9 2. b1b9 1-0\n');
    await student.sees(".status", "Red mates in 2");
    await student.play("d0d1");
    await student.sees(".status", "K6+1 does not mate in 2.");
    await student.press("Answer");
    await student.sees(".status", "The right move was R9+6.");
    await student.press("Try again");
    await student.sees(".status", "Your move.");
    await playOn(student, "b1b8");
    await student.play("a2a9");
    await student.sees(".status", "Solved!");
  });

  test("a review marks the line on show, the same each time, and its mistakes can be tried again", async (t) => {
    const student = await visit(t, AT_ONE_SCREEN);
    await student.paste("1. h2e2 h9g7 (1... h7h2 2. b2h2 b9c7 3. h0g2) 2. h0g2 *");
    await student.press("C8+5");
    await student.seesPly(2);
    const review = async () => {
      await student.press("Review");
      await student.sees(".review .counts b");
      return student.moves();
    };
    const marked = await review();
    assert.ok(marked.length === 5 && marked.some((move) => move.includes("?")), String(marked));
    await student.press("Next mark");
    await student.sees(".status", /is an? \w+: [-+]?\d+\. Better was/);
    await student.press("Play the better move");
    await student.press("Close the review");
    await student.sees("[name=ply5]");
    await student.seesPly(2);
    assert.deepEqual(await review(), marked);
    await student.go("Try my mistakes again");
    await student.sees(".status", "best move");
    await student.go("Back");
    await student.sees(".review .counts b");
  });

  test("a rating is chosen with a slider, and another engine plays and analyses", async (t) => {
    const own = await ownServer(t, "--engine", `cmd=${PROGRAM},name=Rival,nodes=500`);
    const player = await visit(t, own.url);
    await player.press("New game");
    await player.page.locator("[name=level]").selectOption("elo");
    await player.page.getByRole("slider").fill("650");
    await player.go("Start");
    await player.sees(".player", "Hanxin · Elo 650");
    await playOn(player, "h2e2");
    await player.press("New game");
    await player.page.locator("[name=level]").selectOption({ label: "Rival" });
    await player.go("Start");
    await playOn(player, "h2e2");
    assert.match(await player.saved(), /Black "Rival"/);
    await player.press("Analysis");
    await player.sees("button.line:nth-child(3)");
    assert.equal(await player.page.locator("[name=analyst]").inputValue(), "other");
  });
});

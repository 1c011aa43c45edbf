// Runs of puzzles: the built-in ones, those of a file, and one's own mistakes.
/** @import { Collection } from "./collection.js" */
/** @import { Ticket } from "../types" */
import { enter, enterNew } from "../connection.js";
import { openDialog, report, toast } from "../dialogs.js";
import { button, html } from "../dom.js";
import { openGame, upload } from "../files.js";
import { say } from "../language.js";
import { recall, remember } from "../memory.js";
import { refusal } from "../request.js";
import { collection, keepCollection } from "./collection.js";
import { isSolved, shareProgress } from "./progress.js";
import { createExercise } from "./setup.js";

/** @typedef {{ id: string, fen: string, solution: string[], difficulty: number }} Puzzle */
/** @typedef {{ fen: string, solution: string[], mistake: string, title: string }} Mistake */
/**
 * Where a puzzle stands in its run.
 * @typedef {{ kind: "builtIn", difficulty: number, index: number } | { kind: "file", index: number }
 *   | { kind: "mistakes", mistakes: Mistake[], index: number, from: Ticket }} Place
 */

const DIFFICULTIES = [1, 2, 3, 4, 5];
/** @type {Puzzle[] | undefined} */
let builtIn;

async function builtInPuzzles() {
  const fail = () => Promise.reject(refusal("offline"));
  builtIn ??= (await fetch("xiangqi/puzzles.jsonl").then((response) => response.text(), fail))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return builtIn;
}

/** @param {string} room @returns {Place | null} */
export const placeOf = (room) => recall(`${room}.place`, null, "sessionStorage");

/** @type {(place: Place, open: () => Promise<Ticket>) => Promise<void>} */
const enterAt = (place, open) =>
  enterNew(async () => {
    const ticket = await open();
    remember(`${ticket.room}.place`, place, "sessionStorage");
    return ticket;
  });

/** The first after `index`, going round, that is not solved; or else simply the next.
 * @type {(fens: (string | null | undefined)[], index: number) => number | undefined} */
function nextOf(fens, index) {
  const order = fens.map((_, step) => (index + 1 + step) % fens.length).filter((place) => fens[place]);
  return order.find((place) => !isSolved(fens[place] ?? "")) ?? order[0];
}

/** @type {(difficulty: number, after: number) => Promise<void>} */
async function startBuiltIn(difficulty, after) {
  const all = await builtInPuzzles();
  const fens = all.map((puzzle) => (puzzle.difficulty === difficulty ? puzzle.fen : null));
  const index = nextOf(fens, after) ?? 0;
  const { id, fen, solution } = all[index];
  const exercise = { kind: "puzzle", solution, title: `${id} ${"★".repeat(difficulty)}` };
  await enterAt({ kind: "builtIn", difficulty, index }, () => createExercise(exercise, fen));
}

/** @type {(source: Collection, index: number) => Promise<void>} */
export const openFromFile = (source, index) =>
  enterAt({ kind: "file", index }, async () => {
    const ticket = await upload(`games/xiangqi/open/${index}?puzzle=true`, source.file);
    await keepCollection({ ...source, index, room: ticket.room });
    return ticket;
  });

/** @type {(source: Collection | undefined, after: number) => Promise<void>} */
async function startFromFile(source, after) {
  const fens = source?.games.map((game) => game.fen) ?? [];
  const index = nextOf(fens, after);
  if (!source || index === undefined) throw refusal("noPuzzles");
  await openFromFile(source, index);
}

/** @type {(mistakes: Mistake[], index: number, from: Ticket) => Promise<void>} */
export async function startMistakes(mistakes, index, from) {
  if (index >= mistakes.length) {
    enter(from);
    return toast(say("mistakesDone"));
  }
  const { fen, ...puzzle } = mistakes[index];
  await enterAt({ kind: "mistakes", mistakes, index, from }, () => createExercise({ kind: "puzzle", ...puzzle }, fen));
}

/** @param {Place | null} place */
export function startNextPuzzle(place) {
  if (place?.kind === "builtIn") return startBuiltIn(place.difficulty, place.index);
  if (place?.kind === "file") return startFromFile(collection(), place.index);
  return place ? startMistakes(place.mistakes, place.index + 1, place.from) : choosePuzzles();
}

/** @param {Blob} file */
async function openPuzzles(file) {
  await startFromFile({ ...(await upload("games/xiangqi/list", file)), file, search: "" }, -1);
}

export async function choosePuzzles() {
  const [all] = await Promise.all([builtInPuzzles(), shareProgress()]);
  const rows = DIFFICULTIES.map((difficulty) => {
    const own = all.filter((puzzle) => puzzle.difficulty === difficulty);
    const counts = say("solvedOf", { solved: own.filter(({ fen }) => isSolved(fen)).length, count: own.length });
    const label = html(
      "span",
      {},
      `${"★".repeat(difficulty)} ${say(`difficulty.${difficulty}`)}`,
      html("small", {}, counts),
    );
    return own.length > 0 && button(label, () => startBuiltIn(difficulty, -1).catch(report));
  });
  const fromFile = button(say("puzzleFile"), () => openGame(openPuzzles, say("pastePuzzles")));
  openDialog("puzzles", say("puzzles"), html("div", { class: "choices" }, ...rows), fromFile);
}

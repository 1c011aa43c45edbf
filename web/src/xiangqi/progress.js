// Which exercises have been solved. The browser keeps that, and so does the server for the person at its machine.
import { recall, remember } from "../memory.js";
import { Refusal, request } from "../request.js";

const SOLVED = 1;

/** A short name for a position, whatever its counters are. @param {string} fen */
function keyOf(fen) {
  const text = [...fen.split(" ").slice(0, 2).join(" ")];
  const hash = text.reduce((sum, letter) => (sum * 131n + BigInt(letter.charCodeAt(0))) % (2n ** 61n - 1n), 0n);
  return hash.toString(36);
}

/** @type {Record<string, number>} */
let solved = recall("solved", {});

/** @param {string} fen */
export const isSolved = (fen) => keyOf(fen) in solved;

/** Gives the server what it lacks, and takes what it has. Without an answer, the browser's own will do. */
export async function shareProgress() {
  const own = { ...solved, ...recall("solved", {}) };
  remember("solved", (solved = own));
  const all = await request("progress", { body: own }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  remember("solved", (solved = { ...all, ...solved }));
}

/** @param {string} fen */
export function markSolved(fen) {
  if (isSolved(fen)) return;
  solved[keyOf(fen)] = SOLVED;
  shareProgress();
}

// Where the pieces stand. The page knows no rules: every move that it is given is legal.
import { FILES } from "../xiangqi/drawing.js";

/**
 * The pieces after some ICCS moves from a FEN.
 * @param {string} fen
 * @param {string[]} moves
 * @returns {Record<string, string>}
 */
export function piecesAfter(fen, moves) {
  /** @type {Record<string, string>} */
  const pieces = {};
  fen.split(" ")[0].split("/").forEach((rank, row) => {
    const letters = [...rank.replace(/\d/g, (count) => " ".repeat(Number(count)))];
    letters.forEach((letter, file) => letter !== " " && (pieces[FILES[file] + (9 - row)] = letter));
  });
  for (const move of moves) {
    pieces[move.slice(2)] = pieces[move.slice(0, 2)];
    delete pieces[move.slice(0, 2)];
  }
  return pieces;
}

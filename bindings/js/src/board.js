// A position, with the moves that led to it.
import { Board as Native } from "../wasm/rules.js";

/** @import { Color, Language, Notation, Outcome, RuleSet } from "./types.js" */

/**
 * WebAssembly would take any other value for a stray pointer.
 * @param {unknown} value
 */
export function text(value) {
  if (typeof value !== "string") throw new TypeError(`expected a string, and got ${typeof value}`);
  return value;
}

/** A game in progress. It gives moves in ICCS, such as `h2e2`, and takes them in any notation. */
export class Board {
  #native;

  /**
   * @param {string} [fen] It may be `startpos`, and may go on with `moves`.
   * @param {{ rules?: RuleSet, moveLimit?: number | null }} [options] `moveLimit` is in plies without a capture.
   */
  constructor(fen = "startpos", { rules = "asian", moveLimit = 120 } = {}) {
    this.#native = new Native(text(fen));
    this.rules = rules;
    this.moveLimit = moveLimit;
    this.#ask("check_rules", { rules: rulesOf(this) });
  }

  /**
   * @param {string} question
   * @param {object} [details]
   */
  #ask(question, details = {}) {
    return JSON.parse(this.#native.ask(JSON.stringify({ [question]: details })));
  }

  legalMoves() {
    return this.#native.legal_moves().split(" ").filter(Boolean);
  }

  /**
   * Plays a move, and returns it. If it is not legal, the error says why.
   * @param {string} move
   */
  push(move) {
    return this.#native.push(text(move));
  }

  /** Takes back the last move if there is one, and returns it. */
  pop() {
    return this.#native.pop();
  }

  /** @returns {string[]} The moves played. */
  history() {
    return this.#ask("history").moves;
  }

  /**
   * The legal move that a text names.
   * @param {string} move
   */
  parse(move) {
    return this.#native.parse(text(move));
  }

  /** @param {string} move */
  isLegal(move) {
    try {
      return Boolean(this.parse(move));
    } catch {
      return false;
    }
  }

  /**
   * @param {string} move
   * @returns {boolean}
   */
  isCapture(move) {
    return this.#ask("describe", { move }).captures;
  }

  /**
   * @param {string} move
   * @returns {boolean}
   */
  givesCheck(move) {
    return this.#ask("describe", { move }).checks;
  }

  /**
   * @param {string} move
   * @param {Notation} notation
   */
  notate(move, notation) {
    return this.variation([move], notation)[0];
  }

  /**
   * Writes moves that are played one after another.
   * @param {string[]} moves
   * @param {Notation} notation
   * @returns {string[]}
   */
  variation(moves, notation) {
    return this.#ask("write", { moves, notation });
  }

  fen() {
    return this.#native.fen();
  }

  /** @returns {Color} */
  turn() {
    return this.#native.is_red_to_move() ? "red" : "black";
  }

  /**
   * @param {string} square
   * @returns {string | null} The piece's letter in a FEN, which is upper case for Red.
   */
  pieceAt(square) {
    return this.#ask("piece", { square });
  }

  /** @returns {Record<string, string>} Each piece's letter, by its square. */
  pieces() {
    return this.#ask("pieces");
  }

  /** 64 bits for the pieces and the side to move. They are the same on any machine, but not in any release. */
  hash() {
    return this.#native.key();
  }

  isCheck() {
    return this.#native.is_check();
  }

  /** @returns {string[]} The squares of the pieces that give check. */
  checkers() {
    return this.#ask("checkers");
  }

  /**
   * The ruling on the position by the board's rules or by others, or `null` if the game goes on.
   * @param {{ rules?: RuleSet, language?: Language }} [options]
   * @returns {Outcome | null}
   */
  outcome({ rules = this.rules, language = "en" } = {}) {
    const found = this.#ask("outcome", { rules: { ...rulesOf(this), rules }, language });
    return found && { ...found, winner: found.result === "1-0" ? "red" : found.result === "0-1" ? "black" : null };
  }

  isGameOver() {
    return this.outcome() !== null;
  }

  /** @returns {string[]} The legal moves that would lose at once by the repetition rules. */
  forfeits() {
    return this.#ask("forfeits", { rules: rulesOf(this) });
  }

  /**
   * @param {number} depth
   * @returns {number} The number of legal lines of so many plies.
   */
  perft(depth) {
    return this.#ask("perft", { depth });
  }

  /**
   * A picture, with the last move marked. An arrow that is given as two squares need not be a legal move.
   * @param {{ arrows?: string[], flipped?: boolean, caption?: string }} [options]
   * @returns {string}
   */
  svg({ arrows = [], flipped = false, caption = "" } = {}) {
    return this.#ask("svg", { arrows, flipped, caption });
  }

  clone() {
    return new Board(this.toString(), this);
  }

  /** The board before its first move. */
  root() {
    return new Board(this.#ask("history").start, this);
  }

  /** The start and the moves, as the constructor and UCI's `position` take them. */
  toString() {
    return this.#native.line();
  }
}

/** @param {Board} board */
export function rulesOf(board) {
  return { rules: board.rules, move_limit: board.moveLimit };
}

// The engine, as seen from the thread that asks.
import { Board, rulesOf } from "./board.js";
import { newFlag, raise } from "./flag.js";
import { Game, flatten, unflatten } from "./game.js";
import { LIMITS, OPTIONS, fromEngine, rename } from "./names.js";
import { spawn } from "./spawn.js";

/** @import { Judgement, Language, Limits, Line, Notation, Options, RuleSet, Solution } from "./types.js" */

/**
 * @typedef {object} Call
 * @property {import("./flag.js").Flag} flag
 * @property {((line: Line) => void) | undefined} onLine
 * @property {(answer: string) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** @param {Board} board */
function describe(board) {
  if (!(board instanceof Board)) throw new TypeError("expected a Board");
  return { line: board.toString(), rules: rulesOf(board) };
}

/** Searches in a worker, by each board's own rules. Calls take turns, and a search with no limit waits for `stop`. */
export class Engine {
  /**
   * The worker is busy with the first.
   * @type {Call[]}
   */
  #calls = [];
  /** @type {Error | undefined} */
  #ended;
  #child = spawn(this.#hear.bind(this), this.#end.bind(this));

  /**
   * Starts a worker, and loads the network.
   * @param {Options} [options]
   */
  static async create(options = {}) {
    const engine = new Engine();
    try {
      await engine.configure(options);
    } catch (error) {
      await engine.close();
      throw error;
    }
    return engine;
  }

  /** @param {Options} options */
  async configure(options) {
    await this.#call({ configure: rename(options, OPTIONS) });
  }

  /** Forgets all earlier searches. */
  async newGame() {
    await this.#call({ new_game: {} });
  }

  /**
   * The best `multipv` lines, best first. `onLine` is given each line as it is found.
   * @param {Board} board
   * @param {Limits & { multipv?: number, onLine?: (line: Line) => void }} [options]
   * @returns {Promise<Line[]>}
   */
  async analyse(board, { multipv = 1, onLine, signal, ...limits } = {}) {
    const analyse = { board: describe(board), limit: rename(limits, LIMITS), multipv, may_be_endless: true };
    return (await this.#call({ analyse }, signal, onLine)).map(fromEngine);
  }

  /**
   * Chooses a move, or `null` if there is none, and leaves the board as it is.
   * @param {Board} board
   * @param {Limits & { book?: boolean }} options With `book` it first looks in the opening book.
   * @returns {Promise<string | null>}
   */
  async play(board, { book = false, signal, ...limits }) {
    const analyse = { board: describe(board), limit: rename(limits, LIMITS), multipv: 1, may_be_endless: !!signal };
    const known = book ? await this.#call({ book_move: { board: analyse.board } }) : null;
    return known ?? (await this.#call({ analyse }, signal))[0].pv[0] ?? null;
  }

  /**
   * The network's score for the side to move, in centipawns, with no search.
   * @param {Board} board
   * @returns {Promise<number>}
   */
  async evaluate(board) {
    return this.#call({ evaluate: { board: describe(board) } });
  }

  /**
   * Looks for the shortest mate. It keeps to `mate`, `nodes` and `movetime`, or else to 20 million nodes.
   * @param {Board} board
   * @param {Limits} [options]
   * @returns {Promise<Solution>}
   */
  async solve(board, { signal, ...limits } = {}) {
    return fromEngine(await this.#call({ solve: { board: describe(board), limit: rename(limits, LIMITS) } }, signal));
  }

  /**
   * Judges each move of the main line, and gives a copy of the game with comments. If it is stopped, it rejects.
   * @param {Game | Board} game
   * @param {Limits & { rules?: RuleSet, language?: Language, notation?: Notation }} [options]
   *   The limit is for one search, and is 200,000 nodes unless given.
   * @returns {Promise<{ moves: Judgement[], game: Game }>}
   */
  async review(game, { rules, language = "en", notation = "iccs", signal, ...limits } = {}) {
    const [board, record] = game instanceof Board ? [game, Game.fromBoard(game)] : [new Board(), game];
    const limit = Object.keys(limits).length > 0 ? rename(limits, LIMITS) : { nodes: 200_000 };
    const review = { game: flatten(record), rules: { ...rulesOf(board), rules: rules ?? board.rules }, limit };
    const found = await this.#call({ review: { ...review, language, notation } }, signal);
    if (!found) throw new DOMException("the review was stopped", "AbortError");
    return { moves: found.moves, game: unflatten(found.game) };
  }

  /** Ends every search that has been asked for. Each gives the best that it has found. */
  stop() {
    for (const { flag } of this.#calls) raise(flag);
  }

  /** Ends the worker. Calls that are still waiting reject. */
  async close() {
    await this.#end(new Error("the engine is closed"));
  }

  /**
   * @param {object} request
   * @param {AbortSignal} [signal]
   * @param {(line: Line) => void} [onLine]
   * @returns {Promise<any>}
   */
  async #call(request, signal, onLine) {
    if (this.#ended) throw this.#ended;
    const flag = newFlag();
    const stop = () => raise(flag);
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    try {
      this.#child.post({ request: JSON.stringify(request), signals: [{ command: "stop", flag }] });
      this.#child.keepAlive(true);
      return JSON.parse(await new Promise((resolve, reject) => this.#calls.push({ flag, onLine, resolve, reject })));
    } finally {
      signal?.removeEventListener("abort", stop);
      stop();
    }
  }

  /** @param {import("./worker.js").Reply} reply */
  #hear({ line, answer, error }) {
    const call = line === undefined ? this.#calls.shift() : this.#calls[0];
    if (!call) return;
    this.#child.keepAlive(this.#calls.length > 0);
    try {
      if (line !== undefined) call.onLine?.(fromEngine(JSON.parse(line)));
      else if (answer !== undefined) call.resolve(answer);
      else call.reject(new Error(error));
    } catch (thrown) {
      call.reject(thrown);
    }
  }

  /** @param {Error} cause */
  #end(cause) {
    this.#ended ??= cause;
    for (const call of this.#calls.splice(0)) call.reject(cause);
    return this.#child.terminate();
  }
}

// A game record, which is a tree of moves with tags and comments, and its files.
import { Games, to_dhtmlxq, to_pgn, to_xqf } from "../wasm/rules.js";
import { Board, text } from "./board.js";

/** @import { Notation } from "./types.js" */

/**
 * The WebAssembly's form of a game, in which a node gives its parent's place in the list, from 1.
 * @typedef {{ parent: number, move: string | null, comment: string, starting_comment: string, nags: number[] }} Flat
 * @typedef {{ headers: [string, string][], comment: string, nodes: Flat[] }} Tree
 */

/** The position after a move. */
export class GameNode {
  /**
   * The first goes on with the line.
   * @type {GameNode[]}
   */
  variations = [];
  comment = "";
  /** The comment ahead of the move, with which a variation may open. */
  startingComment = "";
  /**
   * PGN's annotation glyphs: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
   * @type {number[]}
   */
  nags = [];
  /**
   * Kept by `addVariation`, so that a long line is not replayed for each move.
   * @type {string | undefined}
   */
  #fen;

  /**
   * @param {GameNode | null} parent
   * @param {string | null} move
   */
  constructor(parent, move) {
    /** @type {GameNode | null} */
    this.parent = parent;
    this.move = move;
    parent?.variations.push(this);
  }

  /** A new board, with the moves that lead here. */
  board() {
    const moves = [];
    /** @type {GameNode} */
    let node = this;
    for (; node.parent; node = node.parent) moves.push(text(node.move));
    const board = new Board(node instanceof Game ? node.headers.FEN : undefined);
    for (const move of moves.reverse()) board.push(move);
    return board;
  }

  /** The nodes after this one in its line. */
  mainline() {
    const nodes = [];
    for (let node = this.variations[0]; node; node = node.variations[0]) nodes.push(node);
    return nodes;
  }

  /** @returns {GameNode} The last node of this line. */
  end() {
    return this.mainline().at(-1) ?? this;
  }

  /**
   * Adds a move after any that the node has, and returns its node.
   * @param {string} move
   */
  addVariation(move) {
    const board = this.#fen ? new Board(this.#fen) : this.board();
    const node = new GameNode(this, board.push(move));
    node.#fen = board.fen();
    return node;
  }

  /**
   * Adds moves one after another, or none if one is not legal.
   * @param {string[]} moves
   * @returns {GameNode} The last node.
   */
  addLine(moves) {
    const line = this.board().variation(moves, "iccs");
    return line.reduce((node, move) => new GameNode(node, move), /** @type {GameNode} */ (this));
  }
}

/** The root of a record. */
export class Game extends GameNode {
  /**
   * Damage in its file that left the main line whole, such as an illegal move in a variation.
   * @type {Error[]}
   */
  errors = [];

  /** @param {Record<string, string>} [headers] PGN's tags, with `Result`, and `FEN` for an unusual start. */
  constructor(headers = {}) {
    super(null, null);
    /** @type {Record<string, string>} */
    this.headers = { Result: "*", ...headers };
  }

  /** @param {Board} board */
  static fromBoard(board) {
    const [game, start] = [new Game({ Result: board.outcome()?.result ?? "*" }), board.root().fen()];
    if (start !== new Board().fen()) game.headers.FEN = start;
    game.addLine(board.history());
    return game;
  }

  /** The moves of the main line. */
  get moves() {
    return this.mainline().map((node) => text(node.move));
  }

  /** @param {Notation} [notation] */
  toPgn(notation = "iccs") {
    return to_pgn(JSON.stringify({ game: flatten(this), notation }));
  }

  toDhtmlXq() {
    return to_dhtmlxq(JSON.stringify(flatten(this)));
  }

  /** XQF's text is GBK, in which `?` stands for any character that is lacking. */
  toXqf() {
    return to_xqf(JSON.stringify(flatten(this)));
  }
}

/**
 * The games of a file, in any format and encoding. A bad game throws, unless there is an `onError` to take it.
 * @param {string | Uint8Array | ArrayBuffer} content The file's bytes, or its text.
 * @param {{ name?: string, encoding?: string, onError?: (error: Error) => void }} [options] Errors give `name`.
 * @returns {Generator<Game, void, undefined>}
 */
export function* read(content, { name = "input", encoding, onError } = {}) {
  const isText = typeof content === "string";
  const bytes = isText ? new TextEncoder().encode(content) : new Uint8Array(content);
  if (!isText && bytes.length !== content.byteLength) throw new TypeError("expected a file's bytes or its text");
  const games = new Games(bytes, text(name), isText ? "utf-8" : encoding && text(encoding));
  try {
    for (;;) {
      let entry;
      try {
        entry = games.read();
      } catch (error) {
        if (!onError) throw error;
        onError(/** @type {Error} */ (error));
        continue;
      }
      if (entry === undefined) return;
      const { game, errors } = /** @type {{ game: Tree, errors: string[] }} */ (JSON.parse(entry));
      yield Object.assign(unflatten(game), { errors: errors.map((cause) => new Error(cause)) });
    }
  } finally {
    games.free();
  }
}

/**
 * @param {Game} game
 * @returns {Tree}
 */
export function flatten(game) {
  /** @type {Flat[]} */
  const nodes = [];
  const children = (/** @type {GameNode} */ of) =>
    of.variations.map((node) => ({ parent: nodes.length, node })).reverse();
  for (let pending = children(game), next; (next = pending.pop()); pending.push(...children(next.node))) {
    const { move, comment, startingComment, nags } = next.node;
    nodes.push({ parent: next.parent, move, comment, starting_comment: startingComment, nags });
  }
  const headers = Object.entries(game.headers);
  return { headers: headers.map(([name, value]) => [name, String(value)]), comment: game.comment, nodes };
}

/** @param {Tree} tree */
export function unflatten(tree) {
  const game = Object.assign(new Game(Object.fromEntries(tree.headers)), { comment: tree.comment });
  /** @type {GameNode[]} */
  const nodes = [game];
  for (const { parent, move, comment, starting_comment: startingComment, nags } of tree.nodes) {
    nodes.push(Object.assign(new GameNode(nodes[parent], move), { comment, startingComment, nags }));
  }
  return game;
}

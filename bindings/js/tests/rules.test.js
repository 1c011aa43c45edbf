import assert from "node:assert/strict";
import { test } from "node:test";
import { Board, Game, read } from "hanxin";
import { binary } from "./support.js";

test("a board takes any notation, and takes moves back", () => {
  const board = new Board();
  assert.equal(board.push("炮二平五"), "h2e2");
  assert.deepEqual([board.legalMoves().length, board.turn(), board.pieceAt("e2")], [45, "black", "C"]);
  assert.deepEqual(board.variation(["h9g7", "Hg3"], "wxf"), ["H8+7", "H2+3"]);
  assert.ok(board.isCapture("b7b0") && !board.givesCheck("b7b0") && !board.isLegal("a0a5"));
  const twin = board.clone();
  assert.deepEqual([board.pop(), board.pop(), twin.history()], ["h2e2", undefined, ["h2e2"]]);
  assert.equal(board.hash(), twin.root().hash());
  assert.match(twin.svg({ caption: "<b>" }), /^<svg.*&lt;b/s);
});

test("bad input throws its cause, and the board goes on", () => {
  const board = new Board();
  assert.throws(() => board.push("炮三平五"), /no cannon/);
  assert.throws(() => board.push(5), TypeError);
  assert.throws(() => board.notate("h2e2", "morse"), /notation: .*morse/);
  assert.throws(() => new Board("9/9"), /ranks/);
  assert.throws(() => new Board(undefined, { rules: "chess" }), /chess/);
  assert.throws(() => [...read(5)], TypeError);
  assert.equal(board.legalMoves().length, 44);
});

test("perpetual check loses under each rule set", () => {
  const line = "4k4/R8/9/9/9/9/9/9/9/3K4p w moves a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9";
  for (const rules of ["asian", "computer", "mainland"]) {
    const { winner, termination, reason } = new Board(line, { rules }).outcome({ language: "zh" });
    assert.deepEqual([winner, termination, reason.includes("长将")], ["black", "repetition", true]);
  }
  assert.equal(new Board().outcome(), null);
});

test("perft is the binary's", () => {
  for (const fen of [new Board().fen(), "3akab2/9/4b1n2/4p4/2c6/6R2/4P4/4C1N2/9/2BAK4 b"]) {
    assert.equal(String(new Board(fen).perft(4)), binary(["perft", "4", fen]).trim().split(/\s/).at(-1));
  }
});

test("a game survives each format", () => {
  const shape = (node) => [node.move, node.comment, node.variations.map(shape)];
  const game = Game.fromBoard(new Board("startpos moves 炮二平五 马8进7"));
  game.headers.Red = "韩信";
  game.variations[0].addVariation("炮8平5").comment = "顺炮";
  for (const content of [game.toPgn("chinese"), game.toDhtmlXq(), game.toXqf(), game.toXqf().buffer]) {
    const [back] = read(content);
    assert.deepEqual([shape(back), back.headers.Red, back.moves], [shape(game), "韩信", ["h2e2", "h9g7"]]);
  }
});

test("a bad game costs only itself", () => {
  const [text, errors] = ['[Red "a"]\n1. h2h8 *\n\n[Red "b"]\n1. h2e2 (1. a0a5) *\n', []];
  assert.throws(() => [...read(text, { name: "a.pgn" })], /a.pgn:2: h2h8/);
  const games = [...read(text, { onError: (error) => errors.push(error) })];
  assert.deepEqual([errors.length, games.length, games[0].errors.length], [1, 1, 1]);
});

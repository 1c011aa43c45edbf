// A xiangqi board in SVG, styled by board.css. It knows no rules, and draws what it is told.
import { svg } from "./dom.js";

/** @typedef {Map<string, string>} Pieces The FEN letter on each occupied square, by its ICCS name. */
/** @typedef {{ pieces: Pieces, flipped?: boolean, lastMove?: string, arrow?: string }} BoardView */

const FILES = "abcdefghi";
const STEP = 100;
/** @type {Record<string, string>} */
const FACES = {
  K: "帅", A: "仕", B: "相", N: "马", R: "车", C: "炮", P: "兵",
  k: "将", a: "士", b: "象", n: "马", r: "车", c: "炮", p: "卒",
};

/**
 * The pieces after some ICCS moves from a FEN.
 * @param {string} fen
 * @param {string[]} moves
 * @returns {Pieces}
 */
export function piecesAfter(fen, moves) {
  const pieces = new Map();
  fen.split(" ")[0].split("/").forEach((rank, row) => {
    const letters = [...rank.replace(/\d/g, (count) => " ".repeat(Number(count)))];
    letters.forEach((letter, file) => letter !== " " && pieces.set(FILES[file] + (9 - row), letter));
  });
  for (const move of moves) {
    pieces.set(move.slice(2), pieces.get(move.slice(0, 2)));
    pieces.delete(move.slice(0, 2));
  }
  return pieces;
}

/**
 * @param {string} square
 * @param {boolean} flipped
 */
function centre(square, flipped) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1])];
  return flipped ? [(8 - file) * STEP, rank * STEP] : [file * STEP, (9 - rank) * STEP];
}

function gridPath() {
  const ranks = Array.from({ length: 10 }, (_, rank) => `M0 ${rank * STEP}h800`);
  const files = [...FILES].map((_, file) => `M${file * STEP} 0${file % 8 ? "v400m0 100v400" : "v900"}`);
  const palaces = [0, 700].map((top) => `M300 ${top}l200 200m0 -200l-200 200`);
  const posts = ["b2", "h2", "b7", "h7", ...[..."acegi"].flatMap((file) => [`${file}3`, `${file}6`])];
  const corners = posts.map((post) => centre(post, false)).flatMap(([x, y]) =>
    [-1, 1].filter((dx) => x + dx > 0 && x + dx < 800).flatMap((dx) =>
      [-1, 1].map((dy) => `M${x + 22 * dx} ${y + 7 * dy}h${-15 * dx}v${15 * dy}`)));
  return [...ranks, ...files, ...palaces, ...corners].join("");
}

/**
 * Each player counts the files from their own right.
 * @param {boolean} flipped
 */
function fileNumbers(flipped) {
  const [far, near] = flipped ? ["一二三四五六七八九", "987654321"] : ["123456789", "九八七六五四三二一"];
  /** @type {(numbers: string, y: number) => SVGElement[]} */
  const row = (numbers, y) =>
    [...numbers].map((number, file) => svg("text", { class: "file", x: file * STEP, y }, [number]));
  return [...row(far, -68), ...row(near, 968)];
}

/** @type {(letter: string, at: number[]) => SVGElement} */
const drawPiece = (letter, [x, y]) =>
  svg("g", { class: `piece ${letter < "a" ? "red" : "black"}`, transform: `translate(${x} ${y})` }, [
    svg("circle", { class: "shadow", r: 44, cx: 1, cy: 4 }),
    svg("circle", { class: "disc", r: 44 }),
    svg("circle", { class: "ring", r: 36 }),
    svg("text", { y: -2 }, [FACES[letter]]),
  ]);

/** @type {(from: number[], to: number[]) => SVGElement} */
function drawArrow([x, y], [toX, toY]) {
  const [length, angle] = [Math.hypot(toX - x, toY - y), (Math.atan2(toY - y, toX - x) * 180) / Math.PI];
  const d = `M26 -8H${length - 42}v-15L${length - 6} 0L${length - 42} 23v-15H26z`;
  return svg("path", { class: "arrow", d, transform: `translate(${x} ${y}) rotate(${angle})` });
}

/** @param {BoardView} view */
export function drawBoard({ pieces, flipped = false, lastMove, arrow }) {
  /** @param {string} move */
  const ends = (move) => [centre(move.slice(0, 2), flipped), centre(move.slice(2), flipped)];
  const [from, to] = lastMove ? ends(lastMove) : [];
  return svg("svg", { class: "board", viewBox: "-62 -94 924 1088" }, [
    svg("rect", { class: "wood", x: -62, y: -94, width: 924, height: 1088, rx: 16 }),
    svg("rect", { class: "frame", x: -9, y: -9, width: 818, height: 918 }),
    svg("path", { class: "grid", d: gridPath() }),
    svg("text", { class: "river", x: 200, y: 448 }, ["楚\u3000河"]),
    svg("text", { class: "river", x: 600, y: 448 }, ["汉\u3000界"]),
    ...fileNumbers(flipped),
    ...[...pieces].map(([square, letter]) => drawPiece(letter, centre(square, flipped))),
    ...(from ? [svg("circle", { class: "left", cx: from[0], cy: from[1], r: 15 })] : []),
    ...(to ? [svg("circle", { class: "arrived", cx: to[0], cy: to[1], r: 47 })] : []),
    ...(arrow ? [drawArrow(ends(arrow)[0], ends(arrow)[1])] : []),
  ]);
}

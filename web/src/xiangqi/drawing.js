// The board's geometry, its lines and its arrows.
import { svg } from "../dom.js";

export const FILES = "abcdefghi";
export const VIEW_BOX = "-58 -84 916 1068";
const STEP = 100;

/** @type {(square: string, flipped: boolean) => number[]} */
export function pointOf(square, flipped) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1])];
  return flipped ? [STEP * (8 - file), STEP * rank] : [STEP * file, STEP * (9 - rank)];
}

/** @type {(point: number[], flipped: boolean) => string | null} */
export function squareNear(point, flipped) {
  const [column, row] = point.map((coordinate) => Math.round(coordinate / STEP));
  if (column < 0 || column > 8 || row < 0 || row > 9) return null;
  return flipped ? FILES[8 - column] + Math.abs(row) : FILES[Math.abs(column)] + (9 - row);
}

/** @type {(square: string, by: number[], flipped: boolean) => string} */
export function neighbour(square, [right, down], flipped) {
  const [x, y] = pointOf(square, flipped);
  return squareNear([x + right * STEP, y + down * STEP], flipped) ?? square;
}

function lines() {
  let path = "M300 0L500 200M500 0L300 200M300 700L500 900M500 700L300 900M0 0V900M800 0V900";
  for (let y = 0; y <= 900; y += STEP) path += `M0 ${y}H800`;
  for (let x = STEP; x < 800; x += STEP) path += `M${x} 0V400M${x} 500V900`;
  for (const post of "b2 h2 a3 c3 e3 g3 i3 a6 c6 e6 g6 i6 b7 h7".split(" ")) {
    const [x, y] = pointOf(post, false);
    for (const [right, down] of [
      [-1, -1],
      [-1, 1],
      [1, -1],
      [1, 1],
    ]) {
      if (x + right >= 0 && x + right <= 800) path += `M${x + 7 * right} ${y + 21 * down}v${-14 * down}h${14 * right}`;
    }
  }
  return path;
}

/** Wavy lines along the plank, which are the same every time. */
function grain() {
  const streak = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const [x, sway] = [-40 + index * 19.5 + 7 * Math.sin(index * 2.3), 9 * Math.sin(index * 0.7)];
    const d = `M${x} -82q${sway} 270 0 532t0 532`;
    return svg("path", { d, "stroke-width": 1 + ((index * 7) % 6) });
  };
  return svg("g", { class: "grain" }, ...Array.from({ length: 46 }, streak));
}

/**
 * All that lies under the pieces. Each side numbers the files from its own right.
 * @param {boolean} flipped
 * @param {boolean} inChinese Whether Red's numbers are Chinese, as they are in that notation.
 */
export function drawGround(flipped, inChinese) {
  const numerals = [inChinese ? "一二三四五六七八九" : "123456789", "123456789"];
  const [near, far] = flipped ? numerals.reverse() : numerals;
  return [
    svg("rect", { class: "plank", x: -58, y: -84, width: 916, height: 1068, rx: 18 }),
    grain(),
    svg("rect", { class: "water", y: 400, width: 800, height: 100 }),
    svg("path", { class: "palace", d: "M300 0h200v200h-200zM300 700h200v200h-200z" }),
    svg("path", { class: "lines", d: lines() }),
    svg("rect", { class: "border", x: -9, y: -9, width: 818, height: 918 }),
    ...[..."楚河汉界"].map((character, place) =>
      svg("text", { class: "river", x: [150, 250, 550, 650][place], y: 469 }, character),
    ),
    ...[...far].map((numeral, place) => svg("text", { class: "numeral", x: place * STEP, y: -56 }, numeral)),
    ...[...near].map((numeral, place) => svg("text", { class: "numeral", x: 800 - place * STEP, y: 973 }, numeral)),
  ];
}

/** @type {(move: string, rank: number, flipped: boolean) => SVGElement} */
export function drawArrow(move, rank, flipped) {
  const [[x, y], [endX, endY]] = [move.slice(0, 2), move.slice(2)].map((square) => pointOf(square, flipped));
  const [tip, half] = [Math.hypot(endX - x, endY - y) - 8, rank === 0 ? 9 : 5];
  return svg("polygon", {
    class: rank === 0 ? "arrow best" : "arrow",
    points: [
      [28, -half],
      [tip - 36, -half],
      [tip - 36, -half - 14],
      [tip, 0],
      [tip - 36, half + 14],
      [tip - 36, half],
      [28, half],
    ].join(" "),
    transform: `translate(${x} ${y}) rotate(${(Math.atan2(endY - y, endX - x) * 180) / Math.PI})`,
  });
}

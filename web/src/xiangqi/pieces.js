// The pieces, as characters or as pictures. Each is drawn round the origin, on a grid whose lines are 100 apart.
import { svg } from "../dom.js";

const LETTERS = "KABNRCPkabnrcp";
const CHARACTERS = "帅仕相马车炮兵将士象马车炮卒";
const KINDS = ["king", "advisor", "elephant", "horse", "chariot", "cannon", "pawn"];

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/**
 * For each kind, shapes in the piece's ink and shapes cut out of them, in turn.
 * @type {Record<string, string[]>}
 */
const PICTURES = {
  king: [
    "M-21 12L-26-13L-12-2L0-21L12-2L26-13L21 12zM-21 16h42v7h-42z" +
      `${disc(0, -24, 4)}${disc(-26, -16, 3.5)}${disc(26, -16, 3.5)}`,
  ],
  advisor: ["M0-28Q10-20 22-20V0Q22 19 0 29Q-22 19-22 0V-20Q-10-20 0-28z", "M0-13L10 0L0 15L-10 0z"],
  elephant: [
    "M-9-17Q-22-26-29-13Q-33 2-20 12Q-14 13-12 5zM9-17Q22-26 29-13Q33 2 20 12Q14 13 12 5z",
    "M0-25Q16-25 16-7Q16 4 9 12H-9Q-16 4-16-7Q-16-25 0-25z",
    "M0-22Q13-22 13-7Q13 2 6 8V18Q6 24 12 22L14 28Q-5 34-6 18V8Q-13 2-13-7Q-13-22 0-22z" +
      "M-9 9Q-10 18-17 21Q-14 15-13 7zM9 9Q10 16 17 19Q14 14 13 7z",
    disc(-6, -7, 2.3) + disc(6, -7, 2.3),
  ],
  horse: [
    "M-15 26Q-14 12-2 4Q1 1 0-2Q-7 2-13 3L-18 9Q-25 9-28 2L-13-18L-12-29L-4-22Q21-22 22 8V26z",
    `${disc(-9, -11, 2.4)}M5-16Q17-9 16 20h-2.5Q14-6 4-14z`,
  ],
  chariot: [
    disc(0, 0, 28),
    disc(0, 0, 21),
    `M-2-23h4v46h-4z${disc(0, 0, 7.5)}`,
    "",
    "M-23-2h46v4h-46zM-17.7-14.8l2.9-2.9l32.5 32.5l-2.9 2.9z",
    "",
    "M17.7-14.8l-2.9-2.9l-32.5 32.5l2.9 2.9z",
    disc(0, 0, 3),
  ],
  cannon: [
    "M-24-5L17-23L16-26L22-28.5L29-12L23-9.5L22-12L-16 12Q-25 15-28 7Q-30-1-24-5zM-6 12L-25 21L-22 26L-2 19z",
    disc(1, 11, 17),
    disc(1, 11, 14),
    disc(1, 11, 8.5),
    disc(1, 11, 4),
  ],
  pawn: [`${disc(0, -15, 10)}M-11-4h22v5h-5Q7 13 16 18v7h-32v-7Q-7 13-6 1h-5z`],
};

/** @param {string} letter */
export const sideOf = (letter) => (letter < "a" ? 0 : 1);
/** @param {string} letter */
const kindOf = (letter) => KINDS[LETTERS.indexOf(letter) % 7];
/** The key of a piece's name, which in Chinese differs by side. @param {string} letter */
export const nameKeyOf = (letter) => `${SIDES[sideOf(letter)]}.${kindOf(letter)}`;
export const SIDES = ["red", "black"];
export const ALL_PIECES = [...LETTERS];

/** Both faces are there, and the theme shows one. @param {string} letter */
export function drawPiece(letter) {
  const picture = PICTURES[kindOf(letter)].map((d, layer) => d && svg("path", { d, class: layer % 2 ? "cut" : "ink" }));
  return svg(
    "g",
    { class: `piece ${SIDES[sideOf(letter)]}` },
    svg("circle", { class: "shadow", r: 45, cx: 1.5, cy: 6 }),
    svg("circle", { class: "edge", r: 44, cy: 3 }),
    svg("circle", { class: "disc", r: 44, cy: -1 }),
    svg("circle", { class: "ring", r: 36.5, cy: -1 }),
    svg("text", { y: 17 }, CHARACTERS[LETTERS.indexOf(letter)]),
    svg("g", { class: "picture", transform: "translate(0 -1) scale(1.06)" }, ...picture),
  );
}

/** @param {string} letter */
export const pieceIcon = (letter) =>
  svg("svg", { class: "icon", viewBox: "-50 -49 100 102", "aria-hidden": "true" }, drawPiece(letter));

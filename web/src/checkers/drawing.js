// The star and the marbles. Neighbouring holes are 100 apart, and the centre is at the origin.
import { svg } from "../dom.js";

/** Clockwise from the bottom corner. */
export const COLORS = ["red", "white", "yellow", "blue", "purple", "green"];
export const VIEW_BOX = "-690 -780 1380 1560";

const ROWS = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
export const ROW_HEIGHT = 50 * Math.sqrt(3);

/** Each colour has a shape too, for those who cannot tell colours apart. @type {Record<string, string>} */
const SHAPES = {
  red: "M0-23L21 15H-21Z",
  white: "M0-20A20 20 0 1 0 0 20A20 20 0 1 0 0-20M0-10A10 10 0 1 1 0 10A10 10 0 1 1 0-10",
  yellow: "M0-25L6-8H24L10 3L15 20L0 10L-15 20L-10 3L-24-8H-6Z",
  blue: "M-16-16H16V16H-16Z",
  purple: "M-6-21H6V-6H21V6H6V21H-6V6H-21V-6H-6Z",
  green: "M-23-7H23V7H-23Z",
};

const POINTS = new Map(
  ROWS.flatMap((length, row) =>
    Array.from({ length }, (_, place) => [
      `${String.fromCharCode(97 + row)}${place + 1}`,
      [100 * place - 50 * (length - 1), ROW_HEIGHT * (row - 8)],
    ]),
  ),
);
export const HOLES = [...POINTS.keys()];

/** Where a hole is when the board is turned so that `corner` is at the bottom.
 * @type {(hole: string, corner: number) => number[]} */
export function pointOf(hole, corner) {
  const [[x, y], angle] = [POINTS.get(hole) ?? [0, 0], (-corner * Math.PI) / 3];
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)].map(Math.round);
}

/** @type {(holes: string[], corner: number) => string} */
export const outline = (holes, corner) => holes.map((hole) => pointOf(hole, corner)).join(" ");

/** @param {string} color */
export const drawMarble = (color) =>
  svg(
    "g",
    { class: `marble ${color}` },
    svg("circle", { class: "shadow", r: 41, cx: 2, cy: 5 }),
    svg("circle", { class: "glass", r: 41 }),
    svg("path", { class: "gleam", d: "M-31-11A33 33 0 0 1-11-31" }),
    svg("path", { class: "shape", d: SHAPES[color] }),
  );

/** @param {string} color */
export const marbleIcon = (color) =>
  svg("svg", { class: "icon", viewBox: "-46 -46 92 92", "aria-hidden": "true" }, drawMarble(color));

/** Each corner that somebody makes for has their colour, and their shape in its holes.
 * @type {(colors: string[], corner: number) => SVGElement[]} */
export function drawGround(colors, corner) {
  const goals = colors.map((color) => {
    const seen = corner - COLORS.indexOf(color);
    const shapes = HOLES.slice(0, 10).map((hole) =>
      svg("path", { d: SHAPES[color], transform: `translate(${pointOf(hole, seen)}) scale(0.62)` }),
    );
    const field = svg("polygon", { class: `goal ${color}`, points: outline(["a1", "d1", "d4"], seen) });
    return { field, shapes: svg("g", { class: "engraved" }, ...shapes) };
  });
  const holes = HOLES.map((hole) => {
    const [cx, cy] = pointOf(hole, corner);
    return svg("circle", { class: "hole", "data-hole": hole, cx, cy, r: 24 }, svg("title", {}, hole));
  });
  const star = ["a1", "e9", "e13", "i9", "m13", "m9", "q1", "m5", "m1", "i1", "e1", "e5"];
  return [
    svg("polygon", { class: "star", points: outline(star, 0) }),
    ...goals.map(({ field }) => field),
    ...holes,
    ...goals.map(({ shapes }) => shapes),
  ];
}

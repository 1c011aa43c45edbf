// A board that draws what it is told.
/** @import { Pieces } from "./types" */
import { refill, svg } from "../dom.js";
import { say } from "../language.js";
import { VIEW_BOX, drawArrow, drawGround, pointOf, squareNear } from "./drawing.js";
import { drawPiece } from "./pieces.js";

/**
 * @typedef {object} Scene
 * @property {Pieces} pieces
 * @property {boolean} flipped
 * @property {boolean} inChinese
 * @property {string | null} [lastMove]
 * @property {Record<string, (string | null | undefined)[]>} marks The squares that get each class of mark.
 * @property {string[]} [arrows] Best first.
 */

const SLIDE_MILLISECONDS = 170;

/** @param {number[]} point */
const shifted = ([x, y]) => `translate(${x}px, ${y}px)`;

export class Board {
  #ground = svg("g");
  #men = svg("g");
  #marks = svg("g", { class: "marks" });
  element = svg(
    "svg",
    { class: "board", viewBox: VIEW_BOX, tabindex: 0, role: "application", "aria-label": say("boardHelp") },
    this.#ground,
    this.#men,
    this.#marks,
  );
  /** @type {Scene} */
  scene = { pieces: {}, flipped: false, inChinese: true, marks: {} };
  /** The square of the piece that is in the hand, which needs no sliding. @type {string | null} */
  #carried = null;

  /** @param {Scene} scene */
  draw(scene) {
    const { pieces, flipped, inChinese, lastMove, marks, arrows = [] } = scene;
    const before = this.scene.pieces;
    this.scene = scene;
    refill(this.#ground, [flipped, inChinese], () => drawGround(flipped, inChinese));
    const entries = Object.entries(pieces).sort();
    refill(this.#men, [entries, flipped], () => entries.map(([square, letter]) => this.#place(square, letter)));
    const [from, to] = [lastMove?.slice(0, 2), lastMove?.slice(2)];
    if (from && to && before[from] === pieces[to] && from !== this.#carried) this.#slide(from, to);
    refill(this.#marks, [lastMove, marks, arrows, flipped, entries], () => [
      ...Object.entries({ left: [from], arrived: [to], ...marks }).flatMap(([kind, squares]) =>
        squares.map((square) => square && this.#mark(kind, square)),
      ),
      ...arrows.map((move, rank) => drawArrow(move, rank, flipped)).reverse(),
    ]);
  }

  /** @type {(square: string, letter: string) => SVGElement} */
  #place(square, letter) {
    const man = svg("g", { "data-square": square, "data-piece": letter }, drawPiece(letter));
    man.style.transform = shifted(pointOf(square, this.scene.flipped));
    return man;
  }

  /** @type {(kind: string, square: string) => SVGElement} */
  #mark(kind, square) {
    const [cx, cy] = pointOf(square, this.scene.flipped);
    const isRing = square in this.scene.pieces || kind === "cursor";
    return svg("circle", { class: `${kind} ${isRing ? "round" : "dot"}`, cx, cy, r: isRing ? 48 : 14 });
  }

  /** The piece on a square, brought in front of the others. @param {string} square */
  #raise(square) {
    const man = this.#men.querySelector(`[data-square="${square}"]`);
    if (man && man !== this.#men.lastChild) this.#men.append(man);
    return man instanceof SVGElement ? man : null;
  }

  /** @type {(from: string, to: string) => void} */
  #slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = [from, to].map((square) => ({ transform: shifted(pointOf(square, this.scene.flipped)) }));
    this.#raise(to)?.animate(frames, { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
  }

  /** @param {{ clientX: number, clientY: number }} pointer */
  #pointAt({ clientX, clientY }) {
    const toBoard = /** @type {SVGSVGElement} */ (this.element).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return [x, y];
  }

  /** @param {{ clientX: number, clientY: number }} pointer */
  squareAt(pointer) {
    return squareNear(this.#pointAt(pointer), this.scene.flipped);
  }

  /** @type {(square: string, pointer: PointerEvent) => void} */
  carry(square, pointer) {
    this.#carried = square;
    this.#raise(square)?.style.setProperty("transform", `${shifted(this.#pointAt(pointer))} scale(1.12)`);
  }

  putBack() {
    const square = this.#carried;
    if (square) this.#raise(square)?.style.setProperty("transform", shifted(pointOf(square, this.scene.flipped)));
    this.#carried = null;
  }
}

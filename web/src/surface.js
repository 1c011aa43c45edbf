// What every board does with its pieces: placing them, sliding them, and carrying one under the pointer.
import { svg } from "./dom.js";

/** @param {number[]} point */
const shifted = ([x, y]) => `translate(${x}px, ${y}px)`;

export class Surface {
  ground = svg("g");
  men = svg("g");
  marks = svg("g", { class: "marks" });
  /** The square of the piece that is in the hand. @type {string | null} */
  carried = null;
  #pointOf;

  /**
   * @param {string} viewBox
   * @param {string | undefined} help What it says to a screen reader. A board with none is only for viewing.
   * @param {(square: string) => number[]} pointOf
   */
  constructor(viewBox, help, pointOf) {
    const controls = help ? { tabindex: 0, role: "application", "aria-label": help } : null;
    this.element = svg("svg", { class: "board", viewBox, ...controls }, this.ground, this.men, this.marks);
    this.#pointOf = pointOf;
  }

  /** @type {(square: string, piece: string, drawing: SVGElement) => SVGElement} */
  place(square, piece, drawing) {
    const man = svg("g", { "data-square": square, "data-piece": piece }, drawing);
    man.style.transform = shifted(this.#pointOf(square));
    return man;
  }

  /** Fades the piece of a move that the server has not answered yet. @param {string | undefined} square */
  showUnanswered(square) {
    for (const man of this.men.children) man.classList.toggle("unanswered", man.getAttribute("data-square") === square);
  }

  /** The piece on a square, brought in front of the others. @param {string} square */
  #raise(square) {
    const man = this.men.querySelector(`[data-square="${square}"]`);
    if (man && man !== this.men.lastChild) this.men.append(man);
    return man instanceof SVGElement ? man : null;
  }

  /** Shows the piece on the last of some squares coming through them all, unless it was carried there.
   * @type {(squares: string[], millisecondsEach: number, easing: string) => void} */
  slide(squares, millisecondsEach, easing) {
    if (squares[0] === this.carried || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = squares.map((square) => ({ transform: shifted(this.#pointOf(square)), easing }));
    this.#raise(squares[squares.length - 1])?.animate(frames, millisecondsEach * (squares.length - 1));
  }

  /** @param {{ clientX: number, clientY: number }} pointer */
  pointAt({ clientX, clientY }) {
    const toBoard = /** @type {SVGSVGElement} */ (this.element).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return [x, y];
  }

  /** @type {(square: string, pointer: PointerEvent) => void} */
  carry(square, pointer) {
    this.carried = square;
    this.#raise(square)?.style.setProperty("transform", `${shifted(this.pointAt(pointer))} scale(1.12)`);
  }

  putBack() {
    const square = this.carried;
    if (square) this.#raise(square)?.style.setProperty("transform", shifted(this.#pointOf(square)));
    this.carried = null;
  }
}

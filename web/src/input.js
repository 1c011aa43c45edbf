// Choosing a piece and a square for it: by clicks or taps, by dragging, or with the keyboard.
/** @import { Surface } from "./surface.js" */
import { html } from "./dom.js";

/**
 * What a game's board adds to a surface.
 * @typedef {object} Layout
 * @property {(pointer: PointerEvent) => string | null} squareAt
 * @property {() => string} firstSquare Where the keyboard starts.
 * @property {(square: string, direction: number[]) => string} neighbour
 * @property {(square: string) => string | undefined} describe What is on a square, in words.
 */

/**
 * @typedef {object} Listener
 * @property {(square: string) => boolean} mayLift
 * @property {(from: string, to: string | null) => void} move `to` is null if the piece was dragged off the board.
 * @property {(square: string) => void} [touch] For a square that was chosen with no piece in hand.
 * @property {() => void} redraw
 */

/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A hand that moves less than this, in pixels, is clicking. */
const TREMOR = 6;

export class Input {
  /** @type {string | null} */
  selected = null;
  /** Where the keyboard points, while the board has the focus. @type {string | null} */
  cursor = null;
  /** Tells a screen reader what is under the cursor. */
  voice = html("span", { class: "unseen", "aria-live": "polite" });
  /** @type {{ start: PointerEvent, wasSelected: boolean, isDragging: boolean } | null} */
  #grip = null;

  /**
   * @param {Surface & Layout} board
   * @param {Listener} listener
   */
  constructor(board, listener) {
    this.board = board;
    this.listener = listener;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", () => this.#letGo());
    element.addEventListener("keydown", (event) => this.#type(event));
    element.addEventListener("focus", () => this.#point(this.selected ?? board.firstSquare()));
    element.addEventListener("blur", () => this.#point(null));
    // Only Tab gives the board the focus, so that after a click the arrow keys still step through the game.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.drop();
    });
    // A finger on a piece drags it, and anywhere else scrolls the page.
    element.addEventListener("touchstart", (event) => this.#grip && event.preventDefault(), { passive: false });
  }

  drop() {
    this.#letGo();
    this.selected = null;
    this.listener.redraw();
  }

  #letGo() {
    this.#grip = null;
    this.board.putBack();
  }

  /** @param {string} square */
  #choose(square) {
    if (this.listener.mayLift(square)) this.selected = square;
    else if (this.selected) this.listener.move(this.selected, square);
    else this.listener.touch?.(square);
    this.listener.redraw();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const square = this.board.squareAt(event);
    if (!square) return this.drop();
    if (this.listener.mayLift(square)) {
      this.#grip = { start: event, wasSelected: square === this.selected, isDragging: false };
      this.board.element.setPointerCapture(event.pointerId);
    }
    this.#choose(square);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (!grip || !this.selected || !event.isPrimary) return;
    grip.isDragging ||= Math.hypot(event.clientX - grip.start.clientX, event.clientY - grip.start.clientY) > TREMOR;
    if (grip.isDragging) this.board.carry(this.selected, event);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!event.isPrimary) return;
    const [grip, square] = [this.#grip, this.board.squareAt(event)];
    if (grip?.isDragging && this.selected && square !== this.selected) this.listener.move(this.selected, square);
    else if (grip?.wasSelected && !grip.isDragging) this.drop();
    this.#letGo();
  }

  /** @param {string | null} square */
  #point(square) {
    this.cursor = square;
    this.voice.textContent = [square, square && this.board.describe(square)].join(" ");
    this.listener.redraw();
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    if (!this.cursor) return;
    const chooses = event.key === "Enter" || event.key === " ";
    if (event.key in DIRECTIONS) this.#point(this.board.neighbour(this.cursor, DIRECTIONS[event.key]));
    else if (this.selected && (event.key === "Escape" || (chooses && this.cursor === this.selected))) this.drop();
    else if (chooses) this.#choose(this.cursor);
    else return;
    event.preventDefault();
  }
}

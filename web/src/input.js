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
 * @property {(square: string) => void} [again] For the piece in hand being chosen again, in place of dropping it.
 * @property {() => void} [dropped]
 * @property {() => void} redraw
 */

/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A hand that moves only a few pixels is clicking. @type {(start: PointerEvent, now: PointerEvent) => boolean} */
const hasStrayed = (start, now) =>
  Math.hypot(now.clientX - start.clientX, now.clientY - start.clientY) > (start.pointerType === "mouse" ? 6 : 11);

export class Input {
  /** @type {string | null} */
  selected = null;
  /** Where the keyboard points, while the board has the focus. @type {string | null} */
  cursor = null;
  /** Tells a screen reader what is under the cursor. */
  voice = html("span", { class: "unseen", "aria-live": "polite" });
  /** The press in progress. Only its release moves a piece, so it cannot go on to press what the move opens.
   * @type {{ start: PointerEvent, square: string | null, lifts: boolean, wasSelected: boolean, hasStrayed: boolean }?}
   */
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
      // A finger that rests on a piece asks for a menu too.
      if (this.#grip?.start.pointerType !== "touch") this.drop();
    });
    // A finger on a piece drags it, and anywhere else scrolls the page.
    element.addEventListener("touchstart", (event) => this.#grip?.lifts && event.preventDefault(), { passive: false });
    // The click that follows a tap would go to whatever is under the finger by then.
    element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  drop() {
    this.#letGo();
    this.selected = null;
    this.listener.dropped?.();
    this.listener.redraw();
  }

  /** @param {string} square */
  #chooseAgain(square) {
    if (this.listener.again) this.listener.again(square);
    else this.drop();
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
    // A second finger makes it a pinch.
    if (!event.isPrimary) return this.#letGo();
    if (event.button !== 0) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const square = this.board.squareAt(event);
    const lifts = square !== null && this.listener.mayLift(square);
    this.#grip = { start: event, square, lifts, wasSelected: square === this.selected, hasStrayed: false };
    this.board.element.setPointerCapture(event.pointerId);
    if (lifts) this.#choose(square);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (!grip || !event.isPrimary) return;
    grip.hasStrayed ||= hasStrayed(grip.start, event);
    if (grip.hasStrayed && grip.lifts && this.selected) this.board.carry(this.selected, event);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [grip, square] = [this.#grip, this.board.squareAt(event)];
    if (!grip || !event.isPrimary) return;
    const isStill = !grip.hasStrayed && !hasStrayed(grip.start, event);
    if (grip.lifts) {
      if (!isStill && this.selected && square !== this.selected) this.listener.move(this.selected, square);
      else if (isStill && grip.wasSelected && this.selected) this.#chooseAgain(this.selected);
    } else if (isStill || (event.pointerType === "mouse" && square === grip.square)) {
      if (grip.square) this.#choose(grip.square);
      else this.drop();
    }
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
    else if (this.selected && event.key === "Escape") this.drop();
    else if (chooses && this.cursor === this.selected) this.#chooseAgain(this.cursor);
    else if (chooses) this.#choose(this.cursor);
    else return;
    event.preventDefault();
  }
}

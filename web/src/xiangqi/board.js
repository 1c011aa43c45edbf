// The board of the play page and of the review page. It knows no rules, and draws what it is told.
/** @import { Pieces } from "./types" */
import { refill, svg } from "../dom.js";
import { Surface } from "../surface.js";
import { VIEW_BOX, drawArrow, drawGround, neighbour, pointOf, squareNear } from "./drawing.js";
import { SIDES, drawPiece, nameKeyOf, sideOf } from "./pieces.js";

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

export class Board extends Surface {
  /** @type {Scene} */
  scene = { pieces: {}, flipped: false, inChinese: true, marks: {} };

  /** @param {typeof import("../language.js").say} [say] Without words for its controls it is only for viewing. */
  constructor(say) {
    super(VIEW_BOX, say?.("boardHelp"), (square) => pointOf(square, this.scene.flipped));
    this.say = say;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { pieces, flipped, inChinese, lastMove, marks, arrows = [] } = scene;
    const before = this.scene.pieces;
    this.scene = scene;
    refill(this.ground, [flipped, inChinese], () => drawGround(flipped, inChinese));
    const entries = Object.entries(pieces).sort();
    refill(this.men, [entries, flipped], () =>
      entries.map(([square, letter]) => this.place(square, letter, drawPiece(letter))),
    );
    const [from, to] = [lastMove?.slice(0, 2), lastMove?.slice(2)];
    if (from && to && before[from] === pieces[to]) this.slide([from, to], SLIDE_MILLISECONDS, "ease-out");
    refill(this.marks, [lastMove, marks, arrows, flipped, entries], () => [
      ...Object.entries({ left: [from], arrived: [to], ...marks }).flatMap(([kind, squares]) =>
        squares.map((square) => square && this.#mark(kind, square)),
      ),
      ...arrows.map((move, rank) => drawArrow(move, rank, flipped)).reverse(),
    ]);
  }

  /** @type {(kind: string, square: string) => SVGElement} */
  #mark(kind, square) {
    const [cx, cy] = pointOf(square, this.scene.flipped);
    const isRing = square in this.scene.pieces || kind === "cursor";
    return svg("circle", { class: `${kind} ${isRing ? "round" : "dot"}`, cx, cy, r: isRing ? 48 : 14 });
  }

  /** @param {PointerEvent} pointer */
  squareAt(pointer) {
    return squareNear(this.pointAt(pointer), this.scene.flipped);
  }

  firstSquare() {
    return this.scene.flipped ? "e9" : "e0";
  }

  /** @type {(square: string, direction: number[]) => string} */
  neighbour(square, direction) {
    return neighbour(square, direction, this.scene.flipped);
  }

  /** @param {string} square */
  describe(square) {
    const [letter, say] = [this.scene.pieces[square], this.say];
    return letter && say ? say("sidePiece", { side: say(SIDES[sideOf(letter)]), piece: say(nameKeyOf(letter)) }) : "";
  }
}

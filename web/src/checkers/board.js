// A star that draws what it is told.
/** @import { Route } from "./types" */
import { refill, svg } from "../dom.js";
import { say } from "../language.js";
import { Surface } from "../surface.js";
import { HOLES, ROW_HEIGHT, VIEW_BOX, drawGround, drawMarble, outline, pointOf } from "./drawing.js";

/**
 * @typedef {object} Scene
 * @property {Record<string, string>} marbles
 * @property {string[]} colors Those that play.
 * @property {number} corner The one at the bottom.
 * @property {Route} lastRoute
 * @property {Route} plan A move that is hinted at, or pointed at.
 * @property {string[]} targets
 * @property {string | null} selected
 * @property {string | null} cursor
 */

/** The server's computers wait this long for each hop. */
export const HOP_MILLISECONDS = 200;
/** How near to a hole a click must be. It leaves no gap between holes. */
const REACH = 62;

export class Board extends Surface {
  /** @type {Scene} */
  scene = { marbles: {}, colors: [], corner: 0, lastRoute: [], plan: [], targets: [], selected: null, cursor: null };
  #trail = svg("g");

  constructor() {
    super(VIEW_BOX, say("checkers.boardHelp"), (hole) => this.#pointOf(hole));
    this.men.before(this.#trail);
  }

  /** @param {string} hole */
  #pointOf(hole) {
    return pointOf(hole, this.scene.corner);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { marbles, colors, corner, lastRoute, plan, targets, selected, cursor } = scene;
    const before = this.scene.marbles;
    this.scene = scene;
    refill(this.ground, [colors, corner], () => drawGround(colors, corner));
    const entries = Object.entries(marbles).sort();
    refill(this.men, [entries, corner], () =>
      entries.map(([hole, color]) => this.place(hole, color, drawMarble(color))),
    );
    const to = lastRoute[lastRoute.length - 1];
    // A marble that goes hop by hop is already part of the way.
    const start = lastRoute.findIndex((hole) => hole in before && !(hole in marbles));
    if (start >= 0 && !(to in before)) this.slide(lastRoute.slice(start), HOP_MILLISECONDS, "ease-in-out");
    refill(this.#trail, [lastRoute, corner], () => [
      svg("polyline", { class: "trail", points: outline(lastRoute, corner) }),
      ...lastRoute.map((hole) => this.#ring("trail", hole, hole === to ? 48 : 24)),
    ]);
    refill(this.marks, [plan, targets, selected, cursor, corner], () => [
      ...targets.map((hole) => this.#ring("reachable", hole, 35)),
      ...targets.map((hole) => this.#ring("landing", hole, 11)),
      svg("polyline", { class: "plan", points: outline(plan, corner) }),
      selected && this.#ring("lifted", selected, 47),
      cursor && this.#ring("cursor round", cursor, 50),
    ]);
  }

  /** @type {(kind: string, hole: string, r: number) => SVGElement} */
  #ring(kind, hole, r) {
    const [cx, cy] = this.#pointOf(hole);
    return svg("circle", { class: kind, cx, cy, r });
  }

  /** The nearest of some holes to a point, if it is within `reach`.
   * @type {(point: number[], holes: string[], reach?: number) => string | undefined} */
  #nearest([x, y], holes, reach = Infinity) {
    const distances = holes.map((hole) => Math.hypot(this.#pointOf(hole)[0] - x, this.#pointOf(hole)[1] - y));
    return holes[distances.indexOf(Math.min(reach, ...distances))];
  }

  /** @param {PointerEvent} pointer */
  squareAt(pointer) {
    return this.#nearest(this.pointAt(pointer), HOLES, REACH) ?? null;
  }

  firstSquare() {
    return this.#nearest([0, 6 * ROW_HEIGHT], HOLES) ?? HOLES[0];
  }

  /** Rows are staggered, so up and down go left and right by turns. @type {(hole: string, to: number[]) => string} */
  neighbour(hole, [across, down]) {
    const [x, y] = this.#pointOf(hole);
    const row = HOLES.filter((other) => Math.abs(this.#pointOf(other)[1] - y - down * ROW_HEIGHT) < 10);
    const stagger = Math.round(y / ROW_HEIGHT) % 2 === 0 ? 10 : -10;
    return this.#nearest([x + 100 * across + stagger, y], row) ?? hole;
  }

  /** @param {string} hole */
  describe(hole) {
    const { marbles, targets } = this.scene;
    return targets.includes(hole) ? say("checkers.reachable") : marbles[hole] && say(marbles[hole]);
  }
}

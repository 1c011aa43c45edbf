// What a phone shows right under the board, since the panels are out of sight: the best line and the comment.
/** @import { XiangqiScreen } from "./game.js" */
import { html, refill } from "../dom.js";

export class Glance {
  element = html("div", { class: "glance", "aria-hidden": "true" });

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  draw() {
    const { analysis, table } = this.screen;
    const [best, { introduction, comment }] = [analysis.bestText(), table.line[table.position.ply]];
    const words = [introduction, comment].filter(Boolean).join("\n");
    refill(this.element, [best, words], () => [
      best && html("div", { class: "best-line" }, html("b", {}, best[0]), " ", best[1]),
      words && html("p", {}, words),
    ]);
  }
}

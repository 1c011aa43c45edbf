// The moves of a repetition, each with its class and the reason for it.
/** @import { Message } from "../types" */
/** @import { XiangqiScreen } from "./game.js" */
import { html, refill } from "../dom.js";
import { inLanguage, language } from "../language.js";

/** @param {Message | null | undefined} reason */
export const groundsOf = (reason) =>
  reason?.grounds &&
  html("ul", { class: "grounds" }, ...reason.grounds.map((line) => html("li", {}, inLanguage(line))));

/** Those of the position on the board. */
export class Grounds {
  element = html("div", { class: "ruling" });

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  draw() {
    const reason = this.screen.table.position.verdict?.reason;
    refill(this.element, [reason?.grounds, language()], () => [groundsOf(reason)]);
  }
}

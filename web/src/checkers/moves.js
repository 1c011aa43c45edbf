// The list of turns.
/** @import { CheckersScreen } from "./game.js" */
import { button, html, refill } from "../dom.js";
import { say } from "../language.js";
import { highlight, steppers } from "../panel.js";
import { marbleIcon } from "./drawing.js";

export class MoveList {
  #list = html("div", { class: "list" });

  /** @param {CheckersScreen} screen */
  constructor(screen) {
    this.screen = screen;
    const stepper = html("div", { class: "stepper" }, ...steppers(screen));
    this.element = html("div", { class: "moves card" }, stepper, this.#list);
  }

  draw() {
    const { line, ply, position, players } = this.screen.table;
    const isNew = refill(this.#list, [line, ply], () => {
      let round = 0;
      const cells = line.flatMap(([seat, move], before) => {
        const startsRound = before === 0 || seat <= line[before - 1][0];
        const attributes = { class: `move${before < ply ? "" : " undone"}`, name: `ply${before + 1}`, tabindex: -1 };
        const cell = button(move === "pass" ? say("pass") : move, () => this.screen.lookAt(before + 1), attributes);
        cell.prepend(marbleIcon(players[seat].color));
        cell.style.gridColumn = String(2 + (seat % (players.length % 3 === 0 ? 3 : 2)));
        return [startsRound && html("small", { class: "number" }, String(++round)), cell];
      });
      return line.length > 0 ? cells : [html("small", { class: "wide" }, say("noMoves"))];
    });
    this.#list.classList.toggle("threes", players.length % 3 === 0);
    highlight(this.#list, position.ply, isNew);
  }
}

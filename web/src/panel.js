// Parts of what stands beside any board.
/** @import { GameScreen } from "./screen.js" */
/** @import { Seat } from "./types" */
import { button, html, refill, svg } from "./dom.js";
import { say } from "./language.js";

/** @type {[string, number, string][]} */
const STEPPERS = [
  ["first", -Infinity, "M4 3v10M12 3L7 8l5 5"],
  ["previous", -1, "M10.5 3l-5 5l5 5"],
  ["next", 1, "M5.5 3l5 5l-5 5"],
  ["last", Infinity, "M12 3v10M4 3l5 5l-5 5"],
];

/** @param {GameScreen<any>} screen */
export const steppers = (screen) =>
  STEPPERS.map(([name, plies, d]) =>
    button(svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d })), () => screen.step(plies), {
      "aria-label": say(name),
    }),
  );

/** Marks a move in a list and scrolls to it. @type {(list: HTMLElement, ply: number, isNew: boolean) => void} */
export function highlight(list, ply, isNew) {
  if (!isNew && list.dataset.ply === String(ply)) return;
  list.dataset.ply = String(ply);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const cell = list.querySelector(`[name="ply${ply}"]`);
  cell?.setAttribute("aria-current", "step");
  list.scrollTop = cell instanceof HTMLElement ? cell.offsetTop - list.clientHeight / 2 : 0;
}

/** Why a player is not at the board, if they are not. @param {Seat} seat */
export const absence = ({ isMine, isTaken, isPresent }) =>
  isMine || isPresent ? "" : say(isTaken ? "away" : "notJoined");

/** @type {(value: string, placeholder: string, rename: (name: string) => unknown) => HTMLElement} */
export const nameInput = (value, placeholder, rename) =>
  html("input", {
    class: "name",
    value,
    placeholder,
    maxlength: 60,
    title: say("yourName"),
    change: (event) => rename(event.target.value),
  });

/** How the game stands. */
export class Status {
  element = html("div", { class: "status", role: "status" });

  /** @param {() => string[]} lines A headline and a remark. */
  constructor(lines) {
    this.lines = lines;
  }

  draw() {
    const [headline, remark] = this.lines();
    refill(this.element, [headline, remark], () => [html("strong", {}, headline), html("small", {}, remark)]);
  }
}

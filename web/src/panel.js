// Parts of what stands beside any board.
/** @import { GameScreen } from "./screen.js" */
/** @import { Seat } from "./types" */
import { button, html, refill, svg } from "./dom.js";
import { say } from "./language.js";
import { notices } from "./room.js";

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

/** A name is sent once it is finished. Until then only the browser has it. In milliseconds. */
const NAMING = 60000;

/** @type {(screen: GameScreen<any>, value: string, placeholder: string, whose: object) => HTMLElement} */
export function nameInput({ connection: { drafts } }, value, placeholder, whose) {
  const key = `name ${JSON.stringify(whose)}`;
  /** @type {(pause: number) => (event: any) => void} */
  const keep = (pause) => (event) => drafts.keep(key, { type: "name", ...whose, name: event.target.value }, pause);
  const attributes = { class: "name", placeholder, maxlength: 60, title: say("yourName") };
  return html("input", { ...attributes, value: drafts.get(key)?.name ?? value, input: keep(NAMING), change: keep(0) });
}

/** Where the page speaks. Its size is fixed, so that nothing said there moves or covers the board or a button.
 * @type {(status: HTMLElement, ...more: HTMLElement[]) => HTMLElement} */
export const desk = (status, ...more) =>
  html("div", { class: "desk" }, status, notices, html("div", { class: "toasts" }), ...more);

/** The board's part of the screen. It takes the focus when a game opens.
 * @type {(...content: Element[]) => HTMLElement} */
export const arena = (...content) => html("section", { class: "arena", tabindex: -1 }, ...content);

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

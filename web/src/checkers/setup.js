// Starting games: how many play, and who sits where.
/** @import { CheckersScreen } from "./game.js" */
/** @import { Catalogue } from "./types" */
import { enterNew } from "../connection.js";
import { buttonRow, openDialog, report } from "../dialogs.js";
import { button, field, html, refill, select, svg } from "../dom.js";
import { say } from "../language.js";
import { recall, remember } from "../memory.js";
import { request } from "../request.js";
import { COLORS, HOLES, VIEW_BOX, drawGround, drawMarble, marbleIcon, pointOf } from "./drawing.js";

const USUAL_RIVAL = "level2";

/** @type {(players: string[], position?: string, names?: string[]) => Promise<import("../types").Ticket>} */
const create = (players, position, names) => request("games/checkers/create", { body: { players, position, names } });

export const createFirstGame = () => create(["host", USUAL_RIVAL]);

/** A game by link starts again in its own room, so that everyone comes along.
 * @param {CheckersScreen} screen */
export function playAgain(screen) {
  const kinds = screen.table.players.map(({ kind }) => kind);
  if (kinds.includes("guest")) return screen.act({ type: "restart" });
  const names = screen.table.players.map(({ name }) => name);
  return enterNew(() => create(kinds, screen.table.start, names)).catch(report);
}

/** A small board that shows where each colour starts. @param {string[]} colors */
function drawSeating(colors) {
  const marbles = colors.flatMap((color) =>
    HOLES.slice(-10).map((hole) =>
      svg("g", { transform: `translate(${pointOf(hole, -COLORS.indexOf(color))})` }, drawMarble(color)),
    ),
  );
  return svg("svg", { class: "seating", viewBox: VIEW_BOX, "aria-hidden": "true" }, ...drawGround([], 0), ...marbles);
}

/** @param {CheckersScreen} screen */
export async function newGame(screen) {
  /** @type {Catalogue | undefined} */
  const offered = await request("games/checkers/ask", { body: { type: "catalogue" } }).catch(report);
  if (!offered) return;
  const { players, position } = screen.table;
  const kinds = ["host", "guest", ...Array.from({ length: offered.levels }, (_, below) => `level${below + 1}`)];
  /** The number of players, the start, and who has each colour. @type {Record<string, string>} */
  const form = { count: "2", red: "host", ...recall("newCheckers", {}), start: "usual" };
  const [counts, table] = [html("div", { class: "segments" }), html("div", { class: "seats" })];
  const colors = () =>
    form.start === "shown"
      ? players.map(({ color }) => color)
      : (offered.seatings.find(({ length }) => length === Number(form.count)) ?? offered.seatings[0]);
  /** @param {string} color */
  const seat = (color) => {
    const options = kinds.map((kind) => /** @type {[string, string]} */ ([kind, say(`seat.${kind}`)]));
    const chooser = select(options, form[color] ?? USUAL_RIVAL, { name: color });
    return html("label", {}, marbleIcon(color), html("span", {}, say(color)), chooser);
  };
  /** @param {Record<string, string>} changes */
  const update = (changes = {}) => {
    Object.assign(form, Object.fromEntries(new FormData(element)), changes);
    start.value = form.start;
    refill(counts, colors().length, () =>
      offered.seatings.map(({ length }) =>
        button(say("checkers.players", { count: length }), () => update({ count: String(length), start: "usual" }), {
          name: `count${length}`,
          "aria-pressed": String(length === colors().length),
        }),
      ),
    );
    refill(table, colors(), () => [drawSeating(colors()), html("div", { class: "rows" }, ...colors().map(seat))]);
  };
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    update();
    remember("newCheckers", form);
    const chosen = colors().map((color) => form[color]);
    const names = colors().map((color) => {
      const before = players.find((player) => player.color === color && player.kind === form[color]);
      return before && (before.kind === "host" || form.start === "shown") ? before.name : "";
    });
    enterNew(() => create(chosen, form.start === "shown" ? position.text : undefined, names)).catch(report);
  };
  const start = select(
    ["usual", "shown"].map((name) => [name, say(`start.${name}`)]),
    "usual",
    { name: "start" },
  );
  const go = buttonRow(html("button", { class: "primary", autofocus: true }, say("start")));
  const parts = [counts, table, field(say("field.start"), start), go];
  const element = html("form", { class: "rows", submit, change: () => update() }, ...parts);
  update();
  openDialog("new-checkers", say("newGame"), element);
}

// The bars above and below the board: who plays, whose turn it is, and the clocks.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Player, Table } from "./types" */
import { html, refill } from "../dom.js";
import { say } from "../language.js";
import { absence, nameInput } from "../panel.js";
import { SIDES, pieceIcon } from "./pieces.js";

const TAGS = ["red", "black"];
const SHORT_OF_TIME = 20000;
/** After so long with no word from the server, nobody knows whose clock is running. */
const STALE = 4000;

/** @param {Player} player */
export const isPerson = (player) => player.kind === "host" || player.kind === "guest";

/** @type {(table: Pick<Table, "tags">, side: number) => string} */
export const givenName = (table, side) => table.tags.find(([tag]) => tag.toLowerCase() === TAGS[side])?.[1] ?? "";

/** @type {(table: Pick<Table, "tags" | "terms">, side: number) => string} */
export function playerName(table, side) {
  const player = table.terms.players[side];
  if (isPerson(player) || player.kind === "other") return givenName(table, side) || say(SIDES[side]);
  return say(`engine.${player.kind}`, { value: Number(player.value) / (player.kind === "milliseconds" ? 1000 : 1) });
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  if (milliseconds < 10000) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Players {
  far = html("div", { class: "player" });
  near = html("div", { class: "player" });
  #clocks = [0, 1].map(() => html("span", { class: "clock", role: "timer" }));
  #timer = setInterval(() => this.#tick(), 100);

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  draw() {
    const { table, view, flipped } = this.screen;
    (flipped ? [this.far, this.near] : [this.near, this.far]).forEach((bar, side) => {
      const note = absence(view.seats[side]);
      refill(bar, [side, playerName(table, side), note], () => [
        pieceIcon("Kk"[side]),
        this.#name(side),
        html("small", {}, note),
        this.#clocks[side],
      ]);
      bar.classList.toggle("to-move", table.position.side === side && !table.position.verdict);
    });
    this.#tick();
  }

  /** @param {number} side */
  #name(side) {
    const { table } = this.screen;
    if (!this.screen.isMine(side)) return html("span", { class: "name" }, playerName(table, side));
    return nameInput(this.screen, givenName(table, side), say(SIDES[side]), { side });
  }

  #tick() {
    const {
      table: { clocks },
      connection: { viewTime, heardAt, isOnline },
    } = this.screen;
    const isStale = !isOnline || performance.now() - heardAt > STALE;
    const now = isStale ? heardAt : performance.now();
    this.#clocks.forEach((element, side) => {
      element.hidden = !clocks;
      if (!clocks) return;
      const left = Math.max(0, clocks.left[side] - (clocks.running === side ? now - viewTime : 0));
      element.textContent = clockText(left);
      element.classList.toggle("running", clocks.running === side && !isStale);
      element.classList.toggle("stale", isStale);
      element.classList.toggle("short", left < SHORT_OF_TIME);
    });
  }

  close() {
    clearInterval(this.#timer);
  }
}

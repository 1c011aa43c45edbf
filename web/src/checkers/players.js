// Who plays, whose turn it is, and how far each has to go.
/** @import { CheckersScreen } from "./game.js" */
/** @import { Player, Standing } from "./types" */
import { html, refill } from "../dom.js";
import { say } from "../language.js";
import { absence, nameInput } from "../panel.js";
import { marbleIcon } from "./drawing.js";

/** @param {Player} player */
export const isPerson = ({ kind }) => !kind.startsWith("level");

/** @param {Player} player */
export const playerName = (player) =>
  isPerson(player) ? player.name || say(player.color) : say("engine.level", { value: player.kind.replace(/\D+/, "") });

/** The colour, after the name if a person has given one. @param {Player} player */
export const seatedName = ({ name, color }) => (name ? say("nameAndSide", { name, side: say(color) }) : say(color));

/** @param {Standing} standing */
export const progress = ({ place, distance }) =>
  distance === null ? say(`place.${place}`) : say("checkers.distance", { distance });

export class Players {
  /** @param {CheckersScreen} screen */
  constructor(screen) {
    this.screen = screen;
    // The name is drawn apart from the rest, so that another's move does not interrupt its typing.
    this.rows = screen.table.players.map(({ color }) => {
      const [name, note] = [html("span", { class: "who" }), html("small")];
      return { name, note, row: html("div", { class: "player" }, marbleIcon(color), name, note) };
    });
    this.element = html("div", { class: "roster card" }, ...this.rows.map(({ row }) => row));
  }

  draw() {
    const { table, view } = this.screen;
    for (const standing of table.position.ranking) {
      const { seat } = standing;
      const [player, { row, name, note }] = [table.players[seat], this.rows[seat]];
      refill(name, player, () => [
        this.screen.isMine(seat)
          ? nameInput(this.screen, player.name, say(player.color), { seat })
          : html("span", { class: "name" }, playerName(player)),
      ]);
      const notes = [isPerson(player) && absence(view.seats[seat]), progress(standing)];
      note.textContent = notes.filter(Boolean).join(" · ");
      row.classList.toggle("to-move", table.position.turn === seat && !table.position.ending);
    }
  }
}

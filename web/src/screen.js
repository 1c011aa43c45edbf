// What every game's screen does: acting, and looking back through the game.
/** @import { Connection } from "./connection.js" */
/** @import { View } from "./types" */
import { report } from "./dialogs.js";
import { isOffline, refusal } from "./request.js";

/** @template {{ ply: number }} Table */
export class GameScreen {
  closing = new AbortController();
  #pliesOf;

  /**
   * @param {Connection} connection
   * @param {(table: Table) => number} pliesOf The length of the line on show, with what was undone.
   */
  constructor(connection, pliesOf) {
    this.connection = connection;
    this.view = /** @type {View<Table>} */ (connection.view);
    this.#pliesOf = pliesOf;
  }

  get table() {
    return this.view.table;
  }

  /** Takes in a view, and returns the game as it was before. @param {View<Table>} view */
  update(view) {
    const before = this.table;
    this.view = view;
    // The game has come back to the move that was being looked at, or past it.
    if (view.table.ply < before.ply && view.table.ply <= (this.connection.at ?? -1)) this.connection.lookAt(null);
    return before;
  }

  /** Shows the position after `ply` plies. At the game's own ply, the board goes on following the game.
   * @param {number} ply */
  lookAt(ply) {
    const within = Math.max(0, Math.min(ply, this.#pliesOf(this.table)));
    this.connection.lookAt(within === this.table.ply ? null : within);
  }

  /** @param {number} plies */
  step(plies) {
    this.lookAt((this.connection.at ?? this.table.ply) + plies);
  }

  /** Does something, and shows where that leaves the game. @param {object} action */
  act(action) {
    return this.connection.act(action, null).catch(report);
  }

  /** A move that is held up must neither look played nor, if it arrives late, take other moves back.
   * @type {(ply: number, move: string) => Promise<void>} */
  async sendMove(ply, move) {
    try {
      await this.connection.act({ type: "move", ply, move, seen: this.table.ply }, null);
    } catch (error) {
      throw isOffline(error) ? refusal("moveNotSent") : error;
    }
  }

  close() {
    this.closing.abort();
  }
}

// The screen of a game of Chinese checkers: it lays out the parts, and plays the user's moves.
/** @import { Connection } from "../connection.js" */
/** @import { View } from "../types" */
/** @import { Route, Table } from "./types" */
import { Commands, listenForShortcuts } from "../commands.js";
import { closeDialogs, report, toast } from "../dialogs.js";
import { html } from "../dom.js";
import { Input } from "../input.js";
import { addWords, say } from "../language.js";
import { recall, remember } from "../memory.js";
import { Status } from "../panel.js";
import { GameScreen } from "../screen.js";
import { Board, HOP_MILLISECONDS } from "./board.js";
import { commands, menu, openFile } from "./commands.js";
import { COLORS } from "./drawing.js";
import { MoveList } from "./moves.js";
import { Players, isPerson } from "./players.js";
import { announceFinishers, showRanking, statusLines } from "./result.js";
import { WORDS } from "./words.js";

addWords(WORDS);

/** @extends {GameScreen<Table>} */
export class CheckersScreen extends GameScreen {
  /** A move that is shown as made while the server's answer is on its way. @type {Route | null} */
  #sent = null;
  /** @type {Route} */
  #hint = [];
  /** @type {string | null} */
  #hovered = null;
  /** The game has ended, perhaps while an earlier turn was being looked at. */
  #isRankingDue = false;

  /** @param {Connection} connection */
  constructor(connection) {
    super(connection, (table) => table.line.length);
    this.board = new Board();
    this.input = new Input(this.board, {
      mayLift: (hole) => this.#mayLift(hole),
      move: (from, to) => to && this.#play(from, to),
      redraw: () => this.#drawBoard(),
    });
    this.board.element.addEventListener("pointermove", (event) => this.#hover(this.board.squareAt(event)));
    this.board.element.addEventListener("pointerleave", () => this.#hover(null));
    this.commands = new Commands(() => commands(this));
    this.parts = [new Status(() => statusLines(this)), this.commands, new Players(this), new MoveList(this)];
    this.menu = menu(this);
    this.element = html(
      "div",
      { class: "checkers" },
      html("section", { class: "arena" }, this.board.element, this.input.voice),
      html("aside", {}, ...this.parts.map((part) => part.element)),
    );
    listenForShortcuts(this, openFile);
  }

  /** Whether the user makes that seat's moves. @param {number} seat */
  isMine(seat) {
    return this.view.seats[seat].isMine && isPerson(this.table.players[seat]);
  }

  /** The corner at the bottom: the user's own, until they turn the board. */
  get #corner() {
    const own = this.table.players.find((_, seat) => this.isMine(seat));
    return recall(`${this.connection.ticket.room}.corner`, own ? COLORS.indexOf(own.color) : 0, "sessionStorage");
  }

  rotate() {
    remember(`${this.connection.ticket.room}.corner`, (this.#corner + 1) % COLORS.length, "sessionStorage");
    this.#drawBoard();
  }

  /** @param {number} seat */
  seatName(seat) {
    return say(this.table.players[seat].color);
  }

  label() {
    const { players, ply } = this.table;
    return `${say("checkers.label", { count: players.length })} · ${say("plies", { count: ply })}`;
  }

  /** @param {View<Table>} view */
  show(view) {
    const before = this.update(view);
    if (view.table.position.text !== before.position.text) {
      [this.#sent, this.#hint, this.input.selected] = [null, [], null];
    }
    for (const part of this.parts) part.draw();
    this.#drawBoard();
    if (before.isOver && !view.table.isOver) closeDialogs();
    this.#isRankingDue = view.table.isOver && (this.#isRankingDue || !before.isOver);
    if (this.#isRankingDue && view.table.position.ending) {
      this.#isRankingDue = false;
      this.#rankAfterLastMove();
    } else if (this.#isRankingDue) this.connection.lookAt(null);
    else if (view.table.ply > before.ply) announceFinishers(this, before.position);
  }

  /** The ranking would hide the last marble on its way. */
  #rankAfterLastMove() {
    const show = () => !this.closing.signal.aborted && this.table.position.ending && showRanking(this);
    setTimeout(show, HOP_MILLISECONDS * this.table.position.lastRoute.length);
  }

  #drawBoard() {
    const { position, players } = this.table;
    const { selected, cursor } = this.input;
    const marbles = { ...position.marbles };
    if (this.#sent) {
      marbles[this.#sent[this.#sent.length - 1]] = marbles[this.#sent[0]];
      delete marbles[this.#sent[0]];
    }
    const routes = position.routes.filter(([from]) => from === selected);
    const pointedAt = routes.find((route) => route.at(-1) === (cursor ?? this.#hovered));
    this.board.draw({
      marbles,
      colors: players.map(({ color }) => color),
      corner: this.#corner,
      lastRoute: this.#sent ?? position.lastRoute,
      plan: pointedAt ?? (this.#hint[0] === selected ? this.#hint : []),
      targets: routes.map((route) => route[route.length - 1]),
      selected,
      cursor,
    });
  }

  /** @param {string | null} hole */
  #hover(hole) {
    if (hole === this.#hovered) return;
    this.#hovered = hole;
    if (this.input.selected) this.#drawBoard();
  }

  /** @param {string} hole */
  #mayLift(hole) {
    const { marbles, routes, turn } = this.table.position;
    return !this.#sent && routes.length > 0 && marbles[hole] === this.table.players[turn].color;
  }

  /** An illegal move is sent too, for the server's reason. @type {(from: string, to: string) => Promise<void>} */
  async #play(from, to) {
    const { ply, routes } = this.table.position;
    this.#sent = routes.find((route) => route[0] === from && route.at(-1) === to) ?? null;
    if (this.#sent) {
      this.input.selected = null;
      toast("");
      this.#drawBoard();
    }
    await this.act({ type: "move", ply, move: `${from}-${to}` });
    this.#sent = null;
    this.#drawBoard();
  }

  async hint() {
    const { ply, text } = this.table.position;
    /** @type {Route | undefined} */
    const route = await this.connection.ask({ type: "hint", ply }, this.closing.signal).catch(report);
    if (!route || text !== this.table.position.text) return;
    [this.#hint, this.input.selected] = [route, route[0]];
    this.#drawBoard();
    this.input.voice.textContent = route.join(" ");
  }
}

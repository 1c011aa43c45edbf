// The screen of a game of Chinese checkers: it lays out the parts, and plays the user's moves.
/** @import { Connection } from "../connection.js" */
/** @import { Kind, View } from "../types" */
/** @import { Route, Table } from "./types" */
import { Commands, listenForShortcuts } from "../commands.js";
import { closeDialogs, report, toast } from "../dialogs.js";
import { html } from "../dom.js";
import { Input } from "../input.js";
import { addWords, say } from "../language.js";
import { recall, remember } from "../memory.js";
import { Status, arena, desk } from "../panel.js";
import { GameScreen } from "../screen.js";
import { Board, HOP_MILLISECONDS } from "./board.js";
import { commands, menu, openFile } from "./commands.js";
import { COLORS } from "./drawing.js";
import { MoveList } from "./moves.js";
import { Players, isPerson, playerName, seatedName } from "./players.js";
import { announceFinishers, showRanking, statusLines } from "./result.js";
import { createFirstGame } from "./setup.js";
import { WORDS } from "./words.js";

addWords(WORDS);

/** @extends {GameScreen<Table>} */
export class CheckersScreen extends GameScreen {
  /** A move that is shown as made while the server's answer is on its way. @type {Route | null} */
  #sent = null;
  /** The hops made so far, of a move that may go on. @type {Route} */
  chain = [];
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
      move: (from, to) => to && this.#go(from, to),
      again: () => (this.chain.length > 0 ? this.endTurn() : this.input.drop()),
      dropped: () => this.#setChain([]),
      redraw: () => this.#drawBoard(),
    });
    this.board.element.addEventListener("pointermove", (event) => this.#hover(this.board.squareAt(event)));
    this.board.element.addEventListener("pointerleave", () => this.#hover(null));
    this.commands = new Commands(() => commands(this));
    const [status, players, moves] = [new Status(() => statusLines(this)), new Players(this), new MoveList(this)];
    this.parts = [status, this.commands, players, moves];
    this.menu = menu(this);
    this.element = html(
      "div",
      { class: "checkers" },
      arena(this.board.element, this.input.voice),
      html("aside", {}, desk(status.element), this.commands.element, players.element, moves.element),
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

  /** @param {number} seat */
  nameOf(seat) {
    return seatedName(this.table.players[seat]);
  }

  /** @param {string} move */
  moveText(move) {
    return move === "pass" ? say("pass") : move;
  }

  isPassing() {
    return false;
  }

  /** @param {View<Table>} view */
  show(view) {
    const before = this.update(view);
    if (view.table.position.text !== before.position.text) {
      [this.#sent, this.#hint, this.chain, this.input.selected] = [null, [], [], null];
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
    const shown = this.#sent ?? this.chain;
    if (shown.length > 0) {
      marbles[shown[shown.length - 1]] = marbles[shown[0]];
      delete marbles[shown[0]];
    }
    const routes = selected ? this.#routesFrom(selected) : [];
    const pointedAt = routes.find((route) => route.at(-1) === (cursor ?? this.#hovered));
    this.board.draw({
      marbles,
      colors: players.map(({ color }) => color),
      corner: this.#corner,
      lastRoute: shown.length > 0 ? shown : position.lastRoute,
      plan: pointedAt ?? (this.#hint[0] === selected ? this.#hint : []),
      targets: routes.map((route) => route[route.length - 1]),
      selected,
      cursor,
    });
    this.board.showUnanswered(this.#sent?.at(-1));
  }

  /** The holes that a chain can hop to next, without going back. @param {Route} chain */
  #hopsAfter(chain) {
    const hops = this.table.position.hops[`${chain[0]}-${chain.at(-1)}`] ?? [];
    return hops.filter((hole) => !chain.includes(hole));
  }

  /** The shortest way to each hole that the marble in hand can still reach. @param {string} hole */
  #routesFrom(hole) {
    if (this.chain.length === 0) return this.table.position.routes.filter(([from]) => from === hole);
    const routes = [this.chain];
    for (const route of routes) {
      const unseen = this.#hopsAfter(route).filter((next) => !routes.some((known) => known.at(-1) === next));
      routes.push(...unseen.map((next) => [...route, next]));
    }
    return routes.slice(1);
  }

  /** @param {Route} chain */
  #setChain(chain) {
    this.chain = chain;
    this.input.selected = chain.at(-1) ?? null;
    for (const part of this.parts) part.draw();
    this.#drawBoard();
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
    if (this.chain.length > 0) return hole === this.chain.at(-1);
    return !this.#sent && routes.length > 0 && marbles[hole] === this.table.players[turn].color;
  }

  /** One hop from which the marble could hop on does not end the turn. @type {(from: string, to: string) => void} */
  #go(from, to) {
    const chain = this.chain.length > 0 ? this.chain : [from];
    const route = this.#routesFrom(from).find((known) => known.at(-1) === to);
    const isOneHop = this.#hopsAfter(chain).includes(to);
    if (to === chain[0]) this.input.drop();
    else if (chain.includes(to)) this.#setChain(chain.slice(0, chain.indexOf(to) + 1));
    else if (isOneHop && this.#hopsAfter([...chain, to]).length > 0) this.#setChain([...chain, to]);
    else if (route || this.chain.length === 0) this.#play(route ?? [from, to], Boolean(route));
    else toast(say("checkers.unreachable"));
  }

  endTurn() {
    return this.#play(this.chain, true);
  }

  /** An illegal move is sent too, for the server's reason. @type {(route: Route, isLegal: boolean) => Promise<void>} */
  async #play(route, isLegal) {
    if (isLegal) {
      this.#sent = route;
      toast("");
      this.#setChain([]);
    }
    await this.sendMove(this.table.position.ply, route.join("-")).catch(report);
    this.#sent = null;
    this.#drawBoard();
  }

  async hint() {
    const { ply, text } = this.table.position;
    /** @type {Route | undefined} */
    const route = await this.connection.ask({ type: "hint", ply }, this.closing.signal).catch(report);
    if (!route || text !== this.table.position.text) return;
    this.#setChain([]);
    [this.#hint, this.input.selected] = [route, route[0]];
    this.#drawBoard();
    this.input.voice.textContent = route.join(" ");
  }
}

/** @type {Kind} */
export const CHECKERS = {
  Screen: CheckersScreen,
  createFirst: createFirstGame,
  /** @param {import("./types").Summary} summary */
  describe: ({ players, plies, winners }) => [
    players.map(playerName).join(" – "),
    say("checkers.label", { count: players.length }),
    say("plies", { count: plies }),
    ...(winners ?? []).map((seat) => say("checkers.wins", { side: seatedName(players[seat]) })),
  ],
};

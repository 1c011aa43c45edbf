// The screen of a game of xiangqi: it lays out the parts, and plays the user's moves.
/** @import { Connection } from "../connection.js" */
/** @import { Kind, View } from "../types" */
/** @import { Notation, Table } from "./types" */
import { Commands, listenForShortcuts } from "../commands.js";
import { closeDialogs, confirmed, report, toast } from "../dialogs.js";
import { html } from "../dom.js";
import { Input } from "../input.js";
import { addWords, explain, language, say } from "../language.js";
import { recall, remember } from "../memory.js";
import { Status, arena, desk } from "../panel.js";
import { Refusal } from "../request.js";
import { GameScreen } from "../screen.js";
import { Analysis } from "./analysis.js";
import { Board } from "./board.js";
import { commands, menu } from "./commands.js";
import { openFile } from "./files.js";
import { Glance } from "./glance.js";
import { Grounds, groundsOf } from "./grounds.js";
import { MoveList } from "./moves.js";
import { sideOf } from "./pieces.js";
import { Players, isPerson, playerName } from "./players.js";
import { Practice } from "./practice.js";
import { PRACTICE_WORDS } from "./practice_words.js";
import { REASONS } from "./reasons.js";
import { describeGame, showResult, statusLines } from "./result.js";
import { Review } from "./review.js";
import { createFirstGame } from "./setup.js";
import { WORDS } from "./words.js";

addWords({ ...WORDS, ...REASONS, ...PRACTICE_WORDS });

/** @extends {GameScreen<Table>} */
export class XiangqiScreen extends GameScreen {
  /** A move that is shown as made while the server's answer is on its way. @type {string | null} */
  #sent = null;
  /** The piece that stood in the way of the last move tried. @type {string | null} */
  #obstacle = null;

  /** @param {Connection} connection */
  constructor(connection) {
    super(connection, (table) => table.line.length - 1);
    this.board = new Board(say);
    this.input = new Input(this.board, {
      mayLift: (square) => this.#mayLift(square),
      move: (from, to) => to && this.play(from + to),
      redraw: () => this.drawBoard(),
    });
    this.players = new Players(this);
    this.analysis = new Analysis(this);
    this.review = new Review(this);
    this.practice = new Practice(this);
    this.commands = new Commands(() => commands(this));
    const status = new Status(() => this.practice.lines() ?? statusLines(this));
    const glance = new Glance(this);
    const cards = [this.commands, new Grounds(this), this.analysis, this.review, new MoveList(this)];
    this.parts = [this.players, ...cards, this.practice, status, glance];
    this.menu = menu(this);
    const stage = html("div", { class: "stage" }, this.analysis.bar, this.board.element, this.input.voice);
    this.element = html(
      "div",
      { class: "xiangqi" },
      arena(this.players.far, stage, this.players.near),
      html("aside", {}, desk(status.element, glance.element), ...cards.map((part) => part.element)),
    );
    listenForShortcuts(this, openFile);
  }

  /** @returns {Notation} */
  get notation() {
    return recall("notation", language() === "zh" ? "chinese" : "wxf");
  }

  get flipped() {
    const isBlack = !this.isMine(0) && this.isMine(1);
    return recall(`${this.connection.ticket.room}.flipped`, isBlack, "sessionStorage");
  }

  flip() {
    remember(`${this.connection.ticket.room}.flipped`, !this.flipped, "sessionStorage");
    this.draw();
  }

  /** Whether the user makes that side's moves. @param {number} side */
  isMine(side) {
    return this.view.seats[side].isMine && isPerson(this.table.terms.players[side]);
  }

  /** @param {number} side */
  nameOf(side) {
    return playerName(this.table, side);
  }

  /** @param {import("./types").Written} move */
  moveText(move) {
    return move[this.notation];
  }

  /** The moves of the line on show. */
  line() {
    return this.table.line.slice(1).map((step) => step.options[step.choice].iccs);
  }

  isPassing() {
    return Boolean(this.table.terms.study || this.table.terms.exercise);
  }

  /** @param {View<Table>} view */
  show(view) {
    const before = this.update(view);
    if (view.table.position.fen !== before.position.fen) this.#sent = this.#obstacle = this.input.selected = null;
    this.draw();
    if (before.phase === "over" && view.table.phase === "playing") closeDialogs();
    if (before.phase === "playing" && view.table.phase === "over" && !view.table.practice) showResult(this);
  }

  draw() {
    for (const part of this.parts) part.draw();
    this.drawBoard();
  }

  drawBoard() {
    const { position } = this.table;
    const { selected, cursor } = this.input;
    const pieces = { ...position.pieces };
    if (this.#sent) {
      pieces[this.#sent.slice(2)] = pieces[this.#sent.slice(0, 2)];
      delete pieces[this.#sent.slice(0, 2)];
    }
    const reach = position.moves.filter((move) => selected && move.startsWith(selected));
    /** @param {boolean} forfeits */
    const ends = (forfeits) =>
      reach.filter((move) => move in position.forfeits === forfeits).map((move) => move.slice(2));
    const advice = [this.analysis, this.review, this.practice].map((part) => part.arrows());
    this.board.draw({
      pieces,
      flipped: this.flipped,
      inChinese: this.notation === "chinese",
      lastMove: this.#sent ?? position.lastMove,
      arrows: (!this.#sent && advice.find((moves) => moves.length > 0)) || [],
      marks: {
        check: [this.#sent ? null : position.check],
        selected: [selected],
        target: ends(false),
        forfeit: ends(true),
        obstacle: [selected && this.#obstacle],
        cursor: [cursor],
      },
    });
    this.board.showUnanswered(this.#sent?.slice(2));
  }

  /** @param {string} square */
  #mayLift(square) {
    const { pieces, moves, side } = this.table.position;
    return !this.#sent && moves.length > 0 && square in pieces && sideOf(pieces[square]) === side;
  }

  /** Asks about a move that would take others back, or forfeit the game. @param {string} move */
  async #isMeant(move) {
    const { position, phase, ply } = this.table;
    const [undone, reason] = [phase === "playing" ? ply - position.ply : 0, position.forfeits[move]];
    const question = say("takeBackQuestion", { count: undone });
    if (undone > 0 && !(await confirmed(say("takeBackTitle"), question, say("takeBack")))) return false;
    const warning = reason && say("forfeitWarning", { reason: explain(reason) });
    return !warning || confirmed(say("forfeitTitle"), warning, say("playAnyway"), groundsOf(reason));
  }

  /** An illegal move is sent too, since only the server can say what is wrong with it. @param {string} move */
  async play(move) {
    const [{ ply, moves, fen }, seen] = [this.table.position, this.table.ply];
    if (moves.includes(move) && !(await this.#isMeant(move))) return this.input.drop();
    if (fen !== this.table.position.fen || seen !== this.table.ply) return toast(say("stale"));
    if (moves.includes(move)) {
      [this.#sent, this.input.selected] = [move, null];
      toast("");
      this.drawBoard();
    }
    try {
      await this.sendMove(ply, move);
      this.#sent = null;
    } catch (error) {
      this.#sent = null;
      this.#obstacle = error instanceof Refusal ? error.reason.details?.square : null;
      report(error);
    }
    this.drawBoard();
  }

  close() {
    super.close();
    this.players.close();
    this.analysis.close();
  }
}

/** @type {Kind} */
export const XIANGQI = { Screen: XiangqiScreen, createFirst: createFirstGame, describe: describeGame };

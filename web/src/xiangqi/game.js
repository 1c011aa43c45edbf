// The screen of a game of xiangqi: it lays out the parts, and plays the user's moves.
/** @import { Connection } from "../connection.js" */
/** @import { View } from "../types" */
/** @import { Notation, Table } from "./types" */
import { Commands, listenForShortcuts } from "../commands.js";
import { Refusal } from "../connection.js";
import { closeDialogs, confirmed, report, toast } from "../dialogs.js";
import { html } from "../dom.js";
import { Input } from "../input.js";
import { addWords, explain, language, say } from "../language.js";
import { recall, remember } from "../memory.js";
import { Status } from "../panel.js";
import { GameScreen } from "../screen.js";
import { Analysis } from "./analysis.js";
import { Board } from "./board.js";
import { commands, menu } from "./commands.js";
import { openFile } from "./files.js";
import { Grounds, groundsOf } from "./grounds.js";
import { MoveList } from "./moves.js";
import { sideOf } from "./pieces.js";
import { Players, isPerson, playerName } from "./players.js";
import { REASONS } from "./reasons.js";
import { showResult, statusLines } from "./result.js";
import { WORDS } from "./words.js";

addWords({ ...WORDS, ...REASONS });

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
    this.status = new Status(() => statusLines(this));
    this.grounds = new Grounds(this);
    this.commands = new Commands(() => commands(this));
    this.analysis = new Analysis(this);
    this.moves = new MoveList(this);
    this.menu = menu(this);
    const stage = html("div", { class: "stage" }, this.analysis.bar, this.board.element, this.input.voice);
    const parts = [this.status, this.grounds, this.commands, this.analysis, this.moves].map((part) => part.element);
    this.element = html(
      "div",
      { class: "xiangqi" },
      html("section", { class: "arena" }, this.players.far, stage, this.players.near),
      html("aside", {}, ...parts),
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

  label() {
    const names = [0, 1].map((side) => playerName(this.table, side)).join(" – ");
    return `${names} · ${say("plies", { count: this.table.line.length - 1 })}`;
  }

  /** @param {View<Table>} view */
  show(view) {
    const before = this.update(view);
    if (view.table.position.fen !== before.position.fen) this.#sent = this.#obstacle = this.input.selected = null;
    this.draw();
    if (before.phase === "over" && view.table.phase === "playing") closeDialogs();
    if (before.phase === "playing" && view.table.phase === "over") showResult(this);
  }

  draw() {
    for (const part of [this.players, this.status, this.grounds, this.commands, this.analysis, this.moves]) {
      part.draw();
    }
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
    this.board.draw({
      pieces,
      flipped: this.flipped,
      inChinese: this.notation === "chinese",
      lastMove: this.#sent ?? position.lastMove,
      arrows: this.#sent ? [] : this.analysis.arrows(),
      marks: {
        check: [this.#sent ? null : position.check],
        selected: [selected],
        target: ends(false),
        forfeit: ends(true),
        obstacle: [selected && this.#obstacle],
        cursor: [cursor],
      },
    });
  }

  /** @param {string} square */
  #mayLift(square) {
    const { pieces, moves, side } = this.table.position;
    return !this.#sent && moves.length > 0 && square in pieces && sideOf(pieces[square]) === side;
  }

  /** An illegal move is sent too, since only the server can say what is wrong with it. @param {string} move */
  async play(move) {
    const { ply, moves, forfeits } = this.table.position;
    const warning = forfeits[move] && say("forfeitWarning", { reason: explain(forfeits[move]) });
    const grounds = groundsOf(forfeits[move]);
    if (warning && !(await confirmed(say("forfeitTitle"), warning, say("playAnyway"), grounds))) return;
    if (moves.includes(move)) {
      [this.#sent, this.input.selected] = [move, null];
      toast("");
      this.drawBoard();
    }
    try {
      await this.connection.act({ type: "move", ply, move }, null);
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

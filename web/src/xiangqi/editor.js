// Setting up a position. The server says what is wrong with it.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Message } from "../types" */
/** @import { Pieces } from "./types" */
import { buttonRow, copyFrom, openDialog, report } from "../dialogs.js";
import { button, html, refill, select } from "../dom.js";
import { Input } from "../input.js";
import { explain, say } from "../language.js";
import { recall, remember } from "../memory.js";
import { Refusal } from "../request.js";
import { Board } from "./board.js";
import { FILES } from "./drawing.js";
import { ALL_PIECES, SIDES, nameKeyOf, pieceIcon, sideOf } from "./pieces.js";
import { askRules, catalogue, newGame, start } from "./setup.js";

const [HAND, ERASER] = ["hand", "eraser"];

/** @type {(pieces: Pieces, side: string) => string} */
function fenOf(pieces, side) {
  const ranks = [..."9876543210"].map((rank) => [...FILES].map((file) => pieces[file + rank] ?? " ").join(""));
  return `${ranks.join("/").replace(/ +/g, (gap) => String(gap.length))} ${"wb"[Number(side)]} - - 0 1`;
}

class Editor {
  board = new Board(say);
  /** A piece's letter, or a tool. */
  brush = HAND;
  /** @type {Message | null} */
  problem = null;
  palette = html("div", { class: "palette" });
  verdict = html("p", { role: "status" });
  fen = html("input", { "aria-label": "FEN", spellcheck: "false", input: () => this.check() });
  side = select(
    SIDES.map((side, number) => [number, say("toMove", { side: say(side) })]),
    0,
    {
      "aria-label": say("sideToMove"),
      change: () => this.set(this.pieces),
    },
  );
  study = button(say("study"), () =>
    start({ players: [{ kind: "host" }, { kind: "host" }], fen: this.fen.value, study: true }),
  );
  play = button(say("playFromHere"), () => newGame(this.screen, this.fen.value), { class: "primary" });

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.pieces = screen.table.position.pieces;
    /** An unfinished position is there again when the editor is next opened at this game. */
    this.draftName = `${screen.connection.ticket.room}.editor`;
    this.fen.value = recall(this.draftName, screen.table.position.fen, "sessionStorage");
    this.input = new Input(this.board, {
      mayLift: (square) => this.brush === HAND && square in this.pieces,
      move: (from, to) => this.put({ [from]: null, ...(to && { [to]: this.pieces[from] }) }),
      touch: (square) => this.paint(square),
      redraw: () => this.draw(),
    });
    this.draw();
    this.check();
  }

  /** @param {string} square */
  paint(square) {
    if (this.brush !== HAND)
      this.put({ [square]: [ERASER, this.pieces[square]].includes(this.brush) ? null : this.brush });
  }

  /** @param {Record<string, string | null>} changes */
  put(changes) {
    const entries = Object.entries({ ...this.pieces, ...changes });
    this.set(Object.fromEntries(entries.flatMap(([square, letter]) => (letter ? [[square, letter]] : []))));
  }

  /** @param {Pieces} pieces */
  set(pieces) {
    [this.pieces, this.fen.value, this.input.selected] = [pieces, fenOf(pieces, this.side.value), null];
    this.draw();
    this.check();
  }

  isChanged() {
    return this.fen.value !== this.screen.table.position.fen;
  }

  showGame() {
    this.fen.value = this.screen.table.position.fen;
    this.check();
  }

  /** Escape puts down what is in the hand, and closes nothing that was worked on. @param {KeyboardEvent} event */
  escape(event) {
    if (event.key !== "Escape" || !(this.isChanged() || this.input.selected || this.brush !== HAND)) return;
    event.preventDefault();
    this.brush = HAND;
    this.input.drop();
  }

  async check() {
    const fen = this.fen.value;
    remember(this.draftName, this.isChanged() ? fen : null, "sessionStorage");
    const answer = await askRules({ type: "check", fen }).catch((error) => {
      if (error instanceof Refusal) return { pieces: this.pieces, side: this.side.value, problem: error.reason };
      throw error;
    });
    if (fen !== this.fen.value) return;
    [this.pieces, this.side.value, this.problem] = [answer.pieces, answer.side, answer.problem];
    const remark = this.problem ?? answer.warning;
    this.verdict.textContent = remark ? explain(remark) : say("positionIsLegal");
    this.verdict.classList.toggle("warning", Boolean(remark));
    this.verdict.classList.toggle("problem", Boolean(this.problem));
    this.study.disabled = this.play.disabled = Boolean(this.problem);
    this.draw();
  }

  draw() {
    const { selected, cursor } = this.input;
    const marks = { selected: [selected], cursor: [cursor], obstacle: [this.problem?.details?.square] };
    this.board.draw({
      pieces: this.pieces,
      flipped: this.screen.flipped,
      inChinese: this.screen.notation === "chinese",
      marks,
    });
    refill(this.palette, this.brush, () => [...ALL_PIECES, HAND, ERASER].map((brush) => this.brushButton(brush)));
  }

  /** @param {string} brush */
  brushButton(brush) {
    const isPiece = brush.length === 1;
    const label = isPiece
      ? say("sidePiece", { side: say(SIDES[sideOf(brush)]), piece: say(nameKeyOf(brush)) })
      : say(brush);
    const take = () => {
      this.brush = this.brush === brush ? HAND : brush;
      this.input.drop();
    };
    const attributes = { name: brush, "aria-label": label, "aria-pressed": String(brush === this.brush) };
    return button(isPiece ? pieceIcon(brush) : label, take, attributes);
  }
}

/** @param {XiangqiScreen} screen */
export function editPosition(screen) {
  const editor = new Editor(screen);
  const tools = html(
    "div",
    { class: "rows" },
    editor.palette,
    html(
      "div",
      { class: "segments" },
      button(say("clear"), () => editor.set({ e0: "K", d9: "k" })),
      button(say("start.usual"), () => catalogue().then((offered) => editor.set(offered.start), report)),
      button(say("onTheBoard"), () => editor.showGame()),
    ),
    editor.side,
    html(
      "div",
      { class: "copyable" },
      editor.fen,
      button(say("copy"), () => copyFrom(editor.fen)),
    ),
    editor.verdict,
    buttonRow(editor.study, editor.play),
  );
  const body = html("div", { class: "workbench" }, editor.board.element, editor.input.voice, tools);
  const dialog = openDialog("editor", say("editPosition"), body);
  const open = new AbortController();
  // A press on the board takes the focus out of the dialog.
  document.addEventListener("keydown", (event) => dialog.matches(":last-of-type") && editor.escape(event), open);
  dialog.addEventListener("close", () => open.abort());
  editor.palette.querySelector("button")?.focus({ preventScroll: true });
}

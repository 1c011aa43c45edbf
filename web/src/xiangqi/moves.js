// The move list, with its variations and comments.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Step } from "./types" */
import { confirmed, report } from "../dialogs.js";
import { button, html, refill, select } from "../dom.js";
import { say } from "../language.js";
import { remember } from "../memory.js";
import { highlight, steppers } from "../panel.js";
import { MARK_GLYPHS } from "./review.js";

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];
const TYPING_PAUSE = 600;

export class MoveList {
  #list = html("div", { class: "list" });
  #tools = html("div", { class: "tools" });
  #notation = html("span");
  #comment = html("textarea", { rows: 2, placeholder: say("comment"), "aria-label": say("comment") });
  /** The move that the box is for, by the moves that lead to it. */
  #place = { ply: 0, moves: "" };

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
    const stepper = html("div", { class: "stepper" }, ...steppers(screen), this.#notation);
    this.element = html("div", { class: "moves card" }, stepper, this.#list, this.#tools, this.#comment);
    const { drafts } = screen.connection;
    this.#comment.addEventListener("input", () => {
      const action = { type: "comment", ...this.#place, text: this.#comment.value };
      drafts.keep(`comment ${this.#place.moves}`, action, TYPING_PAUSE);
    });
    this.#comment.addEventListener("blur", () => drafts.sendAll());
  }

  draw() {
    const {
      table: { line, position, may, ply, phase, freeLine, terms },
      notation,
    } = this.screen;
    const undoneAfter = phase === "playing" ? ply : line.length;
    const marks = this.screen.review.judgements().map(({ mark }) => mark);
    const free = freeLine.map((move) => move[notation]).join(" ");
    const isNew = refill(this.#list, [line, free, marks, notation, undoneAfter, may.choose], () => [
      this.#note(line[0].comment),
      free && html("div", { class: "wide free" }, html("small", {}, say("freeMoves")), " ", free),
      line.length === 1 && !free && html("small", { class: "wide" }, say("noMoves")),
      ...line.flatMap((step, at) => (at > 0 ? this.#cells(step, at, at > undoneAfter, marks[at - 1] ?? null) : [])),
    ]);
    highlight(this.#list, position.ply, isNew);
    refill(this.#notation, notation, () => [this.#notationChooser()]);
    refill(this.#tools, [may.promote, may.remove, position.ply], () => [
      may.promote && button(say("promote"), () => this.#edit("promote", position.ply, position.ply)),
      may.remove && button(say("remove"), () => this.#remove(position.ply)),
    ]);
    this.#comment.hidden = !may.comment;
    // The opponent may move while one types, and the words still belong to the move that they were begun for.
    if (document.activeElement !== this.#comment) {
      this.#place = { ply: position.ply, moves: this.screen.line().slice(0, position.ply).join(" ") };
      const draft = this.screen.connection.drafts.get(`comment ${this.#place.moves}`);
      this.#comment.value = draft?.text ?? line[position.ply].comment;
    }
    this.#comment.placeholder = say(terms.players.some(({ kind }) => kind === "guest") ? "ownComment" : "comment");
  }

  #notationChooser() {
    const change = () => {
      remember("notation", chooser.value);
      this.screen.draw();
    };
    const attributes = { name: "notation", change, "aria-label": say("notation") };
    const chooser = select(
      [
        ["chinese", "炮二平五"],
        ["wxf", "C2.5"],
        ["iccs", "h2e2"],
      ],
      this.screen.notation,
      attributes,
    );
    return chooser;
  }

  /** @param {string} text */
  #note(text) {
    return text && html("p", { class: "wide" }, text);
  }

  /** @type {(step: Step, ply: number, isUndone: boolean, mark: number | null) => import("../dom.js").Child[]} */
  #cells({ options, choice, number, side, glyphs, introduction, comment }, ply, isUndone, mark) {
    const { notation, table } = this.screen;
    const before = table.line[ply - 1];
    const startsRow = side === 0 || ply === 1 || introduction || before.comment || before.options.length > 1;
    const signs = mark === null ? glyphs.map((glyph) => GLYPHS[glyph] ?? "").join("") : MARK_GLYPHS[mark];
    const text = options[choice][notation] + signs;
    const variations = options.map((option, other) =>
      button(option[notation], () => (other === choice ? this.screen.lookAt(ply) : this.#choose(ply, other)), {
        "aria-pressed": String(other === choice),
        disabled: !table.may.choose,
      }),
    );
    const classes = `move side${side}${isUndone ? " undone" : ""}${mark === null ? "" : ` marked mark${mark}`}`;
    return [
      this.#note(introduction),
      Boolean(startsRow) && html("small", { class: "number" }, String(number)),
      button(text, () => this.screen.lookAt(ply), { class: classes, name: `ply${ply}`, tabindex: -1 }),
      options.length > 1 &&
        html("div", { class: "wide variations" }, html("small", {}, say("variations")), ...variations),
      this.#note(comment),
    ];
  }

  /** @type {(type: string, ply: number, thenShow: number, choice?: number) => Promise<void>} */
  async #edit(type, ply, thenShow, choice) {
    await this.screen.connection.act({ type, ply, choice }, thenShow).catch(report);
    this.screen.lookAt(thenShow);
  }

  /** In a live game the variation would become the game. @type {(ply: number, choice: number) => Promise<void>} */
  async #choose(ply, choice) {
    if (this.screen.table.phase !== "playing") await this.#edit("choose", ply, ply, choice);
    else if (await confirmed(say("switchTitle"), say("switchQuestion"), say("switchLine"))) {
      await this.screen.act({ type: "choose", ply, choice });
    }
  }

  /** @param {number} ply */
  async #remove(ply) {
    if (await confirmed(say("remove"), say("removeQuestion"), say("remove"))) await this.#edit("remove", ply, ply - 1);
  }
}

// The move list, with its variations and comments.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Step } from "./types" */
import { confirmed, report } from "../dialogs.js";
import { button, html, refill, select } from "../dom.js";
import { say } from "../language.js";
import { remember } from "../memory.js";
import { highlight, steppers } from "../panel.js";

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];
const TYPING_PAUSE = 600;

export class MoveList {
  #list = html("div", { class: "list" });
  #tools = html("div", { class: "tools" });
  #notation = html("span");
  #comment = html("textarea", { rows: 2, placeholder: say("comment"), "aria-label": say("comment") });
  /** What has been typed and not yet sent. @type {{ ply: number, text: string, timer: number } | null} */
  #draft = null;
  #shownPly = -1;

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
    const stepper = html("div", { class: "stepper" }, ...steppers(screen), this.#notation);
    this.element = html("div", { class: "moves card" }, stepper, this.#list, this.#tools, this.#comment);
    this.#comment.addEventListener("input", () => {
      clearTimeout(this.#draft?.timer);
      const timer = setTimeout(() => this.#sendComment(), TYPING_PAUSE);
      this.#draft = { ply: this.#shownPly, text: this.#comment.value, timer };
    });
    this.#comment.addEventListener("blur", () => this.#sendComment());
  }

  #sendComment() {
    if (!this.#draft) return;
    const { ply, text, timer } = this.#draft;
    clearTimeout(timer);
    this.#draft = null;
    this.screen.connection.act({ type: "comment", ply, text }).catch(report);
  }

  draw() {
    const {
      table: { line, position, may, ply, phase },
      notation,
    } = this.screen;
    const undoneAfter = phase === "playing" ? ply : line.length;
    const isNew = refill(this.#list, [line, notation, undoneAfter, may.choose], () => [
      this.#note(line[0].comment),
      line.length === 1 && html("small", { class: "wide" }, say("noMoves")),
      ...line.flatMap((step, place) => (place > 0 ? this.#cells(step, place, place > undoneAfter) : [])),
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
      [this.#shownPly, this.#comment.value] = [position.ply, line[position.ply].comment];
    }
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

  /** @type {(step: Step, ply: number, isUndone: boolean) => import("../dom.js").Child[]} */
  #cells({ options, choice, number, side, glyphs, introduction, comment }, ply, isUndone) {
    const { notation, table } = this.screen;
    const before = table.line[ply - 1];
    const startsRow = side === 0 || ply === 1 || introduction || before.comment || before.options.length > 1;
    const text = options[choice][notation] + glyphs.map((glyph) => GLYPHS[glyph] ?? "").join("");
    const variations = options.map((option, other) =>
      button(option[notation], () => this.#edit("choose", ply, ply, other), {
        "aria-pressed": String(other === choice),
        disabled: !table.may.choose,
      }),
    );
    const classes = `move side${side}${isUndone ? " undone" : ""}`;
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

  /** @param {number} ply */
  async #remove(ply) {
    if (await confirmed(say("remove"), say("removeQuestion"), say("remove"))) await this.#edit("remove", ply, ply - 1);
  }
}

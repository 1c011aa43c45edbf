// The engine's opinion of the position on show: a hint, or lines that deepen while one watches.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Line } from "./types" */
import { report } from "../dialogs.js";
import { button, html, refill, select } from "../dom.js";
import { say } from "../language.js";
import { recall, remember } from "../memory.js";

/** Each search goes over the last one's ground quickly, and then further. In milliseconds. */
const SEARCHES = [150, 400, 1000, 2500, ...Array(12).fill(5000)];
const HINT_MILLISECONDS = 700;

export class Analysis {
  #heading = html("div", { class: "heading" });
  #depth = html("small");
  #list = html("div");
  element = html("div", { class: "analysis card" }, this.#heading, this.#list);
  #redShare = html("div");
  bar = html("div", { class: "score-bar" }, this.#redShare);
  isOn = false;
  /** @type {Line[]} */
  #lines = [];
  /** @type {string | null} */
  #hint = null;
  /** What the lines and the hint are for. */
  #subject = "";
  #asking = new AbortController();

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  arrows() {
    return this.#hint ? [this.#hint] : this.#lines.map((line) => line.moves[0].iccs);
  }

  /** The best line's score and moves. */
  bestText() {
    const [best] = this.#lines;
    return best && [best.score, best.moves.map((move) => this.screen.moveText(move)).join(" ")];
  }

  /** Whether the engine that the command line named does the thinking. */
  get #isOther() {
    return Boolean(this.screen.table.otherEngine) && recall("analyst", "other") === "other";
  }

  toggle() {
    this.isOn = !this.isOn;
    this.screen.draw();
  }

  /** @type {(lines: number, milliseconds: number) => Promise<Line[]>} */
  async #search(lines, milliseconds) {
    const { position, practice } = this.screen.table;
    const question = { type: "analyse", ply: position.ply, lines, milliseconds, other: this.#isOther && !practice };
    /** @type {Line[]} */
    const found = await this.screen.connection.ask(question, this.#asking.signal);
    return found.filter((line) => line.moves.length > 0);
  }

  async hint() {
    const lines = await this.#search(1, HINT_MILLISECONDS).catch(report);
    this.#hint = lines?.[0]?.moves[0].iccs ?? null;
    this.screen.drawBoard();
  }

  /** @param {number} count */
  async #deepen(count) {
    for (const milliseconds of SEARCHES) {
      const lines = await this.#search(count, milliseconds);
      if (lines.length === 0) return;
      if (lines[0].depth >= (this.#lines[0]?.depth ?? 0)) this.#lines = lines;
      this.screen.draw();
    }
  }

  draw() {
    const {
      table: { position, may, otherEngine },
      notation,
      flipped,
      connection,
    } = this.screen;
    const count = recall("lines", 3);
    this.isOn &&= may.analyse;
    const subject = JSON.stringify([position.ply, position.fen, this.isOn, count, this.#isOther, connection.isOnline]);
    if (subject !== this.#subject) {
      this.#asking.abort();
      [this.#subject, this.#asking, this.#lines, this.#hint] = [subject, new AbortController(), [], null];
      if (this.isOn && !position.verdict) this.#deepen(count).catch(report);
    }
    this.element.hidden = !this.isOn;
    this.bar.classList.toggle("on", this.isOn);
    this.bar.classList.toggle("flipped", flipped);
    const share = position.verdict ? [1, 0, 0.5][position.verdict.outcome] : this.#lines[0]?.redShare;
    if (share !== undefined) this.#redShare.style.height = `${100 * share}%`;
    const [best] = this.#lines;
    this.#depth.textContent = best ? say(best.tablebase ? "fromTablebase" : "depthReached", { depth: best.depth }) : "";
    /** @type {[number, string][]} */
    const counts = [1, 2, 3, 4, 5].map((n) => [n, say(n > 1 ? "lines" : "oneLine", { n })]);
    /** @type {[string, string][]} */
    const analysts = [
      ["other", otherEngine ?? ""],
      ["own", say("hanxin")],
    ];
    refill(this.#heading, [count, this.#isOther], () => [
      otherEngine ? this.#chooser("analyst", analysts, "other") : html("strong", {}, say("analysis")),
      this.#depth,
      this.#chooser("lines", counts, count),
    ]);
    refill(this.#list, [this.#lines, notation, count, position.moves], () =>
      Array.from({ length: count }, (_, rank) => this.#row(this.#lines[rank])),
    );
  }

  /** @type {(name: string, options: [string | number, string][], usual: string | number) => HTMLElement} */
  #chooser(name, options, usual) {
    const change = () => {
      remember(name, options[chooser.selectedIndex][0]);
      this.screen.draw();
    };
    const chooser = select(options, recall(name, usual), { name, change, "aria-label": say(`choose.${name}`) });
    return chooser;
  }

  /** A click plays the line's first move. An empty row keeps the panel from jumping. @param {Line} [line] */
  #row(line) {
    if (!line) return html("div", { class: "line" });
    const { notation, table } = this.screen;
    const move = line.moves[0].iccs;
    const text = html("span", {}, html("b", {}, line.score), line.moves.map((step) => step[notation]).join(" "));
    return button(text, () => table.position.moves.includes(move) && this.screen.play(move), { class: "line" });
  }

  close() {
    this.#asking.abort();
  }
}

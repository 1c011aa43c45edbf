// A review on the board. It is of the line that was on show when it began, and other moves may be tried meanwhile.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Judgement } from "./types" */
import { command } from "../commands.js";
import { report } from "../dialogs.js";
import { button, html, refill } from "../dom.js";
import { say } from "../language.js";
import { recall, remember } from "../memory.js";
import { drawGraph } from "../review/graph.js";
import { startMistakes } from "./puzzles.js";

/** @typedef {{ moves: string[], choices: number[], ply: number, judgements: Judgement[] }} Reviewed */

export const MARK_GLYPHS = ["?!", "?", "??"];

export class Review {
  #graph = html("div", { id: "graph", click: (event) => this.#pointAt(event) });
  #counts = html("div", { class: "counts" });
  #tools = html("div", { class: "tools" });
  element = html("div", { class: "review card" }, this.#graph, this.#counts, this.#tools);
  /** @type {Reviewed | null} */
  #reviewed;
  /** @type {AbortController | null} */
  #asking = null;

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.#reviewed = recall(`${screen.connection.ticket.room}.review`, null, "sessionStorage");
    screen.closing.signal.addEventListener("abort", () => this.#asking?.abort());
  }

  get isOn() {
    return this.#reviewed !== null;
  }

  /** @param {Reviewed | null} reviewed */
  #keep(reviewed) {
    this.#reviewed = reviewed;
    remember(`${this.screen.connection.ticket.room}.review`, reviewed, "sessionStorage");
  }

  /** Closing it goes back to the line and the move at which it was opened. */
  async toggle() {
    const [{ table }, before] = [this.screen, this.#reviewed];
    const choices = table.line.map((step) => step.choice ?? 0);
    this.#asking?.abort();
    this.#keep(before ? null : { moves: this.screen.line(), choices, ply: table.position.ply, judgements: [] });
    this.screen.draw();
    if (before) await this.#returnTo(before, before.ply);
  }

  /** @type {(reviewed: Reviewed, ply: number) => Promise<void>} */
  async #returnTo({ choices }, ply) {
    const { screen } = this;
    for (const [at, choice] of choices.entries()) {
      const step = screen.table.line[at];
      if (at === 0 || !step || step.choice === choice) continue;
      await screen.connection.act({ type: "choose", ply: at, choice }, ply).catch(report);
    }
    screen.lookAt(ply);
  }

  /** How many plies the line on show has in common with the reviewed one. */
  #shared() {
    const [line, moves] = [this.screen.line(), this.#reviewed?.moves ?? []];
    const parting = moves.findIndex((move, ply) => move !== line[ply]);
    return parting < 0 ? moves.length : parting;
  }

  /** Those of the moves on show. */
  judgements() {
    return this.#reviewed?.judgements.slice(0, this.#shared()) ?? [];
  }

  /** @returns {Judgement | undefined} */
  #current() {
    return this.judgements()[this.screen.table.position.ply - 1];
  }

  arrows() {
    const { mark, better } = this.#current() ?? {};
    return better && mark !== null ? [better.moves[0].iccs] : [];
  }

  /** What there is to say of the move that led to the position on show. */
  remark() {
    const [judgement, { line, position }] = [this.#current(), this.screen.table];
    if (!judgement) return null;
    const { mark, played, better } = judgement;
    const { options, choice } = line[position.ply];
    const move = this.screen.moveText(options[choice]) + (mark === null ? "" : MARK_GLYPHS[mark]);
    const verdict = say(`mark.${mark}`, { move, score: played.score });
    const advice = better && say("betterWas", { move: this.screen.moveText(better.moves[0]), score: better.score });
    return advice ? verdict + say("sentenceGap") + advice : verdict;
  }

  /** Asks for a few moves at a time, while the server has the reviewed line on show. @param {Reviewed} reviewed */
  async #judge(reviewed) {
    const { moves, judgements } = reviewed;
    const asking = (this.#asking = new AbortController());
    try {
      /** @type {Judgement[]} */
      const found = await this.screen.connection.ask({ type: "judge", ply: judgements.length }, asking.signal);
      if (this.#shared() === moves.length) judgements.push(...found.slice(0, moves.length - judgements.length));
      this.#keep(reviewed);
    } catch (error) {
      report(error);
      if (!asking.signal.aborted) await new Promise((resolve) => setTimeout(resolve, 3000));
    }
    this.#asking = null;
    if (!this.screen.closing.signal.aborted) this.screen.draw();
  }

  /** @param {MouseEvent} event */
  #pointAt({ clientX }) {
    const [{ left, width }, reviewed] = [this.#graph.getBoundingClientRect(), this.#reviewed];
    if (reviewed) this.#returnTo(reviewed, Math.round(((clientX - left) / width) * reviewed.judgements.length));
  }

  /** @param {Reviewed} reviewed */
  #mistakes({ judgements }) {
    const { screen } = this;
    const isWatching = !screen.isMine(0) && !screen.isMine(1);
    return judgements.flatMap(({ fen, move, mark, better }) => {
      const [, side, , , , number] = fen.split(" ");
      if (mark === null || !better || !(isWatching || screen.isMine(side === "b" ? 1 : 0))) return [];
      return [{ fen, solution: [better.moves[0].iccs], mistake: move, title: say("mistakeAt", { number }) }];
    });
  }

  /** It stands among the first buttons, which a phone shows with the board. */
  commands() {
    const reviewed = this.#reviewed;
    if (!reviewed) return [];
    const marked = reviewed.judgements.flatMap(({ mark }, before) => (mark === null ? [] : [before + 1]));
    const next = marked.find((ply) => ply > Math.min(this.screen.table.position.ply, this.#shared())) ?? marked[0];
    return command(true, "nextMark", Boolean(next), () => this.#returnTo(reviewed, next));
  }

  /** @param {Reviewed} reviewed */
  #toolButtons(reviewed) {
    const { screen } = this;
    const [{ position, may }, { judgements, moves }, shared] = [screen.table, reviewed, this.#shared()];
    const [better, mistakes] = [this.#current()?.better, this.#mistakes(reviewed)];
    const playBetter = () => screen.act({ type: "move", ply: position.ply - 1, move: better?.moves[0].iccs });
    const retry = () => startMistakes(mistakes, 0, screen.connection.ticket).catch(report);
    /** @type {[string, unknown, () => unknown][]} */
    const tools = [
      ["playBetter", better && may.choose, playBetter],
      ["backToLine", shared < moves.length || position.ply > shared, () => this.#returnTo(reviewed, shared + 1)],
      ["retryMistakes", judgements.length === moves.length && mistakes.length > 0, retry],
      ["closeReview", true, () => this.toggle()],
    ];
    return tools.map(([name, isEnabled, run]) => button(say(name), run, { name, disabled: !isEnabled }));
  }

  /** @param {Reviewed} reviewed */
  #countRows({ judgements, moves }) {
    if (judgements.length < moves.length) {
      return [html("progress", { value: judgements.length, max: moves.length, "aria-label": say("reviewing") })];
    }
    return [0, 1].map((side) => {
      const own = judgements.filter(({ fen }) => fen.includes(" b ") === (side === 1));
      const counts = MARK_GLYPHS.map((glyph, mark) =>
        html("b", { class: `mark${mark}` }, `${glyph} ${own.filter((it) => it.mark === mark).length}`),
      );
      return html("div", {}, html("span", {}, this.screen.nameOf(side)), ...counts);
    });
  }

  draw() {
    const { position, phase } = this.screen.table;
    if (this.#reviewed && phase === "playing") this.#keep(null);
    const [reviewed, shared] = [this.#reviewed, this.#shared()];
    this.element.hidden = !reviewed;
    if (!reviewed) return;
    const { judgements, moves } = reviewed;
    const mayAsk = !this.#asking && this.screen.connection.isOnline && shared === moves.length;
    if (mayAsk && judgements.length < moves.length) this.#judge(reviewed);
    refill(this.#graph, [moves, judgements.length], () => (judgements.length > 0 ? drawGraph(judgements) : []));
    const share = Math.min(position.ply, shared, judgements.length) / judgements.length;
    this.#graph.querySelector("i")?.style.setProperty("left", `${100 * share}%`);
    refill(this.#counts, [moves, judgements.length], () => this.#countRows(reviewed));
    refill(this.#tools, [moves, judgements.length, position.ply, shared], () => this.#toolButtons(reviewed));
  }
}

// An exercise on the board: its name and goal, how it is going, and the ways on from there.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Exercise, Practice as Standing } from "./types" */
import { command } from "../commands.js";
import { enter } from "../connection.js";
import { report } from "../dialogs.js";
import { inLanguage, say } from "../language.js";
import { startEndgame, startEndgameAfter } from "./endgames.js";
import { SIDES } from "./pieces.js";
import { markSolved } from "./progress.js";
import { placeOf, startNextPuzzle } from "./puzzles.js";
import { rulingLines, statusLines } from "./result.js";

export class Practice {
  /** A puzzle's right move is told only when it is asked for. This is the count of lapses at which it was. */
  #toldAt = 0;

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  get #rightMove() {
    const { practice } = this.screen.table;
    return practice?.names || this.#toldAt === practice?.lapses ? practice.lapse?.better : null;
  }

  arrows() {
    const { position, practice } = this.screen.table;
    return this.#rightMove && position.ply === practice?.lapse?.ply ? [this.#rightMove.iccs] : [];
  }

  /** The headline and the remark of the status, if this is an exercise. */
  lines() {
    const { practice, terms } = this.screen.table;
    if (!practice || !terms.exercise) return null;
    const goal = say(`aim.${practice.goal}`, { side: say(SIDES[practice.student]), moves: practice.moves ?? 0 });
    return [`${this.#name(terms.exercise, practice)} · ${goal}`, this.#remark(practice)];
  }

  /** @type {(exercise: Exercise, practice: Standing) => string} */
  #name({ title, mistake }, { names }) {
    if (names) return inLanguage(names);
    return mistake || /^\D/.test(title ?? "") ? (title ?? "") : say("puzzleNumber", { title: title ?? "" });
  }

  /** @param {Standing} practice */
  #remark({ standing, lapse, goal, moves, names }) {
    const { screen } = this;
    const ending = screen.table.result ? rulingLines(screen.table.result)[1] : "";
    /** @param {(string | null | undefined)[]} parts */
    const sentences = (...parts) => parts.filter(Boolean).join(say("sentenceGap"));
    if (standing === "solved") return sentences(say(names ? "goalMet" : "solved"), ending);
    if (standing === "judging") return say("judging");
    if (standing === "going") return screen.review.remark() ?? statusLines(screen)[1];
    if (!lapse?.played) return sentences(say("goalMissed"), ending);
    const right = this.#rightMove && say("rightMove", { move: screen.moveText(this.#rightMove) });
    return sentences(say(`lapse.${goal}`, { move: screen.moveText(lapse.played), moves: moves ?? 0 }), right);
  }

  /** @returns {import("../commands.js").Command[]} */
  commands() {
    const { screen } = this;
    const [{ practice, terms }, place] = [screen.table, placeOf(screen.connection.ticket.room)];
    if (!practice || !screen.view.seats[practice.student].isMine) return [];
    const name = terms.exercise?.name;
    const next = () => {
      if (!name) return startNextPuzzle(place);
      return terms.exercise?.random ? startEndgame(name, true) : startEndgameAfter(name);
    };
    const tell = () => {
      this.#toldAt = practice.lapses;
      screen.lookAt(practice.lapse?.ply ?? 0);
      screen.draw();
    };
    const from = place?.kind === "mistakes" && place.from;
    return [
      ...command(true, "retry", practice.standing === "failed", () => screen.act({ type: "retry" })),
      ...command(true, "nextExercise", true, () => next().catch(report)),
      ...command(!name, "answer", Boolean(practice.lapse?.better), tell),
      ...command(Boolean(name) && practice.goal === "win", "random", true, () => name && startEndgame(name, true)),
      ...command(Boolean(from), "toReview", true, () => from && enter(from)),
    ];
  }

  draw() {
    const { element, table, view } = this.screen;
    element.dataset.standing = table.practice?.standing ?? "";
    const isMine = table.practice && view.seats[table.practice.student].isMine;
    if (isMine && table.practice?.standing === "solved" && table.terms.fen) markSolved(table.terms.fen);
  }
}

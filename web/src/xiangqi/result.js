// How the game stands, in a line beside the board; and the screen at its end.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Ruling, Summary } from "./types" */
import { buttonRow, openDialog } from "../dialogs.js";
import { button, html } from "../dom.js";
import { explain, inLanguage, say } from "../language.js";
import { groundsOf } from "./grounds.js";
import { SIDES, pieceIcon } from "./pieces.js";
import { playerName } from "./players.js";
import { newGame, playAgain } from "./setup.js";

/** @param {number} outcome */
export const outcomeText = (outcome) => say(["redWins", "blackWins", "drawn"][outcome]);

/** @param {Ruling} ruling */
export const rulingLines = ({ outcome, reason }) => [outcomeText(outcome), reason ? explain(reason) : ""];

/** @param {XiangqiScreen} screen */
export function showResult(screen) {
  const { result, may, line } = screen.table;
  if (!result) return;
  const [title, reason] = rulingLines(result);
  /** @type {(label: string, action: () => unknown, attributes?: import("../dom.js").Attributes) => HTMLElement} */
  const choice = (label, action, attributes) => button(say(label), () => [dialog.close(), action()], attributes);
  const dialog = openDialog(
    "result",
    title,
    html("div", { class: "victor" }, ...[...["K", "k", "Kk"][result.outcome]].map(pieceIcon)),
    html("p", {}, reason),
    groundsOf(result.reason),
    buttonRow(
      may.restart && choice("playAgain", () => playAgain(screen), { class: "primary" }),
      line.length > 1 && choice("review", () => screen.review.isOn || screen.review.toggle()),
      choice("newGame", () => newGame(screen)),
    ),
  );
}

/** @param {[string, string][]} tags */
const occasion = (tags) =>
  tags.filter(([tag, text]) => /^(Title|Event|Date)$/.test(tag) && /[^?.\s]/.test(text)).map(([, text]) => text);

/** A headline and some facts, for the list of games. @param {Summary} summary */
export function describeGame(summary) {
  const { tags, terms, endgame, plies, outcome } = summary;
  return [
    [0, 1].map((side) => playerName(summary, side)).join(" – "),
    ...(endgame ? [inLanguage(endgame)] : []),
    ...occasion(tags.filter(([tag]) => terms.study || tag !== "Date")),
    say("plies", { count: plies }),
    ...(outcome === null ? (terms.study ? [] : [say("unfinished")]) : [outcomeText(outcome)]),
  ];
}

/** A headline and a remark. @param {XiangqiScreen} screen */
export function statusLines(screen) {
  const [headline, remark] = standingLines(screen);
  return [headline, screen.review.remark() ?? remark];
}

/** @param {XiangqiScreen} screen */
function standingLines(screen) {
  const { table, view } = screen;
  const { position, result } = table;
  if (position.verdict) return rulingLines(position.verdict);
  const isAtEnd = position.ply === table.line.length - 1 && table.line.every((step) => !step.choice);
  if (result && isAtEnd) return rulingLines(result);
  const turn = say("toMove", { side: say(SIDES[position.side]) });
  const headline = position.check ? say("inCheck", { turn }) : turn;
  if (table.phase !== "playing") {
    return [headline, result && table.phase === "over" ? say("tryMoves") : occasion(table.tags).join(" · ")];
  }
  if (position.ply !== table.ply) return [headline, say("lookingBack")];
  if (table.isPaused) return [headline, say("paused")];
  if (table.isThinking) {
    const isOther = table.terms.players[position.side].kind === "other";
    return [headline, say(isOther ? "otherThinking" : "thinking", { name: playerName(table, position.side) })];
  }
  if (table.freeMoves > 0) return [headline, say("movesInARow", { count: table.freeMoves + 1 })];
  if (!view.seats.some((seat) => seat.isMine)) return [headline, say("watching")];
  return [headline, say(screen.isMine(position.side) ? "yourMove" : "opponentsMove")];
}

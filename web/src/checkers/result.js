// How the game stands, in a line beside the board; and the ranking at its end.
/** @import { CheckersScreen } from "./game.js" */
/** @import { Position } from "./types" */
import { buttonRow, openDialog, toast } from "../dialogs.js";
import { button, html } from "../dom.js";
import { say } from "../language.js";
import { marbleIcon } from "./drawing.js";
import { playerName, progress } from "./players.js";
import { newGame, playAgain } from "./setup.js";

/** The players are warned when so few rounds are left in which to make progress. */
const WARNING_ROUNDS = 10;

/** A headline and the reason. @param {CheckersScreen} screen */
function outcomeLines(screen) {
  const { position, mostIdleRounds } = screen.table;
  const winners = position.ranking.filter(({ place }) => place === 1);
  return [
    winners.length > 1 ? say("checkers.tie") : say("checkers.wins", { side: screen.nameOf(winners[0].seat) }),
    say(`ending.${position.ending}`, { rounds: mostIdleRounds }),
  ];
}

/** A headline and a remark. @param {CheckersScreen} screen */
export function statusLines(screen) {
  const { position, ply, isPaused, isThinking, mostIdleRounds } = screen.table;
  if (position.ending) return outcomeLines(screen);
  const headline = say("toMove", { side: screen.nameOf(position.turn) });
  const rounds = mostIdleRounds - position.idleRounds;
  if (position.ply !== ply) return [headline, say("lookingBack")];
  if (screen.chain.length > 0) return [headline, say("checkers.hopOn")];
  if (isPaused) return [headline, say("paused")];
  if (rounds <= WARNING_ROUNDS) return [headline, say("checkers.stalling", { rounds })];
  if (isThinking) return [headline, say("thinking")];
  if (!screen.view.seats.some((seat) => seat.isMine)) return [headline, say("watching")];
  return [headline, say(screen.isMine(position.turn) ? "yourMove" : "checkers.waiting")];
}

/** @type {(screen: CheckersScreen, before: Position) => void} */
export function announceFinishers(screen, before) {
  const finishers = (/** @type {Position} */ { ranking }) => ranking.filter(({ distance }) => distance === null);
  for (const standing of finishers(screen.table.position).slice(finishers(before).length)) {
    toast(say("checkers.finishes", { side: screen.nameOf(standing.seat), place: progress(standing) }));
  }
}

/** @param {CheckersScreen} screen */
export function showRanking(screen) {
  const { position, players, may } = screen.table;
  const [title, reason] = outcomeLines(screen);
  const rows = position.ranking.map((standing) =>
    html(
      "li",
      { class: "player" },
      html("b", {}, String(standing.place)),
      marbleIcon(players[standing.seat].color),
      html("span", { class: "name" }, playerName(players[standing.seat])),
      html("small", {}, standing.distance === null ? say("checkers.finished") : progress(standing)),
    ),
  );
  const choices = buttonRow(
    may.restart && button(say("playAgain"), () => [dialog.close(), playAgain(screen)], { class: "primary" }),
    button(say("newGame"), () => [dialog.close(), newGame(screen)]),
  );
  const dialog = openDialog("result", title, html("p", {}, reason), html("ol", { class: "roster" }, ...rows), choices);
}

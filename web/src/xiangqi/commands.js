// The menu, the buttons beside the board, and their keys.
/** @import { XiangqiScreen } from "./game.js" */
import { command, inviteCommand, pauseCommand, undoCommands } from "../commands.js";
import { chosen, confirmed, report } from "../dialogs.js";
import { button } from "../dom.js";
import { openGame } from "../files.js";
import { say } from "../language.js";
import { collection } from "./collection.js";
import { editPosition } from "./editor.js";
import { chooseEndgame } from "./endgames.js";
import { collectionButton, openFile, pickAgain, saveGame } from "./files.js";
import { SIDES } from "./pieces.js";
import { choosePuzzles } from "./puzzles.js";
import { newGame, playAgain } from "./setup.js";

/** @param {XiangqiScreen} screen */
export const menu = (screen) => [
  button(say("newGame"), () => newGame(screen), { class: "primary" }),
  button(say("endgames"), () => chooseEndgame().catch(report)),
  button(say("puzzles"), () => choosePuzzles().catch(report)),
  button(say("position"), () => editPosition(screen)),
  button(say("open"), () => openGame(openFile, say("pasteHere"), collectionButton())),
  button(say("save"), () => saveGame(screen)),
];

/** @param {XiangqiScreen} screen */
async function resign(screen) {
  const sides = [0, 1].filter((side) => screen.isMine(side));
  const isShared = sides.length > 1;
  const question = say(isShared ? "whoResigns" : "resignQuestion", { side: say(SIDES[sides[0]]) });
  const answers = isShared ? sides.map((side) => say("sideResigns", { side: say(SIDES[side]) })) : [say("resign")];
  const side = sides[await chosen(say("resign"), question, answers)];
  if (side !== undefined) screen.act({ type: "resign", side });
}

/** @param {XiangqiScreen} screen */
async function offerDraw(screen) {
  const isAtOneScreen = screen.isMine(0) && screen.isMine(1);
  if (!isAtOneScreen || (await confirmed(say("draw"), say("drawQuestion"), say("accept"))))
    screen.act({ type: "draw" });
}

/**
 * @param {XiangqiScreen} screen
 * @returns {import("../commands.js").Command[]}
 */
export function commands(screen) {
  const { may, phase, position, line, practice } = screen.table;
  const isInCollection = phase === "study" && collection()?.room === screen.connection.ticket.room;
  return [
    ...screen.review.commands(),
    ...screen.practice.commands(),
    ...(practice ? [] : undoCommands(screen)),
    ...command(isInCollection, "collection", true, pickAgain),
    ...command(true, "hint", may.analyse && !position.verdict, () => screen.analysis.hint()),
    ...command(true, "analysis", may.analyse, () => screen.analysis.toggle(), screen.analysis.isOn),
    ...(practice ? undoCommands(screen).slice(0, 1) : []),
    ...command(true, "flip", true, () => screen.flip()),
    ...command(may.restart, "restart", true, () => playAgain(screen)),
    ...command(may.resign && !practice, "draw", true, () => offerDraw(screen)),
    ...command(may.resign && !practice, "resign", true, () => resign(screen)),
    ...pauseCommand(screen),
    ...command(phase !== "playing", "review", line.length > 1, () => screen.review.toggle(), screen.review.isOn),
    ...inviteCommand(screen),
  ];
}

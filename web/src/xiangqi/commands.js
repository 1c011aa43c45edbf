// The menu, the buttons beside the board, and their keys.
/** @import { XiangqiScreen } from "./game.js" */
import { command, pauseCommand, undoCommands } from "../commands.js";
import { confirmed } from "../dialogs.js";
import { button } from "../dom.js";
import { openGame } from "../files.js";
import { say } from "../language.js";
import { editPosition } from "./editor.js";
import { openFile, saveGame } from "./files.js";
import { review } from "./review.js";
import { chooseEndgame, newGame, playAgain } from "./setup.js";

/** @param {XiangqiScreen} screen */
export const menu = (screen) => [
  button(say("newGame"), () => newGame(screen), { class: "primary" }),
  button(say("endgames"), chooseEndgame),
  button(say("position"), () => editPosition(screen)),
  button(say("open"), () => openGame(openFile, say("pasteHere"))),
  button(say("save"), () => saveGame(screen)),
];

/** @param {XiangqiScreen} screen */
async function resign(screen) {
  if (await confirmed(say("resign"), say("resignQuestion"), say("resign"))) screen.act({ type: "resign" });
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
  const { may, phase, position, line } = screen.table;
  return [
    ...undoCommands(screen),
    ...command(true, "hint", may.analyse && !position.verdict, () => screen.analysis.hint()),
    ...command(true, "analysis", may.analyse, () => screen.analysis.toggle(), screen.analysis.isOn),
    ...command(true, "flip", true, () => screen.flip()),
    ...command(may.restart, "restart", true, () => playAgain(screen)),
    ...command(may.resign, "draw", true, () => offerDraw(screen)),
    ...command(may.resign, "resign", true, () => resign(screen)),
    ...pauseCommand(screen),
    ...command(phase !== "playing", "review", line.length > 1, () => review(screen)),
  ];
}

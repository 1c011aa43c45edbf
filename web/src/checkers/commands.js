// The menu and the buttons beside the board, with saving and opening.
/** @import { CheckersScreen } from "./game.js" */
import { command, inviteCommand, pauseCommand, undoCommands } from "../commands.js";
import { enterNew } from "../connection.js";
import { buttonRow, copyable, openDialog, report } from "../dialogs.js";
import { button, html } from "../dom.js";
import { downloadText, openGame, upload } from "../files.js";
import { say } from "../language.js";
import { spectatorLink } from "../room.js";
import { showRanking } from "./result.js";
import { newGame, playAgain } from "./setup.js";

/** @param {Blob} file */
export const openFile = (file) => enterNew(() => upload("games/checkers/open/0", file));

/** @param {CheckersScreen} screen */
function saveGame({ connection, table }) {
  const download = async () => {
    downloadText(await connection.ask({ type: "file" }), "checkers", "application/octet-stream");
    dialog.close();
  };
  const dialog = openDialog(
    "save",
    say("save"),
    buttonRow(button(say("checkers.download"), () => download().catch(report), { class: "primary" })),
    copyable(say("checkers.position"), table.position.text, "position"),
    spectatorLink(connection),
  );
}

/** @param {CheckersScreen} screen */
export const menu = (screen) => [
  button(say("newGame"), () => newGame(screen), { class: "primary" }),
  button(say("open"), () => openGame(openFile, say("checkers.pasteHere"))),
  button(say("save"), () => saveGame(screen)),
];

/** @type {(screen: CheckersScreen) => import("../commands.js").Command[]} */
export function commands(screen) {
  const { may, position } = screen.table;
  return [
    ...undoCommands(screen),
    ...command(may.restart, "hint", may.hint && position.routes.length > 0, () => screen.hint()),
    ...command(may.restart && !position.ending, "endTurn", screen.chain.length > 0, () => screen.endTurn()),
    ...command(Boolean(position.ending), "ranking", true, () => showRanking(screen)),
    ...command(true, "rotate", true, () => screen.rotate()),
    ...command(may.restart, "restart", true, () => playAgain(screen)),
    ...command(true, "rules", true, () => showRules(screen)),
    ...pauseCommand(screen),
    ...inviteCommand(screen),
  ];
}

/** @param {CheckersScreen} screen */
function showRules({ table }) {
  const paragraphs = ["aim", "moves", "end"].map((part) => say(`rules.${part}`, { rounds: table.mostIdleRounds }));
  openDialog("rules", say("rules"), ...paragraphs.map((text) => html("p", {}, text)));
}

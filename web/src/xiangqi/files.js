// Saving a game, and opening one of those in a file.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Collection } from "./collection.js" */
/** @import { Listed } from "./types" */
import { enterNew } from "../connection.js";
import { buttonRow, confirmed, copyable, openDialog, report } from "../dialogs.js";
import { button, field, html, select } from "../dom.js";
import { downloadText, upload } from "../files.js";
import { cause, say } from "../language.js";
import { searchableList } from "../picker.js";
import { refusal } from "../request.js";
import { spectatorLink } from "../room.js";
import { collection, keepCollection } from "./collection.js";
import { SIDES } from "./pieces.js";
import { isSolved } from "./progress.js";
import { openFromFile } from "./puzzles.js";
import { outcomeText } from "./result.js";

/** @param {XiangqiScreen} screen */
export function saveGame({ connection, table, notation }) {
  const chooser = select(
    ["chinese", "wxf", "iccs"].map((name) => [name, say(`notation.${name}`)]),
    notation === "wxf" ? "iccs" : notation,
  );
  const download = async () => {
    const pgn = await connection.ask({ type: "pgn", notation: chooser.value });
    downloadText(pgn, "pgn", "application/x-chess-pgn");
    dialog.close();
  };
  const dialog = openDialog(
    "save",
    say("save"),
    field(say("notation"), chooser),
    buttonRow(button(say("download"), () => download().catch(report), { class: "primary" })),
    copyable(say("fenLabel"), table.position.fen, "fen"),
    spectatorLink(connection),
  );
}

/** @type {(source: Collection, index: number) => Promise<void>} */
async function openOne(source, index) {
  const { error, flaws } = source.games[index];
  if (error) throw refusal("badRecord", error);
  const warning = flaws.length > 0 && say("flaws", { flaws: flaws.slice(0, 5).map(cause).join("; ") });
  if (warning && !(await confirmed(say("open"), warning, say("open")))) return;
  await enterNew(async () => {
    const ticket = await upload(`games/xiangqi/open/${index}`, source.file);
    if (source.games.length > 1) await keepCollection({ ...source, index, room: ticket.room });
    return ticket;
  });
}

/** A headline and details. @param {Listed} game */
function describe({ error, names, details, outcome, plies, fen }) {
  if (error) return [say("unreadable"), cause(error)];
  const facts = [...details, say("plies", { count: plies }), ...(outcome === null ? [] : [outcomeText(outcome)])];
  const mark = fen && isSolved(fen) ? " ✓" : "";
  return [names.map((name, side) => name || say(SIDES[side])).join(" – ") + mark, facts.join(" · ")];
}

/** Lists the games of the collection. */
export function pickAgain() {
  const source = collection();
  if (!source) return;
  const asPuzzles = html("input", { type: "checkbox", name: "asPuzzles" });
  const rows = source.games.map((game, index) => {
    const [headline, details] = describe(game);
    const pick = () => (asPuzzles.checked ? openFromFile(source, index) : openOne(source, index)).catch(report);
    return { headline: `${index + 1}. ${headline}`, details, isCurrent: index === source.index, pick };
  });
  openDialog(
    "pick",
    say("pickGame"),
    source.hasMore && html("p", {}, say("onlyFirst", { count: source.games.length })),
    source.games.some((game) => game.fen) && html("label", {}, asPuzzles, " ", say("asPuzzles")),
    ...searchableList(rows, source),
  );
}

export function collectionButton() {
  const count = collection()?.games.length;
  return count ? button(say("pickAgain", { count }), pickAgain) : null;
}

/** @param {Blob} file */
export async function openFile(file) {
  const source = { ...(await upload("games/xiangqi/list", file)), file, search: "" };
  if (source.games.length === 1) return openOne(source, 0);
  await keepCollection(source);
  pickAgain();
}

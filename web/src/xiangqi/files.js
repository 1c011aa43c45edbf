// Saving a game, and opening one of those in a file.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Listed } from "./types" */
import { enter, refusal, request } from "../connection.js";
import { buttonRow, confirmed, copyable, openDialog, report } from "../dialogs.js";
import { button, field, html, select } from "../dom.js";
import { downloadText, upload } from "../files.js";
import { say } from "../language.js";
import { spectatorLink } from "../room.js";
import { SIDES } from "./pieces.js";
import { outcomeText } from "./result.js";

const MOST_SHOWN = 200;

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

/** @type {(file: Blob, index: number, game: Listed) => Promise<void>} */
async function openOne(file, index, { error, flaws }) {
  if (error) throw refusal("badRecord", error);
  const warning = flaws.length > 0 && say("flaws", { flaws: flaws.slice(0, 5).join("; ") });
  if (warning && !(await confirmed(say("open"), warning, say("open")))) return;
  enter(await request(`games/xiangqi/open/${index}`, { body: file }));
}

/** A headline and details. @param {Listed} game */
function describe({ error, names, details, outcome, plies }) {
  if (error) return [say("unreadable"), error];
  const facts = [...details, say("plies", { count: plies }), ...(outcome === null ? [] : [outcomeText(outcome)])];
  return [names.map((name, side) => name || say(SIDES[side])).join(" – "), facts.join(" · ")];
}

/** @type {(file: Blob, games: Listed[], hasMore: boolean) => void} */
function pickGame(file, games, hasMore) {
  const rows = games.map((game, index) => {
    const [headline, details] = describe(game);
    return { game, index, headline: `${index + 1}. ${headline}`, details };
  });
  const list = html("div", { class: "choices" });
  const search = html("input", { type: "search", placeholder: say("search"), "aria-label": say("search") });
  const filter = () => {
    const wanted = search.value.trim().toLowerCase();
    const found = rows.filter(({ headline, details }) => `${headline} ${details}`.toLowerCase().includes(wanted));
    const buttons = found
      .slice(0, MOST_SHOWN)
      .map(({ game, index, headline, details }) =>
        button(html("span", {}, headline, html("small", {}, details)), () => openOne(file, index, game).catch(report)),
      );
    list.replaceChildren(...buttons, html("small", {}, say("shownOf", { shown: buttons.length, found: found.length })));
  };
  search.addEventListener("input", filter);
  filter();
  openDialog(
    "pick",
    say("pickGame"),
    search,
    hasMore && html("p", {}, say("onlyFirst", { count: games.length })),
    list,
  );
}

/** @param {Blob} file */
export async function openFile(file) {
  const { games, hasMore } = await upload("games/xiangqi/list", file);
  if (games.length === 1) await openOne(file, 0, games[0]);
  else pickGame(file, games, hasMore);
}

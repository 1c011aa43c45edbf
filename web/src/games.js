// The list of one's games. The server has those of the person at its machine, and says what became of the others.
/** @import { Entry, Kind } from "./types" */
import { enter } from "./connection.js";
import { openDialog } from "./dialogs.js";
import { html } from "./dom.js";
import { language, say } from "./language.js";
import { heldToken, recentGames } from "./memory.js";
import { searchableList } from "./picker.js";
import { request } from "./request.js";

/** @param {Record<string, Kind>} kinds */
export async function showGames(kinds) {
  /** @type {Entry[]} */
  const entries = await request("rooms", { body: recentGames().map((game) => game.room) });
  entries.sort((one, other) => Number(one.isCopy) - Number(other.isCopy) || other.time - one.time);
  const rows = entries.map(({ room, token, game, time, isCopy, summary }) => {
    const [headline, ...facts] = kinds[game].describe(summary);
    const when = new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    return {
      group: isCopy ? say("openedRecords") : "",
      headline,
      details: [...facts, when].join(" · "),
      pick: () => (room === location.hash.slice(1) ? dialog.close() : enter({ room, token: heldToken(room) ?? token })),
    };
  });
  const content = rows.length > 0 ? searchableList(rows) : [html("p", {}, say("noGames"))];
  const dialog = openDialog("recent", say("myGames"), ...content);
}

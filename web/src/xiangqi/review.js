// Asking for a review of the game.
/** @import { XiangqiScreen } from "./game.js" */
import { openDialog, report } from "../dialogs.js";
import { html } from "../dom.js";
import { language, say } from "../language.js";

/** Has the game reviewed, and goes to the page that shows it. @param {XiangqiScreen} screen */
export async function review({ connection, notation }) {
  const waiting = new AbortController();
  const dialog = openDialog("waiting", say("review"), html("p", {}, say("reviewing")), html("progress"));
  dialog.addEventListener("close", () => waiting.abort());
  try {
    await connection.ask({ type: "review", language: language(), notation }, waiting.signal);
    location.assign(`api/rooms/${connection.ticket.room}/page`);
  } catch (error) {
    report(error);
  }
  dialog.close();
}

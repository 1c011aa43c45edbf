// The frame of the page: which room is open, the language and the theme.
/** @import { Screen, Ticket } from "./types" */
import { Connection, Refusal, enter } from "./connection.js";
import { closeDialogs, openDialog, report } from "./dialogs.js";
import { button, byId, html } from "./dom.js";
import { language, say } from "./language.js";
import { forgetGame, holdSeat, noteGame, recall, recentGames, remember, tokenFor } from "./memory.js";
import { showNotices } from "./room.js";
import { XiangqiScreen } from "./xiangqi/game.js";
import { createFirstGame } from "./xiangqi/setup.js";

/** @type {Record<string, new (connection: Connection) => Screen>} */
const SCREENS = { xiangqi: XiangqiScreen };

/** @type {Connection | null} */
let connection = null;
/** @type {Screen | null} */
let screen = null;

function showRecent() {
  const rows = recentGames().map((game) => {
    const time = new Date(game.time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    return button(html("span", {}, game.label, html("small", {}, time)), () => enter(game));
  });
  openDialog("recent", say("recentGames"), html("div", { class: "choices" }, ...rows));
}

/** @type {(name: string, value: string) => void} */
function prefer(name, value) {
  remember(name, value);
  dressPage();
  dropScreen();
  draw();
}

function dressPage() {
  /** @type {string} */
  const theme = recall("theme", "classic");
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  document.documentElement.dataset.theme = theme;
  document.title = byId("title").textContent = say("hanxin");
  byId("preferences").replaceChildren(
    button(say(`theme.${theme}`), () => prefer("theme", theme === "classic" ? "pictures" : "classic")),
    button(say("otherLanguage"), () => prefer("language", language() === "zh" ? "en" : "zh")),
  );
}

function dropScreen() {
  screen?.close();
  screen = null;
}

function draw() {
  if (!connection) return;
  showNotices(connection);
  if (!connection.view) return;
  if (!screen) {
    screen = new SCREENS[connection.view.game](connection);
    byId("table").replaceChildren(screen.element);
    byId("menu").replaceChildren(...screen.menu, button(say("recent"), showRecent));
  }
  screen.show(connection.view);
  noteGame(connection.ticket, screen.label());
}

/** @param {Ticket} ticket */
async function visit(ticket) {
  // The token leaves the address bar, so that a copied address lets others watch and no more.
  history.replaceState(null, "", `#${ticket.room}`);
  holdSeat(ticket);
  connection?.close();
  dropScreen();
  closeDialogs();
  connection = new Connection(ticket, draw);
  try {
    await connection.follow();
  } catch (error) {
    report(error);
    const code = error instanceof Refusal && error.reason.code;
    if (code === "wrongToken") {
      const known = recentGames().find((game) => game.room === ticket.room)?.token;
      await visit({ room: ticket.room, token: known && known !== ticket.token ? known : null });
    } else if (code === "noRoom") {
      forgetGame(ticket.room);
      await visit(await createFirstGame());
    }
  }
}

async function route() {
  const [, room, token] = /^#(\w+)(?:\/(\w+))?/.exec(location.hash) ?? [];
  await visit(room ? { room, token: token ?? tokenFor(room) } : (recentGames()[0] ?? (await createFirstGame())));
}

dressPage();
addEventListener("hashchange", () => route().catch(report));
route().catch(report);

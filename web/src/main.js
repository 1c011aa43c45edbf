// The frame of the page: which room is open, the language and the theme.
/** @import { Screen, Ticket } from "./types" */
import { CheckersScreen } from "./checkers/game.js";
import { createFirstGame as createCheckers } from "./checkers/setup.js";
import { Connection, Refusal, enter } from "./connection.js";
import { closeDialogs, openDialog, report } from "./dialogs.js";
import { button, byId, html } from "./dom.js";
import { language, say } from "./language.js";
import { forgetGame, holdSeat, noteGame, recall, recentGames, remember, tokenFor } from "./memory.js";
import { showNotices } from "./room.js";
import { XiangqiScreen } from "./xiangqi/game.js";
import { createFirstGame as createXiangqi } from "./xiangqi/setup.js";

/** @type {Record<string, { Screen: new (connection: Connection) => Screen, createFirst: () => Promise<Ticket> }>} */
const KINDS = {
  xiangqi: { Screen: XiangqiScreen, createFirst: createXiangqi },
  checkers: { Screen: CheckersScreen, createFirst: createCheckers },
};

/** The kind of game on show. */
let kind = "xiangqi";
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
  document.title = byId("title").textContent = say(`title.${kind}`);
  const others = Object.keys(KINDS).filter((other) => other !== kind);
  byId("preferences").replaceChildren(
    ...others.map((other) => button(say(other), () => (location.hash = other))),
    button(say(`${kind}.${theme}`), () => prefer("theme", theme === "classic" ? "pictures" : "classic")),
    button(say("otherLanguage"), () => prefer("language", language() === "zh" ? "en" : "zh")),
  );
}

function dropScreen() {
  screen?.close();
  screen = null;
}

function draw() {
  if (!connection) return;
  if (connection.view && !screen) {
    kind = connection.view.game;
    dressPage();
    screen = new KINDS[kind].Screen(connection);
    byId("table").replaceChildren(screen.element);
    byId("menu").replaceChildren(...screen.menu, button(say("recent"), showRecent));
  }
  showNotices(connection, screen);
  if (!connection.view || !screen) return;
  screen.show(connection.view);
  noteGame(connection.ticket, kind, screen.label());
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
      const lost = recentGames().find((game) => game.room === ticket.room);
      forgetGame(ticket.room);
      await visit(await KINDS[lost?.kind ?? kind].createFirst());
    }
  }
}

async function route() {
  const [, room, token] = /^#(\w+)(?:\/(\w+))?/.exec(location.hash) ?? [];
  if (room && !Object.hasOwn(KINDS, room)) return visit({ room, token: token ?? tokenFor(room) });
  // The name of a kind of game stands for the last one of that kind.
  const last = recentGames().find((game) => !room || (game.kind ?? "xiangqi") === room);
  await visit(last ?? (await KINDS[room ?? kind].createFirst()));
}

dressPage();
addEventListener("hashchange", () => route().catch(report));
route().catch(report);

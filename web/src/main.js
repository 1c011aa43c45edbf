// The frame of the page: which room is open, the language and the theme.
/** @import { Kind, Screen, Ticket } from "./types" */
import { CHECKERS } from "./checkers/game.js";
import { Connection } from "./connection.js";
import { closeDialogs, confirmed, placeToast, report } from "./dialogs.js";
import { button, byId, ignoreSecondClick } from "./dom.js";
import { showGames } from "./games.js";
import { language, say } from "./language.js";
import { forgetGame, heldToken, holdSeat, noteGame, recall, recentGames, remember, tokenFor } from "./memory.js";
import { Refusal, request } from "./request.js";
import { notices, showNotices } from "./room.js";
import { XIANGQI } from "./xiangqi/game.js";

/** @type {Record<string, Kind>} */
const KINDS = { xiangqi: XIANGQI, checkers: CHECKERS };

/** The kind of game on show. */
let kind = "xiangqi";
/** @type {Connection | null} */
let connection = null;
/** @type {Screen | null} */
let screen = null;
/** What the browser was last told to remember of the game on show. */
let noted = "";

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
    const myGames = button(say("myGames"), () => showGames(KINDS).catch(report));
    byId("menu").replaceChildren(...screen.menu, myGames);
    placeToast();
    // The next Tab goes to the board.
    screen.element.querySelector("section")?.focus({ preventScroll: true });
  }
  if (!notices.isConnected) byId("table").prepend(notices);
  showNotices(connection, screen);
  if (!connection.view || !screen) return;
  screen.show(connection.view);
  const { ticket, view } = connection;
  const unknown = view.earlier.filter((room) => !heldToken(room));
  for (const room of unknown) noteGame({ ...ticket, room, kind });
  const game = { ...ticket, kind, isPassing: screen.isPassing() };
  if (unknown.length > 0 || JSON.stringify(game) !== noted) noteGame(game);
  noted = JSON.stringify(game);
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
      const known = heldToken(ticket.room);
      await visit({ room: ticket.room, token: known && known !== ticket.token ? known : null });
    } else if (code === "noRoom") {
      const lost = recentGames().find((game) => game.room === ticket.room);
      forgetGame(ticket.room);
      await visit(await KINDS[lost?.kind ?? kind].createFirst());
    }
  }
}

/** A host who opens their own invitation keeps their seat, unless they mean to play both sides in two tabs.
 * @param {Ticket} ticket */
async function followLink({ room, token }) {
  const held = heldToken(room);
  const isOther = token && held && token !== held && token !== recall(room, null, "sessionStorage");
  const view = isOther ? await request(`rooms/${room}`, { token: held }).catch(() => null) : null;
  if (!view?.seats.some((/** @type {{ token: string }} */ seat) => seat.token === token)) {
    return visit({ room, token: token ?? tokenFor(room) });
  }
  visit({ room, token: held });
  if (await confirmed(say("ownInvitation"), say("ownInvitationHelp"), say("takeSeat"))) await visit({ room, token });
}

async function route() {
  const [, room, token] = /^#(\w+)(?:\/(\w+))?/.exec(location.hash) ?? [];
  if (room && !Object.hasOwn(KINDS, room)) return followLink({ room, token });
  // The name of a kind of game stands for the last one of that kind.
  const last = recentGames().find((game) => !room || (game.kind ?? "xiangqi") === room);
  await visit(last ?? (await KINDS[room ?? kind].createFirst()));
}

dressPage();
addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("hashchange", () => route().catch(report));
route().catch(report);

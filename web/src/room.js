// What is the same in every game's room: invitations, requests for consent, and trouble with the server.
/** @import { Connection } from "./connection.js" */
/** @import { Child } from "./dom.js" */
/** @import { Proposal, Screen } from "./types" */
import { copyable, openDialog, report } from "./dialogs.js";
import { arming, button, html, refill } from "./dom.js";
import { say } from "./language.js";
import { PATIENCE, request } from "./request.js";

const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
/** @type {string[]} */
const links = isLoopback
  ? await request("site", { patience: PATIENCE }).then(
      (site) => site.links,
      () => [],
    )
  : [];
const address = links[0] ?? location.origin + location.pathname;
const MOST_MOVES_NAMED = 4;

const [trouble, proposals, invitations] = [html("div"), html("div"), html("div")];
/** Each screen has a place for them that neither covers nor moves anything. */
export const notices = html("div", { id: "notices", "aria-live": "polite" }, trouble, proposals, invitations);

/** @type {(kind: string, ...content: Child[]) => HTMLElement} */
const notice = (kind, ...content) => html("div", { class: `notice ${kind}` }, ...content);

/** @param {Connection} connection */
export const spectatorLink = (connection) =>
  copyable(say("watchLink"), `${address}#${connection.ticket.room}`, "watch");

/** @type {(connection: Connection, screen: Screen | null, which: "token" | "invitation") => Child[]} */
function invitationRows({ view, ticket }, screen, which) {
  const rows = (view?.seats ?? []).flatMap((seat, number) => {
    const name = screen?.seatName?.(number);
    const label = name ? say("inviteSeat", { seat: name }) : say("invite");
    return seat[which] ? [copyable(label, `${address}#${ticket.room}/${seat[which]}`, which)] : [];
  });
  return rows.length > 0 && isLoopback && links.length === 0 ? [...rows, html("small", {}, say("inviteLocal"))] : rows;
}

/** Shows the links again, for a guest who has lost theirs. @type {(connection: Connection, screen: Screen) => void} */
export function showInvitations(connection, screen) {
  openDialog("save", say("invitations"), ...invitationRows(connection, screen, "token"), spectatorLink(connection));
}

/** @type {(connection: Connection, screen: Screen, proposal: Proposal) => Child} */
function proposalNotice(connection, screen, { id, type, by, moves, isMine, awaitsMe, isDeclined }) {
  /** @type {(label: string, action: object, attributes?: import("./dom.js").Attributes) => HTMLElement} */
  const choice = (label, action, attributes) =>
    button(say(label), () => connection.act({ ...action, proposal: id }).catch(report), attributes);
  const named = moves.slice(0, MOST_MOVES_NAMED).map((move) => screen.moveText(move));
  const details = { name: screen.nameOf(by[0]), moves: named.join(" ") + (moves.length > named.length ? " …" : "") };
  const kind = type === "undo" && moves.length === 0 ? "playOn" : type;
  /** @param {string} key */
  const words = (key) => html("span", {}, say(key, details));
  if (awaitsMe) {
    const [yes, no] = [true, false].map((agrees) => ({ type: "reply", agrees }));
    return notice(
      "proposal",
      words(`asks.${kind}`),
      choice("accept", yes, { class: "primary" }),
      choice("decline", no),
    );
  }
  const declined = (connection.view?.seats.length ?? 0) > 2 ? "several.declined" : "declined";
  const withdrawal = choice(isDeclined ? "close" : "withdraw", { type: "withdraw" });
  return isMine && notice("proposal", words(isDeclined ? declined : `asked.${kind}`), withdrawal);
}

/** @type {(connection: Connection, screen: Screen | null) => void} */
export function showNotices(connection, screen) {
  const { view, isOnline, ticket } = connection;
  refill(trouble, [isOnline, view?.isStored, view?.failure], () => [
    !isOnline && notice("trouble", say("reconnecting")),
    view?.isStored === false && notice("trouble", say("notStored")),
    view?.failure && notice("trouble", say("computerFailed", { cause: view.failure })),
  ]);
  const open = screen && isOnline ? (view?.proposals ?? []) : [];
  const facts = [ticket, open, open.map(({ by }) => screen?.nameOf(by[0]))];
  const draw = () => open.map((proposal) => screen && proposalNotice(connection, screen, proposal));
  if (refill(proposals, facts, draw)) arming(proposals);
  refill(invitations, [ticket, Boolean(screen), view?.seats.map((seat) => seat.invitation)], () => {
    const rows = invitationRows(connection, screen, "invitation");
    return [rows.length > 0 && notice("invitation", ...rows)];
  });
}

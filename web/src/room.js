// What is the same in every game's room: invitations, requests for consent, and trouble with the server.
/** @import { Connection } from "./connection.js" */
/** @import { Child } from "./dom.js" */
/** @import { Proposal, Screen } from "./types" */
import { request } from "./connection.js";
import { copyable, report } from "./dialogs.js";
import { button, byId, html, refill } from "./dom.js";
import { say } from "./language.js";

const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
/** @type {string[]} */
const links = isLoopback
  ? await request("site").then(
      (site) => site.links,
      () => [],
    )
  : [];
const address = links[0] ?? location.origin + location.pathname;

/** @type {(kind: string, ...content: Child[]) => HTMLElement} */
const notice = (kind, ...content) => html("div", { class: `notice ${kind}` }, ...content);

/** @param {Connection} connection */
export const spectatorLink = (connection) =>
  copyable(say("watchLink"), `${address}#${connection.ticket.room}`, "watch");

/** @type {(connection: Connection, proposal: Proposal) => Child} */
function proposalNotice(connection, { id, type, isMine, awaitsMe, isDeclined }) {
  const among = (connection.view?.seats.length ?? 0) > 2 ? "several." : "";
  if (!awaitsMe) return isMine && notice("proposal", say(among + (isDeclined ? "declined" : "awaitingReply")));
  /** @param {boolean} agrees */
  const reply = (agrees) => connection.act({ type: "reply", proposal: id, agrees }).catch(report);
  const accept = button(say("accept"), () => reply(true), { class: "primary" });
  return notice(
    "proposal",
    say(`${among}asks.${type}`),
    accept,
    button(say("decline"), () => reply(false)),
  );
}

/** @type {(connection: Connection, screen: Screen | null) => void} */
export function showNotices(connection, screen) {
  const { view, isOnline, ticket } = connection;
  const invitations = (view?.seats ?? []).flatMap(({ invitation }, number) => {
    const seat = screen?.seatName?.(number);
    const label = seat ? say("inviteSeat", { seat }) : say("invite");
    return invitation ? [[label, `${address}#${ticket.room}/${invitation}`]] : [];
  });
  refill(byId("notices"), [ticket, isOnline, view?.proposal, view?.isStored, view?.failure, invitations], () => [
    !isOnline && notice("trouble", say("reconnecting")),
    view?.isStored === false && notice("trouble", say("notStored")),
    view?.failure && notice("trouble", say("computerFailed", { cause: view.failure })),
    invitations.length > 0 &&
      notice(
        "invitation",
        ...invitations.map(([label, link]) => copyable(label, link, "invitation")),
        isLoopback && links.length === 0 && html("small", {}, say("inviteLocal")),
      ),
    view?.proposal && proposalNotice(connection, view.proposal),
  ]);
}

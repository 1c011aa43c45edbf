// What the browser remembers: preferences, and the seats that it holds. The page works without it.
/** @import { Ticket } from "./types" */

/** @typedef {Ticket & { label: string, time: number, kind?: string }} Recent */

const MOST_RECENT = 50;
/** @type {Map<string, string>} */
const unstored = new Map();

/** @type {<T>(name: string, otherwise: T, storage?: "localStorage" | "sessionStorage") => T} */
export function recall(name, otherwise, storage = "localStorage") {
  try {
    return JSON.parse(unstored.get(name) ?? window[storage].getItem(`hanxin.1.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @type {(name: string, value: unknown, storage?: "localStorage" | "sessionStorage") => void} */
export function remember(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(`hanxin.1.${name}`, JSON.stringify(value));
  } catch {
    unstored.set(name, JSON.stringify(value));
  }
}

export const recentGames = () => recall("recent", /** @type {Recent[]} */ ([]));

/** @param {string} room */
export const forgetGame = (room) =>
  remember(
    "recent",
    recentGames().filter((game) => game.room !== room),
  );

/** @type {(ticket: Ticket, kind: string, label: string) => void} */
export function noteGame({ room, token }, kind, label) {
  const games = recentGames();
  const held = token ?? games.find((game) => game.room === room)?.token;
  const entry = { room, token: held, kind, label, time: Date.now() };
  remember("recent", [entry, ...games.filter((game) => game.room !== room)].slice(0, MOST_RECENT));
}

/** A tab's own token comes first, so that two tabs can hold two seats. @param {string} room */
export const tokenFor = (room) =>
  recall(room, null, "sessionStorage") ?? recentGames().find((game) => game.room === room)?.token ?? null;

/** @param {Ticket} ticket */
export const holdSeat = ({ room, token }) => remember(room, token, "sessionStorage");

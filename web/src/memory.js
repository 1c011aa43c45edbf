// What the browser remembers: preferences, and the seats that it holds. The page works without it.
/** @import { Ticket } from "./types" */

/** @typedef {Ticket & { kind?: string, isPassing?: boolean }} Recent */

/** Of each sort, so that records and puzzles cannot push games out. */
const MOST_RECENT = 500;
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
    if (value === null) window[storage].removeItem(`hanxin.1.${name}`);
    else window[storage].setItem(`hanxin.1.${name}`, JSON.stringify(value));
  } catch {
    unstored.set(name, JSON.stringify(value));
  }
}

/** Latest first. */
export const recentGames = () => recall("recent", /** @type {Recent[]} */ ([]));

/** @param {string} room */
export const heldToken = (room) => recentGames().find((game) => game.room === room)?.token ?? null;

/** @param {string} room */
export const forgetGame = (room) =>
  remember(
    "recent",
    recentGames().filter((game) => game.room !== room),
  );

/** The first seat that a browser takes in a room stays its own. @param {Recent} game */
export function noteGame({ room, token, kind, isPassing }) {
  const games = [
    { room, token: heldToken(room) ?? token, kind, isPassing },
    ...recentGames().filter((game) => game.room !== room),
  ];
  const counts = [0, 0];
  remember(
    "recent",
    games.filter((game) => ++counts[game.isPassing ? 1 : 0] <= MOST_RECENT),
  );
}

/** A tab's own token comes first, so that two tabs can hold two seats. @param {string} room */
export const tokenFor = (room) => recall(room, null, "sessionStorage") ?? heldToken(room);

/** @param {Ticket} ticket */
export const holdSeat = ({ room, token }) => remember(room, token, "sessionStorage");

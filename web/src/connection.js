// A place in a room: its news, and what is done there.
/** @import { Options } from "./request.js" */
/** @import { Ticket, View } from "./types" */
import { Drafts } from "./drafts.js";
import { LONG_PATIENCE, PATIENCE, isOffline, request } from "./request.js";

const RETRY_MILLISECONDS = 1000;
/** The server answers a request for news this soon even if it has none, so a longer silence is a dead connection. */
const HEARTBEAT = 1500;
const GRACE = 2000;

let isEntering = false;

/** Goes to a room. @param {Ticket} ticket */
export function enter({ room, token }) {
  location.hash = token ? `${room}/${token}` : room;
}

/** Opens a room and goes there. Asking again while that is on its way opens no second one.
 * @param {() => Promise<Ticket>} open */
export async function enterNew(open) {
  if (isEntering) return;
  isEntering = true;
  try {
    const ticket = await open();
    const arrived = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    enter(ticket);
    await arrived;
  } finally {
    isEntering = false;
  }
}

/** A seat in a room, or a place to watch from. It keeps asking for news, through any break, until it is closed. */
export class Connection {
  /** The turn that is being looked at, or null to follow the game. @type {number | null} */
  at = null;
  isOnline = true;
  /** @type {View | null} */
  view = null;
  /** When the view arrived, from which its clocks count. */
  viewTime = 0;
  /** When the server was last heard from. */
  heardAt = 0;
  #waiting = new AbortController();
  #isClosed = false;

  /**
   * @param {Ticket} ticket
   * @param {() => void} onChange
   */
  constructor(ticket, onChange) {
    this.ticket = ticket;
    this.onChange = onChange;
    this.drafts = new Drafts(ticket, (action) => this.act(action));
  }

  /** Ends when it is closed, or throws if the server turns it away. */
  async follow() {
    let [isCurrent, failures] = [false, 0];
    while (!this.#isClosed) {
      const waiting = (this.#waiting = new AbortController());
      const path = isCurrent && this.isOnline ? `?after=${this.view?.revision}&wait=${HEARTBEAT}&` : "?";
      try {
        // Every third try is a patient one, for a line that is slow and not dead.
        const patience = failures % 3 === 2 ? 2 * PATIENCE : HEARTBEAT + GRACE;
        await this.#exchange(path, { signal: waiting.signal, patience });
        [isCurrent, failures] = [!waiting.signal.aborted, 0];
        this.drafts.sendWaiting();
      } catch (error) {
        isCurrent = false;
        if (waiting.signal.aborted) continue;
        if (!isOffline(error)) throw error;
        failures += 1;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
      await this.#restWhileHidden();
    }
  }

  /** A browser allows a site few connections, so a hidden tab gives up its own unless someone else is playing. */
  async #restWhileHidden() {
    while (document.hidden && this.view?.seats.every((seat) => seat.isMine)) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
  }

  /** @type {(path: string, options: Options) => Promise<void>} */
  async #exchange(path, options) {
    const [at, { room, token }] = [this.at, this.ticket];
    /** @type {View} */
    const view = await request(`rooms/${room}${path}${at === null ? "" : `at=${at}`}`, { ...options, token }).catch(
      (error) => {
        if (isOffline(error) && this.isOnline && !this.#isClosed) {
          this.isOnline = false;
          this.onChange();
        }
        throw error;
      },
    );
    this.heardAt = performance.now();
    const isOvertaken = this.isOnline && view.revision < (this.view?.revision ?? 0);
    if (this.#isClosed || at !== this.at || isOvertaken || !view.table) return;
    [this.view, this.viewTime, this.isOnline] = [view, this.heardAt, true];
    this.onChange();
  }

  /** @param {number | null} at */
  lookAt(at) {
    if (at === this.at) return;
    this.at = at;
    this.#waiting.abort();
  }

  /**
   * @param {object} action
   * @param {number | null} at The turn to look at once it is done.
   */
  async act(action, at = this.at) {
    const before = this.at;
    this.at = at;
    try {
      await this.#exchange("/act?", { body: action, patience: PATIENCE });
    } catch (error) {
      if (this.at === at) this.lookAt(before);
      throw error;
    }
  }

  /** @type {(question: object, signal?: AbortSignal) => Promise<any>} */
  ask(question, signal) {
    const { room, token } = this.ticket;
    return request(`rooms/${room}/ask`, { body: question, token, signal, patience: LONG_PATIENCE });
  }

  close() {
    this.drafts.sendAll();
    this.#isClosed = true;
    this.#waiting.abort();
  }
}

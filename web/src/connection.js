// Talking to the server.
/** @import { Message, Ticket, View } from "./types" */

const RETRY_MILLISECONDS = 1000;
/** The server answers a request for news well within this, so a longer silence is a dead connection. */
const SILENCE_MILLISECONDS = 15000;

export class Refusal extends Error {
  /** @param {Message} reason */
  constructor(reason) {
    super(reason.text);
    this.reason = reason;
  }
}

/** @type {(code: string, text?: string) => Refusal} */
export const refusal = (code, text = code) => new Refusal({ code, text, details: null });

/**
 * @param {string} path
 * @param {{ body?: object, token?: string | null, signal?: AbortSignal }} options
 * @returns {Promise<any>}
 */
export async function request(path, { body, token, signal } = {}) {
  let answer;
  try {
    const response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      body: body instanceof Blob ? body : JSON.stringify(body),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal,
    });
    answer = await response.json();
  } catch (error) {
    throw signal?.aborted ? error : refusal("offline");
  }
  if (answer?.error) throw new Refusal(answer.error);
  return answer;
}

/** Goes to a room. @param {Ticket} ticket */
export function enter({ room, token }) {
  location.hash = token ? `${room}/${token}` : room;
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
  #waiting = new AbortController();
  #isClosed = false;

  /**
   * @param {Ticket} ticket
   * @param {() => void} onChange
   */
  constructor(ticket, onChange) {
    this.ticket = ticket;
    this.onChange = onChange;
  }

  /** Ends when it is closed, or throws if the server turns it away. */
  async follow() {
    let isCurrent = false;
    while (!this.#isClosed) {
      const waiting = (this.#waiting = new AbortController());
      const timer = setTimeout(() => waiting.abort(), SILENCE_MILLISECONDS);
      try {
        await this.#exchange(isCurrent ? `?after=${this.view?.revision}&` : "?", { signal: waiting.signal });
        isCurrent = !waiting.signal.aborted;
      } catch (error) {
        isCurrent = false;
        if (waiting.signal.aborted) continue;
        if (!(error instanceof Refusal) || error.reason.code !== "offline") throw error;
        this.isOnline = false;
        this.onChange();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      } finally {
        clearTimeout(timer);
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

  /** @type {(path: string, options: { body?: object, signal?: AbortSignal }) => Promise<void>} */
  async #exchange(path, options) {
    const {
      at,
      ticket: { room, token },
    } = this;
    /** @type {View} */
    const view = await request(`rooms/${room}${path}${at === null ? "" : `at=${at}`}`, { ...options, token });
    const isOvertaken = this.isOnline && view.revision < (this.view?.revision ?? 0);
    if (this.#isClosed || at !== this.at || isOvertaken) return;
    [this.view, this.viewTime, this.isOnline] = [view, performance.now(), true];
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
      await this.#exchange("/act?", { body: action });
    } catch (error) {
      this.lookAt(before);
      throw error;
    }
  }

  /** @type {(question: object, signal?: AbortSignal) => Promise<any>} */
  ask(question, signal) {
    return request(`rooms/${this.ticket.room}/ask`, { body: question, token: this.ticket.token, signal });
  }

  close() {
    this.#isClosed = true;
    this.#waiting.abort();
  }
}

// What has been typed and the server does not have yet. The browser keeps it through a reload or a break.
/** @import { Ticket } from "./types" */
import { report } from "./dialogs.js";
import { recall, remember } from "./memory.js";
import { isOffline } from "./request.js";

export class Drafts {
  /** The keys that are still being typed under, with their timers. @type {Map<string, number>} */
  #open = new Map();
  #isSending = false;
  #name;
  #act;

  /**
   * @param {Ticket} ticket
   * @param {(action: object) => Promise<void>} act
   */
  constructor({ room, token }, act) {
    this.#name = `drafts.${room}.${token?.slice(0, 8)}`;
    this.#act = act;
  }

  /** @returns {Record<string, any>} */
  #all() {
    return recall(this.#name, {});
  }

  /** @param {string} key */
  get(key) {
    return this.#all()[key];
  }

  /** Keeps an action in place of any earlier one of that key, and sends it after so many milliseconds.
   * @type {(key: string, action: object, pause: number) => void} */
  keep(key, action, pause) {
    remember(this.#name, { ...this.#all(), [key]: action });
    clearTimeout(this.#open.get(key));
    this.#open.set(
      key,
      setTimeout(() => this.#open.delete(key) && this.sendWaiting(), pause),
    );
  }

  sendAll() {
    this.#open.clear();
    return this.sendWaiting();
  }

  /** One at a time, so that older words cannot arrive after newer ones. */
  async sendWaiting() {
    const next = Object.entries(this.#all()).find(([key]) => !this.#open.has(key));
    if (this.#isSending || !next) return;
    const [key, action] = next;
    this.#isSending = true;
    try {
      await this.#act(action);
    } catch (error) {
      if (isOffline(error)) return;
      report(error);
    } finally {
      this.#isSending = false;
    }
    const { [key]: latest, ...others } = this.#all();
    if (JSON.stringify(latest) === JSON.stringify(action)) {
      remember(this.#name, Object.keys(others).length > 0 ? others : null);
    }
    await this.sendWaiting();
  }
}

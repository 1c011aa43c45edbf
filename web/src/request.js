// One request to the server. A network can go silent without any error, so no wait here is endless.
/** @import { Message } from "./types" */

/** How long a quick answer, or the next piece of one, may take. In milliseconds. */
export const PATIENCE = 5000;
/** For an answer that takes the engine, or a whole file to be read. */
export const LONG_PATIENCE = 90000;

export class Refusal extends Error {
  /** @param {Message} reason */
  constructor(reason) {
    super(reason.text);
    this.reason = reason;
  }
}

/** @type {(code: string, text?: string) => Refusal} */
export const refusal = (code, text = code) => new Refusal({ code, text, details: null });

/** @param {unknown} error */
export const isOffline = (error) => error instanceof Refusal && error.reason.code === "offline";

/** @typedef {{ body?: object, token?: string | null, signal?: AbortSignal, patience?: number }} Options */

/** @type {(path: string, options?: Options) => Promise<any>} */
export async function request(path, { body, token, signal, patience = 3 * PATIENCE } = {}) {
  const waiting = new AbortController();
  const giveUp = () => waiting.abort();
  signal?.throwIfAborted();
  signal?.addEventListener("abort", giveUp);
  let timer = setTimeout(giveUp, patience);
  let answer;
  try {
    const response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      body: body instanceof Blob ? body : JSON.stringify(body),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal: waiting.signal,
    });
    const reader = response.body?.getReader();
    const pieces = [];
    while (reader) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, PATIENCE);
      const { value } = await reader.read();
      if (!value) break;
      pieces.push(value);
    }
    answer = JSON.parse(await new Blob(pieces).text());
  } catch {
    throw signal?.aborted ? signal.reason : refusal("offline");
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
  signal?.throwIfAborted();
  if (answer?.error) throw new Refusal(answer.error);
  return answer;
}

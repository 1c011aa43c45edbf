// The last file of several games that was opened. It stays to be picked from, even after a reload.
/** @import { Listed } from "./types" */

/**
 * @typedef {object} Collection
 * @property {Blob} file
 * @property {Listed[]} games
 * @property {boolean} hasMore
 * @property {string} search What its list was last searched for.
 * @property {number} [index] The game that was last opened.
 * @property {string} [room] That game's room.
 */

/** @type {(request: IDBRequest) => Promise<any>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** A browser may refuse to store it, and it then lasts until a reload.
 * @param {(store: IDBObjectStore) => IDBRequest} use */
async function stored(use) {
  try {
    const opening = indexedDB.open("hanxin", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    return await outcome(use((await outcome(opening)).transaction("kept", "readwrite").objectStore("kept")));
  } catch {
    return undefined;
  }
}

/** @type {Collection | undefined} */
let current = await stored((store) => store.get("collection"));

export const collection = () => current;

/** @param {Collection} kept */
export async function keepCollection(kept) {
  current = kept;
  await stored((store) => store.put(kept, "collection"));
}

// A flag that one thread raises and a busy worker can see, though it reads no messages while it searches.
//
// Shared memory does that, but a page has it only with special HTTP headers. Without it the flag is a blob's URL, which
// is raised by revoking it, and which a worker can read by a synchronous request.

/** @typedef {Int32Array | string} Flag */

/** @returns {Flag} */
export function newFlag() {
  const canShare = typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
  return canShare ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());
}

/**
 * This also frees it, so every flag is raised in the end.
 * @param {Flag} flag
 */
export function raise(flag) {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/** @param {Flag} flag */
export function isRaised(flag) {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/**
 * How many milliseconds to leave between looks at a flag. A request costs as much as a thousand nodes.
 * @param {Flag} flag
 */
export function interval(flag) {
  return typeof flag === "string" ? 50 : 0;
}

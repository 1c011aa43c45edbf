// Between this package's names and milliseconds, and the WebAssembly's names and seconds.

/** @typedef {Record<string, [name: string, divisor?: number]>} Names */

/** @type {Names} */
export const LIMITS = {
  depth: ["depth"],
  nodes: ["nodes"],
  movetime: ["time", 1000],
  mate: ["mate"],
  redTime: ["red_clock", 1000],
  blackTime: ["black_clock", 1000],
  redIncrement: ["red_inc", 1000],
  blackIncrement: ["black_inc", 1000],
  movesToGo: ["remaining_moves"],
  searchMoves: ["root_moves"],
};

/** @type {Names} */
export const OPTIONS = {
  hash: ["hash"],
  level: ["level"],
  elo: ["elo"],
  seed: ["seed"],
  moveOverhead: ["move_overhead"],
  contempt: ["contempt"],
};

/**
 * @param {object} values
 * @param {Names} names
 */
export function rename(values, names) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const renamed = given.map(([key, value]) => {
    if (!Object.hasOwn(names, key)) throw new TypeError(`\`${key}\` is none of ${Object.keys(names).join(", ")}`);
    const [name, divisor] = names[key];
    // JSON would turn it into no limit at all.
    if (Number.isNaN(divisor ? value / divisor : value)) throw new TypeError(`${key}: it is not a number`);
    return [name, divisor ? value / divisor : value];
  });
  return Object.fromEntries(renamed);
}

/**
 * A line or a solution. There are no endgame tables here, so their fields are left out.
 * @param {Record<string, any>} fields
 * @returns {any}
 */
export function fromEngine(fields) {
  const kept = Object.entries(fields).filter(([name]) => name !== "tbhits" && name !== "tablebase");
  const camel = kept.map(([name, value]) => [name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), value]);
  return { ...Object.fromEntries(camel), time: Math.round(fields.time * 1000) };
}

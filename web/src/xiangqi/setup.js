// Starting games.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Catalogue, Exercise, Player, Terms } from "./types" */
import { enterNew } from "../connection.js";
import { buttonRow, openDialog, report } from "../dialogs.js";
import { button, field, html, refill, select } from "../dom.js";
import { say } from "../language.js";
import { recall, remember } from "../memory.js";
import { LONG_PATIENCE, request } from "../request.js";
import { givenName, isPerson } from "./players.js";

const HOST = { kind: "host" };
const MODES = ["engine", "screen", "network", "watch"];
const CLOCKS = ["1+1", "3+2", "5+3", "10+5", "15+10", "30+20", "60+30"];
const RULE_SETS = ["asian", "mainland", "computer"];
const HANDICAPS = ["twoMoves", "threeMoves", "horse", "twoHorses", "chariot", "ninePieces"];
/** The form's fields, before the user has chosen any. @type {Record<string, string>} */
const USUAL = {
  mode: "engine",
  side: "0",
  level: "3",
  redLevel: "6",
  blackLevel: "6",
  clock: "",
  minutes: "20",
  increment: "5",
};

/** @param {object} question */
export const askRules = (question) => request("games/xiangqi/ask", { body: question });
/** @returns {Promise<Catalogue>} */
export const catalogue = () => askRules({ type: "catalogue" });
/** @param {Terms} terms */
function create(terms) {
  const body = { ...terms, zone: -new Date().getTimezoneOffset() };
  // An endgame may have to wait for its tables.
  return request("games/xiangqi/create", { body, patience: terms.exercise ? LONG_PATIENCE : undefined });
}

/** @param {Terms} terms */
export const start = (terms) => enterNew(() => create(terms)).catch(report);
/** The server chooses the sides. @type {(exercise: Exercise, fen?: string) => Promise<import("../types").Ticket>} */
export const createExercise = (exercise, fen) => create({ players: [HOST, HOST], exercise, fen });
/** @param {Exercise} exercise */
export const startExercise = (exercise) => start({ players: [HOST, HOST], exercise });

export const createFirstGame = () => create({ players: [HOST, { kind: "level", value: Number(USUAL.level) }] });

/** A game by link starts again in its own room, so that everyone comes along. So does an exercise.
 * @param {XiangqiScreen} screen */
export function playAgain(screen) {
  const { table } = screen;
  if (table.practice || table.terms.players.some(({ kind }) => kind === "guest"))
    return screen.act({ type: "restart" });
  return start({ ...table.terms, names: namesFor(table.terms, screen) });
}

/** People keep their names in the next game. Those of a record go only with its position.
 * @type {(terms: Terms, screen: XiangqiScreen) => string[]} */
function namesFor({ players, fen }, screen) {
  const { table } = screen;
  const mine = [0, 1].filter((side) => screen.isMine(side));
  const nameOf = (/** @type {number} */ side) => {
    const typed = screen.connection.drafts.get(`name ${JSON.stringify({ side })}`)?.name;
    const isKept = isPerson(table.terms.players[side]) && (fen || !table.terms.study);
    return isKept ? [...(typed ?? givenName(table, side))].slice(0, 60).join("") : "";
  };
  if (mine.length !== 1) return players.map((player, side) => (isPerson(player) && mine.length ? nameOf(side) : ""));
  const own = players[mine[0]].kind === "host" ? mine[0] : players.findIndex(({ kind }) => kind === "host");
  return players.map((_, side) => (side === own ? nameOf(mine[0]) : fen ? nameOf(1 - mine[0]) : ""));
}

/** @type {(form: Record<string, string>, name: string) => Player} */
function engine(form, name) {
  if (form[name] === "other") return { kind: "other" };
  if (form[name] === "elo") return { kind: "elo", value: Number(form[`${name}.elo`]) };
  if (form[name] === "depth") return { kind: "depth", value: Number(form[`${name}.depth`]) };
  if (form[name] === "time") return { kind: "milliseconds", value: Math.round(1000 * Number(form[`${name}.time`])) };
  return { kind: "level", value: Number(form[name]) };
}

/** The fields that choose an engine. @param {Record<string, string>} form */
const engineFields = (form) => ({ engine: ["level"], watch: ["redLevel", "blackLevel"] })[form.mode] ?? [];
/** @param {Record<string, string>} form */
const hasRating = (form) => engineFields(form).some((name) => form[name] === "elo");

/** @type {(name: string, value: string, range: number[]) => HTMLElement} */
function ratingSlider(name, value, [min, max]) {
  const shown = html("output");
  const show = () => {
    shown.value = Number(slider.value) === max ? say("fullStrength") : slider.value;
  };
  const slider = html("input", { type: "range", name, min, max, step: 50, value, input: show, "aria-label": "Elo" });
  show();
  return field("Elo", html("span", { class: "slider" }, slider, shown));
}

/** @type {(form: Record<string, string>, fen: string) => Terms} */
function termsOf(form, fen) {
  const opponent = { engine: engine(form, "level"), network: { kind: "guest" } }[form.mode] ?? HOST;
  const isBlack = form.side === "either" ? Math.random() < 0.5 : form.side === "1";
  const pair = isBlack ? [opponent, HOST] : [HOST, opponent];
  const [minutes, increment] = (form.clock === "own" ? [form.minutes, form.increment] : form.clock.split("+")).map(
    Number,
  );
  return {
    players: form.mode === "watch" ? [engine(form, "redLevel"), engine(form, "blackLevel")] : pair,
    clock: form.clock ? { seconds: Math.round(60 * minutes), increment } : null,
    handicap: HANDICAPS.includes(form.start) ? form.start : null,
    fen: form.start === "shown" ? fen : null,
    rules: form.rules,
    seed: form.seed && hasRating(form) ? Number(form.seed) : null,
  };
}

/** @type {(form: Record<string, string>, offered: Catalogue) => import("../dom.js").Child[]} */
function fields(form, { levels, ratings, engine: other }) {
  /** @type {(name: string, options: [string, string][]) => HTMLElement} */
  const choice = (name, options) => field(say(`field.${name}`), select(options, form[name], { name }));
  /** @type {(label: string, name: string, usual: number, range: number[]) => HTMLElement} */
  const number = (label, name, usual, [min, max, step]) =>
    field(
      say(`field.${label}`),
      html("input", { type: "number", name, value: form[name] ?? usual, min, max, step, required: true }),
    );
  /** @type {(prefix: string, keys: string[]) => [string, string][]} */
  const named = (prefix, keys) => keys.map((key) => [key, say(`${prefix}.${key}`)]);
  const ways = named("level", [
    ...Array.from({ length: levels }, (_, below) => `${below + 1}`),
    "elo",
    "depth",
    "time",
  ]);
  if (other) ways.push(["other", other]);
  const seed = {
    type: "number",
    name: "seed",
    value: form.seed ?? "",
    min: 0,
    max: 2 ** 31,
    placeholder: say("noSeed"),
  };
  /** @param {string} name */
  const strength = (name) => [
    choice(name, ways),
    form[name] === "elo" && ratingSlider(`${name}.elo`, form[`${name}.elo`] ?? "1200", ratings),
    form[name] === "depth" && number("depth", `${name}.depth`, 10, [1, 64, 1]),
    form[name] === "time" && number("time", `${name}.time`, 5, [0.1, 60, 0.1]),
  ];
  /** @type {[string, string][]} */
  const clocks = CLOCKS.map((clock) => [
    clock,
    say("clockOf", { minutes: clock.split("+")[0], seconds: clock.split("+")[1] }),
  ]);
  return [
    ["engine", "network"].includes(form.mode) && choice("side", named("side", ["0", "1", "either"])),
    ...engineFields(form).flatMap(strength),
    hasRating(form) && field(say("field.seed"), html("input", seed)),
    choice("clock", [["", say("clock.none")], ...clocks, ["own", say("clock.own")]]),
    form.clock === "own" && number("minutes", "minutes", 20, [0.1, 1440, 0.1]),
    form.clock === "own" && number("increment", "increment", 5, [0, 3600, 1]),
    choice("start", named("start", ["usual", "shown", ...HANDICAPS])),
    choice("rules", named("rules", RULE_SETS)),
  ];
}

/**
 * @param {XiangqiScreen} screen
 * @param {string} [fen] A position to start from, other than the one on the board.
 */
export async function newGame(screen, fen) {
  const offered = await catalogue().catch(report);
  if (!offered) return;
  /** @type {Record<string, string>} */
  const form = { ...USUAL, rules: offered.rules, ...recall("newGame", {}), start: fen ? "shown" : "usual" };
  for (const name of ["level", "redLevel", "blackLevel"]) {
    if (form[name] === "other" && !offered.engine) form[name] = USUAL[name];
  }
  const [modes, rows] = [html("div", { class: "segments" }), html("div", { class: "rows" })];
  /** @param {Record<string, string>} changes */
  const update = (changes = {}) => {
    for (const [name, value] of new FormData(element)) form[name] = String(value);
    const { mode, level, redLevel, blackLevel, clock } = Object.assign(form, changes);
    refill(modes, mode, () =>
      MODES.map((name) =>
        button(say(`mode.${name}`), () => update({ mode: name }), { name, "aria-pressed": String(name === mode) }),
      ),
    );
    refill(rows, [mode, level, redLevel, blackLevel, clock], () => fields(form, offered));
  };
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    update();
    remember("newGame", form);
    const terms = termsOf(form, fen ?? screen.table.position.fen);
    start({ ...terms, names: namesFor(terms, screen) });
  };
  const go = buttonRow(html("button", { class: "primary", autofocus: true }, say("start")));
  const element = html("form", { class: "rows", submit, change: () => update() }, modes, rows, go);
  update();
  openDialog("new-game", say("newGame"), element);
}

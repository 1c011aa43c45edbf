// Starting games.
/** @import { XiangqiScreen } from "./game.js" */
/** @import { Catalogue, Player, Terms } from "./types" */
import { enter, request } from "../connection.js";
import { buttonRow, openDialog, report } from "../dialogs.js";
import { button, field, html, refill, select } from "../dom.js";
import { inLanguage, say } from "../language.js";
import { recall, remember } from "../memory.js";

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
const create = (terms) => request("games/xiangqi/create", { body: terms });
/** @param {Terms} terms */
export const start = (terms) => create(terms).then(enter, report);

export const createFirstGame = () => create({ players: [HOST, { kind: "level", value: Number(USUAL.level) }] });

/** The old game stays among the recent ones, unless a guest sits at it. @param {XiangqiScreen} screen */
export function playAgain(screen) {
  const { terms } = screen.table;
  return terms.players.some((player) => player.kind === "guest") ? screen.act({ type: "restart" }) : start(terms);
}

/** @type {(form: Record<string, string>, name: string) => Player} */
function engine(form, name) {
  if (form[name] === "depth") return { kind: "depth", value: Number(form[`${name}.depth`]) };
  if (form[name] === "time") return { kind: "milliseconds", value: Math.round(1000 * Number(form[`${name}.time`])) };
  return { kind: "level", value: Number(form[name]) };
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
  };
}

/** @type {(form: Record<string, string>, levels: number) => import("../dom.js").Child[]} */
function fields(form, levels) {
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
  /** @param {string} name */
  const strength = (name) => [
    choice(name, named("level", [...Array.from({ length: levels }, (_, below) => String(below + 1)), "depth", "time"])),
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
    ...({ engine: ["level"], watch: ["redLevel", "blackLevel"] }[form.mode] ?? []).flatMap(strength),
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
    refill(rows, [mode, level, redLevel, blackLevel, clock], () => fields(form, offered.levels));
  };
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    update();
    remember("newGame", form);
    start(termsOf(form, fen ?? screen.table.position.fen));
  };
  const go = buttonRow(html("button", { class: "primary", autofocus: true }, say("start")));
  const element = html("form", { class: "rows", submit, change: () => update() }, modes, rows, go);
  update();
  openDialog("new-game", say("newGame"), element);
}

export async function chooseEndgame() {
  const offered = await catalogue().catch(report);
  if (!offered) return;
  const best = { kind: "level", value: offered.levels };
  const rows = offered.endgames.flatMap(({ names, fen, goal }, place, all) => [
    goal !== all[place - 1]?.goal && html("h3", {}, say(`goal.${goal}`)),
    button(inLanguage(names), () => start({ players: goal === "hold" ? [best, HOST] : [HOST, best], fen })),
  ]);
  openDialog("endgames", say("endgames"), html("div", { class: "choices" }, ...rows));
}

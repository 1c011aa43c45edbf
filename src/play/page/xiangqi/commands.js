// The menu, the buttons beside the board, and their keys.
/** @import { XiangqiScreen } from "./game.js" */
import { confirmed } from "../dialogs.js";
import { button, html, refill } from "../dom.js";
import { say } from "../language.js";
import { editPosition } from "./editor.js";
import { openGame, openPasted, saveGame } from "./files.js";
import { review } from "./result.js";
import { chooseEndgame, newGame, playAgain } from "./setup.js";

/** @param {XiangqiScreen} screen */
export const menu = (screen) => [
  button(say("newGame"), () => newGame(screen), { class: "primary" }),
  button(say("endgames"), chooseEndgame),
  button(say("position"), () => editPosition(screen)),
  button(say("open"), openGame),
  button(say("save"), () => saveGame(screen)),
];

/** @param {XiangqiScreen} screen */
async function resign(screen) {
  if (await confirmed(say("resign"), say("resignQuestion"), say("resign"))) screen.act({ type: "resign" });
}

/** @param {XiangqiScreen} screen */
async function offerDraw(screen) {
  const isAtOneScreen = screen.isMine(0) && screen.isMine(1);
  if (!isAtOneScreen || (await confirmed(say("draw"), say("drawQuestion"), say("accept"))))
    screen.act({ type: "draw" });
}

/**
 * Those that belong on the screen now: each one's name, whether it can be used, and what it does.
 * @param {XiangqiScreen} screen
 * @returns {[string, boolean, () => unknown][]}
 */
function commands(screen) {
  const { may, phase, isPaused, position, line } = screen.table;
  /** @type {(belongs: boolean, name: string, isEnabled: boolean, run: () => unknown) => ReturnType<typeof commands>} */
  const command = (belongs, name, isEnabled, run) => (belongs ? [[name, isEnabled, run]] : []);
  return [
    ...command(may.restart, "undo", may.undo, () => screen.act({ type: "undo" })),
    ...command(may.restart, "redo", may.redo, () => screen.act({ type: "redo" })),
    ...command(true, "hint", may.analyse && !position.verdict, () => screen.analysis.hint()),
    ...command(true, "analysis", may.analyse, () => screen.analysis.toggle()),
    ...command(true, "flip", true, () => screen.flip()),
    ...command(may.restart, "restart", true, () => playAgain(screen)),
    ...command(may.resign, "draw", true, () => offerDraw(screen)),
    ...command(may.resign, "resign", true, () => resign(screen)),
    ...command(may.pause, isPaused ? "resume" : "pause", true, () => screen.act({ type: "pause", paused: !isPaused })),
    ...command(phase !== "playing", "review", line.length > 1, () => review(screen)),
  ];
}

export class Commands {
  element = html("div", { class: "commands" });

  /** @param {XiangqiScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  draw() {
    const [all, { isOn }] = [commands(this.screen), this.screen.analysis];
    refill(this.element, [all, isOn], () =>
      all.map(([name, isEnabled, run]) =>
        button(say(name), run, { name, disabled: !isEnabled, "aria-pressed": name === "analysis" && String(isOn) }),
      ),
    );
  }
}

/** @type {Record<string, string>} */
const LETTERS = { u: "undo", r: "redo", h: "hint", a: "analysis", f: "flip" };
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {Event} event */
const isForTheGame = ({ target, defaultPrevented }) =>
  !defaultPrevented &&
  !document.querySelector("dialog[open]") &&
  !(target instanceof Element && target.matches("input, select, textarea"));

/** @type {(screen: XiangqiScreen, signal: AbortSignal) => void} */
export function listenForShortcuts(screen, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!isForTheGame(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = commands(screen).find(([name, isEnabled]) => isEnabled && name === LETTERS[event.key]);
    if (event.key === "Escape") screen.input.drop();
    else if (event.key in STEPS) screen.step(STEPS[event.key]);
    else if (command) command[2]();
    else return;
    event.preventDefault();
  };
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("paste", (event) => isForTheGame(event) && openPasted(event.clipboardData), { signal });
  document.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  /** @param {DragEvent} event */
  const onDrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openPasted(event.dataTransfer);
  };
  document.addEventListener("drop", onDrop, { signal });
}

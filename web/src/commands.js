// The buttons beside a board, their keys, and games that are pasted or dropped on the page.
/** @import { OpenFile } from "./files.js" */
/** @import { Input } from "./input.js" */
/** @import { GameScreen } from "./screen.js" */
import { report } from "./dialogs.js";
import { button, html, refill } from "./dom.js";
import { say } from "./language.js";
import { showInvitations } from "./room.js";

/** @typedef {{ name: string, isEnabled: boolean, run: () => unknown, isOn?: boolean }} Command */
/** @typedef {GameScreen<any> & { commands: Commands, input: Input }} Commanded */

/** One command, or none if it does not belong on the screen now.
 * @type {(belongs: boolean, name: string, isEnabled: boolean, run: () => unknown, isOn?: boolean) => Command[]} */
export const command = (belongs, name, isEnabled, run, isOn) => (belongs ? [{ name, isEnabled, run, isOn }] : []);

/** @param {GameScreen<any>} screen */
export const undoCommands = (screen) =>
  ["undo", "redo"].flatMap((type) =>
    command(screen.table.may.restart, type, screen.table.may[type], () => screen.act({ type })),
  );

/** @param {GameScreen<any>} screen */
export function pauseCommand(screen) {
  const { may, isPaused } = screen.table;
  const toggle = () => screen.act({ type: "pause", paused: !isPaused });
  return command(may.pause, isPaused ? "resume" : "pause", true, toggle);
}

/** @param {GameScreen<any> & import("./types").Screen} screen */
export function inviteCommand(screen) {
  const hasGuests = screen.view.seats.some((seat) => seat.token);
  return command(hasGuests, "invitations", true, () => showInvitations(screen.connection, screen));
}

export class Commands {
  element = html("div", { class: "commands" });

  /** @param {() => Command[]} list */
  constructor(list) {
    this.list = list;
  }

  draw() {
    const all = this.list();
    refill(this.element, all, () =>
      all.map(({ name, isEnabled, run, isOn }) =>
        button(say(name), run, { name, disabled: !isEnabled, "aria-pressed": isOn !== undefined && String(isOn) }),
      ),
    );
  }
}

/** @type {Record<string, string>} */
const LETTERS = { undo: "u", redo: "r", hint: "h", analysis: "a", flip: "f", rotate: "f" };
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {Event} event */
const isForTheGame = ({ target, defaultPrevented }) =>
  !defaultPrevented &&
  !document.querySelector("dialog[open]") &&
  !(target instanceof Element && target.matches("input, select, textarea"));

/** @type {(screen: Commanded, openFile: OpenFile) => void} */
export function listenForShortcuts(screen, openFile) {
  const { signal } = screen.closing;
  /** @param {DataTransfer | null} data */
  const openPasted = (data) => data && openFile(data.files[0] ?? new Blob([data.getData("text")])).catch(report);
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!isForTheGame(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const chosen = screen.commands.list().find(({ name, isEnabled }) => isEnabled && LETTERS[name] === event.key);
    if (event.key === "Escape") screen.input.drop();
    else if (event.key in STEPS) screen.step(STEPS[event.key]);
    else if (chosen) chosen.run();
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

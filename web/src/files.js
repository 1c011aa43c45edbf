// Files of games. The browser reads and writes them; the server sees only their content.
import { buttonRow, openDialog, report } from "./dialogs.js";
import { button, html } from "./dom.js";
import { say } from "./language.js";
import { LONG_PATIENCE, refusal, request } from "./request.js";

/** @typedef {(file: Blob) => Promise<void>} OpenFile */

const LARGEST_FILE = 16 << 20;
/** It outlasts a dialog that is closed by accident. */
let typed = "";

/** @type {(text: string, extension: string, type: string) => void} */
export function downloadText(text, extension, type) {
  const time = new Date().toLocaleString("sv").replace(/\D/g, "").slice(0, 12);
  html("a", { href: URL.createObjectURL(new Blob([text], { type })), download: `hanxin-${time}.${extension}` }).click();
}

/** @type {(path: string, file: Blob) => Promise<any>} */
export async function upload(path, file) {
  if (file.size > LARGEST_FILE) throw refusal("fileTooLarge");
  return request(path, { body: file, patience: LONG_PATIENCE + file.size / 20 });
}

/** Asks for a file, or for its text.
 * @type {(openFile: OpenFile, prompt: string, first?: import("./dom.js").Child) => void} */
export function openGame(openFile, prompt, first) {
  const change = async () => {
    if (chooser.files?.[0]) await openFile(new Blob([await chooser.files[0].slice(0, LARGEST_FILE + 1).arrayBuffer()]));
    chooser.value = "";
  };
  const chooser = html("input", { type: "file", hidden: true, change: () => change().catch(report) });
  const input = () => (typed = text.value);
  const text = html("textarea", { rows: 6, placeholder: prompt, "aria-label": prompt, input }, typed);
  const openText = () => openFile(new Blob([text.value])).then(() => (typed = ""), report);
  openDialog(
    "open",
    say("open"),
    first,
    button(say("chooseFile"), () => chooser.click(), { class: "primary" }),
    chooser,
    text,
    buttonRow(button(say("openText"), openText)),
  );
}

// Dialogs, and short messages that go away by themselves.
/** @import { Child } from "./dom.js" */
import { arming, button, html } from "./dom.js";
import { explain, say } from "./language.js";
import { Refusal } from "./request.js";

const toastElement = html("div", { id: "toast", role: "alert" });
let toastTimer = 0;

/** Puts it where it covers nothing: in the dialog in front, or else beside the board. */
export function placeToast() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const place = dialog ?? document.querySelector(".toasts") ?? document.body;
  if (toastElement.parentNode !== place) place.append(toastElement);
}

/** @param {string} text An empty one hides the last. */
export function toast(text) {
  placeToast();
  toastElement.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastElement.replaceChildren(), 3000 + 40 * text.length);
}

/** Tells the user of a refusal. Any other error is a bug, and is passed on. @param {unknown} error */
export function report(error) {
  if (error instanceof Refusal) toast(explain(error.reason));
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

/** @type {(name: string, title: string, ...content: Child[]) => HTMLDialogElement} */
export function openDialog(name, title, ...content) {
  const cross = button("×", () => dialog.close(), { class: "cross", "aria-label": say("close") });
  const dialog = html("dialog", { class: name, "aria-label": title }, html("h2", {}, title), ...content, cross);
  dialog.addEventListener("close", () => {
    dialog.remove();
    placeToast();
  });
  document.body.append(arming(dialog));
  dialog.showModal();
  return dialog;
}

export const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

/** @type {(...buttons: Child[]) => HTMLElement} */
export const buttonRow = (...buttons) => html("div", { class: "buttons" }, ...buttons);

/** Gives the number of the answer that was chosen, or -1.
 * @type {(title: string, text: string, answers: string[], more?: Child) => Promise<number>} */
export const chosen = (title, text, answers, more) =>
  new Promise((resolve) => {
    const choices = buttonRow(
      button(say("cancel"), () => dialog.close()),
      ...answers.map((answer, number) => button(answer, () => dialog.close(String(number)), { class: "primary" })),
    );
    const dialog = openDialog("question", title, html("p", {}, text), more, choices);
    dialog.addEventListener("close", () => resolve(Number(dialog.returnValue || -1)));
  });

/** @type {(title: string, text: string, yes: string, more?: Child) => Promise<boolean>} */
export const confirmed = async (title, text, yes, more) => (await chosen(title, text, [yes], more)) === 0;

/** The clipboard is closed to pages from another machine, but a selection can still be copied there.
 * @param {HTMLInputElement} input */
export async function copyFrom(input) {
  input.select();
  const written = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  toast(say(written || document.execCommand("copy") ? "copied" : "copyByHand"));
}

/** @type {(label: string, text: string, name: string) => HTMLElement} */
export function copyable(label, text, name) {
  const input = html("input", { value: text, readonly: true, name, "aria-label": label });
  return html(
    "div",
    { class: "copyable" },
    html("span", {}, label),
    input,
    button(say("copy"), () => copyFrom(input)),
  );
}

// Dialogs, and short messages that go away by themselves.
/** @import { Child } from "./dom.js" */
import { Refusal } from "./connection.js";
import { button, byId, html } from "./dom.js";
import { explain, say } from "./language.js";

let toastTimer = 0;

/** @param {string} text An empty one hides the last. */
export function toast(text) {
  const element = byId("toast");
  // An open dialog covers all that is outside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(element);
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 3000 + 40 * text.length);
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
    document.body.append(byId("toast"));
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

/** @type {(...buttons: Child[]) => HTMLElement} */
export const buttonRow = (...buttons) => html("div", { class: "buttons" }, ...buttons);

/** @type {(title: string, text: string, yes: string, more?: Child) => Promise<boolean>} */
export const confirmed = (title, text, yes, more) =>
  new Promise((resolve) => {
    const no = button(say("cancel"), () => dialog.close());
    const choices = buttonRow(
      no,
      button(yes, () => dialog.close("yes"), { class: "primary" }),
    );
    const dialog = openDialog("question", title, html("p", {}, text), more, choices);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });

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

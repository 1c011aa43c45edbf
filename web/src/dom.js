// Making elements. Strings only ever become text nodes, so nothing that a user wrote is read as markup.

/** @typedef {string | number} Value */
/** @typedef {Record<string, Value | boolean | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {(Child | Child[])[]} Children */

/** @type {(children: Children) => (Node | string)[]} */
const present = (children) => children.flat().flatMap((child) => (child ? [child] : []));

/**
 * A function among the attributes listens for the event of that name.
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Children} children
 */
function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  // A long game has more moves than a call can have arguments.
  for (const child of present(children)) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export const html = (tag, attributes = {}, ...children) => dressed(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Children) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** The second click of a double click may land on whatever the first has put there. What starts or accepts ignores it.
 * @param {MouseEvent} event */
export function ignoreSecondClick(event) {
  const isFinal = event.target instanceof Element && event.target.closest(".primary, .choices, [name=restart]");
  if (event.detail > 1 && isFinal) {
    event.preventDefault();
    event.stopPropagation();
  }
}

const ARMING_MILLISECONDS = 350;

/** Keeps the pointer off something new for a moment, since a finger may be on its way to what was there before.
 * @type {<Made extends Element>(element: Made) => Made} */
export function arming(element) {
  element.classList.add("arming");
  setTimeout(() => element.classList.remove("arming"), ARMING_MILLISECONDS);
  return element;
}

/** @type {(label: Child, click: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, click, attributes = {}) =>
  html("button", { type: "button", click: () => click(), ...attributes }, label);

/** @type {(options: [Value, string][], chosen: Value, attributes?: Attributes) => HTMLSelectElement} */
export const select = (options, chosen, attributes = {}) =>
  html(
    "select",
    attributes,
    ...options.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );

/** @type {(label: string, control: Node) => HTMLElement} */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Makes an element's children anew, but only if the facts that they show have changed, since that would interrupt a
 * click or an animation. The focus goes back to the control of the same name. Returns whether it did so.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child[]} make
 */
export function refill(element, facts, make) {
  const key = JSON.stringify([document.documentElement.lang, facts]);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  element.replaceChildren(...present(make()));
  const successor = focused && element.querySelector(`[name="${focused}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  return true;
}

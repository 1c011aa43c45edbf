// A long list to search and pick from.
import { button, html } from "./dom.js";
import { say } from "./language.js";

const MOST_SHOWN = 200;

/** @typedef {{ group?: string, headline: string, details: string, isCurrent?: boolean, pick: () => unknown }} Row */

/**
 * @param {Row[]} rows
 * @param {{ search: string }} kept Where the words searched for are kept.
 */
export function searchableList(rows, kept = { search: "" }) {
  const list = html("div", { class: "choices" });
  const search = html("input", { type: "search", placeholder: say("search"), "aria-label": say("search") });
  const filter = () => {
    kept.search = search.value;
    const words = search.value.toLowerCase().split(/\s+/);
    const found = rows.filter((row) =>
      words.every((word) => `${row.headline} ${row.details}`.toLowerCase().includes(word)),
    );
    const current = found.findIndex((row) => row.isCurrent);
    const first = current < MOST_SHOWN - 1 ? 0 : current - MOST_SHOWN / 2;
    const shown = found.slice(first, first + MOST_SHOWN);
    const items = shown.flatMap(({ group, headline, details, isCurrent, pick }, place) => [
      ...(group && group !== shown[place - 1]?.group ? [html("h3", {}, group)] : []),
      button(html("span", {}, headline, html("small", {}, details)), pick, {
        "aria-current": isCurrent ? "true" : false,
      }),
    ]);
    list.replaceChildren(...items, html("small", {}, say("shownOf", { shown: shown.length, found: found.length })));
  };
  search.value = kept.search;
  search.addEventListener("input", filter);
  filter();
  // A phone's keyboard would cover the list.
  if (matchMedia("(pointer: coarse)").matches) list.querySelector("button")?.setAttribute("autofocus", "");
  requestAnimationFrame(() => list.querySelector("[aria-current]")?.scrollIntoView({ block: "center" }));
  return [search, list];
}

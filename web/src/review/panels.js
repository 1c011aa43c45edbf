// The parts of the page that are text. A click on an element with `data-node` shows that node.
import { html } from "../dom.js";

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];
const MARK_GLYPHS = ["?!", "?", "??"];
const SIDES = ["red", "black"];

/**
 * A node and those that continue its line.
 * @param {Game} game
 * @param {number} first
 */
export function lineFrom(game, first) {
  const line = [first];
  for (let node = game.nodes[first].children?.[0]; node; node = game.nodes[node].children?.[0]) line.push(node);
  return line;
}

/** @param {GameNode} node */
const moveNumber = (node) => `${node.number}${node.side ? "…" : "."}`;

/** @param {GameNode} node */
const withOwnGlyphs = (node) => node.text + (node.glyphs ?? []).map((glyph) => GLYPHS[glyph] ?? "").join("");

/** @type {(name: string, side: number) => Element} */
const drawPlayer = (name, side) => html("span", { class: `player ${SIDES[side]}` }, [name]);

/** @type {(game: Game, words: Words) => string[]} */
export const playerNames = (game, words) => game.players.map((name, side) => name ?? words.sides[side]);

/** @type {(game: Game, words: Words) => Element[]} */
export function drawHeading(game, words) {
  const [red, black] = playerNames(game, words).map(drawPlayer);
  const result = html("span", { class: "result" }, [game.result === null ? "–" : words.results[game.result]]);
  return [html("h1", {}, [red, result, black]), html("p", {}, [game.details.join(" · ")])];
}

/** @type {(game: Game, words: Words) => Element[]} */
export function drawSummary(game, words) {
  const titles = ["", words.moves, words.bestMoves, ...words.markCounts, words.meanLoss];
  const rows = game.summaries.map(({ moves, best, marks, meanLoss }, side) =>
    html("tr", {}, [
      html("th", { scope: "row" }, [drawPlayer(words.sides[side], side)]),
      ...[moves, best].map((count) => html("td", {}, [`${count}`])),
      ...marks.map((count, mark) => html("td", count ? { class: `count mark${mark}` } : {}, [`${count}`])),
      html("td", {}, [`${meanLoss.toFixed(1)}%`]),
    ]));
  return [html("tr", {}, titles.map((title) => html("th", { scope: "col" }, [title]))), ...rows];
}

/** @param {Game} game */
export function drawMoveList(game) {
  const list = html("div", { class: "rows" });
  lineFrom(game, 0).slice(1).forEach((index, ply) => {
    const node = game.nodes[index];
    const { mark, played } = /** @type {MoveReview} */ (node.review);
    const hasNotes = node.comment || (game.nodes[node.parent].children ?? []).length > 1;
    if (!node.side || !ply) list.append(html("span", { class: "number" }, [`${node.number}`]));
    list.append(html("button", { "data-node": index, class: SIDES[node.side] }, [
      html("span", {}, [mark === null ? withOwnGlyphs(node) : node.text]),
      mark === null ? "" : html("b", { class: `badge mark${mark}` }, [MARK_GLYPHS[mark]]),
      hasNotes ? html("span", { class: "noted" }, ["✎"]) : "",
      html("span", { class: "score" }, [played.score]),
    ]));
  });
  return list;
}

/** @type {(game: Game, title: string, first: number) => Element} */
function drawLine(game, title, first) {
  const moves = lineFrom(game, first).map((index) => {
    const node = game.nodes[index];
    const number = !node.side || index === first ? `${moveNumber(node)} ` : "";
    return html("button", { "data-node": index }, [number + withOwnGlyphs(node) + (node.comment ? " ✎" : "")]);
  });
  return html("div", { class: "line" }, [html("h3", {}, [title]), ...moves]);
}

/** @type {(game: Game, words: Words, index: number) => Element[]} */
function drawNotes(game, words, index) {
  const node = game.nodes[index];
  const siblings = (index && game.nodes[node.parent].children) || [];
  return [
    ...(node.comment ? [html("p", { class: "comment" }, [node.comment])] : []),
    ...(siblings[0] === index ? siblings.slice(1).map((other) => drawLine(game, words.variation, other)) : []),
  ];
}

/**
 * What there is to say of a move that was played, or of the start.
 * @type {(game: Game, words: Words, index: number) => Element[]}
 */
export function drawVerdict(game, words, index) {
  const node = game.nodes[index];
  if (!node.review) {
    const hint = html("p", { class: "aside" }, [words.hint]);
    return [html("h2", {}, [words.start]), ...drawNotes(game, words, index), hint];
  }
  const { mark, played, better } = node.review;
  /** @param {Worth} worth */
  const percent = (worth) => `${Math.round((node.side ? 1000 - worth.expected : worth.expected) / 10)}%`;
  const expectation = (better ? `${percent(better)} → ` : "") + percent(played);
  return [
    html("h2", {}, [
      `${moveNumber(node)} ${withOwnGlyphs(node)}`,
      mark === null ? "" : html("b", { class: `badge mark${mark}` }, [words.marks[mark]]),
      better ? "" : html("b", { class: "badge best" }, [words.noBetter]),
      html("span", { class: "score" }, [played.score]),
    ]),
    html("p", { class: "aside" }, [`${words.sides[node.side]} · ${words.loss} ${expectation}`]),
    ...drawNotes(game, words, index),
    ...(better?.line ? [drawLine(game, `${words.better} (${better.score})`, better.line)] : []),
    ...(played.line ? [drawLine(game, words.expectedPlay, played.line)] : []),
  ];
}

/**
 * The same for a move off the game. `anchor` is the move played that it is an aside to.
 * @type {(game: Game, words: Words, index: number, anchor: number) => Element[]}
 */
export function drawAside(game, words, index, anchor) {
  const node = game.nodes[index];
  let first = index;
  for (let parent = node.parent; parent && !game.nodes[parent].review; parent = game.nodes[first].parent) {
    if (game.nodes[parent].children?.[0] !== first) break;
    first = parent;
  }
  const { played, better } = game.nodes[anchor].review ?? {};
  const engineTitle = first === better?.line ? `${words.better} (${better.score})` : words.expectedPlay;
  return [
    html("h2", {}, [
      `${moveNumber(node)} ${withOwnGlyphs(node)}`,
      html("button", { class: "back", "data-node": anchor }, [words.backToGame]),
    ]),
    drawLine(game, first === better?.line || first === played?.line ? engineTitle : words.variation, first),
    ...drawNotes(game, words, index),
  ];
}

// Which game and position are shown, and the controls that change that.
import { byId, html } from "../dom.js";
import { Board } from "../xiangqi/board.js";
import { drawGraph } from "./graph.js";
import { drawAside, drawHeading, drawMoveList, drawSummary, drawVerdict, lineFrom, playerNames } from "./panels.js";
import { piecesAfter } from "./position.js";

/** @type {{ words: Words, games: Game[] }} */
const { words, games } = JSON.parse(byId("data").textContent ?? "");

const board = new Board();
let game = games[0];
/** The start, and the moves that were played. */
let mainLine = [0];
let current = 0;
/** The last node of the main line that was shown. */
let anchor = 0;
let flipped = false;

/** @param {number} index */
function movesTo(index) {
  const moves = [];
  for (let node = index; node; node = game.nodes[node].parent) moves.push(game.nodes[node].move);
  return moves.reverse();
}

/** @param {number} index */
function show(index) {
  const node = game.nodes[index];
  const wasPlayed = !index || Boolean(node.review);
  [current, anchor] = [index, wasPlayed ? index : anchor];
  const better = node.review?.better?.line;
  const arrows = better ? [game.nodes[better].move] : [];
  const pieces = piecesAfter(game.fen, movesTo(index));
  board.draw({ pieces, flipped, inChinese: true, lastMove: node.move, marks: {}, arrows });
  byId("board").classList.toggle("off-game", !wasPlayed);
  const verdict = wasPlayed ? drawVerdict(game, words, index) : drawAside(game, words, index, anchor);
  byId("verdict").replaceChildren(...verdict);
  byId("cursor").style.left = `${(100 * mainLine.indexOf(anchor)) / (mainLine.length - 1)}%`;
  highlight();
}

function highlight() {
  document.querySelectorAll("[aria-current]").forEach((move) => move.removeAttribute("aria-current"));
  document.querySelector(`.line [data-node="${current}"]`)?.setAttribute("aria-current", "step");
  const list = byId("moves");
  const move = /** @type {HTMLElement | null} */ (list.querySelector(`[data-node="${anchor}"]`));
  move?.setAttribute("aria-current", "step");
  // scrollIntoView would move the whole page on a narrow screen.
  const top = move?.offsetTop ?? 0;
  const margin = 2 * (move?.offsetHeight ?? 0);
  list.scrollTop = Math.min(Math.max(list.scrollTop, top + margin - list.clientHeight), top - margin / 2);
}

/** @param {Game} each */
const pairing = (each) => playerNames(each, words).join(" – ");

/** @param {Game} chosen */
function openGame(chosen) {
  game = chosen;
  mainLine = lineFrom(game, 0);
  document.title = `${pairing(game)} · ${words.title}`;
  byId("heading").replaceChildren(...drawHeading(game, words));
  byId("summary").replaceChildren(...drawSummary(game, words));
  byId("moves").replaceChildren(drawMoveList(game));
  byId("graph").replaceChildren(...drawGraph(mainLine.flatMap((index) => game.nodes[index].review ?? [])));
  byId("nextMark").toggleAttribute("disabled", !mainLine.some(isMarked));
  show(0);
}

/** @param {number} index */
const isMarked = (index) => typeof game.nodes[index].review?.mark === "number";

const actions = {
  first: () => show(0),
  previous: () => show(game.nodes[current].parent ?? 0),
  next: () => show(game.nodes[current].children?.[0] ?? current),
  last: () => show(mainLine[mainLine.length - 1]),
  nextMark: () => show([...mainLine.slice(mainLine.indexOf(anchor) + 1), ...mainLine].find(isMarked) ?? current),
  flip() {
    flipped = !flipped;
    show(current);
  },
};

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  Home: actions.first,
  ArrowLeft: actions.previous,
  ArrowRight: actions.next,
  End: actions.last,
  n: actions.nextMark,
  f: actions.flip,
  Escape: () => show(anchor),
};

function connectControls() {
  for (const [name, action] of Object.entries(actions)) {
    const button = byId(name);
    button.title = words[/** @type {keyof typeof actions} */ (name)];
    button.setAttribute("aria-label", button.title);
    if (!button.firstChild) button.append(button.title);
    button.addEventListener("click", action);
  }
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    action();
  });
  document.addEventListener("click", ({ target }) => {
    const node = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
    if (node) show(Number(node));
  });
  byId("graph").addEventListener("click", ({ clientX }) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    show(mainLine[Math.round(((clientX - left) / width) * (mainLine.length - 1))] ?? anchor);
  });
}

function offerGames() {
  const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
  games.forEach((each, index) => chooser.append(html("option", {}, [`${index + 1}. ${pairing(each)}`])));
  chooser.hidden = games.length < 2;
  chooser.setAttribute("aria-label", words.game);
  chooser.addEventListener("change", () => {
    openGame(games[chooser.selectedIndex]);
    chooser.blur();
  });
}

byId("board").append(board.element);
byId("graph-title").append(words.graph);
connectControls();
offerGames();
openGame(games[0]);

// You play Red: click a piece, and then where it goes.
import { Board, Engine } from "hanxin";

const GLYPHS = Object.fromEntries(
  [..."KABNRCPkabnrcp"].map((letter, at) => [letter, "帅仕相马车炮兵将士象马车炮卒"[at]]),
);
const status = document.getElementById("status");
const board = new Board();
const engine = await Engine.create({ level: 4 });
let selected = "";

const buttons = [..."9876543210"].flatMap((rank) =>
  [..."abcdefghi"].map((file) => Object.assign(document.createElement("button"), { id: file + rank, onclick })),
);
document.getElementById("board").append(...buttons);
draw();

/** The moves that the player may make. */
function choices() {
  return board.turn() === "red" && !board.isGameOver() ? board.legalMoves() : [];
}

function draw() {
  const [pieces, moves, last] = [board.pieces(), choices(), board.history().at(-1) ?? ""];
  for (const button of buttons) {
    button.textContent = GLYPHS[pieces[button.id]] ?? "";
    button.classList.toggle("red", pieces[button.id] < "a");
    button.classList.toggle("marked", selected ? moves.includes(selected + button.id) : last.includes(button.id));
  }
  status.textContent = board.outcome()?.reason ?? (board.turn() === "red" ? "Your move." : "Thinking…");
}

/** @param {MouseEvent} event */
async function onclick({ target }) {
  const move = selected + target.id;
  const isMove = choices().includes(move);
  selected = isMove ? "" : target.id;
  if (isMove) board.push(move);
  draw();
  if (isMove && !board.isGameOver()) {
    board.push(await engine.play(board, { movetime: 500, book: true }));
    selected = "";
    draw();
  }
}

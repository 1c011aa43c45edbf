// A real server and a real Chromium. HANXIN and CHROMIUM name other programs than the usual ones, and with
// PAGE_FROM_DISK set the page's files are taken from the checkout, so that they can be tried without a build.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAM = process.env.HANXIN ?? join(ROOT, "target/debug/hanxin");
/** Generous, for a busy machine: a test that passes never waits this long. */
const PATIENCE = 60000;

export const HOST = { kind: "host" };
export const GUEST = { kind: "guest" };

export class Server {
  folder = mkdtempSync(join(tmpdir(), "hanxin-"));

  /** After a stop it starts on the same port, with the same games. */
  async start() {
    const flags = ["--no-open", "--port", this.url ? new URL(this.url).port : "0", "--state-dir", this.folder];
    this.child = spawn(PROGRAM, ["play", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    [this.url] = await once(createInterface(this.child.stdout), "line", { signal: AbortSignal.timeout(PATIENCE) });
    return this;
  }

  async stop() {
    this.child.kill("SIGKILL");
    await once(this.child, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** The link to a new game. */
  async create(terms) {
    const response = await fetch(`${this.url}api/games/xiangqi/create`, {
      method: "POST",
      body: JSON.stringify(terms),
    });
    const { room, token } = await response.json();
    return `${this.url}#${room}/${token}`;
  }
}

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Somebody at a browser of their own. */
export class Visitor {
  errors = [];

  static async arrive(browser, url, options = {}) {
    const visitor = new Visitor();
    const context = await browser.newContext({ locale: "en", viewport: { width: 1280, height: 800 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    if (process.env.PAGE_FROM_DISK) {
      await context.route(/^(?!.*\/api\/)/, (route) => {
        const name = new URL(route.request().url()).pathname.replace(/\/$/, "/index.html");
        return route.fulfill({ path: join(ROOT, "web/src", name) });
      });
    }
    visitor.page = await context.newPage();
    visitor.page.on("pageerror", (error) => visitor.errors.push(error));
    await visitor.page.goto(url);
    await visitor.page.locator(".board").waitFor();
    return visitor;
  }

  /** The dialog in front, or else the page. */
  async front() {
    const dialogs = this.page.locator("dialog[open]");
    return (await dialogs.count()) > 0 ? dialogs.last() : this.page;
  }

  async press(name) {
    await (await this.front()).getByRole("button", { name, exact: true }).click();
  }

  /** Where a square is on the screen. */
  async point(square) {
    return (await this.front()).locator(".board").evaluate((board, [file, rank]) => {
      const king = board.querySelector("[data-piece=K]");
      const isFlipped = king && new DOMMatrix(king.style.transform).f < 450;
      const [x, y] = [100 * "abcdefghi".indexOf(file), 900 - 100 * rank];
      const point = new DOMPoint(isFlipped ? 800 - x : x, isFlipped ? 900 - y : y).matrixTransform(
        board.getScreenCTM(),
      );
      return [point.x, point.y];
    }, square);
  }

  async click(square, options) {
    await this.page.mouse.click(...(await this.point(square)), options);
  }

  async attempt(move) {
    await this.click(move.slice(0, 2));
    await this.click(move.slice(2));
  }

  /** Makes moves, and waits for the server to take each. */
  async play(moves) {
    for (const move of moves.split(" ")) {
      const ply = Number(await this.page.locator(".list").getAttribute("data-ply"));
      await this.attempt(move);
      await this.page.locator(`.list:not([data-ply="${ply}"])`).waitFor();
    }
  }

  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  seesPiece(letter, square) {
    return this.sees(`[data-square=${square}][data-piece=${letter}]`);
  }

  seesPly(ply) {
    return this.sees(`.list[data-ply="${ply}"]`);
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  moves() {
    return this.page.locator(".list .move:not(.undone)").allTextContents();
  }

  leave() {
    return this.page.context().close();
  }
}

// A real server and a real Chromium. HANXIN and CHROMIUM name other programs than the usual ones, and FIREFOX one to
// use instead. PAGE_FROM_DISK takes the page's files from the checkout, so they can be tried without a build.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { touchInChromium, touchInFirefox } from "./touch.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAM = process.env.HANXIN ?? join(ROOT, "target/debug/hanxin");
/** Generous, for a busy machine: a test that passes never waits this long. */
const PATIENCE = Number(process.env.PATIENCE ?? 60000);

export const HOST = { kind: "host" };
export const GUEST = { kind: "guest" };
export const AT_ONE_SCREEN = { players: [HOST, HOST] };
export const BY_LINK = { players: [HOST, GUEST] };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

export class Server {
  folder = mkdtempSync(join(tmpdir(), "hanxin-"));

  /** After a stop it starts on the same port, with the same games. */
  async start(...more) {
    const flags = ["--no-open", "--port", this.url ? new URL(this.url).port : "0", "--state-dir", this.folder];
    this.child = spawn(PROGRAM, ["play", "--no-tablebase", ...flags, ...more], {
      stdio: ["ignore", "pipe", "inherit"],
    });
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

/** Playwright sets a colour scheme by a command that Firefox does not have, and that no test needs. */
async function launchFirefox(executablePath) {
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  const session = browser._connection.toImpl(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (name, details) => name === "emulation.setMediaFeaturesOverride" || send(name, details);
  return browser;
}

export function launch() {
  if (process.env.FIREFOX) return launchFirefox(process.env.FIREFOX);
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

  /** Presses a button that leads to another room, and waits for that. */
  async go(name) {
    await this.page.locator("main > div").evaluate((old) => old.classList.add("left"));
    await this.press(name);
    await this.sees("main > div:not(.left) .board");
  }

  async paste(text) {
    await this.press("Open");
    await this.page.locator("dialog textarea").fill(text);
    await this.go("Open the text");
  }

  async choose(text) {
    await this.page.locator("[type=file]").setInputFiles({ name: "a.pgn", mimeType: "", buffer: Buffer.from(text) });
  }

  /** What Save would download. */
  async saved(query = { type: "pgn", notation: "wxf" }) {
    return this.page.evaluate(async (body) => {
      const room = location.hash.slice(1);
      const headers = { Authorization: `Bearer ${JSON.parse(sessionStorage[`hanxin.1.${room}`])}` };
      return (await fetch(`api/rooms/${room}/ask`, { method: "POST", headers, body: JSON.stringify(body) })).json();
    }, query);
  }

  text(selector) {
    return this.page.locator(selector).first().textContent();
  }

  /** Where a square is on the screen. */
  async point(square) {
    await this.page.locator("dialog.arming").waitFor({ state: "detached" });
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

  /** Puts a finger down on the first point, draws it through the others, and lifts it after so many milliseconds. */
  async touch(points, milliseconds) {
    await (process.env.FIREFOX ? touchInFirefox : touchInChromium)(this.page, points, milliseconds);
  }

  async tap(square, milliseconds = 100) {
    await this.touch([await this.point(square)], milliseconds);
  }

  async attempt(move) {
    await this.click(move.slice(0, 2));
    await this.click(move.slice(2));
  }

  /** Makes moves, by the mouse or by taps of so many milliseconds, and waits for the server to take each. */
  async play(moves, milliseconds) {
    for (const move of moves.split(" ")) {
      const ply = Number(await this.page.locator(".list").getAttribute("data-ply"));
      if (milliseconds) for (const square of [move.slice(0, 2), move.slice(2)]) await this.tap(square, milliseconds);
      else await this.attempt(move);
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

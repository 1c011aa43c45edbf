// The binary that the package is held against, and a page in Chromium. HANXIN and CHROMIUM name other programs.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const PACKAGE = join(import.meta.dirname, "..");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

export function binary(words, input = "") {
  return execFileSync(process.env.HANXIN ?? join(PACKAGE, "../../target/debug/hanxin"), words, {
    input,
    encoding: "utf8",
  });
}

/** The last line of the binary's search. */
export function nativeSearch(position, nodes) {
  const info = binary([], `uci\nposition ${position}\ngo nodes ${nodes}\n`).trim().split("\n").at(-2).split(" ");
  const after = (word) => info[info.indexOf(word) + 1];
  return { move: after("pv"), cp: Number(after("cp")), nodes: Number(after("nodes")), time: Number(after("time")) };
}

/** Serves the package with no special headers, unless some are put in `headers`. */
export async function site() {
  const [requests, headers] = [[], {}];
  const server = createServer(async ({ url }, response) => {
    requests.push(url);
    const body = url === "/" ? "<!doctype html>" : await readFile(join(PACKAGE, url)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(url)] ?? "text/html", ...headers }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const installed = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? installed.find(existsSync) });
  return {
    requests,
    headers,
    async open(path = "/") {
      const page = await browser.newPage();
      page.setDefaultTimeout(120000);
      await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

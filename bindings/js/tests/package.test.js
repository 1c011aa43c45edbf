// The repository's own package.json serves installs from a git URL, and must give what this folder's gives.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary } from "./support.js";

const PACKAGE = join(import.meta.dirname, "..");
const REPOSITORY = join(PACKAGE, "../..");

const manifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function packedCode(cwd) {
  const [{ files }] = JSON.parse(execSync("npm pack --dry-run --json --ignore-scripts", { cwd, encoding: "utf8" }));
  const paths = files.map(({ path }) => path.replace("bindings/js/", ""));
  return paths.filter((path) => /\.(js|ts|wasm)$|^LICENSE/.test(path)).sort();
}

test("the package has the crate's version", () => {
  assert.equal(binary(["--version"]).split("\n")[0], `hanxin ${manifest(PACKAGE).version}`);
});

test("an install from a git URL has the package's name, version and entry points", () => {
  const fromGit = JSON.parse(JSON.stringify(manifest(REPOSITORY)).replaceAll("./bindings/js/", "./"));
  for (const field of ["name", "version", "license", "type", "engines", "exports", "dependencies"]) {
    assert.deepEqual(fromGit[field], manifest(PACKAGE)[field], field);
  }
});

test("an install from a git URL has the package's files, the built ones too", () => {
  const files = packedCode(REPOSITORY);
  assert.deepEqual(files, packedCode(PACKAGE));
  assert.ok(files.includes("wasm/engine_bg.wasm") && files.includes("types/index.d.ts"));
});

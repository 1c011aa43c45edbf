// Builds wasm/ and types/, and copies the licences. PROFILE=dev makes a slow engine in less time.
import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";

process.chdir(import.meta.dirname);
const TARGET = "wasm32-unknown-unknown";
// A search recurses deeply.
const FLAGS = ["-Ctarget-feature=+simd128", `-Clink-arg=-zstack-size=${8 << 20}`];
const profile = process.env.PROFILE ?? "release";

// `npm pack` prints the archive's name, and scripts take its output for that.
/** @type {import("node:child_process").ExecSyncOptions} */
const aside = { stdio: ["ignore", 2, 2] };
/** @param {string[]} words */
const cargo = (...words) => execFileSync("cargo", ["--locked", ...words], aside);

const library = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
if (!existsSync(library.trim())) execFileSync("rustup", ["target", "add", TARGET], aside);
const workspace = JSON.parse(
  execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { encoding: "utf8" }),
);
const module = join(workspace.target_directory, TARGET, profile === "dev" ? "debug" : profile, "hanxin_js.wasm");

for (const [name, features] of [
  ["rules", ""],
  ["engine", "engine"],
]) {
  const flags = `target.${TARGET}.rustflags=${JSON.stringify(FLAGS)}`;
  cargo(
    "build",
    "-p",
    "hanxin-js",
    "--profile",
    profile,
    "--target",
    TARGET,
    "--features",
    features,
    "--config",
    flags,
  );
  cargo("run", "-p", "hanxin-bindgen", module, "wasm", name);
}
// An install from a git URL passes its own settings down, such as --omit=dev and --global.
const INSTALL_TOOLS = "npm ci --include=dev --no-global --ignore-scripts --no-audit --no-fund";
if (!existsSync("node_modules/typescript")) execSync(INSTALL_TOOLS, aside);
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], aside);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(join("../..", licence), licence);

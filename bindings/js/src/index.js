// Importing the package loads the rules. The engine's network is loaded only by `Engine.create`.
import start from "../wasm/rules.js";
import { load } from "./host.js";

await start({ module_or_path: load(new URL("../wasm/rules_bg.wasm", import.meta.url)) });

export { Board } from "./board.js";
export { Engine } from "./engine.js";
export { Game, GameNode, read } from "./game.js";
export * from "./types.js";

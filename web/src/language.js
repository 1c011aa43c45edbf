// English and Chinese.
/** @import { Message, Words } from "./types" */
import { inChinese } from "./causes.js";
import { recall } from "./memory.js";
import { WORDS } from "./words.js";

const preferred = navigator.languages.find((tag) => /^(zh|en)\b/i.test(tag)) ?? "en";

/** @returns {string} */
export const language = () => recall("language", /^zh/i.test(preferred) ? "zh" : "en");

/** @param {[string, string]} texts */
export const inLanguage = (texts) => texts[language() === "zh" ? 1 : 0];

/** @param {Words} words */
export const addWords = (words) => Object.assign(WORDS, words);

/** @type {(key: string, details?: Record<string, string | number>) => string} */
export const say = (key, details = {}) =>
  inLanguage(WORDS[key] ?? [key, key]).replace(/\{(\w+)\}/g, (_, name) => String(details[name]));

/** The cause of an error in a file or a FEN, which the server gives in English. @param {string} text */
export const cause = (text) => (language() === "zh" ? inChinese(text) : text);

/**
 * What the server said, as a sentence. Details that are themselves words, such as a side, are translated too.
 * @param {Message} message
 * @returns {string}
 */
export function explain({ code, text, details }) {
  const parts = Object.entries(details ?? {}).map(([name, value]) => {
    if (Array.isArray(value)) return [name, value.map(explain).join(say("sentenceGap")) || say(`${code}.none`)];
    return [name, say(name === "piece" ? `${details?.owner ?? details?.side}.${value}` : String(value))];
  });
  const sentence = code in WORDS ? say(code, { text: cause(text), ...Object.fromEntries(parts) }) : cause(text);
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

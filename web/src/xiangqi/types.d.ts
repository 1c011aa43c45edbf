// What the server says of a game of xiangqi. Sides are 0 for Red and 1 for Black, and an outcome of 2 is a draw.
import type { Message } from "../types";

/** The FEN letter on each occupied square, by its ICCS name. */
export type Pieces = Record<string, string>;
export type Notation = "chinese" | "wxf" | "iccs";
export type Written = Record<Notation, string>;
export type Player = { kind: string; value?: number };
export type Ruling = { outcome: number; reason: Message | null };

export interface Terms {
  players: Player[];
  clock?: { seconds: number; increment: number } | null;
  handicap?: string | null;
  fen?: string | null;
  rules?: string;
  study?: boolean;
}

/** A move of the line on show. The first step is the start, and has only a comment. */
export interface Step {
  options: Written[];
  choice: number;
  number: number;
  side: number;
  glyphs: number[];
  introduction: string;
  comment: string;
}

export interface Position {
  ply: number;
  fen: string;
  pieces: Pieces;
  side: number;
  lastMove: string | null;
  check: string | null;
  verdict: Ruling | null;
  /** Those that this viewer may make. */
  moves: string[];
  forfeits: Record<string, Message>;
}

export interface Table {
  terms: Terms;
  tags: [string, string][];
  phase: "playing" | "over" | "study";
  result: Ruling | null;
  ply: number;
  turn: number;
  line: Step[];
  position: Position;
  clocks: { left: number[]; running: number | null } | null;
  freeMoves: number;
  isPaused: boolean;
  isThinking: boolean;
  may: Record<
    "undo" | "redo" | "restart" | "resign" | "pause" | "analyse" | "choose" | "promote" | "remove" | "comment",
    boolean
  >;
}

/** A line of analysis, scored for Red. */
export interface Line {
  depth: number;
  centipawns: number | null;
  mate: number | null;
  tablebase: boolean;
  redShare: number;
  moves: Written[];
}

export interface Catalogue {
  levels: number;
  /** The server's rule set. */
  rules: string;
  start: Pieces;
  endgames: { names: [string, string]; fen: string; goal: "mate" | "win" | "hold" }[];
}

export interface Listed {
  error?: string;
  names: (string | null)[];
  details: string[];
  outcome: number | null;
  plies: number;
  flaws: string[];
}

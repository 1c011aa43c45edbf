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
  names?: string[];
  /** Minutes ahead of UTC. */
  zone?: number;
  seed?: number | null;
  exercise?: Exercise;
}

/** An `endgame` has a name, and a `puzzle` a solution. */
export interface Exercise {
  kind: string;
  name?: string;
  random?: boolean;
  solution?: string[];
  title?: string;
  /** The move of a game that is to be bettered. */
  mistake?: string | null;
}

export interface Practice {
  goal: "mate" | "win" | "hold" | "best";
  /** Those in which to mate. */
  moves?: number;
  student: number;
  names: [string, string] | null;
  standing: "going" | "judging" | "solved" | "failed";
  /** The move that let the goal go, after so many plies. */
  lapse: { ply: number; played: Written | null; better: Written | null } | null;
  lapses: number;
}

/** What a review found of a move. Scores and expected results, in thousandths, are for Red. */
export interface Judgement {
  fen: string;
  move: string;
  mark: number | null;
  played: { score: string; expected: number };
  better: { score: string; expected: number; moves: Written[] } | null;
}

export interface Summary extends Pick<Table, "terms" | "tags"> {
  endgame: [string, string] | null;
  outcome: number | null;
  plies: number;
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
  /** Those that are left of a handicap, and those that were made. */
  freeMoves: number;
  freeLine: Written[];
  practice: Practice | null;
  /** The name of the engine that the command line gave. */
  otherEngine: string | null;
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
  score: string;
  tablebase: boolean;
  redShare: number;
  moves: Written[];
}

export interface Catalogue {
  levels: number;
  /** The server's rule set. */
  rules: string;
  start: Pieces;
  /** The lowest and the highest. */
  ratings: number[];
  engine: string | null;
  endgames: Endgame[];
}

export interface Endgame {
  names: [string, string];
  fen: string;
  goal: "mate" | "win" | "hold";
}

export interface Listed {
  error?: string;
  names: (string | null)[];
  details: string[];
  outcome: number | null;
  plies: number;
  /** Where it starts, unless that is the usual start. */
  fen?: string | null;
  flaws: string[];
}

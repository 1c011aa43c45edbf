// The data that src/analysis/review/html.rs puts into the page.

/** 0 is Red and 1 is Black. */
type Side = 0 | 1;

interface Worth {
  score: string;
  /** Red's expected result, in thousandths. */
  expected: number;
  /** The node at which the engine's line starts. */
  line: number | null;
}

interface MoveReview {
  /** Inaccuracy, mistake or blunder. */
  mark: 0 | 1 | 2 | null;
  played: Worth;
  better: Worth | null;
}

/** A move, and the position after it. Node 0 is the start, and has only a comment and children. */
interface GameNode {
  parent: number;
  /** In ICCS. */
  move: string;
  text: string;
  number: number;
  side: Side;
  /** The first continues the line, and the others are the user's variations. */
  children?: number[];
  comment?: string;
  glyphs?: number[];
  /** Only the moves that were played have one. */
  review?: MoveReview;
}

interface Summary {
  moves: number;
  best: number;
  marks: number[];
  meanLoss: number;
}

interface Game {
  players: (string | null)[];
  details: string[];
  result: 0 | 1 | 2 | null;
  fen: string;
  summaries: Summary[];
  nodes: GameNode[];
}

type Words = Record<"sides" | "results" | "marks" | "markCounts", string[]> &
  Record<"title" | "moves" | "bestMoves" | "meanLoss" | "better" | "noBetter" | "expectedPlay" | "variation", string> &
  Record<"loss" | "graph" | "start" | "hint" | "game" | "backToGame", string> &
  Record<"first" | "previous" | "next" | "last" | "flip" | "nextMark", string>;

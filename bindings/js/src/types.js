// The types of the package's arguments and results.

/** @typedef {"red" | "black"} Color */
/** @typedef {"iccs" | "chinese" | "traditional" | "wxf" | "san"} Notation */
/** @typedef {"en" | "zh" | "zh-tw"} Language */
/** @typedef {"asian" | "computer" | "mainland"} RuleSet */

/**
 * @typedef {object} Outcome The ruling on a game that is over.
 * @property {"1-0" | "0-1" | "1/2-1/2"} result
 * @property {Color | null} winner
 * @property {"checkmate" | "stalemate" | "repetition" | "move_limit" | "insufficient_material"} termination
 * @property {string} reason A sentence, which for a repetition says what each side did.
 */

/**
 * @typedef {object} Limits When a search ends: at the first of these that is reached. Times are in milliseconds.
 * @property {number} [depth]
 * @property {number} [nodes]
 * @property {number} [movetime]
 * @property {number} [mate] Looks for a mate in this many moves.
 * @property {number} [redTime]
 * @property {number} [blackTime]
 * @property {number} [redIncrement]
 * @property {number} [blackIncrement]
 * @property {number} [movesToGo]
 * @property {string[]} [searchMoves] Only these are searched.
 * @property {AbortSignal} [signal] Stops the search, as `Engine.stop` does.
 */

/**
 * @typedef {object} Options
 * @property {number} [hash] The table's size in MiB, 64 at first.
 * @property {number} [level] From 1 for a beginner to 8 for full strength.
 * @property {number} [elo] A rating in place of a level, from 200 to 3400 for full strength.
 * @property {number} [seed] Makes the mistakes of a level or a rating repeatable. 0 means none.
 * @property {number} [moveOverhead] The milliseconds that a move costs on the clock outside the engine.
 * @property {number} [contempt] The centipawns that it will give, on the clock, rather than draw.
 */

/**
 * @typedef {object} Line A line of play, with the search's totals so far. Its score is for the side to move.
 * @property {string[]} pv The best move, and the play expected after it. It is empty if there is no move.
 * @property {number | null} cp In centipawns, unless it is a mate. A win by the repetition rules is near 20,000.
 * @property {number | null} mate The moves to mate, which are negative for being mated.
 * @property {[number, number, number]} wdl The chances of a win, a draw and a loss, in thousandths.
 * @property {number} multipv
 * @property {boolean} lowerbound
 * @property {boolean} upperbound
 * @property {number} depth
 * @property {number} seldepth
 * @property {number} nodes
 * @property {number} time In milliseconds.
 * @property {number} nps
 * @property {number} hashfull
 */

/**
 * @typedef {object} Solution What the mate solver found. With no `pv` and no `hasNoMate`, it ran out of time.
 * @property {string[]} pv
 * @property {number | null} mate
 * @property {boolean} isShortest
 * @property {boolean} isShortestByChecks
 * @property {boolean} hasNoMate
 * @property {boolean} hasNoMateByChecks
 * @property {number} nodes
 * @property {number} time In milliseconds.
 */

/**
 * @typedef {object} Judgement How good one move was. Its score is for its mover.
 * @property {number} ply Its place in the game's `moves`.
 * @property {Color} color
 * @property {string} move
 * @property {number | null} cp
 * @property {number | null} mate
 * @property {number} loss The share of the game that it gave away, from 0 to 1.
 * @property {"inaccuracy" | "mistake" | "blunder" | null} mark
 * @property {string[]} better A clearly better move and the play after it, if there was one.
 */

export {};

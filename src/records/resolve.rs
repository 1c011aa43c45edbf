//! Matching a draft's moves against the legal ones.

use super::draft::{Draft, Numbering, Written, add_flaw};
use super::limits::{self, Limit};
use super::notation::{Candidates, MoveText, ambiguity};
use super::result::result_text;
use super::{Entry, NodeId, ReadError, Record};
use crate::board::{FenError, Move, Position, Ranks, Setup, Undo};
use crate::rules::Outcome;

/// How often, on average, each move of a line may be tried while later moves settle ambiguous ones.
const TRIES_PER_MOVE: usize = 64;

/// Why a line cannot be read to its end.
struct Failure {
    /// The moves before the one at fault.
    moves: Vec<Move>,
    error: ReadError,
}

impl Draft<'_> {
    /// Makes a record, or says what is wrong with the position or the main line. A damaged variation is cut short
    /// and becomes one of the entry's flaws.
    pub(super) fn resolve(mut self) -> Result<Entry, ReadError> {
        self.choose_notation();
        let (start, ranks, moves) = self.best_reading()?;
        if ranks == Ranks::FromOne && self.is_plain_iccs() {
            self.warnings.extend(self.doubt_ranks(&start, &moves)?);
        }
        let contradiction = self.contradiction(&start, &moves);
        self.warnings.extend(contradiction);
        let flaws = std::mem::take(&mut self.flaws);
        let mut resolver = Resolver { draft: &self, ranks, record: Record::new(start.clone()), flaws };
        resolver.copy_notes(NodeId::ROOT, NodeId::ROOT);
        if let Some(first) = self.tree.first_child(NodeId::ROOT) {
            resolver.add_line(boxed(&start), NodeId::ROOT, first, &moves, Depth { plies: 0, variations: 0 })?;
        }
        let Resolver { mut record, flaws, .. } = resolver;
        (record.tags, record.result) = (self.tags, self.result);
        Ok(Entry { flaws, warnings: self.warnings, ..Entry::new(self.line, record) })
    }

    /// Mate is the one ending on which all rules agree.
    fn contradiction(&self, start: &Position, moves: &[Move]) -> Option<ReadError> {
        let (stated, mut end) = (self.result?, start.clone());
        for &mv in moves {
            end.make(mv);
        }
        let loser = end.side_to_move();
        (stated != Outcome::Win(!loser) && !end.has_legal_move()).then(|| {
            let stated = result_text(Some(stated));
            ReadError::new(self.line, format!("the result is given as {stated}, but the moves end with {loser} mated"))
        })
    }

    /// Tries what the file leaves open (who starts, and how ranks are numbered) until the main line is legal.
    /// If it never is, the reading that gets furthest names the fault.
    fn best_reading(&self) -> Result<(Position, Ranks, Vec<Move>), ReadError> {
        let line = self.tree.first_child(NodeId::ROOT).map_or(Ok(Vec::new()), |first| self.written_line(first, 0))?;
        let owner = |mv: Move| self.setup.get(mv.from()).map(|piece| piece.color);
        let likely = line.first().filter(|_| !self.side_is_certain).and_then(|w| w.mv.likely_side(w.text, owner));
        let side = likely.unwrap_or(self.setup.side_to_move);
        let mut furthest: Option<Failure> = None;
        for side in [side, !side].into_iter().take(if self.side_is_certain { 1 } else { 2 }) {
            let mut setup = Setup::clone(&self.setup);
            setup.side_to_move = side;
            for &ranks in self.rank_numberings() {
                let impossible = |cause| ReadError::new(self.setup_line, FenError::Impossible(cause));
                let start = setup.validate().map_err(|cause| Failure { moves: Vec::new(), error: impossible(cause) });
                match start.and_then(|start| Ok((read_line(&start, &line, ranks)?, start))) {
                    Ok((moves, start)) => return Ok((start, ranks, moves)),
                    Err(failure) if furthest.as_ref().is_some_and(|best| best.moves.len() >= failure.moves.len()) => {}
                    Err(failure) => furthest = Some(failure),
                }
            }
        }
        Err(furthest.expect("one reading at least was tried").error)
    }

    /// `P2-5` and `B7.1` are other moves in WXF than in Vietnamese notation, so the whole game must choose.
    fn choose_notation(&mut self) {
        let is_vietnamese = |written: Written| MoveText::vietnamese(written.text).is_some();
        let is_in_doubt = |written: &Written| matches!(written.mv, MoveText::Relative(_));
        if self.tree.values().any(|written| written.mv.is_not_wxf())
            && self
                .tree
                .line(NodeId::ROOT)
                .skip(1)
                .map(|node| self.tree.value(node))
                .filter(is_in_doubt)
                .all(is_vietnamese)
        {
            self.tree.values_mut().for_each(|it| it.mv = MoveText::vietnamese(it.text).unwrap_or(it.mv));
        }
    }

    fn any_move(&self, test: fn(MoveText) -> bool) -> bool {
        self.tree.values().any(|written| test(written.mv))
    }

    /// Whether its tags are those of lixiangqi or pychess. WinBoard, which counts from 0, writes `xiangqi`.
    fn has_tags_from_one(&self) -> bool {
        self.tags.iter().any(|(name, value)| match name.as_str() {
            "Site" => value.contains("pychess") || value.contains("lixiangqi"),
            name => name == "Variant" && value == "Xiangqi",
        })
    }

    /// The ways to count ranks that are worth trying, the likelier first.
    fn rank_numberings(&self) -> &'static [Ranks] {
        match self.numbering {
            Numbering::FromZero => &[Ranks::FromZero],
            _ if self.any_move(MoveText::names_rank_ten) => &[Ranks::FromOne, Ranks::FromZero],
            Numbering::Declared(Ranks::FromZero) if !self.any_move(MoveText::is_san) => &[Ranks::FromZero],
            Numbering::Declared(Ranks::FromOne) => &[Ranks::FromOne, Ranks::FromZero],
            _ if self.has_tags_from_one() => &[Ranks::FromOne, Ranks::FromZero],
            _ => &[Ranks::FromZero, Ranks::FromOne],
        }
    }

    /// Whether nothing but the moves' legality says how its ranks count.
    fn is_plain_iccs(&self) -> bool {
        let has_variant = self.tags.iter().any(|(name, _)| name == "Variant");
        self.any_move(MoveText::is_iccs)
            && !self.any_move(MoveText::names_rank_ten)
            && !has_variant
            && !self.has_tags_from_one()
    }

    /// A wrong move could pass for another one rank lower, so it takes a second move or a mate to believe that reading.
    fn doubt_ranks(&self, start: &Position, moves: &[Move]) -> Result<Option<ReadError>, ReadError> {
        if let (&[mv], Some(first)) = (moves, self.tree.first_child(NodeId::ROOT)) {
            let mut end = start.clone();
            end.make(mv);
            if end.has_legal_move() {
                read_line(start, &[self.tree.value(first)], Ranks::FromZero).map_err(|failure| failure.error)?;
            }
        }
        Ok(Some(ReadError::new(self.line, "the moves are legal only if ranks count from 1, so they are read so")))
    }

    fn written_line(&self, first: NodeId, plies_before: usize) -> Result<Vec<Written<'_>>, ReadError> {
        let line: Vec<Written> = self.tree.line(first).map(|node| self.tree.value(node)).collect();
        match line.get(limits::PLIES - plies_before) {
            Some(excess) => Err(Limit::Plies.exceeded(excess.line)),
            None => Ok(line),
        }
    }
}

#[derive(Clone, Copy)]
struct Depth {
    plies: usize,
    variations: usize,
}

struct Resolver<'a> {
    draft: &'a Draft<'a>,
    ranks: Ranks,
    record: Record,
    flaws: Vec<ReadError>,
}

/// A copy that is made outside the recursion's frames. A thousand positions would overflow a stack of 1 MiB, which is
/// what Windows and WebAssembly give.
#[inline(never)]
fn boxed(position: &Position) -> Box<Position> {
    Box::new(position.clone())
}

impl Resolver<'_> {
    /// Adds under `parent` the `moves` of the draft's line from `first`, and the variations that branch from them.
    fn add_line(
        &mut self,
        mut position: Box<Position>,
        mut parent: NodeId,
        first: NodeId,
        moves: &[Move],
        mut depth: Depth,
    ) -> Result<(), ReadError> {
        let tree = &self.draft.tree;
        for (source, &mv) in tree.line(first).zip(moves) {
            let node = self.record.tree.push(parent, mv);
            self.copy_notes(source, node);
            // The siblings of a variation's first move belong to the line that it branches from.
            let mut sibling = tree.next_sibling(source).filter(|_| source != first || depth.variations == 0);
            while let Some(variation) = sibling {
                if depth.variations == limits::VARIATION_DEPTH {
                    return Err(Limit::VariationDepth.exceeded(tree.value(variation).line));
                }
                let moves = self.legal_part(&position, variation, depth.plies)?;
                let deeper = Depth { variations: depth.variations + 1, ..depth };
                self.add_line(boxed(&position), parent, variation, &moves, deeper)?;
                sibling = tree.next_sibling(variation);
            }
            position.make(mv);
            parent = node;
            depth.plies += 1;
        }
        Ok(())
    }

    #[inline(never)] // Keeps the recursion's frames small.
    fn legal_part(&mut self, position: &Position, first: NodeId, plies_before: usize) -> Result<Vec<Move>, ReadError> {
        let line = self.draft.written_line(first, plies_before)?;
        Ok(read_line(position, &line, self.ranks).unwrap_or_else(|Failure { moves, error }| {
            let cause = format!("{}; the variation is cut there", error.cause());
            add_flaw(&mut self.flaws, ReadError::new(error.line(), cause));
            moves
        }))
    }

    fn copy_notes(&mut self, source: NodeId, node: NodeId) {
        if let Some(notes) = self.draft.tree.notes(source) {
            self.record.tree.notes_mut(node).clone_from(notes);
        }
    }
}

/// A move that was played while a line is searched for its reading.
struct Step {
    options: Candidates,
    chosen: usize,
    undo: Undo,
}

/// Finds the one way to read a line. Where a move fits two pieces, the later moves must rule out all but one.
fn read_line(start: &Position, line: &[Written], ranks: Ranks) -> Result<Vec<Move>, Failure> {
    let mut position = start.clone();
    let mut steps: Vec<Step> = Vec::with_capacity(line.len());
    let played = |steps: &[Step]| steps.iter().map(|step| step.options[step.chosen]).collect::<Vec<Move>>();
    let (mut reading, mut furthest): (Option<Vec<Move>>, Vec<Move>) = (None, Vec::new());
    let mut tries = TRIES_PER_MOVE * line.len();
    loop {
        while let Some(written) = line.get(steps.len()) {
            let options = written.mv.matches(&position, ranks);
            let Some(&mv) = options.first() else { break };
            steps.push(Step { options, chosen: 0, undo: position.make(mv) });
            tries = tries.saturating_sub(1);
        }
        if steps.len() == line.len() {
            let moves = played(&steps);
            if let Some(other) = &reading {
                let fork = moves.iter().zip(other).take_while(|(a, b)| a == b).count();
                return Err(fail(start, line, ranks, moves[..fork].to_vec(), Some([other[fork], moves[fork]])));
            }
            reading = Some(moves);
        } else if steps.len() > furthest.len() {
            furthest = played(&steps);
        }
        let Some(fork) = steps.iter().rposition(|step| step.chosen + 1 < step.options.len()) else {
            return reading.ok_or_else(|| fail(start, line, ranks, furthest, None));
        };
        tries = tries.saturating_sub(1);
        if tries == 0 {
            let fork = steps.iter().position(|step| step.options.len() > 1).unwrap_or(fork);
            let options = steps[fork].options;
            return Err(fail(start, line, ranks, played(&steps[..fork]), Some([options[0], options[1]])));
        }
        for step in steps[fork..].iter().rev() {
            position.unmake(step.options[step.chosen], &step.undo);
        }
        steps.truncate(fork + 1);
        let step = &mut steps[fork];
        step.chosen += 1;
        step.undo = position.make(step.options[step.chosen]);
    }
}

/// The failure of the move after `moves`, which has two `readings` or none.
fn fail(start: &Position, line: &[Written], ranks: Ranks, moves: Vec<Move>, readings: Option<[Move; 2]>) -> Failure {
    let mut position = start.clone();
    for &mv in &moves {
        position.make(mv);
    }
    let written = line[moves.len()];
    let cause = match readings {
        Some([one, other]) => ambiguity(written.text, one, other),
        None => written.mv.refusal(written.text, &position, ranks),
    };
    let cause = format!("{cause} ({}'s move {})", position.side_to_move(), position.move_number());
    Failure { moves, error: ReadError::new(written.line, cause) }
}

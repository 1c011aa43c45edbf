//! An outside engine that analyses positions.

use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;

use super::dialect::Protocol;
use super::entrant::Entrant;
use super::output::{BestMove, Line};
use super::seat::Player;
use super::spec::Spec;
use crate::arena::fault::{Failure, FaultKind};
use crate::arena::limits::{self, Patience};
use crate::arena::stop::Stop;
use crate::board::{Move, Position};
use crate::rules::{Game, Outcome, Rules};
use crate::runs::{Analyst, Observer, OtherEngine, Thought};
use crate::search::{Info, Limits, Score};

/// A deep search may well be silent for long, so only one that cannot be meant is taken for a hang.
const PATIENCE: Patience =
    Patience { margin: Duration::from_secs(10), untimed_move: Duration::from_hours(1), ready: Duration::from_secs(30) };
/// No machine is slower than this many nodes a second.
const SLOWEST: u64 = 1_000;

/// What is asked of the engine in every position.
pub(crate) struct Brief<'a> {
    pub(crate) limits: &'a Limits,
    pub(crate) lines: usize,
    pub(crate) threads: usize,
    pub(crate) hash: usize,
    pub(crate) rules: Rules,
}

impl Brief<'_> {
    /// Tries the engine out. Limits in its own settings come first.
    pub(crate) fn engage(&self, mut spec: Spec, observer: &dyn Observer) -> anyhow::Result<OtherEngine> {
        ensure!(spec.limits.tc.is_none(), "an engine that analyses has no clock; give it movetime, nodes or depth");
        let movetime = self.limits.move_time.map(|time| time.as_millis() as u32);
        spec.limits =
            spec.limits.or(limits::Limits { tc: None, movetime, nodes: self.limits.nodes, depth: self.limits.depth });
        spec.rules = self.rules.set;
        let numbers =
            [("Hash", self.hash), ("hashsize", self.hash), ("Threads", self.threads), ("MultiPV", self.lines)];
        let switches = [("UCI_ShowWDL", "true"), ("OwnBook", "false"), ("usebook", "false")];
        spec.wishes.extend(numbers.map(|(name, number)| (name, number.to_string())));
        spec.wishes.extend(switches.map(|(name, value)| (name, value.to_owned())));

        let stop = Stop::new();
        // The run's threads are never joined, so it has to last as long as the program.
        let entrant: &'static Entrant = &Entrant::admit_all(vec![spec], PATIENCE.ready, &stop)?.leak()[0];
        entrant.caveats.iter().for_each(|caveat| observer.warn(&format_args!("{} {caveat}", entrant.name)));
        let by_nodes =
            entrant.spec.limits.nodes.map(|nodes| PATIENCE.ready + Duration::from_secs((nodes / SLOWEST).min(1 << 30)));
        let (patience, rules) =
            (Patience { untimed_move: by_nodes.unwrap_or(PATIENCE.untimed_move), ..PATIENCE }, self.rules);
        Ok(OtherEngine {
            name: entrant.name.clone(),
            identity: format!("{} ({})", entrant.identity(), entrant.fingerprint),
            analyst: Arc::new(move || {
                Box::new(Seat { entrant, patience, rules, stop: stop.clone(), player: None, is_fresh: true })
            }),
        })
    }
}

struct Seat {
    entrant: &'static Entrant,
    patience: Patience,
    rules: Rules,
    stop: Stop,
    player: Option<Player<'static>>,
    /// Whether the next search begins a game.
    is_fresh: bool,
}

impl Analyst for Seat {
    fn new_game(&mut self) {
        self.is_fresh = true;
    }

    fn search(&mut self, game: &Game, moves: &Limits) -> Result<Vec<Info>, String> {
        self.answer(game, moves, None)
    }

    fn think(&mut self, game: &Game, moves: &Limits, thought: Thought) -> Result<Vec<Info>, String> {
        self.answer(game, moves, Some(thought))
    }
}

impl Seat {
    fn answer(&mut self, game: &Game, moves: &Limits, thought: Option<Thought>) -> Result<Vec<Info>, String> {
        let legal = game.position().legal_moves();
        let is_wanted = |mv: &Move| !moves.banned.contains(mv) && (moves.only.is_empty() || moves.only.contains(mv));
        let (wanted, banned): (Vec<Move>, Vec<Move>) = legal.into_iter().partition(is_wanted);
        let no_move = || vec![Info::unsearched(Score::Mate(0), Vec::new())];
        let Some(&first) = wanted.first() else { return Ok(no_move()) };
        if let Some(score) = (moves.only.len() == 1).then(|| self.score_if_final(game, first)).flatten() {
            return Ok(vec![Info::unsearched(score, vec![first])]);
        }
        let dialect = self.entrant.dialect;
        let list = |moves: &[Move]| String::from_iter(moves.iter().map(|mv| format!(" {}", mv.text(dialect.ranks))));
        let mut words: [String; 2] = match dialect.protocol {
            _ if banned.is_empty() => Default::default(),
            Protocol::Uci => [String::new(), format!(" searchmoves{}", list(&wanted))],
            Protocol::Ucci => [format!("banmoves{}\n", list(&banned)), String::new()],
        };
        if let Some(thought) = thought.filter(|_| dialect.protocol == Protocol::Uci) {
            words[0] = dialect.protocol.set_option("MultiPV", &thought.lines.unwrap_or(1).to_string()) + "\n";
        }
        // What ended it may have had nothing to do with this position.
        let lines = self.ask(game, &words, thought).or_else(|_| self.ask(game, &words, thought));
        let lines = lines.map_err(|failure| format!("{} {failure}", self.entrant.name))?;
        // Some engines cannot leave moves out.
        Ok(if banned.contains(&lines[0].pv[0]) { no_move() } else { lines })
    }

    fn score_if_final(&self, game: &Game, mv: Move) -> Option<Score> {
        let mut after = game.clone();
        after.play(mv).ok()?;
        Some(match after.verdict(self.rules)?.outcome {
            _ if !after.position().has_legal_move() => Score::Mate(1),
            Outcome::Win(winner) => {
                Score::Centipawns(if winner == game.position().side_to_move() { 19_999 } else { -19_999 })
            }
            Outcome::Draw => Score::Centipawns(0),
        })
    }

    /// After a failure the process is dropped, and the next question starts another.
    fn ask(&mut self, game: &Game, words: &[String; 2], thought: Option<Thought>) -> Result<Vec<Info>, Failure> {
        let is_fresh = std::mem::take(&mut self.is_fresh) || self.player.is_none();
        let mut player =
            self.player.take().map_or_else(|| Player::start(self.entrant, self.patience, &self.stop), Ok)?;
        if is_fresh {
            player.new_game()?;
        }
        let own = self.entrant.spec.limits;
        let time = thought.filter(|thought| thought.lines.is_some() || own.kinds() == 0).map(|thought| thought.time);
        let limits = time.map_or(own, |time| limits::Limits {
            movetime: Some(time.as_millis().max(1) as u32),
            ..Default::default()
        });
        let answer = player.analyse(game, words, limits, thought.map(|thought| thought.control))?;
        let lines = self.read(game.position(), answer)?;
        self.player = Some(player);
        Ok(lines)
    }

    fn read(&self, position: &Position, answer: BestMove) -> Result<Vec<Info>, Failure> {
        let fault = |deed: &str| FaultKind::IllegalMove.because(deed);
        let best =
            answer.best.and_then(|text| self.entrant.dialect.read_move(&text)).filter(|&mv| position.is_legal(mv));
        let best = best.ok_or_else(|| fault("gave no legal move"))?;
        let nodes = answer.lines.values().filter_map(|line| line.nodes).max().unwrap_or(0);
        let mut lines = Vec::from_iter(answer.lines.values().filter_map(|line| self.info(position, line)));
        match lines.iter().position(|line| line.best_move() == Some(best)) {
            Some(place) => lines[..=place].rotate_right(1),
            None => lines.first_mut().ok_or_else(|| fault("gave no score"))?.pv = vec![best],
        }
        let mut seen = std::collections::HashSet::new();
        lines.retain(|line| line.best_move().is_some_and(|mv| seen.insert(mv)));
        Ok(lines.into_iter().zip(1..).map(|(line, multipv)| Info { multipv, nodes, ..line }).collect())
    }

    /// The line is cut at a move that is not legal.
    fn info(&self, position: &Position, line: &Line) -> Option<Info> {
        let score =
            line.assessment.score?.with_mates(self.entrant.mates()).scaled(self.entrant.spec.scale.unwrap_or(1.0));
        let score = match score {
            super::Score::Centipawns(score) => Score::Centipawns(score.clamp(-20_000, 20_000)),
            super::Score::Mate(moves) => Score::Mate(moves.clamp(-1_000, 1_000)),
        };
        let (mut position, moves) =
            (position.clone(), line.pv.split(' ').map_while(|text| self.entrant.dialect.read_move(text)));
        let pv = moves.take_while(|&mv| position.play(mv).is_ok()).collect();
        let stated_wdl = line.wdl.filter(|wdl| wdl.iter().map(|&share| u64::from(share)).sum::<u64>() == 1000);
        Some(Info { depth: line.assessment.depth.unwrap_or(0), stated_wdl, ..Info::unsearched(score, pv) })
    }
}

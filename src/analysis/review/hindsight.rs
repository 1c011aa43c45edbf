//! The searches behind the judgements. Moves are judged last first, so that each is seen with what it led to.

use super::Review;
use super::judgement::{Judgement, Line};
use crate::board::Move;
use crate::engine::Engine;
use crate::records::Record;
use crate::rules::{Game, Rules};
use crate::search::{Control, Info, Limits};

/// How many moves one engine judges in a row. It is fixed, so that a review does not depend on the number of jobs.
pub(crate) const STRETCH: usize = 10;
/// The searches that a stretch may spend on testing rivals to the moves played. They bound a review's time.
const SPARE_SEARCHES: usize = 10;
const MOST_RIVALS: usize = 3;

impl Review {
    /// Reviews a game by the engine's rules, at full strength. A move takes one or two searches within `limits` on
    /// average. The engine forgets its earlier searches.
    pub fn new(engine: &mut Engine, record: Record, limits: &Limits) -> Review {
        Review::judge(engine, record, limits, &Control::new())
    }

    /// The same, or `None` if `control` stops it.
    pub fn with_control(engine: &mut Engine, record: Record, limits: &Limits, control: &Control) -> Option<Review> {
        let review = Review::judge(engine, record, limits, control);
        (!control.is_stopped()).then_some(review)
    }

    /// Judges the last plies of a game, as a review does with each of its stretches.
    #[cfg(feature = "cli")]
    pub(crate) fn judge_last(
        engine: &mut Engine,
        game: Game,
        plies: usize,
        limits: &Limits,
        control: &Control,
    ) -> Vec<Judgement> {
        Judge { rules: engine.settings.rules, engine: &mut Steered(engine, control), limits }
            .judge_last(game, plies, control)
    }

    fn judge(engine: &mut Engine, record: Record, limits: &Limits, control: &Control) -> Review {
        let (multipv, skill) = (std::mem::replace(&mut engine.settings.multipv, 1), engine.skill.take());
        let mut judge = Judge { rules: engine.settings.rules, engine: &mut Steered(engine, control), limits };
        let stretches = stretches(&record).take_while(|_| !control.is_stopped());
        let judgements = stretches.flat_map(|(game, plies)| judge.judge_last(game, plies, control)).collect();
        (engine.settings.multipv, engine.skill) = (multipv, skill);
        Review { record, judgements, engine: None }
    }
}

/// The game up to the end of each stretch, with the stretch's plies.
pub(super) fn stretches(record: &Record) -> impl ExactSizeIterator<Item = (Game, usize)> + use<> {
    let (mut game, moves) = (Game::new(record.start().clone()), Vec::from_iter(record.moves()));
    (0..moves.len()).step_by(STRETCH).map(move |first| {
        let plies = moves[first..].iter().take(STRETCH).map_while(|&mv| game.play(mv).ok()).count();
        (game.clone(), plies)
    })
}

/// What does a judge's searches.
pub(super) trait Searcher {
    fn new_game(&mut self);
    fn best_line(&mut self, game: &Game, limits: &Limits) -> Info;
}

#[cfg(feature = "cli")]
impl Searcher for Engine {
    fn new_game(&mut self) {
        Engine::new_game(self);
    }

    fn best_line(&mut self, game: &Game, limits: &Limits) -> Info {
        self.search(game, limits).swap_remove(0)
    }
}

/// An engine whose searches can be stopped.
struct Steered<'a>(&'a mut Engine, &'a Control);

impl Searcher for Steered<'_> {
    fn new_game(&mut self) {
        self.0.new_game();
    }

    fn best_line(&mut self, game: &Game, limits: &Limits) -> Info {
        self.0.search_with(game, limits, self.1, |_| {}).swap_remove(0)
    }
}

pub(super) struct Judge<'a> {
    pub(super) engine: &'a mut dyn Searcher,
    pub(super) rules: Rules,
    pub(super) limits: &'a Limits,
}

impl Judge<'_> {
    /// Judges the game's last `plies` moves, with one search to start, one for each, and the spare ones.
    /// It leaves off between two moves if it is stopped.
    pub(super) fn judge_last(&mut self, mut game: Game, plies: usize, control: &Control) -> Vec<Judgement> {
        self.engine.new_game();
        let (mut judgements, mut spare) = (Vec::<Judgement>::new(), SPARE_SEARCHES);
        while judgements.len() < plies
            && !control.is_stopped()
            && let Some(mv) = game.undo()
        {
            let played = match judgements.last() {
                Some(reply) => reply.best_line().preceded_by(game.position(), mv),
                None => self.line_from(&game, mv),
            };
            let better = self.better_than(&game, &played, &mut spare);
            judgements.push(Judgement { mover: game.position().side_to_move(), played, better });
        }
        judgements.reverse();
        judgements
    }

    /// A rival may look better only because it was not followed as far, so it gets a search of its own if one is spare.
    fn better_than(&mut self, game: &Game, played: &Line, spare: &mut usize) -> Option<Line> {
        let mut banned = vec![played.moves[0]];
        loop {
            let rival = self.search(game, Limits { banned: banned.clone(), ..self.limits.clone() });
            let &mv = rival.moves.first().filter(|_| rival.is_clearly_better_than(played))?;
            if *spare < 2 || banned.len() > MOST_RIVALS {
                return Some(rival);
            }
            *spare -= 1;
            let tested = self.line_from(game, mv);
            if tested.is_clearly_better_than(played) {
                return Some(tested);
            }
            *spare -= 1;
            banned.push(mv);
        }
    }

    /// The best play that starts with `mv`.
    fn line_from(&mut self, game: &Game, mv: Move) -> Line {
        let mut after = game.clone();
        if after.play(mv).is_ok() && after.verdict(self.rules).is_none() {
            self.search(&after, self.limits.clone()).preceded_by(game.position(), mv)
        } else {
            // A search from a finished game would play on.
            self.search(game, Limits { only: vec![mv], ..self.limits.clone() })
        }
    }

    fn search(&mut self, game: &Game, limits: Limits) -> Line {
        Line::new(game.position(), self.engine.best_line(game, &limits))
    }
}

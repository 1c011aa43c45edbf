//! Judging every move of a game, and writing that as annotated PGN or as a web page.

mod data;
mod hindsight;
mod html;
mod judgement;
mod pgn;
mod words;

use hindsight::{Judge, STRETCH};
use judgement::Judgement;
pub(crate) use words::Words;

use super::Crew;
use crate::records::{Notation, Record};
use crate::rules::Game;
use crate::runs::map_in_order;
use crate::search::{Control, Limits};

/// A game, and a judgement of each move of its main line.
pub(crate) struct Review {
    record: Record,
    judgements: Vec<Judgement>,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) words: &'static Words,
    pub(crate) notation: Notation,
}

impl Review {
    /// Reviews a game, and tells `on_progress` how many more moves are done. It fails once `control` is stopped.
    pub(crate) fn new(
        record: Record,
        crew: Crew,
        limits: &Limits,
        control: &Control,
        on_progress: impl Fn(usize),
    ) -> anyhow::Result<Review> {
        let stretches: Vec<_> = record.moves().collect::<Vec<_>>().chunks(STRETCH).map(<[_]>::to_vec).collect();
        let engines = Crew { jobs: crew.jobs.min(stretches.len()), ..crew }.engines()?;
        let judges = engines.into_iter().map(|engine| Judge { engine, limits: limits.clone(), rules: crew.rules });
        let games = stretches.into_iter().scan(Game::new(record.start().clone()), |game, moves| {
            moves.iter().try_for_each(|&mv| game.play(mv)).ok().map(|()| (game.clone(), moves.len()))
        });
        let (mut judgements, shared) = (Vec::new(), control.clone());
        for stretch in
            map_in_order(judges.collect(), games, move |judge, (game, plies)| judge.judge_last(game, plies, &shared))?
        {
            anyhow::ensure!(!control.is_stopped(), "the review was stopped");
            judgements.extend(stretch.inspect(|stretch| on_progress(stretch.len()))?);
        }
        Ok(Review { record, judgements })
    }

    pub(crate) fn to_pgn(&self, style: Style) -> String {
        pgn::write(self, style)
    }
}

pub(crate) fn to_html(reviews: &[Review], style: Style) -> String {
    html::write(reviews, style)
}

/// Whether a file that starts so was written by a review.
pub(crate) fn is_review(start: &str) -> bool {
    start.contains(&format!("[{} \"Hanxin ", pgn::SIGNATURE_TAG))
        || start.contains(&format!("{}Hanxin ", html::SIGNATURE_START))
}

fn signature() -> &'static str {
    concat!("Hanxin ", env!("CARGO_PKG_VERSION"))
}

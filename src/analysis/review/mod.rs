//! Judging every move of a game, and writing that as an annotated game, as rows or as a web page.

#[cfg(feature = "cli")]
mod data;
#[cfg(feature = "cli")]
mod earlier;
mod hindsight;
#[cfg(feature = "cli")]
mod html;
mod judgement;
#[cfg(feature = "cli")]
mod page_words;
mod pgn;
#[cfg(feature = "cli")]
mod players;
mod remarks;
#[cfg(feature = "cli")]
mod rows;
#[cfg(feature = "cli")]
mod run;
mod words;
#[cfg(feature = "cli")]
mod writer;

#[cfg(all(fuzzing, feature = "cli"))]
pub(crate) use earlier::fuzz;
pub use judgement::{Judgement, Mark};
pub use words::Language;
#[cfg(feature = "cli")]
pub(crate) use {earlier::Format, hindsight::STRETCH, html::to_html, run::run, writer::Writer};

use crate::records::Record;

/// A game, and a judgement of each move of its main line.
///
/// ```
/// use hanxin::{Engine, Game, Language, Limits, Mark, Notation, Record, Review};
///
/// let game: Game = "4k4/1R7/9/9/9/9/8r/9/R8/3K5 w moves a1i1".parse()?;
/// let review = Review::new(&mut Engine::new(), Record::from(&game), &Limits::depth(6));
/// let judgement = &review.judgements()[0];
/// assert_eq!(judgement.mark(), Some(Mark::Blunder));
/// assert_eq!(judgement.better(), Some(&["a1a9".parse()?][..]));
/// assert!(review.annotated(Language::English, Notation::Iccs).to_pgn(Notation::Iccs).contains("blunder"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "annotate")]
pub struct Review {
    record: Record,
    judgements: Vec<Judgement>,
    /// The name of another engine that did the thinking.
    engine: Option<String>,
}

impl Review {
    /// The game as it was given.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// One for each move of the main line.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }
}

const SIGNATURE: &str = concat!("Hanxin ", env!("CARGO_PKG_VERSION"));

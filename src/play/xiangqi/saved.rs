//! A game as its room's file holds it. What later releases added has a default, so that older files still open.

use serde::{Deserialize, Serialize};

use super::clocks::Clocks;
use super::engines::Engines;
use super::files;
use super::scoresheet::Scoresheet;
use super::setup::Terms;
use super::state::{Phase, Practice, XiangqiState};
use crate::play::refusal::Refusal;
use crate::records::Notation;

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    terms: Terms,
    #[serde(flatten)]
    scoresheet: SavedSheet,
    phase: Phase,
    clocks: Option<Clocks>,
    free_moves: u8,
    is_paused: bool,
    engine_score: Option<i32>,
    #[serde(default)]
    notebooks: [Option<SavedSheet>; 2],
    #[serde(default)]
    practice: Practice,
    stated_result: Option<(String, usize)>,
    #[serde(default)]
    is_untouched: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedSheet {
    pgn: String,
    choices: Vec<usize>,
    ply: usize,
}

impl SavedSheet {
    fn of(scoresheet: &Scoresheet) -> SavedSheet {
        SavedSheet { pgn: scoresheet.record.to_pgn(Notation::Iccs), choices: scoresheet.choices(), ply: scoresheet.ply }
    }

    fn restore(self) -> Result<Scoresheet, Refusal> {
        let mut scoresheet = Scoresheet::new(files::read(self.pgn.as_bytes(), 0)?.into_record());
        for (before, choice) in self.choices.into_iter().enumerate().filter(|&(_, choice)| choice > 0) {
            scoresheet.choose(before + 1, choice)?;
        }
        scoresheet.ply = self.ply.min(scoresheet.plies());
        Ok(scoresheet)
    }
}

impl XiangqiState {
    pub(super) fn saved(&self) -> Saved {
        Saved {
            terms: self.terms.clone(),
            scoresheet: SavedSheet::of(&self.scoresheet),
            phase: self.phase,
            clocks: self.clocks.as_ref().map(Clocks::stopped),
            free_moves: self.free_moves,
            is_paused: self.is_paused,
            engine_score: self.engine_score,
            notebooks: self.notebooks.each_ref().map(|notebook| notebook.as_ref().map(SavedSheet::of)),
            practice: self.practice.clone(),
            stated_result: self.stated_result.clone(),
            is_untouched: self.is_untouched,
        }
    }

    pub(super) fn restore(engines: Engines, saved: Saved) -> Result<XiangqiState, Refusal> {
        let Saved { phase, clocks, free_moves, is_paused, engine_score, practice, stated_result, is_untouched, .. } =
            saved;
        saved.terms.check()?;
        let [red, black] = saved.notebooks.map(|notebook| notebook.map(SavedSheet::restore).transpose());
        Ok(XiangqiState {
            phase,
            clocks,
            free_moves,
            is_paused,
            engine_score,
            notebooks: [red?, black?],
            practice,
            stated_result,
            is_untouched,
            ..XiangqiState::with(engines, saved.terms, saved.scoresheet.restore()?)
        })
    }
}

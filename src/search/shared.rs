//! The settings of a search, and the state that its threads share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::contempt::Contempt;
use super::fade::Fade;
use super::probing::Probing;
use super::root_move::RootMove;
use super::time_management::TimeManager;
use super::{Control, Info, Limits, Pruning, Score, TranspositionTable};
use crate::rules::{Game, Rules};
use crate::tablebase::Tablebase;

/// The options that shape every search.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) rules: Rules,
    pub(crate) multipv: usize,
    pub(crate) pruning: Pruning,
    /// What a move costs on the clock outside the engine.
    pub(crate) overhead: Duration,
    /// How much worse than level it will stand, in a game on the clock, rather than draw.
    pub(crate) contempt: i32,
    pub(crate) tablebase: Option<Tablebase>,
}

impl Settings {
    pub(crate) const DEFAULT_CONTEMPT: i32 = 60;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            rules: Rules::default(),
            multipv: 1,
            pruning: Pruning::Large,
            overhead: Duration::from_millis(10),
            contempt: Settings::DEFAULT_CONTEMPT,
            tablebase: None,
        }
    }
}

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub(super) game: &'a Game,
    pub(super) limits: &'a Limits,
    pub(super) settings: &'a Settings,
    pub(super) control: &'a Control,
    pub(super) tt: &'a TranspositionTable,
    pub(super) probing: Option<Probing<'a>>,
    pub(super) time_manager: TimeManager,
    pub(super) rules: Rules,
    pub(super) fade: Fade,
    pub(super) contempt: Contempt,
    pub(super) nodes: AtomicU64,
    pub(super) finished: AtomicBool,
}

impl<'a> Shared<'a> {
    pub(super) fn new(
        game: &'a Game,
        limits: &'a Limits,
        settings: &'a Settings,
        control: &'a Control,
        tt: &'a TranspositionTable,
    ) -> Shared<'a> {
        let rules = game.rules_from_here(settings.rules);
        Shared {
            game,
            limits,
            settings,
            control,
            tt,
            time_manager: TimeManager::new(limits, settings.overhead),
            probing: settings.tablebase.as_ref().map(|tables| Probing::new(tables, game, settings.rules)),
            rules,
            fade: Fade::new(rules),
            contempt: Contempt::new(game.position().side_to_move(), limits.clock.map_or(0, |_| settings.contempt)),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.finished.load(Relaxed)
            || self.control.is_stopped()
            || (!self.control.is_pondering() && self.time_manager.is_out())
    }

    pub(super) fn infos(&self, lines: &[RootMove], hash_full: u32) -> Vec<Info> {
        let (nodes, time) = (self.nodes.load(Relaxed), self.time_manager.elapsed());
        let info = |(root, multipv): (&RootMove, usize)| Info {
            multipv,
            depth: root.line.depth.max(1) as u32,
            selective_depth: root.line.selective_depth.max(1) as u32,
            score: Score::of(self.contempt.shown(root.line.score, self.game.position(), self.fade)),
            bound: root.line.bound,
            pv: [&[root.mv], &root.line.replies[..]].concat(),
            nodes,
            time,
            hash_full,
            tablebase_hits: 0,
            is_from_tablebase: false,
            stated_wdl: None,
        };
        let mut infos = Vec::from_iter(lines.iter().zip(1..).map(info));
        if let Some(probing) = &self.probing {
            infos.iter_mut().for_each(|info| probing.annotate(info, || !self.time_manager.is_out()));
        }
        infos
    }
}

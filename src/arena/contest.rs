//! Who plays and until when: all that it takes to make sense of results, with no engine at hand.

use serde::{Deserialize, Serialize};

use super::schedule::Schedule;
use super::standings::Standings;
use crate::runs::Shard;
use crate::runs::stats::{Hypothesis, Sprt};

/// A tournament as the user asked for it. It is part of the format of a shard's note.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// At least two, and all different.
    pub(crate) names: Vec<String>,
    pub(crate) gauntlet: bool,
    /// For each pairing. `None` plays on until the test is decided.
    pub(crate) games: Option<u32>,
    /// For the first engine.
    pub(crate) sprt: Option<Sprt>,
}

/// The part of a plan that one run plays.
pub(crate) struct Contest {
    pub(super) names: Vec<String>,
    pub(crate) schedule: Schedule,
    pub(super) sprt: Option<Sprt>,
}

impl Plan {
    /// A shard sees too few of the games to judge a test, so it leaves that to the merge.
    pub(crate) fn contest(&self, shard: Option<Shard>) -> Contest {
        let schedule = Schedule::new(self.names.len(), self.gauntlet, self.games);
        Contest {
            names: self.names.clone(),
            schedule: schedule.part(shard.unwrap_or(Shard::WHOLE)),
            sprt: self.sprt.filter(|_| shard.is_none()),
        }
    }

    /// The flags that say when it ends.
    pub(crate) fn extent(&self) -> String {
        let flags =
            [self.games.map(|games| format!("--games {games}")), self.sprt.map(|sprt| format!("--sprt {sprt}"))];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

impl Contest {
    pub(crate) fn is_finished(&self, standings: &Standings) -> bool {
        let all_played = |total| {
            standings.games() >= total && self.schedule.numbers().all(|game| standings.played().contains(&game))
        };
        self.accepted(standings).is_some() || self.schedule.total().is_some_and(all_played)
    }

    pub(super) fn accepted(&self, standings: &Standings) -> Option<Hypothesis> {
        self.sprt?.accepted(standings.total(0).pentanomial)
    }
}

//! `--engine`.

use crate::analysis::EngineConfig;
use crate::arena::{Brief, Spec};
use crate::platform::process;
use crate::runs::Observer;
use crate::search::Limits;

#[derive(Clone, Default, clap::Args)]
pub(super) struct OtherEngineOption {
    /// Let another UCI or UCCI engine do the thinking: a program, or settings as for `match`
    #[arg(long, value_name = "SPEC", conflicts_with = "tablebase")]
    engine: Option<Spec>,
}

impl OtherEngineOption {
    /// It is to give this many `lines` for each position.
    pub(super) fn apply(
        &self,
        config: &mut EngineConfig,
        limits: &Limits,
        lines: usize,
        observer: &dyn Observer,
    ) -> anyhow::Result<()> {
        if let Some(spec) = &self.engine {
            process::prepare_for_engines();
            let brief = Brief { limits, lines, threads: config.threads, hash: config.hash, rules: config.rules };
            (config.other, config.tablebase) = (Some(brief.engage(spec.clone(), observer)?), None);
        }
        Ok(())
    }
}

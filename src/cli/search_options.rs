//! `--depth`, `--nodes` and `--movetime`, and the engines that search within them.

use std::time::Duration;

use clap::value_parser;

use super::rule_options::RuleOptions;
use super::tablebase_options::TablebaseOptions;
use super::workers::Jobs;
use crate::analysis::EngineConfig;
use crate::engine::Engine;
use crate::runs::Observer;
use crate::search::Limits;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct EffortOptions {
    /// End each search after this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// End each search after this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
}

impl EffortOptions {
    pub(super) fn limits(self) -> Limits {
        let move_time = self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        Limits { nodes: self.nodes, move_time, ..Limits::default() }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct LimitOptions {
    /// End each search at this depth
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..=245))]
    depth: Option<u32>,
    #[command(flatten)]
    effort: EffortOptions,
}

impl LimitOptions {
    pub(super) fn limits_or(self, default: Limits) -> Limits {
        let limits = Limits { depth: self.depth, ..self.effort.limits() };
        if limits == Limits::default() { default } else { limits }
    }
}

#[derive(clap::Args)]
pub(super) struct EngineOptions {
    #[command(flatten)]
    jobs: Jobs,
    /// Threads for each position. They come out of the cores that --jobs gives
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The table for each position that is being searched
    #[arg(long, value_name = "MIB", default_value_t = Engine::DEFAULT_HASH as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    hash: u32,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    tables: TablebaseOptions,
}

impl EngineOptions {
    pub(super) fn config(&self, observer: &dyn Observer) -> anyhow::Result<EngineConfig> {
        let threads = usize::from(self.threads);
        Ok(EngineConfig {
            jobs: (self.jobs.count() / threads).max(1),
            threads,
            hash: self.hash as usize,
            rules: self.rules.rules(),
            tablebase: self.tables.open(observer)?,
            other: None,
        })
    }
}

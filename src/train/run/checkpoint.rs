//! The file from which a run resumes: its progress, and the optimisers' state. `docs/training.md` has the format.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::curve::Point;
use crate::nnue::shape::{LANES, WIDEST};
use crate::runs::replace_with;

const MAGIC: &[u8; 8] = b"HANXINCK";
const VERSION: u32 = 2;
const DAMAGED: &str = "a damaged checkpoint; delete it to go on from best.nnue";

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(super) seed: u64,
    pub(super) width: usize,
    /// Those that have been learnt from, and their positions.
    pub(crate) generations: u64,
    pub(crate) positions: u64,
    pub(crate) seconds: f64,
    /// The optimiser steps of the NNUE and of the policy.
    pub(super) steps: [u64; 2],
    /// How often the run has gone back to its best network, halving the rate each time.
    pub(super) rollbacks: u8,
    /// All playing and fitting, and the part since the last measurement, as the nodes that a search takes as long over.
    pub(super) work: u64,
    pub(super) unmeasured_work: u64,
    pub(crate) curve: Vec<Point>,
    #[serde(default)]
    pub(super) refit: Refit,
}

/// The last refit to begin.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Refit {
    /// The generations that had been learnt from by then, and how many of the last of them it reads.
    pub(super) after: u64,
    pub(super) window: u64,
    pub(super) slices_left: usize,
}

impl Refit {
    pub(super) fn is_under_way(self) -> bool {
        self.slices_left > 0
    }
}

pub(super) fn save(path: &Path, progress: &Progress, state: &[&mut [f32]]) -> anyhow::Result<()> {
    let json = serde_json::to_vec(progress)?;
    replace_with(path, |out| {
        out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        let mut hasher = crc32fast::Hasher::new();
        let mut write = |bytes: &[u8], out: &mut dyn Write| {
            hasher.update(bytes);
            out.write_all(bytes)
        };
        write(&[&(json.len() as u32).to_le_bytes(), &json[..]].concat(), out)?;
        for numbers in state {
            write(Vec::from_iter(numbers.iter().map(|number| number.to_le_bytes())).as_flattened(), out)?;
        }
        Ok(out.write_all(&hasher.finalize().to_le_bytes())?)
    })
}

pub(super) struct Checkpoint<'a> {
    pub(super) progress: Progress,
    /// Those of version 1 are for two sums a neuron, and no use to today's optimisers.
    pub(super) has_optimisers: bool,
    numbers: &'a [u8],
}

impl Checkpoint<'_> {
    pub(super) fn parse(bytes: &[u8]) -> anyhow::Result<Checkpoint<'_>> {
        let rest = bytes.strip_prefix(MAGIC).context("not a checkpoint of Hanxin's")?;
        let (version, rest) = rest.split_first_chunk().context(DAMAGED)?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            (1..=VERSION).contains(&version),
            "a checkpoint of format version {version}, which needs a later Hanxin"
        );
        let (body, checksum) = rest.split_last_chunk().context(DAMAGED)?;
        ensure!(crc32fast::hash(body) == u32::from_le_bytes(*checksum), DAMAGED);
        let (length, rest) = body.split_first_chunk().context(DAMAGED)?;
        let (json, numbers) = rest.split_at_checked(u32::from_le_bytes(*length) as usize).context(DAMAGED)?;
        let progress: Progress = serde_json::from_slice(json).context(DAMAGED)?;
        ensure!((LANES..=WIDEST).contains(&progress.width) && progress.width.is_multiple_of(LANES), DAMAGED);
        Ok(Checkpoint { progress, has_optimisers: version >= 2, numbers })
    }

    pub(super) fn restore(&self, state: Vec<&mut [f32]>) -> anyhow::Result<()> {
        ensure!(state.iter().map(|numbers| 4 * numbers.len()).sum::<usize>() == self.numbers.len(), DAMAGED);
        for (number, &bytes) in state.into_iter().flatten().zip(self.numbers.as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        Ok(())
    }
}

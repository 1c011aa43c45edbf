//! Starting a run, or taking it up where its folder says that it was.

use std::sync::Arc;

use anyhow::{Context, ensure};

use super::checkpoint::{Checkpoint, Progress};
use super::folder::{BEST, CHECKPOINT, Folder, LATEST, START};
use super::inbox::Inbox;
use super::models::{Models, WINDOW};
use super::{Event, Purpose, Run, RunSettings, archive, rng};
use crate::nnue::Network;
use crate::platform::clock::Instant;

/// A narrower network is widened to this, unless the user says otherwise.
const WIDTH: usize = 256;

/// The network of this name, which is `first` if there is none yet.
fn load_or_write(folder: &Folder, name: &str, first: &Arc<Network>) -> anyhow::Result<Arc<Network>> {
    let path = folder.path(name);
    if path.exists() {
        return Network::load(&path).map(Arc::new).with_context(|| path.display().to_string());
    }
    folder.write(name, &first.to_bytes())?;
    Ok(Arc::clone(first))
}

impl<'a> Run<'a> {
    pub(super) fn resume(
        folder: Folder,
        settings: &'a RunSettings,
        report: &'a (dyn Fn(Event) + Sync),
    ) -> anyhow::Result<Run<'a>> {
        let (ticked, (network, is_chosen)) = (Instant::now(), &settings.network);
        let start = load_or_write(&folder, START, network)?;
        ensure!(
            !is_chosen || start == *network,
            "this run began with another network, which is {}; choose another folder, or name no network to go on",
            folder.path(START).display()
        );
        let best = load_or_write(&folder, BEST, &start)?;
        let path = folder.path(CHECKPOINT);
        let (progress, models) = if path.exists() {
            let bytes = std::fs::read(&path).with_context(|| path.display().to_string())?;
            restore(&bytes, || load_or_write(&folder, LATEST, &best)).with_context(|| path.display().to_string())?
        } else {
            let (seed, width) = (settings.seed, settings.width.unwrap_or(best.width().max(WIDTH)));
            let generations = archive::first(&folder)?;
            let models = Models::new(&best, width, &mut rng(seed, 0, Purpose::NewNeurons));
            (Progress { seed, width, generations, ..Progress::default() }, models)
        };
        let (latest, inbox) = (Arc::new(models.network()), Inbox::default());
        let mut run =
            Run { settings, report, folder, inbox, progress, models, start, best, latest, refit_games: None, ticked };
        run.publish()?;
        if let Some(width) = settings.width.filter(|&width| width != run.progress.width) {
            run.restart(&Arc::clone(&run.latest), width);
        }
        run.refill_replay()?;
        Ok(run)
    }

    fn refill_replay(&mut self) -> anyhow::Result<()> {
        let Progress { seed, generations, .. } = self.progress;
        for generation in generations.saturating_sub(WINDOW as u64)..generations {
            if let Some((file, _)) = archive::find(&self.folder, generation) {
                self.models.add_generation(&file, &mut rng(seed, generation, Purpose::Samples))?;
            }
        }
        Ok(())
    }
}

fn restore(bytes: &[u8], latest: impl Fn() -> anyhow::Result<Arc<Network>>) -> anyhow::Result<(Progress, Models)> {
    let checkpoint = Checkpoint::parse(bytes)?;
    let Progress { seed, width, generations, .. } = checkpoint.progress;
    let mut rng = rng(seed, generations, Purpose::NewNeurons);
    if !checkpoint.has_optimisers {
        return Ok((Progress { steps: [0; 2], ..checkpoint.progress }, Models::new(&*latest()?, width, &mut rng)));
    }
    let mut models = Models::new(&Network::untrained(), width, &mut rng);
    checkpoint.restore(models.state())?;
    models.refresh();
    Ok((checkpoint.progress, models))
}

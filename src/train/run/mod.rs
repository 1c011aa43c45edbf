//! `train run`: self-play and fitting take turns, in small generations, for as long as the run is left alone.
//!
//! Games go to disk as they are played, and the optimisers' state every few minutes. All that is random follows from
//! the run's seed, so after a kill the run fits the same generations again and ends up where it would have.

mod archive;
mod chart;
mod checkpoint;
mod curve;
mod folder;
mod gating;
mod inbox;
mod models;
mod refit;
mod replay;
mod resume;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use checkpoint::Progress;
pub(crate) use curve::{Point, elo};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
pub(crate) use refit::RefitPass;

use super::data::DataWriter;
use super::mix::Mix;
use super::player::SelfPlaySettings;
use super::selfplay;
use super::starts::Opening;
use crate::nnue::Network;
use crate::platform::clock::Instant;
use crate::rules::Rules;
use crate::runs::{Shard, on_threads};
use crate::tablebase::Tablebase;
use archive::Source;
use folder::{BEST, CHART, CHECKPOINT, CURVE, Folder, LATEST};
use inbox::Inbox;
use models::Models;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(120);

pub(crate) struct RunSettings {
    /// What a new run starts from, and whether the user chose it.
    pub(crate) network: (Arc<Network>, bool),
    pub(crate) width: Option<usize>,
    pub(crate) openings: Arc<[Opening]>,
    pub(crate) mix: Mix,
    pub(crate) rules: Rules,
    pub(crate) tablebase: Option<Tablebase>,
    pub(crate) rate: f32,
    /// The positions of one generation, and of the whole run.
    pub(crate) generation: u64,
    pub(crate) positions: u64,
    /// That of a new run.
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

/// A generation that has been learnt from.
pub(crate) struct Generation {
    pub(crate) is_from_inbox: bool,
    pub(crate) positions: u64,
    /// The share of its samples that have seven or more chariots, horses and cannons.
    pub(crate) middlegames: f64,
    /// The positions that this process played for it, and the samples that it then fitted, with the time of each.
    pub(crate) played: (u64, Duration),
    pub(crate) fitted: (u64, Duration),
    pub(crate) value_loss: f64,
    pub(crate) policy_loss: f64,
}

pub(crate) enum Event<'a> {
    /// The run has this many positions by now.
    Playing(u64),
    Fitting,
    Learnt(&'a Progress, Generation),
    Refitting,
    Refitted(RefitPass),
    Measuring,
    Measured(&'a Point),
    /// A file in the inbox is no use.
    Refused(anyhow::Error),
}

/// What a random number is for.
#[derive(Clone, Copy)]
enum Purpose {
    NewNeurons,
    Games,
    Samples,
    Matches,
}

struct Run<'a> {
    settings: &'a RunSettings,
    report: &'a (dyn Fn(Event) + Sync),
    folder: Folder,
    inbox: Inbox,
    progress: Progress,
    models: Models,
    start: Arc<Network>,
    best: Arc<Network>,
    /// The one that plays.
    latest: Arc<Network>,
    refit_games: Option<refit::Games>,
    /// When `Progress::seconds` was last brought up to date.
    ticked: Instant,
}

#[cfg(fuzzing)]
pub(super) fn fuzz(bytes: &[u8]) {
    // The fuzzer should not have to find the checksum.
    let body = [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    for file in [bytes, &[b"HANXINCK\x02\0\0\0", &body[..], &crc32fast::hash(&body).to_le_bytes()].concat()] {
        let _ = checkpoint::Checkpoint::parse(file);
    }
}

/// Learns until the run has `RunSettings::positions`, and returns where it then stands.
pub(crate) fn run(root: &Path, settings: &RunSettings, report: &(dyn Fn(Event) + Sync)) -> anyhow::Result<Progress> {
    let folder = Folder::open(root)?;
    on_threads(settings.threads, || {
        let mut run = Run::resume(folder, settings, report)?;
        let (started, mut saved) = (Instant::now(), Duration::ZERO);
        while run.progress.positions < settings.positions || run.progress.refit.is_under_way() {
            let is_refitting = run.progress.refit.is_under_way();
            if is_refitting {
                run.refit_slice()?;
            } else {
                run.learn_generation()?;
                run.progress.refit = refit::due(&run.progress, settings.generation).unwrap_or(run.progress.refit);
            }
            let is_due = is_refitting || gating::is_due(&run.progress) || run.progress.positions >= settings.positions;
            let is_measured = is_due && !run.progress.refit.is_under_way();
            if is_measured {
                run.measure()?;
            }
            // The first checkpoints come sooner, so that a run that is killed often still gets on.
            if is_measured || started.elapsed() >= saved + saved.min(CHECKPOINT_INTERVAL) {
                run.save()?;
                saved = started.elapsed();
            }
        }
        Ok(run.progress)
    })
}

fn rng(seed: u64, generation: u64, purpose: Purpose) -> Xoshiro256PlusPlus {
    let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(scrambled ^ (generation << 2 | purpose as u64))
}

impl Run<'_> {
    fn rng(&self, purpose: Purpose) -> Xoshiro256PlusPlus {
        rng(self.progress.seed, self.progress.generations, purpose)
    }

    fn tick(&mut self) -> Duration {
        let passed = std::mem::replace(&mut self.ticked, Instant::now()).elapsed();
        self.progress.seconds += passed.as_secs_f64();
        passed
    }

    fn rate(&self) -> f32 {
        self.settings.rate * 0.5_f32.powi(i32::from(self.progress.rollbacks))
    }

    fn add_work(&mut self, positions_played: u64, samples_fitted: u64) {
        let searching = (positions_played as f64 * self.settings.mix.nodes.mean()) as u64;
        let work = searching.saturating_add(samples_fitted * gating::WORK_OF_A_SAMPLE);
        for total in [&mut self.progress.work, &mut self.progress.unmeasured_work] {
            *total = total.saturating_add(work);
        }
    }

    fn learn_generation(&mut self) -> anyhow::Result<()> {
        self.tick();
        let (file, source, played) = self.gather_games()?;
        let playing = self.tick();
        (self.report)(Event::Fitting);
        let contents = self.models.add_generation(&file, &mut self.rng(Purpose::Samples))?;
        let rate = self.rate();
        let fitted = self.models.fit(&mut self.progress.steps, rate)?;
        self.latest = Arc::new(self.models.network());

        self.add_work(if source == Source::Played { contents.positions } else { 0 }, fitted.samples);
        self.progress.generations += 1;
        self.progress.positions += contents.positions;
        let generation = Generation {
            is_from_inbox: source == Source::Inbox,
            positions: contents.positions,
            middlegames: contents.middlegames,
            played: (played, playing),
            fitted: (fitted.samples, self.tick()),
            value_loss: fitted.value_loss,
            policy_loss: fitted.policy_loss,
        };
        (self.report)(Event::Learnt(&self.progress, generation));
        Ok(())
    }

    /// The next generation's games: those from before a kill, or from the inbox, or new ones. Also says how many
    /// positions were played now.
    fn gather_games(&mut self) -> anyhow::Result<(PathBuf, Source, u64)> {
        let (number, unfinished) = (self.progress.generations, archive::unfinished(&self.folder));
        if let Some((file, source)) = archive::find(&self.folder, number) {
            return Ok((file, source, 0));
        }
        let warn = |error| (self.report)(Event::Refused(error));
        let arrived =
            if unfinished.exists() { None } else { self.inbox.next(&self.folder, self.settings.generation, warn)? };
        let (games, source, played) = match arrived {
            Some(games) => (games, Source::Inbox, 0),
            None => (unfinished.clone(), Source::Played, self.play(&unfinished)?),
        };
        let file = archive::path(&self.folder, number, source);
        folder::rename(&games, &file)?;
        Ok((file, source, played))
    }

    fn play(&self, file: &Path) -> anyhow::Result<u64> {
        let RunSettings { openings, mix, rules, generation, positions, threads, .. } = self.settings;
        let settings = Arc::new(SelfPlaySettings {
            network: Arc::clone(&self.latest),
            openings: Arc::clone(openings),
            rules: *rules,
            tablebase: self.settings.tablebase.clone(),
            mix: mix.clone(),
            seed: self.rng(Purpose::Games).next_u64(),
        });
        let (mut writer, done) = (DataWriter::open_or_replace(file)?, self.progress.positions);
        let (earlier, quota) = (writer.positions, (positions - done).min(*generation));
        let mut total = done + earlier;
        let advance = |added: u64| {
            total += added;
            (self.report)(Event::Playing(total));
        };
        selfplay::fill(&mut writer, &settings, (quota, Shard::WHOLE), *threads, advance)?;
        writer.sync()?;
        Ok(writer.positions - earlier)
    }

    fn refit_slice(&mut self) -> anyhow::Result<()> {
        (self.report)(Event::Refitting);
        let games =
            self.refit_games.take().map_or_else(|| refit::Games::open(&self.folder, self.progress.refit), Ok)?;
        let (rate, rng) = (self.rate(), self.rng(Purpose::Samples));
        let (samples, pass) = games.learn_slice(&mut self.models, &mut self.progress, rate, rng)?;
        self.add_work(0, samples);
        self.tick();
        if self.progress.refit.is_under_way() {
            self.refit_games = Some(games);
        } else {
            self.latest = Arc::new(self.models.network());
        }
        if let Some(pass) = pass {
            (self.report)(Event::Refitted(pass));
        }
        Ok(())
    }

    fn measure(&mut self) -> anyhow::Result<()> {
        (self.report)(Event::Measuring);
        let (is_one_match, mut rng) = (self.best == self.start, self.rng(Purpose::Matches));
        let limits = (gating::budget(&self.progress) / if is_one_match { 1 } else { 2 }, self.settings.threads);
        let mut play = |other| gating::play([&self.latest, other], &self.settings.openings, limits, rng.next_u64());
        let against_start = play(&self.start)?;
        let against_best = if is_one_match { against_start } else { play(&self.best)? };
        self.tick();
        let Progress { seconds, positions, .. } = self.progress;
        let point = Point { seconds, positions, against_start, against_best };
        (self.report)(Event::Measured(&point));
        if point.has_gone_wrong() {
            self.restart(&Arc::clone(&self.best), self.progress.width);
            self.progress.rollbacks = self.progress.rollbacks.saturating_add(1);
        }
        self.progress.curve.push(point);
        self.progress.unmeasured_work = 0;
        Ok(())
    }

    /// Goes on from a network, with new optimisers.
    fn restart(&mut self, network: &Network, width: usize) {
        self.models.restart(network, width, &mut self.rng(Purpose::NewNeurons));
        (self.progress.width, self.progress.steps) = (width, [0; 2]);
        self.latest = Arc::new(self.models.network());
    }

    fn save(&mut self) -> anyhow::Result<()> {
        checkpoint::save(&self.folder.path(CHECKPOINT), &self.progress, &self.models.state())?;
        self.publish()?;
        archive::prune(&self.folder, self.progress.generations.saturating_sub(refit::LONGEST_WINDOW))
    }

    /// Writes the files that follow from the checkpoint. After a kill in between, the next start writes them.
    fn publish(&mut self) -> anyhow::Result<()> {
        let (latest, curve) = (self.latest.to_bytes(), &self.progress.curve);
        if curve.last().is_some_and(|point| point.positions == self.progress.positions && point.is_promoted()) {
            self.folder.write(BEST, &latest)?;
            self.best = Arc::clone(&self.latest);
        }
        self.folder.write(LATEST, &latest)?;
        self.folder.write(CURVE, curve::to_csv(curve).as_bytes())?;
        self.folder.write(CHART, chart::to_svg(curve).as_bytes())
    }
}

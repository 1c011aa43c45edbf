//! `train run`: that nothing which befalls it changes what it learns, and that it takes in other machines' games.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::{Folder, hanxin};

/// A run that takes a second or so. Its folder and `--positions` follow.
pub(super) const RUN: &str =
    "train run --network small.nnue --width 64 --nodes 8:3,100:1 --generation 400 --openings in --seed 1";

pub(super) fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("small.nnue", include_bytes!("../fixtures/formats/v3.nnue"));
    folder.write("in", crate::positions());
    folder
}

/// A run in the background, which is killed when it is dropped.
struct Running(Child);

impl Running {
    fn start(folder: &Folder, arguments: &str) -> Running {
        let mut command = hanxin();
        command.args(RUN.split(' ')).args(arguments.split(' ')).current_dir(folder.path(""));
        Running(command.stdout(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn wait_for(folder: &Folder, name: &str) {
    let started = Instant::now();
    while !folder.path(name).exists() {
        assert!(started.elapsed() < Duration::from_secs(300), "{name} never came");
        sleep(Duration::from_millis(5));
    }
}

/// All that a run has learnt: its network, its games, and its curve less the hours.
pub(super) fn learnt(folder: &Folder, run: &str) -> (u32, Vec<u32>, Vec<String>) {
    let mut games =
        Vec::from_iter(fs::read_dir(folder.path(run).join("games")).unwrap().map(|file| file.unwrap().path()));
    games.sort();
    let curve = String::from_utf8(folder.read(&format!("{run}/curve.csv"))).unwrap();
    (
        crc32fast::hash(&folder.read(&format!("{run}/latest.nnue"))),
        games.iter().map(|file| crc32fast::hash(&fs::read(file).unwrap())).collect(),
        curve.lines().map(|row| row.split_once(',').unwrap().1.to_owned()).collect(),
    )
}

#[test]
fn a_run_that_is_killed_at_random_ends_as_one_that_is_not() {
    let (folder, started) = (folder(), Instant::now());
    let output = folder.ok(&format!("{RUN} whole --positions 4000 --jobs 1"));
    assert!(output.contains("generation 2: ") && output.contains(" on the start, "), "{output}");
    let (time, mut rng) = (started.elapsed(), SplitMix64::seed_from_u64(1));
    for _ in 0..12 {
        let running = Running::start(&folder, "killed --positions 4000 --jobs 2");
        sleep(time.mul_f64(rng.random_range(0.0..0.35)));
        drop(running);
        if folder.path("killed/best.nnue").exists() {
            hanxin::Engine::new().load_network(folder.path("killed/best.nnue")).unwrap();
        }
    }
    folder.ok(&format!("{RUN} killed --positions 4000"));
    assert_eq!(learnt(&folder, "killed"), learnt(&folder, "whole"));
    assert_eq!(learnt(&folder, "whole").2.len(), 2);
    assert!(folder.read("whole/latest.nnue") != folder.read("small.nnue"));
    assert!(folder.read("whole/curve.svg").starts_with(b"<svg"));
    let files = |run: &str| fs::read_dir(folder.path(run)).unwrap().count();
    assert_eq!(files("killed"), files("whole"), "a kill left something behind");
}

#[test]
fn a_run_refits_after_128_generations_and_a_kill_does_not_change_how() {
    let (folder, run) = (folder(), RUN.replace("--generation 400", "--generation 1"));
    let output = folder.ok(&format!("{run} whole --positions 14000"));
    let lines = Vec::from_iter(output.lines().skip(127).take(8));
    assert!(lines[0].starts_with("generation 128: ") && lines[7].starts_with("generation 129: "), "{output}");
    assert!(lines[5] == "refit to the last 128 generations: pass 5 of 5" && lines[6].contains(" on the start, "));

    // A new process takes checkpoints often, so the later ones go on from within the refit.
    let mut command = hanxin();
    command.args(run.split(' ')).args(["killed", "--positions", "14000"]).current_dir(folder.path(""));
    for sign in ["pass 1 of 5", "pass 4 of 5"] {
        let mut running = Running(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(running.0.stdout.take().unwrap()).lines();
        lines.find(|line| line.as_ref().unwrap().ends_with(sign));
    }
    folder.ok(&format!("{run} killed --positions 14000 --jobs 1"));
    assert_eq!(learnt(&folder, "killed"), learnt(&folder, "whole"));
}

#[test]
fn a_refit_with_no_shallow_games_has_no_finishing_passes() {
    let run = RUN.replace("--generation 400", "--generation 1").replace("8:3,100:1", "8");
    let output = folder().ok(&format!("{run} run --positions 14000"));
    let lines = Vec::from_iter(output.lines().skip(130).take(3));
    assert!(lines[0].ends_with("pass 3 of 3") && lines[2].starts_with("generation 129: "), "{output}");
}

#[test]
fn the_best_network_is_there_at_once_and_a_second_run_is_refused() {
    let folder = folder();
    let _running = Running::start(&folder, "run --jobs 1");
    wait_for(&folder, "run/games/unfinished");
    assert!(folder.read("run/best.nnue") == folder.read("small.nnue"));
    folder.run(&format!("{RUN} run")).assert_refused(1, "another run is writing run");
}

#[test]
fn a_run_that_goes_wrong_leaves_the_best_network() {
    let folder = folder();
    folder.ok(&format!("{RUN} run --positions 8000 --rate 1"));
    assert!(folder.read("run/best.nnue") == folder.read("small.nnue"));
    assert!(folder.read("run/curve.csv").ends_with(b",false\n"));
}

#[test]
fn what_is_not_this_runs_is_refused_and_left_alone() {
    let folder = folder();
    fs::create_dir(folder.path("mine")).unwrap();
    folder.write("mine/best.nnue", "mine");
    folder.run(&format!("{RUN} mine")).assert_refused(1, "its best.nnue would be overwritten");
    assert_eq!(folder.read("mine/best.nnue"), b"mine");

    folder.ok(&format!("{RUN} run --positions 1"));
    folder.run("train run run --from-scratch").assert_refused(1, "this run began with another network");
    let mut checkpoint = folder.read("run/checkpoint");
    checkpoint[5_000] ^= 1;
    folder.write("run/checkpoint", &checkpoint);
    folder.run(&format!("{RUN} run")).assert_refused(1, "checkpoint: a damaged checkpoint; delete it");
    assert!(folder.read("run/checkpoint") == checkpoint);
    fs::remove_file(folder.path("run/checkpoint")).unwrap();
    assert!(folder.ok(&format!("{RUN} run --positions 1")).contains("played earlier"));
}

#[test]
fn the_inbox_gives_whole_files_of_games_and_keeps_the_rest() {
    let folder = folder();
    fs::create_dir_all(folder.path("run/inbox")).unwrap();
    let play = "train selfplay --recipe --network small.nnue --openings in --seed 2 --positions";
    let played = folder.ok(&format!("{play} 900 --shard 1/1 run/inbox/shard"));
    let positions: u64 = played.split(' ').nth(1).unwrap().parse().unwrap();
    // With no note to vouch for it, a new file may be half copied.
    folder.write("run/inbox/new", include_bytes!("../fixtures/formats/v2.selfplay"));
    folder.write("run/inbox/notes", "notes");
    let long_ago = SystemTime::now() - Duration::from_secs(3_600);
    let age = |name, time| File::options().append(true).open(folder.path(name)).unwrap().set_modified(time).unwrap();
    age("run/inbox/notes", long_ago);
    age("run/inbox/new", SystemTime::now() + Duration::from_secs(3_600));

    let run = folder.run(&format!("{RUN} run --positions {}", positions + 1));
    let taken = run.out.lines().filter(|line| line.contains("from the inbox"));
    assert_eq!(taken.map(|line| line.split(' ').nth(2).unwrap().parse::<u64>().unwrap()).sum::<u64>(), positions);
    assert_eq!(run.err.matches("notes: not a file of Hanxin's self-play games").count(), 1, "{run:?}");
    assert_eq!(fs::read_dir(folder.path("run/inbox")).unwrap().count(), 2);

    age("run/inbox/new", long_ago);
    assert!(folder.ok(&format!("{RUN} run --positions {}", positions + 1_000)).contains("from the inbox"));
    assert!(!folder.path("run/inbox/new").exists() && folder.read("run/inbox/notes") == b"notes");
}

/// A fixture is a checkpoint as far as its numbers, which would take 20 MB or more.
#[test]
fn a_checkpoint_of_each_version_is_taken_up() {
    let fixtures = [
        (&include_bytes!("../fixtures/formats/v1.checkpoint")[..], 7_635_736),
        (include_bytes!("../fixtures/formats/v2.checkpoint"), 5_579_288),
    ];
    for (start, numbers) in fixtures {
        let (folder, mut file) = (folder(), start.to_vec());
        folder.ok(&format!("{RUN} run --positions 0"));
        let latest = folder.read("run/latest.nnue");
        file.resize(file.len() + 4 * numbers, 0);
        file.extend(crc32fast::hash(&file[12..]).to_le_bytes());
        folder.write("run/checkpoint", file);
        let output = folder.ok(&format!("{RUN} run --positions 1"));
        assert_eq!(output, "run has learnt from 1010 positions in 3 generations\n");
        assert!(folder.read("run/curve.csv").ends_with(b"\n0.000,1010,191,-1200,1200,2,191,-1200,1200,2,false\n"));
        // Version 1's numbers are of another shape, so the run goes on from its latest network.
        assert_eq!(folder.read("run/latest.nnue") == latest, start[8] == 1);
    }
}

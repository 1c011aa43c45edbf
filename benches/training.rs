//! Positions a second in self-play and in fitting, on one thread. Run with `cargo bench --bench training`.

use std::path::Path;
use std::process::Command;

use divan::Bencher;
use divan::counter::ItemsCount;
use tempfile::TempDir;

const POSITIONS: u64 = 50_000;
const PASSES: u64 = 10;

/// Training is not in the library, so it is run as its users run it.
fn train(folder: &Path, arguments: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.current_dir(folder).arg("train").args(arguments.split(' ')).args(["--jobs", "1", "--seed", "1"]);
    let output = command.output().expect("the binary runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn games(mix: &str) -> TempDir {
    let folder = TempDir::new().expect("there is a folder for temporary files");
    train(folder.path(), &format!("selfplay games --positions {POSITIONS} {mix}"));
    folder
}

#[divan::bench(args = ["--recipe", "--nodes 105"], sample_count = 3, sample_size = 1)]
fn self_play(bencher: Bencher, mix: &str) {
    bencher.counter(ItemsCount::new(POSITIONS)).bench(|| games(mix));
}

#[divan::bench(args = ["nnue", "policy"], sample_count = 3, sample_size = 1)]
fn fitting(bencher: Bencher, network: &str) {
    let folder = games("--nodes 105");
    let [epochs, policy_epochs] = if network == "nnue" { [PASSES, 0] } else { [0, PASSES] };
    let arguments = format!("fit games --output new.nnue --epochs {epochs} --policy-epochs {policy_epochs}");
    bencher.counter(ItemsCount::new(POSITIONS * PASSES)).bench(|| train(folder.path(), &arguments));
}

fn main() {
    divan::main();
}

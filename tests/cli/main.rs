//! What holds across the commands: installing, shards, slips, and hard treatment.
#![cfg(feature = "cli")]

#[cfg(unix)]
mod disk;
mod install;
mod learning;
mod limits;
mod shards;
#[cfg(unix)]
mod slips;
mod storm;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

const HANXIN: &str = env!("CARGO_BIN_EXE_hanxin");

/// The program, without any endgame tables that this machine has.
fn hanxin() -> Command {
    let mut command = Command::new(HANXIN);
    command.env("HANXIN_TABLEBASE", "");
    command
}

/// An empty folder for commands to run in.
struct Folder(tempfile::TempDir);

#[derive(Debug, PartialEq)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn names(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<String> = names.collect();
        names.sort();
        names
    }

    fn run(&self, arguments: &str) -> Run {
        self.finish(Command::new(HANXIN).args(arguments.split_whitespace()))
    }

    /// Runs a command that must go well, and returns its output.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(0), "{arguments}: {}", run.err);
        run.out
    }

    fn finish(&self, command: &mut Command) -> Run {
        let output =
            command.current_dir(self.0.path()).env_remove("RUST_LOG").env("HANXIN_TABLEBASE", "").output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), out, err }
    }
}

impl Run {
    #[track_caller]
    fn assert_refused(&self, status: i32, cause: &str) {
        assert!(self.status == Some(status) && self.err.contains(cause), "{self:?}");
    }
}

/// Position lines for every ply of an opening.
fn positions() -> String {
    let moves = ["h2e2", "h9g7", "h0g2", "i9h9", "i0h0", "b9c7", "c3c4", "g6g5", "h0h6", "h7i7", "h6g6", "i7i8"];
    (1..=moves.len()).map(|plies| format!("startpos moves {}\n", moves[..plies].join(" "))).collect()
}

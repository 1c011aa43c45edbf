//! Running `hanxin match` in a directory of its own.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Short games, and time enough for a machine under load.
pub const QUICK: &str = "--depth 2 --move-limit 14 --ready-timeout 300 --move-timeout 300";

/// So that the tests do not change with the book.
const USUAL_OPENING: &str = "startpos moves h0g2 b9c7 b0c2 h9g7 g3g4 c6c5 c0e2 g9e7";

/// An engine's settings: the mock's traits, then optionally a comma and more settings.
pub fn mock(traits: &str) -> String {
    format!("cmd='{}' mock {traits}", std::env::current_exe().unwrap().display())
}

pub struct Venue(tempfile::TempDir);

pub struct Ended {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Venue {
    pub fn new() -> Venue {
        Venue(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn start(&self, engines: &[String], flags: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
        command.arg("match").args(engines).args(flags.split_whitespace()).current_dir(self.0.path());
        if !flags.contains("--openings") && !flags.contains("--seed") {
            self.write("usual-opening", USUAL_OPENING);
            command.args(["--openings", "usual-opening"]);
        }
        command.env_remove("RUST_LOG").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, engines: &[String], flags: &str) -> Ended {
        Ended::wait(self.start(engines, flags))
    }

    /// Plays a match that must go well into `games.pgn`, and returns its report.
    pub fn report(&self, engines: &[String], flags: &str) -> Value {
        let ended = self.run(engines, &format!("{flags} --pgn games.pgn --format json"));
        assert_eq!(ended.status, Some(0), "{}", ended.stderr);
        serde_json::from_str(&ended.stdout).unwrap()
    }

    /// That tag of each game in `games.pgn`, which must all be readable.
    pub fn tags(&self, name: &str) -> Vec<String> {
        self.records().iter().map(|record| record.tag(name).unwrap().to_owned()).collect()
    }

    pub fn records(&self) -> Vec<hanxin::Record> {
        hanxin::Reader::open(self.path("games.pgn")).unwrap().map(|entry| entry.unwrap().into_record()).collect()
    }
}

impl Ended {
    pub fn wait(runner: Child) -> Ended {
        let output = runner.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ended { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn assert_refused(&self, status: i32, cause: &str) {
        assert!(self.status == Some(status) && self.stderr.contains(cause), "{:?}: {}", self.status, self.stderr);
    }
}

/// An engine's wins, draws and losses.
pub fn score(results: &Value) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|field| results[field].as_u64().unwrap())
}

/// Each engine's faults of all kinds.
pub fn fault_counts(report: &Value) -> Vec<u64> {
    let sum = |engine: &Value| engine["faults"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
    report["engines"].as_array().unwrap().iter().map(sum).collect()
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(200);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

//! Every command that writes, against every slip that could cost the user a file.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Folder, HANXIN, Run, hanxin};

const GAMES: &str = "startpos moves h2e2 h9g7\nstartpos moves c3c4 g6g5\n";
const NOTE: &str = "A note by the coach.";

#[derive(Clone, Copy, PartialEq)]
enum Again {
    /// It takes its own untouched output for its own.
    Freely,
    WithOverwrite,
}

struct Writer {
    /// IN and OUT stand for the files. With no ENDLESS in it, it lasts as long as its standard input is open.
    line: &'static str,
    /// What makes the file `in`.
    input: Input,
    /// What ENDLESS stands for in a run that ends at once, and in one that never does.
    endless: Option<(&'static str, &'static str)>,
    has_overwrite: bool,
    again: Again,
    /// Makes the run fail before it has any result. It is empty if only a missing input can.
    failure: &'static str,
    /// Those that it keeps beside its output, and the flags that bring them.
    sidecars: &'static [(&'static str, &'static str)],
    can_stream: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Games,
    SelfPlay,
    Puzzle,
    Book,
    /// The shard that this command writes.
    Shard(&'static str),
}

const HUGE_TABLE: &str = "--hash 4000000000";
const SHARD: (&str, &str) = ("shard", "--shard 1/1");
const MATCH: &str =
    "match engine engine --depth 1 --move-limit 6 --ready-timeout 300 --openings IN --pgn OUT --games ENDLESS";
const PLAIN: Writer = Writer {
    line: "",
    input: Input::Games,
    endless: None,
    has_overwrite: true,
    again: Again::Freely,
    failure: HUGE_TABLE,
    sidecars: &[],
    can_stream: true,
};
const MERGE: Writer = Writer { line: "merge IN -o OUT", again: Again::WithOverwrite, failure: "absent", ..PLAIN };

const WRITERS: &[Writer] = &[
    Writer { line: "analyze IN --depth 1 -o OUT", sidecars: &[("settings", ""), SHARD], ..PLAIN },
    Writer { line: "solve IN --nodes 9 -o OUT", sidecars: &[("settings", ""), SHARD], ..PLAIN },
    Writer { line: "review IN --depth 1 -o OUT", ..PLAIN },
    Writer { line: "review IN --depth 1 --format html -o OUT", ..PLAIN },
    Writer { line: "convert IN -o OUT", again: Again::WithOverwrite, failure: "--encoding utf-16", ..PLAIN },
    Writer { line: "convert IN --to xqf -o OUT", again: Again::WithOverwrite, failure: "--encoding utf-16", ..PLAIN },
    Writer { line: "review IN --depth 1 --format csv -o OUT", again: Again::WithOverwrite, ..PLAIN },
    Writer { line: "puzzles IN --nodes 4000 -o OUT", input: Input::Puzzle, again: Again::WithOverwrite, ..PLAIN },
    Writer { line: "book merge IN -o OUT", input: Input::Book, ..MERGE },
    Writer { line: "book export IN --to obk -o OUT", input: Input::Book, failure: "", ..MERGE },
    Writer { line: "book build IN -o OUT", failure: "--min-games 9", ..PLAIN },
    Writer { input: Input::Shard("analyze games --depth 1 -o in"), sidecars: &[("settings", "")], ..MERGE },
    Writer {
        input: Input::Shard(
            "match engine engine --depth 1 --move-limit 6 --ready-timeout 300 --games 2 --openings games --pgn in",
        ),
        sidecars: &[("state", "")],
        ..MERGE
    },
    Writer { input: Input::Shard("train selfplay in --nodes 5 --positions 1 --seed 1"), ..MERGE },
    Writer {
        line: MATCH,
        endless: Some(("2", "1000000")),
        has_overwrite: false,
        failure: "./absent",
        sidecars: &[("state", ""), SHARD],
        ..PLAIN
    },
    Writer {
        line: "train selfplay OUT --openings IN --nodes 5 --seed 1 --jobs 1 --positions ENDLESS",
        endless: Some(("1", "1000000000")),
        has_overwrite: false,
        failure: "--network absent",
        sidecars: &[SHARD],
        can_stream: false,
        ..PLAIN
    },
    Writer {
        line: "train fit IN -o OUT --from-scratch --width 64 --policy-epochs 0 --jobs 1 --epochs ENDLESS",
        input: Input::SelfPlay,
        endless: Some(("2", "1000000")),
        failure: "absent",
        ..PLAIN
    },
    #[cfg(feature = "tune")]
    Writer {
        line: "train tune --openings IN -o OUT --nodes 5 --pairs ENDLESS",
        endless: Some(("1", "1000000")),
        failure: "--only absent",
        ..PLAIN
    },
];

/// A command in a folder that has its input.
struct Trial {
    writer: &'static Writer,
    folder: Folder,
}

fn trials() -> impl Iterator<Item = Trial> {
    WRITERS.iter().map(|writer| {
        println!("{}", writer.line);
        let folder = Folder::new();
        symlink(HANXIN, folder.path("engine")).unwrap();
        folder.write("games", GAMES);
        match writer.input {
            Input::Games => folder.write("in", GAMES),
            Input::Puzzle => folder.write("in", include_str!("../fixtures/analysis/blunder.pgn")),
            Input::Book => folder.write("in", "hanxin-book 1\nh2e2 3 1 1 1\n"),
            Input::SelfPlay => folder.write("in", include_bytes!("../fixtures/formats/v1.selfplay")),
            Input::Shard(line) => drop(folder.ok(&format!("{line} --shard 1/1"))),
        }
        Trial { writer, folder }
    })
}

impl Trial {
    fn line(&self, [input, output]: [&str; 2], is_endless: bool) -> String {
        let (quick, endless) = self.writer.endless.unwrap_or_default();
        self.writer
            .line
            .replace("IN", input)
            .replace("OUT", output)
            .replace("ENDLESS", if is_endless { endless } else { quick })
    }

    fn overwrite(&self) -> &str {
        if self.writer.has_overwrite { "--overwrite" } else { "" }
    }

    /// `more` is for a shell.
    fn run(&self, files: [&str; 2], more: &str) -> Run {
        let script = format!("\"$0\" {} {more}", self.line(files, false));
        self.folder.finish(Command::new("sh").args(["-c", &script, HANXIN]))
    }

    #[track_caller]
    fn ok(&self, more: &str) {
        let run = self.run(["in", "out"], more);
        assert_eq!(run.status, Some(0), "{run:?}");
    }

    fn files(&self) -> Vec<(String, Option<Vec<u8>>)> {
        let names = self.folder.names().into_iter().filter(|name| name != "engine");
        names.map(|name| (name.clone(), fs::read(self.folder.path(&name)).ok())).collect()
    }

    #[track_caller]
    fn assert_harmless(&self, files: [&str; 2], more: &str, cause: &str) {
        let before = self.files();
        self.run(files, more).assert_refused(1, cause);
        assert!(self.files() == before, "{files:?} {more}: {:?}", self.folder.names());
    }

    /// Starts a run that goes on writing `out` until it is ended. Only those on games can be made to last.
    fn hold(&self) -> Option<Running> {
        let input = if self.writer.endless.is_some() { "in" } else { "-" };
        let is_lasting = matches!(self.writer.input, Input::Games | Input::SelfPlay);
        is_lasting.then(|| Running::start(&self.folder, &self.line([input, "out"], true)))
    }
}

struct Running(Child);

impl Running {
    fn spawn(folder: &Folder, line: &str) -> Running {
        let mut command = hanxin();
        command.args(line.split_whitespace()).current_dir(folder.path("")).stdin(Stdio::piped());
        Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Returns once it has begun on `out`.
    fn start(folder: &Folder, line: &str) -> Running {
        let mut running = Running::spawn(folder, line);
        running.0.stdin.as_mut().unwrap().write_all(GAMES.as_bytes()).unwrap();
        let has_begun = |name: &String| {
            name.ends_with(".tmp") || name == "out" && folder.path(name).metadata().is_ok_and(|file| file.len() > 0)
        };
        // A book is written only at the end.
        let has_claimed = |name: &String| line.starts_with("book") && name.ends_with(".lock");
        wait_until(|| folder.names().iter().any(|name| has_begun(name) || has_claimed(name)));
        running
    }

    fn signal(mut self, name: &str) -> std::process::ExitStatus {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().unwrap().success());
        let _input = self.0.stdin.take();
        self.0.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(200);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_file_of_the_users_is_left_alone() {
    let pgn = "[Red \"韩信\"]\n\n1. h2e2 *\n";
    let utf16 = Vec::from_iter(format!("\u{feff}{pgn}").encode_utf16().flat_map(u16::to_le_bytes));
    let (xqf, gbk) = ([&b"XQ\x12"[..], &[0; 1030]].concat(), encoding_rs::GBK.encode(pgn).0);
    for trial in trials() {
        for content in [NOTE.as_bytes(), GAMES.as_bytes(), b"hanxin-book 1\nh2e2\n", &utf16, &xqf, &gbk] {
            trial.folder.write("out", content);
            trial.assert_harmless(["in", "out"], "", "out");
        }
    }
}

#[test]
fn an_input_is_no_output_by_any_name() {
    for trial in trials() {
        fs::hard_link(trial.folder.path("in"), trial.folder.path("hard")).unwrap();
        symlink("in", trial.folder.path("soft")).unwrap();
        let names = [(["in", "./in"], ""), (["in", "hard"], ""), (["in", "soft"], ""), (["soft", "in"], "")];
        let redirected = [(["-", "in"], "<in"), (["in", "-"], ">>in"), (["in", "/dev/stdout"], ">>in")];
        for (files, more) in names.into_iter().chain(redirected) {
            trial.assert_harmless(files, &format!("{} {more}", trial.overwrite()), "is both an input and the output");
        }
    }
}

#[test]
fn a_command_that_only_prints_does_not_feed_on_itself() {
    let trial = trials().next().unwrap();
    for line in
        ["convert in --to lines", "analyze in", "review in", "judge in", "book build in", "checkers validate in"]
    {
        let run = trial.folder.finish(Command::new("sh").args(["-c", &format!("\"$0\" {line} >>in"), HANXIN]));
        run.assert_refused(1, "standard output is both an input and the output");
    }
    assert_eq!(trial.folder.read("in"), GAMES.as_bytes());
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_the_work() {
    for trial in trials() {
        trial.ok("");
        fs::set_permissions(trial.folder.path("out"), Permissions::from_mode(0o444)).unwrap();
        fs::create_dir(trial.folder.path("folder")).unwrap();
        symlink("absent/out", trial.folder.path("link")).unwrap();
        let no_folder = "its folder does not exist";
        for (output, cause) in
            [("out", "read-only"), ("absent/out", no_folder), ("link", no_folder), ("folder", "it is a folder")]
        {
            // The work would fail with other words.
            let more = format!("{} {}", trial.overwrite(), trial.writer.failure);
            trial.assert_harmless(["in", output], &more, cause);
        }
    }
}

#[test]
fn its_own_output_is_written_again_and_keeps_its_mode_and_link() {
    for trial in trials() {
        symlink("real", trial.folder.path("out")).unwrap();
        trial.ok("");
        fs::set_permissions(trial.folder.path("real"), Permissions::from_mode(0o640)).unwrap();
        trial.ok(if trial.writer.again == Again::Freely { "" } else { "--overwrite" });
        trial.ok(trial.overwrite());
        assert_eq!(trial.folder.path("real").metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert!(trial.folder.path("out").is_symlink() && !trial.folder.names()[0].starts_with('.'));
    }
}

#[test]
fn a_note_in_its_own_output_survives() {
    for trial in trials() {
        trial.ok("");
        // Nobody writes in a network or in self-play games.
        let Ok(text) = String::from_utf8(trial.folder.read("out")) else { continue };
        let inside = text.replacen('\n', &format!("\n# {NOTE}\n"), 1);
        for edited in [format!("{text}# {NOTE}\n"), inside] {
            trial.folder.write("out", edited);
            trial.run(["in", "out"], "");
            assert!(String::from_utf8(trial.folder.read("out")).unwrap().contains(NOTE));
        }
    }
}

#[test]
fn a_run_that_fails_at_once_leaves_the_old_results() {
    for trial in trials() {
        trial.ok("");
        if !trial.writer.failure.is_empty() {
            trial.assert_harmless(
                ["in", "out"],
                &format!("{} {}", trial.overwrite(), trial.writer.failure),
                "hanxin: ",
            );
        }
        trial.assert_harmless(["absent", "out"], trial.overwrite(), "absent");
    }
}

#[test]
fn a_file_of_the_users_beside_the_output_is_left_alone() {
    for trial in trials() {
        for (extension, flags) in trial.writer.sidecars {
            let name = format!("out.{extension}");
            trial.folder.write(&name, NOTE);
            trial.assert_harmless(["in", "out"], &format!("{} {flags}", trial.overwrite()), &name);
            fs::remove_file(trial.folder.path(&name)).unwrap();
        }
    }
}

#[test]
fn a_shard_does_not_take_the_file_of_another() {
    for trial in trials().filter(|trial| trial.writer.sidecars.contains(&SHARD)) {
        trial.ok("--shard 1/2");
        for more in ["--shard 2/2", ""] {
            trial.assert_harmless(["in", "out"], more, "1/2");
        }
        let merged = trial.folder.run("merge out -o out.shard --overwrite");
        merged.assert_refused(1, "is both an input and the output");
    }
}

#[test]
fn one_run_at_a_time_writes_an_output() {
    let busy = "another run is writing out";
    for trial in trials() {
        for holder in ["analyze - --depth 1 -o out", "convert - -o out"] {
            let running = Running::start(&trial.folder, holder);
            trial.run(["in", "out"], trial.overwrite()).assert_refused(1, busy);
            running.signal("TERM");
            let _ = fs::remove_file(trial.folder.path("out"));
        }
        let Some(_running) = trial.hold() else { continue };
        for line in ["convert games -o out --overwrite", "analyze games --depth 1 -o out --overwrite"] {
            trial.folder.run(line).assert_refused(1, busy);
        }
    }
}

#[test]
fn standard_output_gets_what_a_file_would_and_is_never_emptied() {
    for trial in trials() {
        if !trial.writer.can_stream {
            trial.assert_harmless(["in", "-"], "", "it is not an ordinary file");
            continue;
        }
        trial.ok("");
        // The times of a match's moves differ, and only a file needs a seal.
        let lines = |bytes: &[u8]| bytes.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"[")).count();
        let (file, names) = (trial.folder.read("out"), trial.folder.names());
        for (output, redirection) in [("-", ">>log"), ("/dev/stdout", ">>log"), ("/dev/fd/3", "3>>log")] {
            trial.folder.write("log", NOTE);
            let run = trial.run(["in", output], redirection);
            let log = trial.folder.read("log");
            let streamed = log.strip_prefix(NOTE.as_bytes()).unwrap();
            let is_same =
                if trial.writer.line == MATCH { lines(streamed) == lines(&file) } else { file.starts_with(streamed) };
            assert!(run.status == Some(0) && is_same && streamed.len() > file.len() / 2, "{output}: {run:?}");
            fs::remove_file(trial.folder.path("log")).unwrap();
            assert_eq!(trial.folder.names(), names);
        }
    }
}

#[test]
fn an_interrupt_leaves_no_temporary_file_and_a_kill_no_lock() {
    for trial in trials() {
        // A test that runs in the background inherits an ignored SIGINT, which takes the same path as this.
        let Some(status) = trial.hold().map(|running| running.signal("TERM")) else { continue };
        assert!(status.signal() == Some(15) || trial.writer.line == MATCH && status.code() == Some(1), "{status}");
        assert!(!trial.folder.names()[0].starts_with('.'), "{:?}", trial.folder.names());

        let _ = fs::remove_file(trial.folder.path("out"));
        trial.hold().unwrap().signal("KILL");
        trial.ok(match trial.writer.again {
            _ if trial.writer.line == MATCH => "--resume",
            Again::WithOverwrite if trial.folder.path("out").exists() => "--overwrite",
            _ => "",
        });
        assert!(!trial.folder.names().iter().any(|name| name.ends_with(".lock")));
    }
}

#[test]
fn the_work_goes_on_when_nobody_reads_the_terminal() {
    for trial in trials() {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(HANXIN);
        command.args(trial.line(["in", "unread"], false).split_whitespace()).stderr(writer.try_clone().unwrap());
        assert_eq!(trial.folder.finish(command.stdout(writer)).status, Some(0));
        trial.ok("");
        if trial.writer.line == MATCH {
            assert_eq!(trial.folder.ok("convert unread --to lines"), trial.folder.ok("convert out --to lines"));
        } else {
            assert!(trial.folder.read("unread") == trial.folder.read("out"));
        }
    }
}

#[test]
fn a_file_that_appears_during_the_run_is_left_alone() {
    let folder = Folder::new();
    let mut running = Running::start(&folder, "convert - -o out");
    folder.write("out", NOTE);
    assert_eq!((running.0.wait().unwrap().code(), folder.read("out")), (Some(1), NOTE.into()));
}

#[test]
fn a_network_can_be_fitted_in_place() {
    let trial = trials().find(|trial| trial.writer.input == Input::SelfPlay).unwrap();
    trial.ok("");
    let before = trial.folder.read("out");
    trial.folder.ok("train fit in --network out -o out --epochs 1 --policy-epochs 0");
    assert!(trial.folder.read("out") != before);
}

#[test]
fn a_book_with_no_seal_is_replaced_only_if_it_is_as_it_was_built() {
    let folder = Folder::new();
    folder.write("in", GAMES);
    let built = folder.ok("book build in --comment credit");
    for (text, status) in [(built.clone(), 0), (format!("{built}g0e2\n"), 1), (format!("{built}# mine\n"), 1)] {
        folder.write("out", text);
        assert_eq!(folder.run("book build in -o out").status, Some(status));
    }
}

#[test]
fn an_interrupted_review_keeps_each_finished_game_and_the_earlier_ones() {
    // The first two are mates in one, which even a search with no useful limit soon leaves.
    let mates = "4k4/R8/9/9/9/9/9/9/9/1R1K5 w moves b0b9\n4k4/R8/9/9/9/9/9/9/9/2RK5 w moves c0c9\n";
    for format in ["pgn", "html"] {
        let folder = Folder::new();
        folder.write("in", format!("{mates}{GAMES}"));
        folder.ok(&format!("review in --depth 1 --format {format} -o out"));
        let count = |text: &str| String::from_utf8(folder.read("out")).unwrap().matches(text).count();
        let running = Running::spawn(&folder, &format!("review in --depth 40 --language zh --format {format} -o out"));
        wait_until(|| count("车七进九") == 1);
        running.signal("KILL");
        assert_eq!([count("车八进九"), count(if format == "pgn" { "[Reviewer " } else { "\"summaries\":" })], [1, 4]);
        folder.ok(&format!("review in --depth 1 --format {format} -o out"));
    }
}

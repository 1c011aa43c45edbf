//! `--output`: a run goes on where it was cut off, and never into a file that is not its own.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::{MATE_IN_ONE, Run, START, analyze, opening};

struct Output {
    _folder: TempDir,
    path: String,
}

impl Output {
    fn new(name: &str) -> Output {
        let folder = TempDir::new().unwrap();
        Output { path: folder.path().join(name).to_str().unwrap().to_owned(), _folder: folder }
    }

    fn run(&self, arguments: &[&str], input: &str) -> Run {
        analyze(&[&["-", "--output", &self.path], arguments].concat(), input)
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap_or_default()
    }

    /// Checks that a run is refused, and leaves the file as it was.
    fn assert_refuses(&self, arguments: &[&str], input: &str, cause: &str) {
        let (before, run) = (self.text(), self.run(arguments, input));
        assert!(run.err.contains(cause), "{}", run.err);
        assert_eq!((run.status, self.text()), (1, before));
    }
}

#[test]
fn a_file_cut_anywhere_is_finished_as_if_it_never_had_been() {
    let input = format!("id,fen,bm\n杀,{MATE_IN_ONE},b0b9\nbad,4k4/9 w,\n\"a,b\",{START},\nmiss,{MATE_IN_ONE},a8a1\n");
    for format in ["jsonl", "csv", "table"] {
        let (output, arguments) = (Output::new("out"), ["--depth", "2", "--multipv", "2", "--format", format]);
        output.run(&arguments, &input);
        let whole = output.text();
        assert_eq!(whole.lines().count(), if format == "jsonl" { 7 } else { 8 });
        let line_ends = whole.match_indices('\n').flat_map(|(at, _)| [at, at + 1, at + 9]);
        for cut in line_ends.chain([3, whole.find('杀').unwrap() + 1]).filter(|&cut| cut <= whole.len()) {
            fs::write(&output.path, &whole.as_bytes()[..cut]).unwrap();
            let run = output.run(&arguments, &input);
            assert_eq!((run.status, output.text()), (1, whole.clone()), "{format} cut at {cut}: {}", run.err);
            assert!(run.err.ends_with("found the expected move in 1 of 2 positions\n"), "{}", run.err);
        }
    }
}

#[test]
fn a_killed_run_resumes_without_searching_again_and_a_live_one_is_left_alone() {
    let (output, lines) = (Output::new("out.jsonl"), opening());
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.env("HANXIN_TABLEBASE", "");
    let mut child =
        command.args(["analyze", "-", "--depth", "2", "-o", &output.path]).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(lines[..5].concat().as_bytes()).unwrap();
    // Its length can be read even where a lock keeps others from its content.
    let five_rows = analyze(&["-", "--depth", "2", "--format", "jsonl"], &lines[..5].concat()).out;
    while fs::metadata(&output.path).map_or(0, |file| file.len()) < five_rows.len() as u64 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    output.assert_refuses(&["--depth", "2"], &lines.concat(), "another run is writing");
    child.kill().unwrap();
    child.wait().unwrap();

    fs::write(&output.path, output.text().replace("\"depth\":2", "\"depth\":99")).unwrap();
    let run = output.run(&["--depth", "2"], &lines.concat());
    assert!(run.err.contains("after the 5 answers"), "{}", run.err);
    assert_eq!((run.status, output.text().lines().count(), output.text().matches("\"depth\":99").count()), (0, 12, 5));
}

#[test]
fn other_input_or_settings_are_refused_until_overwrite_is_given() {
    let (output, lines) = (Output::new("out.csv"), opening());
    output.run(&["--depth", "1"], &lines[..3].concat());
    assert!(output.text().starts_with("line,multipv,"));
    output.assert_refuses(&["--depth", "2"], &lines.concat(), "analyze --depth 1 ");
    output.assert_refuses(&["--depth", "1", "--rules", "computer"], &lines.concat(), "--rules asian");
    output.assert_refuses(&["--depth", "1", "--format", "jsonl"], &lines.concat(), "its line 1 is not");
    output.assert_refuses(&["--depth", "1"], &lines[1..].concat(), "its line 2 is not");
    output.assert_refuses(&["--depth", "1"], &lines[..2].concat(), "from its line 4 on");
    let run = output.run(&["--depth", "2", "--overwrite"], &lines[0]);
    assert_eq!((run.status, output.text().lines().count()), (0, 2));
}

#[test]
fn files_that_are_not_ours_are_left_whole() {
    let output = Output::new("notes.txt");
    for text in ["my notes\n", "no line end", "\n", "{\"line\":1,\"text\":\"other\"}\n"] {
        fs::write(&output.path, text).unwrap();
        output.assert_refuses(&["--depth", "1"], "startpos\n", "--overwrite");
    }
    fs::write(&output.path, "startpos\n").unwrap();
    let run = analyze(&[&output.path, "--output", &output.path, "--overwrite"], "");
    assert!(run.err.contains("is both an input and the output"), "{}", run.err);
    fs::write(format!("{}.settings", output.path), "mine").unwrap();
    output.assert_refuses(&["--depth", "1", "--overwrite"], "startpos\n", "notes.txt.settings is damaged or is not");
}

#[test]
fn rows_with_no_settings_beside_them_are_resumed_with_a_warning() {
    let (output, lines, arguments) = (Output::new("out.jsonl"), opening(), ["-", "--depth", "2", "--format", "jsonl"]);
    fs::write(&output.path, analyze(&arguments, &lines[..4].concat()).out).unwrap();
    let run = output.run(&["--depth", "2"], &lines.concat());
    assert!(run.err.contains("whose settings are not on record"), "{}", run.err);
    assert_eq!(output.text(), analyze(&arguments, &lines.concat()).out);
}

#[cfg(unix)]
#[test]
fn settings_belong_to_the_file_that_a_link_names() {
    let (output, link) = (Output::new("out.jsonl"), Output::new("link"));
    std::os::unix::fs::symlink(&output.path, &link.path).unwrap();
    assert_eq!(link.run(&["--depth", "1"], "startpos\n").status, 0);
    output.assert_refuses(&["--depth", "2"], "startpos\n", "analyze --depth 1 ");
}

#[test]
fn rows_with_no_settings_are_refused_if_this_run_would_not_give_them() {
    let (output, lines) = (Output::new("out.jsonl"), opening());
    fs::write(&output.path, analyze(&["-", "--depth", "1", "--format", "jsonl"], &lines[..4].concat()).out).unwrap();
    output.assert_refuses(&["--depth", "2"], &lines.concat(), "its line 1 is not what this run would write");
    assert!(!fs::exists(format!("{}.settings", output.path)).unwrap());
}

#[test]
fn a_row_answers_only_its_own_game_and_expected_moves_and_network() {
    let output = Output::new("out.jsonl");
    let settings = format!("{}.settings", output.path);
    for (first, second) in [
        ("startpos moves h0g2 h9g7 g2h0 g7h9\n", "startpos moves b0c2 b9c7 c2b0 c7b9\n"),
        ("fen,bm\nstartpos,h2e2\n", "fen,bm\nstartpos,\n"),
    ] {
        output.run(&["--depth", "1", "--overwrite"], first);
        output.assert_refuses(&["--depth", "1"], second, "its line 1 is of the same position, but with other moves");
    }
    fs::write(&settings, fs::read_to_string(&settings).unwrap().replace("\nnetwork ", "\nnetwork 1")).unwrap();
    output.assert_refuses(&["--depth", "1"], "fen,bm\nstartpos,h2e2\n", "it was made by the network '1");
}

#[test]
fn rows_of_each_version_resume_and_those_of_version_1_stay_marked_as_unknown() {
    let (lines, fixtures) = (opening(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/analysis"));
    let version =
        String::from_utf8(Command::new(env!("CARGO_BIN_EXE_hanxin")).arg("-V").output().unwrap().stdout).unwrap();
    let network = version.lines().find_map(|line| line.strip_prefix("network: ")).unwrap();
    for (name, has_warning) in [("v1.jsonl", true), ("v2.jsonl", false)] {
        let (output, read) =
            (Output::new(name), |suffix| fs::read_to_string(format!("{fixtures}/{name}{suffix}")).unwrap());
        fs::write(&output.path, read("")).unwrap();
        fs::write(format!("{}.settings", output.path), read(".settings").replace("256-0512c6bf", network)).unwrap();
        for count in [3, 4] {
            let run = output.run(&["--depth", "1"], &lines[..count].concat());
            assert_eq!((run.status, run.err.contains("warning: for 2 of them")), (0, has_warning), "{}", run.err);
            assert!(output.text().starts_with(&read("")) && output.text().lines().count() == count);
        }
    }
}

//! The engine's limits. Those of records and of the server are tested with them.

use std::fs::File;
use std::process::Command;

use crate::{Folder, HANXIN};

fn script(folder: &Folder, commands: &str) -> String {
    folder.write("script", commands);
    let run = folder.finish(Command::new(HANXIN).stdin(File::open(folder.path("script")).unwrap()));
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
    run.out
}

#[test]
fn a_line_may_have_1_mib_and_no_more() {
    let padded = |length: usize| format!("isready {}\r\n", "x".repeat(length - "isready ".len()));
    let out = script(&Folder::new(), &[1 << 20, (1 << 20) + 1, 9 << 20, 8].map(padded).concat());
    let refusal = "info string error: the line is longer than the limit of 1 MiB";
    assert_eq!(Vec::from_iter(out.lines()), ["readyok", refusal, refusal, "readyok"]);
}

#[test]
fn a_table_that_cannot_be_had_leaves_the_old_one() {
    let out = script(&Folder::new(), "go depth 4\nsetoption name Hash value 33554432\nprobe startpos\n");
    assert!(out.contains("info string error: cannot allocate 33554432 MiB"), "{out}");
    assert!(out.lines().last().unwrap().starts_with("pophash bestmove "), "{out}");
}

#[test]
fn flags_past_a_limit_are_refused_with_the_limit() {
    for (flag, limit) in [("--multipv 129", "128"), ("--threads 1025", "1024"), ("--jobs 1025", "1024")] {
        Folder::new().run(&format!("analyze startpos {flag}")).assert_refused(2, limit);
    }
}

#[test]
fn a_book_is_refused_by_its_start_or_for_a_line_past_the_limit() {
    let folder = Folder::new();
    File::create(folder.path("huge")).unwrap().set_len(64 << 20).unwrap();
    folder.run("book show --book huge").assert_refused(1, "huge:1: not a Hanxin book");
    folder.write("wide", format!("hanxin-book 1\nh2e2{}1\n", " ".repeat(1 << 20)));
    folder.run("book show --book wide").assert_refused(1, "wide:2: the line is longer than the limit of 1 MiB");
}

#[test]
fn a_long_queue_of_searches_is_answered_in_full() {
    let searches = "go infinite\nstop\ngo ponder depth 1\nponderhit\n".repeat(20_000);
    let out = script(&Folder::new(), &format!("go depth 200\nposition nowhere\n{searches}"));
    assert_eq!(out.lines().filter(|line| line.starts_with("bestmove ")).count(), 40_001);
}

#[cfg(target_os = "linux")]
#[test]
fn the_page_of_a_record_with_very_many_variations_fits_in_memory() {
    let folder = Folder::new();
    folder.write("in", format!("[Event \"a\"]\nh2e2 {}*", "(b2e2)\n".repeat(200_000)));
    // The limit is on private writable memory, in KiB.
    let script = "ulimit -d 200000; exec \"$0\" review in --depth 1 --hash 1 --jobs 1 --format html";
    let run = folder.finish(Command::new("sh").args(["-c", script, HANXIN]));
    assert!(run.status == Some(0) && run.out.matches("\"move\":\"b2e2\"").count() >= 200_000, "{}", run.err);
}

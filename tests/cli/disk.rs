//! A disk that fills up leaves whole records, or the old file. A limit on a file's size stands in for it.

use std::process::Command;

use crate::learning::{self, RUN, learnt};
use crate::{Folder, HANXIN, Run, positions};

/// In blocks of 512 bytes, or of 1,024 in some shells.
fn run_with_room(folder: &Folder, blocks: u32, arguments: &str) -> Run {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
    folder.finish(Command::new("sh").args(["-c", &script, HANXIN]).args(arguments.split_whitespace()))
}

#[test]
fn rows_stay_whole_and_the_run_resumes() {
    let (folder, command) = (Folder::new(), "analyze in --depth 1 --output");
    folder.write("in", positions());
    run_with_room(&folder, 1, &format!("{command} out")).assert_refused(1, "cannot write out");
    assert!(folder.read("out").ends_with(b"}\n"));
    for name in ["out", "whole"] {
        folder.ok(&format!("{command} {name}"));
    }
    assert_eq!(folder.read("out"), folder.read("whole"));
}

#[test]
fn self_play_leaves_no_part_of_a_game() {
    let (folder, command) = (Folder::new(), "train selfplay games --nodes 10 --seed 1 --positions");
    run_with_room(&folder, 4, &format!("{command} 100000")).assert_refused(1, "games: ");
    let left = folder.read("games");
    // Opening the file cuts off any part of a record.
    assert!(folder.ok(&format!("{command} 1")).starts_with("added 0 "));
    assert_eq!(folder.read("games"), left);
}

#[test]
fn a_run_of_learning_resumes_as_if_there_had_been_room() {
    let (folder, command) = (learning::folder(), format!("{RUN} --positions 1500"));
    // Each limit lets it get further: to its first network, and to its first checkpoint.
    for (blocks, file) in [(1, "start.nnue"), (10_000, "checkpoint")] {
        run_with_room(&folder, blocks, &format!("{command} full")).assert_refused(1, file);
    }
    for name in ["full", "whole"] {
        folder.ok(&format!("{command} {name}"));
    }
    assert_eq!(learnt(&folder, "full"), learnt(&folder, "whole"));
}

#[test]
fn a_match_leaves_whole_games_and_resumes() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(HANXIN, folder.path("engine")).unwrap();
    folder.write("in", positions());
    let command = "match engine engine --depth 1 --move-limit 16 --games 8 --openings in --pgn games --resume \
                   --ready-timeout 300";
    run_with_room(&folder, 4, command).assert_refused(1, "games.state: ");
    assert!(folder.read("games.state").ends_with(b"}\n"));
    folder.ok(command);
    assert_eq!(folder.ok("convert games --to lines").lines().count(), 8);
}

#[test]
fn a_file_that_is_replaced_stays_as_it_was() {
    let folder = Folder::new();
    folder.write("in", positions());
    folder.write("data", include_bytes!("../fixtures/formats/v1.selfplay"));
    folder.ok("analyze in --depth 1 --shard 1/1 --output part");
    folder.write("out", "old");
    let names = folder.names();
    for command in [
        "convert in --overwrite",
        "review in --depth 1 --games 12 --format html --overwrite",
        &format!("book build in --overwrite --comment {}", "x".repeat(2000)),
        "train fit data --epochs 1 --overwrite",
        "merge part --overwrite",
    ] {
        run_with_room(&folder, 1, &format!("{command} --output out")).assert_refused(1, "cannot write out");
        assert_eq!((folder.read("out"), folder.names()), (b"old".to_vec(), names.clone()), "{command}");
    }
}

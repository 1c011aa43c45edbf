//! `--shard` and `hanxin merge`. Matches have their own tests, with mock engines.

use std::fs;

use crate::{Folder, positions};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/shards");

/// Runs `command`, which ends where its file's name goes, as `count` shards. Returns their files, last first.
fn shards(folder: &Folder, command: &str, count: u32) -> String {
    let run = |number| {
        folder.run(&format!("{command} part{number} --shard {number}/{count}"));
        format!("part{number} ")
    };
    (1..=count).rev().map(run).collect()
}

#[test]
fn rows_merge_into_the_file_of_one_run() {
    // Numbers for ids, a bad line, a position with one legal move, and a mate.
    let table = "id,fen,bm\n2,startpos,h2e2\n3,4k4/9 w,\n4,2bk5/9/9/9/R8/9/9/3n5/1N6r/3AKAB2 w,\n\
                 5,4k4/R8/9/8p/9/9/9/9/9/1R1K5 w,b0b9\n6,startpos moves c3c4,\n";
    for command in ["analyze in --depth 2 --multipv 3", "analyze in --depth 2", "solve in --nodes 300"] {
        for (format, count) in [("jsonl", 2), ("csv", 3), ("table", 2), ("csv", 7)] {
            let (folder, command) = (Folder::new(), format!("{command} --hash 1 --format {format} --output"));
            folder.write("in", table);
            let whole = folder.run(&format!("{command} whole"));
            let merged = folder.run(&format!("merge {} --output merged", shards(&folder, &command, count)));
            assert!(merged.status == Some(0) && merged.err.starts_with("found the expected"), "{merged:?}");
            assert!(whole.err.ends_with(&merged.err), "{whole:?}");
            for suffix in ["", ".settings"] {
                let [merged, whole] = ["merged", "whole"].map(|name| folder.read(&format!("{name}{suffix}")));
                assert_eq!(String::from_utf8(merged), String::from_utf8(whole));
            }
        }
    }
}

#[test]
fn self_play_is_the_same_on_any_jobs_and_shards_and_after_a_kill() {
    let (folder, command) = (Folder::new(), "train selfplay --nodes 10 --seed 7 --positions 9000");
    folder.ok(&format!("{command} --jobs 1 whole"));
    let whole = folder.read("whole");
    folder.write("killed", &whole[..whole.len() / 2]);
    folder.ok(&format!("{command} --jobs 3 killed"));
    assert!(folder.read("killed") == whole);

    let parts = shards(&folder, &format!("{command} --jobs 2"), 3);
    assert!(folder.read("part1").len() < whole.len());
    folder.write("part2", &folder.read("part2")[..1000]);
    folder.ok(&format!("{command} part2 --shard 2/3"));
    folder.ok(&format!("merge {parts} --output merged"));
    assert!(folder.read("merged") == whole);
}

#[test]
fn the_recipe_at_other_nodes_is_not_taken_for_plain_games() {
    let (folder, command) = (Folder::new(), "train selfplay part --nodes 10:3,20 --positions 1 --seed 1 --shard 1/1");
    folder.ok(&format!("{command} --recipe"));
    folder.run(&format!("{command} --endings 0.08")).assert_refused(1, "--recipe was 'true'");
    folder.run(&format!("{command} --recipe").replace("10:3,20", "10")).assert_refused(1, "--nodes was '10:3,20:1'");
}

#[test]
fn self_play_never_adds_to_the_file_of_another_shard_or_run() {
    let (folder, command) = (Folder::new(), "train selfplay --nodes 10 --positions 1");
    folder.ok(&format!("{command} part --seed 1 --shard 1/2"));
    folder.ok(&format!("{command} whole"));
    let before = [folder.read("part"), folder.read("part.shard"), folder.read("whole")];
    for (more, status, cause) in [
        ("part --seed 1 --shard 2/2", 1, "part is shard 1/2 of a run"),
        ("part --seed 1", 1, "part is shard 1/2 of a run"),
        ("part --seed 2 --shard 1/2", 1, "--seed was '1', and is now '2'"),
        ("part --seed 1 --shard 1/2 --from-scratch", 1, "the network was"),
        ("whole --seed 1 --shard 1/2", 1, "whole is not empty"),
        ("part --shard 1/2", 2, "--seed"),
        ("part --seed 1 --shard 0/2", 2, "K from 1 to N"),
    ] {
        folder.run(&format!("{command} {more}")).assert_refused(status, cause);
    }
    assert!([folder.read("part"), folder.read("part.shard"), folder.read("whole")] == before);
}

#[test]
fn whatever_is_wrong_with_the_shards_is_named_and_nothing_is_written() {
    let folder = Folder::new();
    folder.write("in", positions());
    folder.write("other", positions().replace("i7i8", "i7h7"));
    shards(&folder, "analyze in --depth 1 --output", 3);
    for (name, more) in [
        ("twin", "in --depth 1 --shard 1/3"),
        ("deeper", "in --depth 2 --shard 3/3"),
        ("elsewhere", "other --depth 1 --shard 3/3"),
        ("quarter", "in --depth 1 --shard 3/4"),
        ("plain", "in --depth 1"),
        ("cut", "in --depth 1 --shard 3/3"),
        ("later", "in --depth 1 --shard 3/3"),
        ("broken", "in --depth 1 --shard 3/3"),
    ] {
        folder.ok(&format!("analyze {more} --output {name}"));
    }
    // No table can be this large, so the run fails once it has begun its file.
    assert_eq!(folder.run("analyze in --depth 1 --shard 3/3 --output begun --hash 4000000000").status, Some(1));
    folder.write("cut", &folder.read("cut")[..100]);
    folder.write("later.shard", "hanxin-shard 2\n");
    folder.write("broken.shard", &folder.read("broken.shard")[..50]);
    for (last, cause) in [
        ("", "shard 3/3 is missing"),
        ("part3 twin", "shard 1/3 is repeated: part1 and twin"),
        ("part3 part3", "shard 3/3 is repeated"),
        ("begun", "begun: shard 3/3 is unfinished"),
        ("deeper", "deeper is of another run than part1: the command is 'hanxin"),
        ("elsewhere", "the work is '12 entries with checksum"),
        ("quarter", "the number of shards is '4', not '3'"),
        ("plain", "plain is not known to be a shard"),
        ("cut", "cut has been cut short or changed"),
        ("later", "later.shard: it is of version 2"),
        ("broken", "broken.shard: it is damaged"),
        ("absent", "absent: "),
    ] {
        folder.run(&format!("merge part1 part2 {last} --output merged")).assert_refused(1, cause);
        assert!(!folder.path("merged").exists());
    }
    folder.run("merge deeper part1 part2").assert_refused(1, "deeper is of another run than part1");
    folder.run("merge part1 part2 part3 --output plain").assert_refused(1, "plain exists");
    folder.run("analyze in --depth 1 --shard 2/3 --output part1").assert_refused(1, "--shard 1/3");

    folder.ok("analyze in --depth 1 --shard 3/3 --output begun");
    assert_eq!(folder.ok("merge part1 part1.shard part1.settings part2 begun").as_bytes(), folder.read("plain"));
}

#[test]
fn files_of_version_1_merge() {
    let folder = Folder::new();
    for entry in fs::read_dir(FIXTURES).unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    let rows = folder.ok("merge v1-2.csv v1-1.csv");
    assert_eq!(
        Vec::from_iter(rows.lines().map(|row| &row[..4])),
        ["line", "1,1,", "1,2,", "2,1,", "2,2,", "3,1,", "3,2,"]
    );
    assert!(folder.ok("merge v1-2.pgn v1-1.pgn").contains("A vs B: +0 =3 -0"));
    assert!(folder.ok("merge v1-2.selfplay v1-1.selfplay --output games").contains(" in 2 games"));
    // As if the shards' margin had fallen short.
    for note in ["v1-1.selfplay.shard", "v1-2.selfplay.shard"] {
        folder.write(note, String::from_utf8(folder.read(note)).unwrap().replace(":200}", ":1000}"));
    }
    folder.run("merge v1-1.selfplay v1-2.selfplay --output short").assert_refused(1, "only 579 of 1000 positions");
    assert!(folder.read("short").starts_with(&folder.read("games")));

    folder.write("in", positions());
    let settings =
        "hanxin 0.1.0 analyze --depth 1 --multipv 2 --move-limit 120 --rules asian --notation iccs --shard 1/2";
    folder.run("analyze in --output v1-1.csv").assert_refused(1, &format!("it was made by '{settings}'"));
}

use crate::{Folder, fields, zip};

fn collection() -> Folder {
    let folder = Folder::with(&[
        ("in/a.csv", "id,fen\nfirst,startpos\nbad,9/9/9/9/9/9 w\n"),
        ("in/README.txt", "These are our games."),
        ("in/.hidden/x.pgn", "1. h2e2 *"),
        ("in/deep/b.pgn", "1. h2e2 1-0\n\n1. c3c4 0-1\n"),
    ]);
    folder.write("in/c.zip", zip(&[("z.txt", b"g0e2\n"), ("__MACOSX/._z.txt", b"\0\x05"), ("y.bin", &[1; 99])]));
    folder
}

#[test]
fn every_command_takes_a_folder_and_every_row_says_where_it_is_from() {
    let places = [
        "in/a.csv 1 first",
        "in/a.csv 2 bad",
        "in/c.zip/z.txt 1 null",
        "in/c.zip/y.bin null null",
        "in/deep/b.pgn 1 null",
        "in/deep/b.pgn 2 null",
    ];
    for command in [
        "analyze --depth 1 --format",
        "solve --nodes 9 --format",
        "judge --format",
        "book show --format",
        "convert --to",
    ] {
        let out = collection().run(&format!("{command} jsonl in")).says(1, "y.bin: this is neither text");
        let mut found = fields(&out, "file game id");
        found.dedup();
        assert_eq!(found, places, "{command}");
    }
}

#[test]
fn a_missing_file_among_several_costs_only_itself() {
    let out = collection().run("analyze absent in/deep/b.pgn --depth 1 --format jsonl").says(1, "absent: ");
    assert_eq!(fields(&out, "file line"), ["absent 0", "in/deep/b.pgn 1", "in/deep/b.pgn 3"]);
}

#[test]
fn a_position_may_be_given_as_arguments_in_any_notation() {
    let folder = Folder::with(&[]);
    for command in ["judge", "book show", "perft 1", "convert --to fen", "analyze --depth 2", "review --depth 1"] {
        let expected = folder.ok(&format!("{command} 'startpos moves h2e2'"));
        for position in ["startpos moves 炮二平五", "'startpos moves C2.5'", "炮二平五"] {
            assert_eq!(folder.ok(&format!("{command} {position}")), expected, "{command} {position}");
        }
    }
}

#[test]
fn a_folder_is_converted_file_by_file_and_nothing_is_written_over() {
    let folder = Folder::with(&[("in/a.txt", "h2e2\n"), ("in/a.pgn", "1. c3c4 1-0\n\n1. g0e2 0-1\n")]);
    folder.write("in/c.zip", zip(&[("../../up.txt", b"h0g2\n")]));
    folder.ok("convert in --output-dir out");
    assert_eq!(folder.files("out"), ["a (2).pgn", "a.pgn", "c/up.pgn"]);
    assert_eq!(folder.ok("convert out/a.pgn"), folder.ok("convert in/a.pgn"));
    folder.ok("convert in --to xqf --output-dir xqf");
    assert_eq!(folder.files("xqf"), ["a-0001.xqf", "a-0002.xqf", "a.xqf", "c/up.xqf"]);

    folder.write("out/a.pgn", "mine");
    folder.run("convert in --output-dir out").says(1, "exists");
    folder.run("convert in --output-dir in --overwrite").says(1, "is both an input and the output");
    assert_eq!([folder.read("out/a.pgn"), folder.read("in/a.pgn")], ["mine", "1. c3c4 1-0\n\n1. g0e2 0-1\n"]);
}

#[test]
fn a_zip_that_unpacks_past_the_limits_costs_only_that_member() {
    let (folder, long_line) = (Folder::with(&[]), [&[b'x'; 2 << 20][..], b"\nh0g2\n"].concat());
    folder.write(
        "a.zip",
        zip(&[("bomb.pgn", &vec![b'\n'; 40 << 20]), ("long.pgn", &long_line), ("good.txt", b"h2e2\n")]),
    );
    let run = folder.run("convert a.zip --to lines");
    assert!(run.err.contains("a.zip/long.pgn:1: the line is longer"), "{run:?}");
    assert!(run.says(1, "a.zip/bomb.pgn: it unpacks to more than the limit").ends_with("w - - 0 1 moves h2e2\n"));
}

#[test]
fn each_position_of_a_game_is_answered_with_its_history_and_resumes() {
    let folder = Folder::with(&[("in/game.txt", "startpos moves h2e2 h9g7\n")]);
    let command = "analyze in --at each --depth 2 --notation wxf -o in/rows.jsonl";
    folder.ok(command);
    let whole = folder.read("in/rows.jsonl");
    assert_eq!(fields(&whole, "ply played"), ["0 C2.5", "1 H8+7", "2 null"]);
    folder.write("in/rows.jsonl", &whole[..whole.len() / 2]);
    folder.run(command).says(0, "after the 1 answers");
    assert_eq!(folder.read("in/rows.jsonl"), whole);
    folder.run(&command.replace("each", "start")).says(1, "--at each");
}

#[test]
fn judge_lists_the_legal_moves_and_those_that_forfeit() {
    let chase = "4k4/9/9/6c2/9/9/7R1/9/9/3K5 w moves h3g3 g6h6 g3h3 h6g6 h3g3 g6h6";
    let out = Folder::with(&[]).ok(&format!("judge '{chase}' --format jsonl --moves"));
    assert_eq!(fields(&out, "fen check forfeits"), [r#"4k4/9/9/7c1/9/9/6R2/9/9/3K5 w - - 6 4 false ["g3h3"]"#]);
    assert_eq!(fields(&out, "moves")[0].matches(',').count() + 1, 18);
}

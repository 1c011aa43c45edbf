use crate::{BLUNDER, Folder, HANXIN, fields};

const POSITIONS: &str =
    "startpos\n4k4/1R7/9/9/9/9/9/9/R8/3K5 w\nstartpos moves h2e2\n4k4/1R7/9/9/9/9/9/9/R8/3K5 w moves a1a9\n";

#[test]
fn another_engine_gives_its_own_lines_in_either_protocol() {
    let folder = Folder::with(&[("in.txt", POSITIONS)]);
    let rows = |flags: &str| {
        fields(
            &folder.ok(&format!("analyze in.txt --depth 5 --multipv 2 --format jsonl {flags}")),
            "multipv pv cp mate depth",
        )
    };
    for settings in ["proto=uci", "proto=ucci", "option.Ranks From One=true"] {
        assert_eq!(rows(&format!("--engine 'cmd={HANXIN},{settings}'")), rows(""), "{settings}");
    }
    folder.ok(&format!("analyze in.txt --depth 1 -o out --engine '{HANXIN}'"));
    folder.run("analyze in.txt --depth 1 -o out").says(1, "--engine name=Hanxin");
    folder.run("analyze in.txt --engine ./absent").says(1, "cannot be started");
}

#[test]
fn another_engine_reviews() {
    let folder = Folder::with(&[("a.pgn", BLUNDER)]);
    for protocol in ["uci", "ucci"] {
        let pgn = folder.ok(&format!("review a.pgn --depth 6 --engine 'cmd={HANXIN},name=Other,proto={protocol}'"));
        assert!(pgn.contains("[ReviewEngine \"Other\"]") && pgn.contains("#1 Blunder"), "{pgn}");
    }
}

/// Hanxin, behind a script that dies when it is sent a line of this form.
#[cfg(unix)]
fn mortal(folder: &Folder, pattern: &str, condition: &str) -> String {
    let filter =
        format!("while read -r line; do case $line in {pattern}) {condition} && exit;; esac; echo \"$line\"; done");
    folder.write("mortal.sh", format!("{filter} | '{HANXIN}'"));
    "--engine 'sh mortal.sh' --jobs 1 --depth 3 --format jsonl".to_owned()
}

#[cfg(unix)]
#[test]
fn an_engine_that_dies_is_started_again_and_costs_one_row_at_most() {
    let folder = Folder::with(&[("in.txt", POSITIONS), ("a.pgn", BLUNDER)]);
    let once = folder.ok(&format!("analyze in.txt {}", mortal(&folder, "*h2e2", "mkdir died 2>/dev/null")));
    assert!(folder.path("died").exists() && !once.contains("error") && once.lines().count() == 4);

    let always =
        folder.run(&format!("analyze in.txt {}", mortal(&folder, "*h2e2", "true"))).says(1, "in.txt:3: Hanxin");
    assert_eq!(Vec::from_iter(always.lines().map(|row| row.contains("\"error\""))), [false, false, true, false]);
    let review = folder
        .run(&format!("review a.pgn {}", mortal(&folder, "*b2e2", "true")))
        .says(1, "Hanxin searched that position");
    assert_eq!(review.lines().count(), 17);
}

use crate::{BLUNDER, Folder, fields};

#[test]
fn rows_have_one_line_for_each_move_and_the_summary_stands_apart() {
    let folder = Folder::with(&[("a.pgn", BLUNDER), ("b.txt", "startpos moves h2h8\n")]);
    let rows = folder.run("review a.pgn b.txt --depth 6 --format jsonl").says(1, "player  games  moves");
    let found = fields(&rows, "file ply number side player move");
    assert_eq!(
        (found.len(), &*found[1], &*found[17]),
        (18, "a.pgn 1 1 black 项羽 h7e7", "b.txt null null null null null")
    );
    assert_eq!(fields(&rows, "mark mate")[15..17], ["blunder -1", "null 1"]);
    let csv = folder.ok("review a.pgn --depth 6 --format csv --summary players.jsonl");
    assert!(csv.starts_with("file,game,id,ply,") && csv.lines().count() == 18);
    assert_eq!(fields(&folder.read("players.jsonl"), "player games moves"), ["韩信 1 9", "项羽 1 8"]);
}

#[test]
fn a_review_is_the_same_in_every_format_and_encoding() {
    let folder = Folder::with(&[("a.pgn", &BLUNDER.replace("韩信", "韓信").replace("项羽", "項羽"))]);
    let moves = |name: &str| folder.ok(&format!("convert {name}")).split_once("\n\n").unwrap().1.to_owned();
    folder.ok("review a.pgn --depth 4 --language zh-hant -o r.pgn");
    assert!(moves("r.pgn").contains("敗著"));
    for (name, encoding) in [("r.xqf", "big5"), ("r.ubb", "big5"), ("big5.pgn", "big5"), ("wide.pgn", "utf-16")] {
        let language = if encoding == "big5" { "zh" } else { "zh-tw" };
        folder.ok(&format!("review a.pgn --depth 4 --language {language} --encoding-out {encoding} -o {name}"));
        assert_eq!(moves(name), moves("r.pgn"), "{name}");
        let again = folder.ok(&format!("review {name} --depth 4 --language zh-hant"));
        assert_eq!(again.split_once("\n\n").unwrap().1, folder.read("r.pgn").split_once("\n\n").unwrap().1, "{name}");
    }
}

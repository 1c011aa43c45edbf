//! Position lines, tables and lists of one game a line.

use hanxin::{Color, Outcome};

use crate::{ENDING, START, outline, read};

/// Each entry's line and game.
fn games(text: &str) -> Vec<(usize, String)> {
    read(text).into_iter().map(|entry| entry.map(|entry| (entry.line(), entry.game().to_string())).unwrap()).collect()
}

#[test]
fn a_position_may_be_dressed_in_many_ways() {
    let line = format!("{ENDING} moves e1e2");
    for text in [
        format!("\u{feff}{line}\r\n"),
        format!("position fen {line}"),
        format!("FEN: {line}"),
        format!("  \"{line}\" "),
        format!("“{}”", line.replace('-', "–")),
        format!("'{line}',"),
        format!("{line} # a note"),
        format!("12. {line}"),
        format!("mate; {line}; 3"),
        format!("\"a, b\",\"{line}\""),
        format!("7\t{line}\tn/a"),
        format!("| 7 | {line} |"),
        line.replace(' ', "\t"),
        format!("{ENDING}\tmoves\te1e2"),
        format!("{ENDING} MOVES 车五进一"),
    ] {
        assert_eq!(games(&text), [(1, line.clone())], "{text}");
    }
}

#[test]
fn titles_headers_and_comments_are_passed_over() {
    for above in ["My endings\n\n", "# a\n# b\n", "Title: endings\nfen\n", "```\nfen id\n", "a\nid,FEN\n"] {
        assert_eq!(
            games(&format!("{above}{ENDING}\n  \n,,\nstartpos")),
            [(3, ENDING.into()), (6, START.into())],
            "{above}"
        );
    }
}

#[test]
fn a_header_names_the_columns() {
    for separator in [",", ";", "\t"] {
        let table =
            format!("ID|Best move|note|FEN|moves|result\n\"x|1\"|d9d8|\"two\nlines\"|{ENDING}|e1e2|0-1\n|||startpos||");
        let [Ok(first), Ok(second)] = &read(table.replace('|', separator))[..] else { panic!("two rows") };
        assert_eq!((first.line(), first.id()), (2, Some(format!("x{separator}1").as_str())));
        assert_eq!(first.best_moves(), ["d9d8".parse().unwrap()]);
        assert_eq!(first.game().to_string(), format!("{ENDING} moves e1e2"));
        assert_eq!(first.result(), Some(Outcome::Win(Color::Black)));
        assert_eq!((second.line(), second.id(), second.best_moves()), (4, None, &[][..]));
    }
}

#[test]
fn epd_gives_id_and_best_moves() {
    let [Ok(entry)] = &read("3k5/9/9/9/9/9/9/9/4R4/4K4 w - - bm e1d1 车五进一; id \"first one\";")[..] else {
        panic!("one row")
    };
    assert_eq!((entry.id(), entry.best_moves().len(), entry.game().to_string()), (Some("first one"), 2, ENDING.into()));
    let [Ok(entry)] = &read("startpos bm e1d1;")[..] else { panic!("one row") };
    assert_eq!(entry.flaws()[0].to_string(), "f:1: bm: e1d1 is not legal here: there is no piece on e1");
}

#[test]
fn a_list_has_one_game_a_line() {
    let text = "1-0\th2e2 h9g7\nc3c4\n1/2-1/2 b2e2\n\"0-1\",\"炮二平五\"\ng3g4 0-1";
    assert_eq!(outline(text), ["h2e2 h9g7", "c3c4", "b2e2", "h2e2", "g3g4"]);
    let results: Vec<_> = read(text).into_iter().map(|entry| entry.unwrap().result()).collect();
    let [red, black] = [Color::Red, Color::Black].map(|color| Some(Outcome::Win(color)));
    assert_eq!(results, [red, None, Some(Outcome::Draw), black, black]);
}

#[test]
fn a_list_may_have_other_columns_and_separators() {
    for line in ["round 1\th2e2 h9g7 h0g2\t1-0", "7,\"h2e2 h9g7 h0g2\"", "1-0,h2e2,h9g7,h0g2", "h2e2\th9g7\th0g2"] {
        assert_eq!(outline(format!("{line}\n{line}")), ["h2e2 h9g7 h0g2"; 2], "{line}");
    }
}

#[test]
fn a_bad_line_costs_only_itself() {
    for (line, cause) in [
        ("nonsense", "'nonsense' is not a FEN, 'startpos' or a game; start a title or a comment with #"),
        ("{", "'{' is not a FEN, 'startpos' or a game; start a title or a comment with #"),
        ("rnbakabnr/9 w", "a FEN has 10 ranks divided by '/', and this has 2"),
        ("position fen", "a FEN has 10 ranks divided by '/', and this has 0"),
        ("startpos h2e2", "expected 'moves' after 'startpos', not 'h2e2'"),
        ("not startpos", "'not' is out of place before the position"),
        ("startpos moves oops", "'oops' is not a move (red's move 1)"),
        ("startpos moves h3e3 h10g8", "h3e3 is not legal here: there is no piece on h3 (red's move 1)"),
        ("1-0\th2e2 h9h5", "h9h5 is not legal here: the horse does not move that way (black's move 1)"),
        ("startpos,h2e2", "it is unclear what 'h2e2' is for: add a header row that names it moves or bm"),
        ("startpos,startpos", "this row has two positions: add a header row that names one column fen"),
    ] {
        let text = format!("startpos moves c3c4\n{line}\nstartpos moves g3g4");
        assert_eq!(outline(text), ["c3c4", &format!("f:2: {cause}"), "g3g4"]);
    }
    assert_eq!(outline("id,fen\nTotal,\n1,startpos"), ["f:2: this row has no position", ""]);
    assert_eq!(outline("rnbakabnr/9 w\nstartpos").len(), 2, "a damaged FEN is no title");
}

#[test]
fn a_column_may_give_the_side_to_move() {
    let board = "3k5/9/9/9/9/9/9/9/4R4/4K4";
    for name in ["side", "Turn", "stm", "color", "to_move", "Side to move"] {
        for (cells, side) in [(["w", "r", "Red", "红"], 'w'), (["b", "B", "black", "黑"], 'b')] {
            for cell in cells {
                let fen = format!("{board} {side} - - 0 1");
                let table = format!("fen,{name}\n{board},{cell}\n{fen},{cell}\n{fen},");
                assert_eq!(games(&table), [2, 3, 4].map(|line| (line, fen.clone())), "{table}");
            }
        }
    }
    assert_eq!(outline(format!("side;fen;moves\nb;{board};d9d8")), ["d9d8"]);
}

#[test]
fn a_side_to_move_that_is_unknown_or_contradicts_the_fen_is_refused() {
    assert_eq!(
        outline(format!("fen,side\n{ENDING},b\n{ENDING},green\n{ENDING} moves e1e2,w")),
        [
            format!("f:2: the side to move is 'b' in its column, but {} in the FEN", Color::Red).as_str(),
            "f:3: 'green' is no side to move: expected w, r, b, red, black, 红 or 黑",
            "e1e2",
        ]
    );
}

#[test]
fn a_label_that_starts_like_a_comment_is_a_label() {
    let ids = |text: String| {
        Vec::from_iter(read(text).into_iter().map(|entry| entry.map(|entry| entry.id().map(str::to_owned))))
    };
    let id = |id: &str| Ok(Some(id.to_owned()));
    for header in ["id,fen,bm", "#,fen,bm", "#id,fen,bm"] {
        let table = format!("{header}\n#1,{ENDING},e1e2\n# 2,{ENDING},\n#note\n#A 3,{ENDING},\n//4,{ENDING},\n#5,,\n");
        assert_eq!(ids(table), [id("#1"), id("#A 3"), id("//4"), Err("f:7: this row has no position".to_owned())]);
    }
    assert_eq!(games(&format!("#1\t{ENDING}\n#2 {ENDING}\n#3,h2e2 h9g7 h0g2\n")).len(), 3);
    let commented =
        format!("#{ENDING},7\n#startpos moves h2e2\n#1-0\th2e2 h9g7 h0g2\n# a,{ENDING}\n#todo, later\n{ENDING}\n");
    assert_eq!(games(&commented), [(6, ENDING.to_owned())]);
}

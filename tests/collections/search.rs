use crate::{Folder, fields};

const GAMES: &str = "[Event \"五羊杯\"]\n[Date \"1982年4月3日\"]\n[Red \"上海 胡榮華\"]\n[Black \"吕  钦\"]\n1. h2e2 h9g7 1-0\n\n\
                     [Event \"Open\"]\n[Date \"2005.??.??\"]\n[Red \"呂欽\"]\n[Black \"Xu Yinchuan\"]\n1. b2e2 b9c7 2. b0c2 1/2-1/2\n\n\
                     [Event \"Study\"]\n[FEN \"3k5/4a4/9/9/9/9/3r5/9/4N4/4K4 w\"]\n1. e1d3 *\n\n\
                     [Event \"Copy\"]\n1. 炮二平五 马8进7 *\n";

#[test]
fn each_filter_finds_its_games_and_filters_combine() {
    let folder = Folder::with(&[("games.pgn", GAMES), ("wanted.txt", "startpos moves h2e2 h9g7 h0g2\nc3c4\n")]);
    for (filter, games) in [
        ("--player 胡荣华", "1"),
        ("--player 吕钦", "12"),
        ("--player 吕钦 --player 'xu yin'", "2"),
        ("--red 吕钦", "2"),
        ("--black 呂欽", "1"),
        ("--event 五羊", "1"),
        ("--date 1980..1982-04", "1"),
        ("--date 2005-06-01..", "2"),
        ("--result 红胜,draw", "12"),
        ("--result unknown", "34"),
        ("--material KAvKN", "3"),
        ("--position 'startpos moves h2e2 h9g7'", "124"),
        ("--position wanted.txt", "2"),
        ("--position h2e2 --result 1-0", "1"),
        ("--duplicates drop", "123"),
        ("--player nobody", ""),
    ] {
        assert_eq!(
            fields(&folder.ok(&format!("convert games.pgn --to jsonl {filter}")), "game").concat(),
            games,
            "{filter}"
        );
    }
    assert_eq!(folder.ok("convert games.pgn --duplicates list"), "games.pgn\t4\tgames.pgn\t1\n");
}

#[test]
fn a_search_that_cannot_be_meant_or_finds_nothing_says_so() {
    let folder = Folder::with(&[("games.pgn", GAMES)]);
    folder.run("convert games.pgn --date 1980-1990").says(2, "FROM..TO");
    folder.run("convert games.pgn --position 'startpos moves h2h8'").says(1, "--position");
    folder.run("convert games.pgn --player nobody -o out.pgn").says(1, "no game matches");
    assert_eq!(folder.files(""), ["games.pgn"]);
}

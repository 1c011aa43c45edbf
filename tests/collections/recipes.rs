use crate::{BLUNDER, Folder};

/// Runs the commands under one heading of the page.
fn follow(heading: &str, more_games: &[(&str, &str)]) -> Folder {
    // The recipes search by time, so one blunder must be plain at any depth.
    let other = "[Red \"项羽\"]\n[Black \"韓信\"]\n1. h2e2 h9g7 2. a0a1 i9h9 3. a1b1 b7b1 0-1\n";
    let games = [("games/a.pgn", BLUNDER), ("games/week 2/b.pgn", other), ("games/week 2/copy.pgn", other)];
    let folder = Folder::with(&[&games, more_games].concat());
    let section =
        include_str!("../../docs/recipes.md").split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    section.lines().filter_map(|line| line.strip_prefix("hanxin ")).for_each(|line| drop(folder.ok(line)));
    folder
}

#[test]
fn the_coach_gets_tables_and_handouts() {
    let folder = follow("The coach", &[]);
    assert_eq!(folder.read("moves.csv").lines().count(), 1 + 17 + 6 + 6);
    assert!(folder.read("moves.csv").lines().any(|row| row.contains(",项羽,") && row.contains(",blunder,")));
    let pupils =
        Vec::from_iter(folder.read("pupils.csv").lines().map(|row| row.splitn(4, ',').take(3).collect::<String>()));
    assert_eq!(pupils, ["playergamesmoves", "韩信315", "项羽314"]);
    assert_eq!(folder.files("handouts"), ["reviewed-0001.xqf", "reviewed-0002.xqf", "reviewed-0003.xqf"]);
    assert!(folder.ok("convert handouts").contains("败着"));
}

#[test]
fn the_collector_gets_a_clean_file_to_search() {
    let folder = follow("The collector", &[]);
    assert_eq!(folder.read("twice.tsv").replace('\\', "/"), "games/week 2/copy.pgn\t1\tgames/week 2/b.pgn\t1\n");
    assert_eq!(folder.read("index.csv").lines().count(), 3);
    for name in ["wins.pgn", "counter-cannons.txt"] {
        assert_eq!(folder.ok(&format!("convert {name} --to lines")), folder.ok("convert games/a.pgn --to lines"));
    }
    assert!(folder.ok("book show --book club.obk 炮八平五").contains("b9c7"));
}

#[test]
fn the_puzzle_author_gets_checked_puzzles_and_a_sheet() {
    // The mate that ends the first game is no puzzle, since another move mates in seven.
    let only_mate = "[FEN \"2baka3/9/9/9/9/4C4/9/7C1/r8/3K5 w\"]\n1. h2e2 1-0\n";
    let folder = follow("The puzzle author", &[("games/c.pgn", only_mate)]);
    let count = folder.read("puzzles.pgn").matches("[FEN ").count();
    assert!(count > 0 && folder.read("checked.csv").contains("the solution is sound"));
    assert_eq!([folder.read("sheet.html").matches("<svg").count(), folder.files("diagrams").len()], [count; 2]);
}

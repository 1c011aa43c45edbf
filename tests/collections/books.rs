use hanxin::{Book, Game};

use crate::{Folder, fields};

const BOOK: &str = "hanxin-book 1\nh2e2 30 5 4 3\n h9g7 20 1 2 3\n  h0g2 7\n h7e7 5\nc3c4 10 1 0 0\n";

fn moves(book: &Book, line: &str) -> String {
    let game: Game = line.parse().unwrap();
    Vec::from_iter(book.moves(game.position()).iter().map(|entry| format!("{} {}", entry.mv, entry.weight))).join(", ")
}

fn database(folder: &Folder, name: &str, statements: &str) -> Book {
    rusqlite::Connection::open(folder.path(name)).unwrap().execute_batch(statements).unwrap();
    Book::load(folder.path(name)).unwrap()
}

#[test]
fn an_obk_is_looked_up_by_its_published_key_and_its_moves_are_checked() {
    let folder = Folder::with(&[]);
    let rows = [(0xaaa7, 9, 1), (0x9585, 4, 0), (0xc383, 8, 1), (0x1ffff, 8, 1)];
    let rows =
        rows.map(|(mv, score, valid)| format!("(7101337512282506414, {mv}, {score}, 1, 2, 3, {valid})")).join(", ");
    let columns = "vkey INTEGER, vmove, vscore, vwin, vdraw, vlost, vvalid";
    let book =
        database(&folder, "a b#%.obk", &format!("CREATE TABLE bhobk({columns}); INSERT INTO bhobk VALUES {rows}"));
    assert_eq!(moves(&book, "startpos"), "h2e2 9");
}

#[test]
fn an_xqb_is_looked_up_from_the_movers_side() {
    let start = "CEB7CEF37AC801E079F7DF7DF00002EBAEBAEB02C004653A56939440";
    let statements = format!(
        "CREATE TABLE book(key, move, score, win, draw, lost, valid); INSERT INTO book VALUES (X'{start}', 0x7174, 0, 0, 0, 0, 1)"
    );
    let folder = Folder::with(&[]);
    let book = database(&folder, "a.xqb", &statements);
    assert_eq!(moves(&book, "startpos"), "b2e2 1");
    assert_eq!(moves(&book, "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b"), "h7e7 1");
}

#[test]
fn elephanteyes_book_serves_both_wings_and_the_engine() {
    let record =
        |key: u32, from: u8, to: u8, weight: u16| [&key.to_le_bytes()[..], &[from, to], &weight.to_le_bytes()].concat();
    let folder = Folder::with(&[]);
    let bytes =
        [record(7, 0x33, 0x43, 1), record(0x0526_56d5, 0xc9, 0xa7, 12), record(0x5396_644f, 0x34, 0x55, 3)].concat();
    folder.write("BOOK.DAT", &bytes);
    let book = Book::load(folder.path("BOOK.DAT")).unwrap();
    assert_eq!(
        ["startpos", "startpos moves b2e2", "startpos moves h2e2"].map(|line| moves(&book, line)),
        ["g0e2 12", "b9c7 3", "h9g7 3"]
    );
    let mut engine = hanxin::Engine::with_hash(1).unwrap();
    engine.set_books(vec![book]);
    assert_eq!(engine.book_move(&Game::default()).unwrap().to_string(), "g0e2");
    folder.write("cut.dat", &bytes[..20]);
    assert!(Book::load(folder.path("cut.dat")).unwrap_err().to_string().contains("breaks off"));
}

#[test]
fn an_exported_book_has_the_same_moves_and_is_never_written_to() {
    let folder = Folder::with(&[("a.book", BOOK)]);
    folder.ok("book export a.book -o a.obk");
    let before = std::fs::read(folder.path("a.obk")).unwrap();
    assert_eq!(folder.ok("book merge a.obk"), folder.ok("book merge a.book"));
    assert_eq!(
        fields(&folder.ok("book show b2e2 --book a.obk --format jsonl"), "move weight wins score"),
        ["b9c7 20 1 0.3333", "b7e7 5 0 null"]
    );
    assert_eq!((folder.files("").len(), std::fs::read(folder.path("a.obk")).unwrap()), (2, before.clone()));

    folder.write("cut.obk", &before[..before.len() / 2]);
    folder.run("book show --book cut.obk").says(1, "cut.obk: the book cannot be read");
    let pgn = folder.ok("book export a.book");
    assert!(pgn.contains("1... H9-G7 {weight 20, +1 =2 -3}\n(1... H7-E7 {weight 5, +0 =0 -0})\n2. H0-G2"), "{pgn}");
}

#[test]
fn merging_sums_weights_and_counts_across_mirror_images() {
    let folder = Folder::with(&[("a.book", BOOK), ("b.book", "hanxin-book 1\nb2e2 2 1 1 1\n b9c7 1 1 0 0\ng0e2 3\n")]);
    folder.ok("book merge a.book b.book -o c.book");
    let show = |position| {
        fields(
            &folder.ok(&format!("book show {position} --book c.book --format jsonl")),
            "move weight wins draws losses",
        )
    };
    assert_eq!(show("startpos"), ["h2e2 32 6 5 4", "c3c4 10 1 0 0", "g0e2 3 0 0 0"]);
    assert_eq!(show("h2e2")[0], "h9g7 21 2 2 3");
}

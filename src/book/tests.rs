use std::collections::HashSet;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::board::Move;
use crate::rules::{Game, Rules};

fn book(moves: &str) -> Book {
    Book::parse(&format!("hanxin-book 1\n{moves}")).unwrap()
}

fn listed(book: &Book, line: &str) -> Vec<String> {
    let game: Game = line.parse().unwrap();
    book.moves_at(&Mirrored::new(game.position())).iter().map(|entry| entry.mv.to_string()).collect()
}

#[test]
fn transpositions_and_mirror_images_share_their_moves() {
    let book = book("h2e2\n  h9g7\n    h0g2 5  # a comment\n      i9h9 1\n      g6g5 3\n  h7e7 2\n");
    assert_eq!(listed(&book, "startpos moves h2e2"), ["h7e7", "h9g7"]);
    assert_eq!(listed(&book, "startpos moves b2e2 b9c7 b0c2"), ["c6c5", "a9b9"]);
    assert_eq!(listed(&book, "startpos moves h2f2 h9g7 f2d2 e9e8 h0g2 e8e9 d2e2"), ["g6g5", "i9h9"]);
}

#[test]
fn a_damaged_book_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("", 1, "not a Hanxin book, which starts with 'hanxin-book 1', nor an .obk, an .xqb or a BOOK.DAT"),
        ("hanxin-book 2", 1, "a book of format version 2, which needs a later Hanxin"),
        ("hanxin-book 1\n\nh2e2\n h0g2", 4, "h0g2 is not legal here: it is black's turn"),
        ("hanxin-book 1\nh2e2 often", 2, "'often' is not a weight or a count"),
        ("hanxin-book 1\nh2e2 1 2 3 4 5", 2, "'5' follows the weight and the three counts"),
        ("hanxin-book 1\ncannon", 2, "'cannon' is not a move such as h2e2"),
    ] {
        assert_eq!(Book::parse(text).unwrap_err(), (line, cause.to_owned()));
    }
}

#[test]
fn a_move_that_is_banned_weightless_or_repeats_is_not_chosen() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let book = book("h2e2 100\nc3c4 0\nh0g2 1\n h9g7\n  g2h0\n   g7h9");
    let mut choose = |line: &str, banned: &[Move]| {
        let chosen = book.choose(&line.parse().unwrap(), (Rules::default(), banned), Randomness::Large, &mut rng);
        chosen.map(|mv| mv.to_string())
    };
    assert_eq!(choose("startpos", &["h2e2".parse().unwrap()]).as_deref(), Some("h0g2"));
    assert_eq!(choose("startpos", &["h2e2".parse().unwrap(), "h0g2".parse().unwrap()]), None);
    assert_eq!(choose("startpos moves h0g2 h9g7", &[]).as_deref(), Some("g2h0"));
    assert_eq!(choose("startpos moves h0g2 h9g7 g2h0", &[]), None);
}

#[test]
fn the_built_in_book_is_deep_and_varied() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let games: Vec<Game> =
        (0..30).map(|_| Book::built_in().random_line(100, Randomness::default(), &mut rng)).collect();
    let mut lengths: Vec<usize> = games.iter().map(|game| game.moves().len()).collect();
    lengths.sort_unstable();
    assert!(lengths[14] >= 12, "{lengths:?}");
    assert!(games.iter().map(Game::to_string).collect::<HashSet<_>>().len() >= 20);
    assert!(include_str!("../../book/hanxin.book").len() < 1 << 20);
}

#[test]
fn a_book_survives_its_text() {
    let text = Book::built_in().to_text("");
    assert_eq!(Book::parse(&text).unwrap().to_text(""), text);
    assert_eq!(Book::parse(&text).unwrap().entries.len(), Book::built_in().entries.len());
}

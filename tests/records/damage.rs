//! Damage is named, and costs only the game or the variation that it is in.

use crate::{FIXTURES, moves, outline, read};

#[test]
fn a_damaged_game_costs_only_itself() {
    for (movetext, error) in [
        ("1. 炮三平五 *", "f:2: 炮三平五 is not legal here: no cannon on file 3 (red's move 1)"),
        ("1. h2e2\nH8+6 *", "f:3: H8+6 is not legal here: the horse's leg is blocked on g9 (black's move 1)"),
        ("1. 前车进一 *", "f:2: 前车进一 is not legal here: too few chariots share a file (red's move 1)"),
        ("1. h3e3 *", "f:2: h3e3 is not legal here: there is no piece on h3 (red's move 1)"),
        ("1. h2e2 oops 1-0", "f:2: 'oops' is not a move (black's move 1)"),
        ("oops h9g7", "f:2: 'oops' is not a move (red's move 1)"),
        ("1. h2e2\noops\nh9g7 *", "f:3: 'oops' is not a move"),
        ("1. 炮二平五\n马８进", "f:3: '马８进' is not a move (black's move 1)"),
        ("1. h2e2 {open\n1-0\n", "f:2: the comment that opens here is never closed"),
        ("1. h2e2 (1. c3c4\n1-0", "f:2: the variation that opens here is never closed"),
        ("1. h2e2 ) *", "f:2: ')' closes no variation"),
        ("(1. h2e2) *", "f:2: a variation opens with no move for it to replace"),
        ("1. h2e2 1-0 h9g7", "f:2: h9g7 comes after the result"),
        ("[FEN \"9/9 w\"]\n*", "f:2: a FEN has 10 ranks divided by '/', and this has 2"),
        ("[FEN \"4k4/9/9/9/9/9/9/9/9/4K4 w\"]\n*", "f:2: impossible position: the kings face each other"),
    ] {
        assert_eq!(outline(format!("[Event \"a\"]\n{movetext}\n[Event \"b\"]\n1. c3c4 *")), [error, "c3c4"]);
    }
}

#[test]
fn a_damaged_move_in_a_list_is_no_comment() {
    assert_eq!(outline("1. 炮二平五 马8近7"), ["f:1: '马8近7' is not a move (black's move 1)"]);
    assert_eq!(outline("1. 炮二平五 好棋 马8进7\n红方如走 马八进七 也可\n2. 马二进三"), ["h2e2 h9g7 h0g2"]);
}

#[test]
fn a_damaged_variation_leaves_the_main_line() {
    let [Ok(entry)] = &read("1. h2e2 (1. c3c4\nc3c4 2. b0c2) h9g7")[..] else { panic!("one game") };
    assert_eq!(moves(entry.record()), "h2e2 h9g7");
    assert!(entry.record().to_pgn(Default::default()).contains("(1. C3-C4)"));
    let flaws: Vec<String> = entry.flaws().iter().map(ToString::to_string).collect();
    assert_eq!(
        flaws,
        ["f:2: c3c4 is not legal here: there is no piece on c3 (black's move 1); the variation is cut there"]
    );
}

#[test]
fn markup_that_is_cut_short_is_refused() {
    let [.., (_, page), (_, cbf)] = FIXTURES;
    assert_eq!(outline(&page[..page.find("7967").unwrap()]), ["f:3: the DhtmlXQ record breaks off inside a field"]);
    assert_eq!(outline(&cbf[..cbf.find("  <Move value=\"79").unwrap()]), ["f:12: the CBF record breaks off"]);
}

#[test]
fn what_holds_no_game_says_so() {
    assert_eq!(outline("<html><p>Nothing here</p></html>"), ["f: no game or position was found"]);
    assert_eq!(outline(b"Rar!\x1apacked"), ["f: this is neither text nor a game file of a known kind"]);
    assert!(outline(b"PK\x03\x04zipped")[0].starts_with("f: the zip archive is damaged"));
    assert_eq!(outline("\n# nothing\n"), [""; 0]);
}

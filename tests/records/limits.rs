//! Input at each limit is read, and input past it is refused by name.

use hanxin::Notation;

use crate::{only, outline};

const MIB: usize = 1 << 20;
const NEXT: &str = "\n[Event \"next\"]\n1. c3c4 *\n";

#[test]
fn a_line_may_have_1_mib() {
    let line = |length: usize| format!("startpos{}\nstartpos moves c3c4", " ".repeat(length - "startpos".len()));
    assert_eq!(outline(line(MIB)), ["", "c3c4"]);
    for length in [MIB + 1, 3 * MIB] {
        assert_eq!(outline(line(length)), ["f:1: the line is longer than the limit of 1 MiB", "c3c4"]);
    }
}

#[test]
fn an_endless_line_is_refused_at_once() {
    let error = hanxin::Reader::new(std::io::repeat(b'a')).next().unwrap().unwrap_err();
    assert_eq!(error.cause(), "the line is longer than the limit of 1 MiB");
}

#[test]
fn a_record_may_have_16_mib() {
    let game = |lines: usize| {
        format!("[Event \"a\"]\n1. h2e2 {{{}}} *{NEXT}", format!("{}\n", " ".repeat(MIB / 2)).repeat(lines))
    };
    assert_eq!(outline(game(31)), ["h2e2", "c3c4"]);
    assert_eq!(outline(game(32)), ["f:1: the game record is larger than the limit of 16 MiB", "c3c4"]);
}

#[test]
fn a_line_of_play_may_have_20_000_plies() {
    let shuffle = "a0a1 a9a8 a1a0 a8a9 ".repeat(5_000);
    let record = only(format!("startpos moves {shuffle}"));
    assert_eq!(only(record.to_pgn(Notation::Chinese)).moves().count(), 20_000);
    let error = "f:1: the game is longer than the limit of 20,000 plies";
    assert_eq!(outline(format!("startpos moves {shuffle} a0a1")), [error]);
    assert_eq!(outline(format!("[Event \"a\"] {shuffle} (a8a7 a0a1) *{NEXT}")), [error, "c3c4"]);
}

#[test]
fn variations_may_be_1_000_deep_on_half_of_the_smallest_stack() {
    std::thread::Builder::new().stack_size(512 << 10).spawn(read_and_write_deep_variations).unwrap().join().unwrap();
}

fn read_and_write_deep_variations() {
    let game = |depth: usize| {
        let levels = ["(a0a1 i9i8 ", "(a9a8 i0i1 ", "(a1a0 i9i8 ", "(a8a9 i0i1 "].into_iter().cycle().take(depth);
        format!("[Event \"a\"] i0i1 {}{} *", levels.collect::<String>(), ")".repeat(depth))
    };
    let written = only(game(1_000)).to_pgn(Notation::Wxf);
    assert_eq!(written.replace("()", "").matches('(').count(), 1_000);
    assert_eq!(only(&written).to_pgn(Notation::Wxf), written);
    assert_eq!(outline(game(1_001) + NEXT), ["f:1: variations are nested deeper than the limit of 1,000", "c3c4"]);
}

#[test]
fn a_run_of_ambiguous_moves_is_not_searched_for_ever() {
    let moves = "P7.8 K4+1 P8.7 K4-1 ".repeat(2_000);
    let [error] = &outline(format!("[FEN \"3k5/9/9/2P6/2P6/9/9/9/9/4K4 w\"]\n{moves} K5+2"))[..] else {
        panic!("one game")
    };
    assert!(error.starts_with("f:2: P7.8 is ambiguous"), "{error}");
}

//! The ways in which results are written.

use hanxin::{Color, NodeId, Outcome};

use crate::{ENDING, only, read};

const RED: Option<Outcome> = Some(Outcome::Win(Color::Red));
const BLACK: Option<Outcome> = Some(Outcome::Win(Color::Black));
const DRAW: Option<Outcome> = Some(Outcome::Draw);

fn warnings(text: &str) -> Vec<String> {
    read(text).remove(0).unwrap().warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn every_spelling_is_read_wherever_a_result_stands() {
    for (result, spellings) in [
        (RED, "1-0 2-0 2:0 1－0 ２：０ 1–0 2比0 红胜 紅方勝 黑先负 黑方超时负 红胜(超时) 红胜（黑方认输）"),
        (BLACK, "0-1 0-2 0:2 0—1 黑胜 红先负 紅認輸負 黑胜(超时)"),
        (DRAW, "1/2-1/2 1-1 1:1 １－１ ½-½ 0.5:0.5 和棋 红先和 和棋(议和)"),
    ] {
        for text in spellings.split(' ') {
            let fields = [
                format!("[Result \"{text}\"]\n1. h2e2 *"),
                format!("结果：{text}\n1. 炮二平五"),
                format!("fen,result\n{ENDING},{text}"),
            ];
            let others = [
                format!("[Event \"a\"]\n1. h2e2 {text}"),
                format!(
                    "[DhtmlXQ]\n[DhtmlXQ_result]{text}[/DhtmlXQ_result]\n[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]\n[/DhtmlXQ]"
                ),
            ];
            let rows = [format!("{text}\th2e2 h9g7"), format!("{ENDING}\t{text}")];
            for game in fields.into_iter().chain(others).chain(rows) {
                assert_eq!((only(&game).result(), warnings(&game)), (result, vec![]), "{game}");
            }
        }
    }
    assert_eq!(only("[Result \"1 - 0\"]\n1. h2e2").result(), RED);
}

#[test]
fn a_number_before_a_position_is_no_result() {
    for row in [format!("1-1,{ENDING}"), format!("1-1 {ENDING}")] {
        assert_eq!(only(row).result(), None);
    }
}

#[test]
fn words_in_a_result_are_kept() {
    for (text, count) in [("红胜(超时)", 0), ("adjourned", 1)] {
        let game = format!("[Result \"{text}\"]\n1. h2e2 *");
        assert_eq!((only(&game).comment(NodeId::ROOT), warnings(&game).len()), (text, count));
    }
}

#[test]
fn a_result_that_mate_contradicts_is_kept_with_a_warning() {
    let game = |result| format!("[Result \"{result}\"]\n[FEN \"4k4/R8/9/9/9/9/9/9/9/1R1K5 w\"]\n1. b0b9");
    assert_eq!(warnings(&game("0-1")), ["f:1: the result is given as 0-1, but the moves end with black mated"]);
    assert_eq!(["1-0", "*", "1-1"].map(|result| warnings(&game(result)).len()), [0, 0, 1]);
    assert_eq!(only(game("0-1")).result(), BLACK);
}

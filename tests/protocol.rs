//! The binary, driven as GUIs and scripts drive it.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const MATE_IN_ONE: &str = "position fen 4k4/1R7/9/9/9/9/9/9/R8/3K5 w";

/// Everything that the engine says to a whole script.
fn script(input: impl Into<Vec<u8>>) -> Vec<String> {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.env("HANXIN_TABLEBASE", "");
    let run = command.env_remove("RUST_LOG").write_stdin(input).timeout(Duration::from_secs(120)).assert();
    String::from_utf8_lossy(&run.success().stderr("").get_output().stdout).lines().map(str::to_owned).collect()
}

fn answers(lines: &[String]) -> Vec<&str> {
    lines.iter().map(String::as_str).filter(|line| line.contains("bestmove")).collect()
}

fn has(lines: &[String], text: &str) -> bool {
    lines.iter().any(|line| line.contains(text))
}

struct Client {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Client {
    fn start() -> Client {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
        command.env("HANXIN_TABLEBASE", "");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Client { input: child.stdin.take().unwrap(), child, lines }
    }

    /// Sends lines, and returns the replies up to the first that contains `last`.
    fn ask(&mut self, text: &str, last: &str) -> Vec<String> {
        writeln!(self.input, "{text}").unwrap();
        let mut seen: Vec<String> = Vec::new();
        while !seen.last().is_some_and(|line| line.contains(last)) {
            seen.push(
                self.lines.recv_timeout(Duration::from_mins(1)).unwrap_or_else(|_| panic!("no {last}: {seen:?}")),
            );
        }
        seen
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn each_dialect_has_its_own_words() {
    let lines = script(format!("\u{feff}uci\r\n{MATE_IN_ONE}\r\r\ngo depth 2\nucci\ngo depth 2\ngo depth 0\n"));
    assert!(has(&lines, "option name UCI_Variant type combo default xiangqi var xiangqi"));
    assert!(has(&lines, "option usemillisec type check default true"));
    assert!(has(&lines, "multipv 1 score mate 1 nodes") && has(&lines, "multipv 1 score 29999 nodes"));
    assert!(lines[lines.len() - 2].starts_with("info depth 0 score ") && answers(&lines)[2] == "nobestmove");
    assert_eq!(script("ucci\nquit\n").last().unwrap(), "bye");
}

#[test]
fn a_bad_position_gets_its_cause_and_then_no_move() {
    let too_long = format!("position startpos moves {}", "h0g2 h9g7 g2h0 g7h9 ".repeat(60_000));
    for (position, cause) in [("position startpos moves h2e2 h9h5", "h9h5 is not legal"), (&too_long, "limit of 1 MiB")]
    {
        let lines = script(format!("{position}\ngo depth 1\nstartpos\ngo depth 1 searchmoves a3a4\n"));
        assert!(lines[0].starts_with("info string error: ") && lines[0].contains(cause), "{}", lines[0]);
        assert_eq!(
            answers(&lines).iter().map(|answer| &answer[..13]).collect::<Vec<_>>(),
            ["bestmove (non", "bestmove a3a4"]
        );
    }
}

#[test]
fn the_answer_is_held_while_pondering_and_isready_is_not() {
    let mut client = Client::start();
    for (go, release) in [("go ponder wtime 9000 btime 9000", "ponderhit"), ("go infinite", "stop")] {
        client.ask(&format!("{MATE_IN_ONE}\n{go}"), "info depth 245");
        assert_eq!(client.ask("isready", "readyok"), ["readyok"]);
        assert_eq!(client.ask(release, "bestmove").len(), 1);
    }
    assert_eq!(client.ask("stop\nponderhit\nisready", "readyok"), ["readyok"]);
}

#[test]
fn stop_and_quit_end_every_search_before_them_and_each_is_answered() {
    let searches = "go infinite\nsetoption name Threads value 3\ngo depth 200\ngo ponder\n";
    assert_eq!(answers(&script(format!("{searches}stop\n"))).len(), 3);
    assert_eq!(answers(&script(format!("{searches}quit\ngo depth 1\n"))).len(), 3);
    assert_eq!(answers(&script("go\ngo ponder wtime 99999999\n")).len(), 2);
}

#[test]
fn batch_mode_finishes_its_search_before_quitting() {
    let lines = script("ucci\nsetoption batch true\nsetoption usebook false\ngo depth 9\nstop\nquit\n");
    assert!(has(&lines, "info depth 9 ") && lines.last().unwrap() == "bye");
}

#[test]
fn a_draw_is_accepted_by_the_score() {
    let reply =
        |side| script(format!("ucci\nposition fen 4k4/9/9/9/9/9/9/9/R8/3K5 {side}\ngo draw depth 4\n")).pop().unwrap();
    assert!(!reply("w").ends_with("draw") && reply("b").ends_with(" draw"));
}

#[test]
fn ranks_can_start_from_one() {
    let lines =
        script("setoption name Ranks From One value true\nstartpos moves h3e3\ngo depth 1 searchmoves h10g8\nd\n");
    assert!(has(&lines, "bestmove h10g8") && has(&lines, "10  r n b a k a b n r"));
}

#[test]
fn banned_moves_last_until_the_next_position() {
    let position = "position fen 4k4/9/9/9/1r7/9/2N6/4B4/9/5K3 w";
    let lines = script(format!("{position}\nbanmoves c3b5\ngo depth 3\ngo depth 3\n{position}\ngo depth 3\n"));
    assert_eq!(
        answers(&lines).iter().map(|answer| answer.starts_with("bestmove c3b5")).collect::<Vec<_>>(),
        [false, false, true]
    );
}

#[test]
fn the_rule_options_reach_the_search() {
    let position = "position fen 3k5/9/9/4P4/9/9/9/9/9/4K4 w - - 98 90\ngo depth 10\n";
    assert!(has(&script(position), "score mate 3"));
    assert!(!has(&script(format!("setoption name Rule60MaxPly value 100\n{position}")), "score mate"));
    assert!(has(
        &script(format!("setoption rule60maxply 100\nsetoption sixtymoverule off\n{position}")),
        "score mate 3"
    ));
    let lone_cannon = "position fen 3k5/9/9/9/9/9/9/C8/9/4K4 w\nd\n";
    assert!(has(&script(format!("setoption name Repetition Rule value ComputerRule\n{lone_cannon}")), "dead material"));
}

#[test]
fn a_bad_setting_is_reported_and_the_old_one_stays() {
    let untouched = script("eval\n");
    for (setting, cause) in [
        ("EvalFile value Cargo.toml", "Cargo.toml: not a Hanxin network"),
        ("EvalFile value missing.nnue", "missing.nnue: "),
        ("BookFile value Cargo.toml", "Cargo.toml:1: not a Hanxin book"),
        ("Debug Log File value .", "not a file"),
    ] {
        let lines = script(format!("setoption name {setting}\neval\n"));
        assert!(lines[0].starts_with("info string error: ") && lines[0].contains(cause), "{}", lines[0]);
        assert_eq!(lines[1..], untouched);
    }
}

#[test]
fn the_book_is_for_play_and_not_for_analysis() {
    let book = "setoption name BookFile value tests/fixtures/formats/v1.book";
    let is_book_move = |setup: &str, go: &str| {
        let lines = script(format!("{setup}\n{book}\nposition startpos\n{go}\n"));
        answers(&lines)[0].starts_with("bestmove e0e1")
    };
    assert!(is_book_move("ucci", "go time 60000") && is_book_move("setoption name OwnBook value true", "go depth 6"));
    assert!(!is_book_move("uci", "go depth 6") && !is_book_move("ucci\nsetoption usebook false", "go depth 6"));
    assert!(!is_book_move("ucci\nsetoption multipv 2", "go depth 6") && !is_book_move("ucci", "go infinite"));
    assert!(
        !is_book_move("ucci", "go depth 6 searchmoves e0e1 h2e2") && !is_book_move("ucci", "banmoves e0e1\ngo depth 6")
    );
}

#[test]
fn the_log_has_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log.txt");
    Client::start().ask(&format!("setoption name Debug Log File value {}\nisready", log.display()), "readyok");
    let text = std::fs::read_to_string(log).unwrap();
    assert!(text.contains("> isready") && text.contains("< readyok"), "{text}");
}

#[test]
fn a_person_can_find_their_way() {
    let lines = script("hello\nhelp\neval\nsetoption name UCI_ShowWDL value true\nstartpos\ngo depth 1\n");
    assert!(has(&lines, "unknown command 'hello'; type help") && has(&lines, "position startpos moves h2e2"));
    assert!(has(&lines, "R+") && has(&lines, "Static evaluation: ") && has(&lines, " wdl "));
}

#[test]
fn go_mate_plays_out_the_mate_and_probe_remembers() {
    let position = "fen 3aka3/9/9/9/9/9/9/RR7/9/5K3 w";
    let lines = script(format!("ucci\n{position}\ngo mate 2\ngo depth 8\nprobe {position}\nprobe startpos\n"));
    assert!(has(&lines, "info depth 3 seldepth 3 multipv 1 score 29997 "));
    assert!(lines[lines.len() - 2].starts_with("pophash bestmove ") && lines[lines.len() - 1] == "pophash");
}

#[test]
fn clocks_that_are_all_zero_give_way_to_a_depth_or_nodes() {
    let reaches = |go: &str| has(&script(format!("go {go}\n")), "info depth 5 ");
    assert_eq!(["wtime 0 btime 0 depth 5", "time 0 increment 0 nodes 30000"].map(reaches), [true; 2]);
    let falling = ["wtime 0 btime 900 depth 5", "wtime 0 btime 0 winc 1 depth 5", "time 0 opptime 900 depth 5"];
    assert_eq!(falling.map(reaches), [false; 3]);
}

#[test]
fn the_book_is_left_out_for_an_empty_list_or_a_client_that_tries_both_handshakes() {
    let searches = |start: &str| has(&script(format!("{start}\ngo depth 5\n")), "info depth 5 ");
    assert_eq!(["ucci\nsetoption bookfiles", "uci\nucci"].map(searches), [true; 2]);
    for start in [
        "ucci",
        "ucci\nsetoption bookfiles\nsetoption bookfiles <empty>",
        "uci\nucci\nsetoption usebook true",
        "uci\nsetoption name OwnBook value true\nsetoption name BookFile value",
    ] {
        assert!(!searches(start), "{start}");
    }
    assert!(has(&script("uci\nucci\n"), "option usebook type check default false"));
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    let lines = script(format!("joho isready\nx y {MATE_IN_ONE}\nz go depth 2\nwhat d ?\nthen # quit\nisready\n"));
    assert_eq!((lines[0].as_str(), has(&lines, "score mate 1")), ("readyok", true));
    assert_eq!(lines.iter().filter(|line| line.contains("unknown command")).count(), 2);
}

#[test]
fn a_probe_is_answered_during_a_search_that_would_never_give_it_a_turn() {
    let mut client = Client::start();
    client.ask("ucci\nposition startpos moves a3a4\ngo infinite", "info depth 6 ");
    let lines = client.ask("probe startpos moves a3a4", "pophash");
    assert!(answers(&lines).iter().all(|line| line.starts_with("pophash")), "{lines:?}");
    client.ask("stop", "bestmove ");
    assert!(has(&client.ask("setoption newgame\nprobe startpos moves a3a4\nisready", "readyok"), "pophash"));
}

//! Random protocol commands, valid and not, in random timing: no panic, no hang, and one answer for each `go`.
//!
//! `HANXIN_STORM` sets how many are sent, and `HANXIN_STORM_SEED` which.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

use hanxin::Game;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Folder, hanxin};

const PATIENCE: Duration = Duration::from_secs(120);
/// Each list is parted by `|`.
const PLAIN: &str = "uci|ucci|isready|isready|stop|stop|stop|ponderhit|ponderhit draw|ucinewgame|d|eval|help|probe|\
                     probe startpos|probe x|banmoves h2e2 b2e2|banmoves z9|debug on||# remark|\u{feff}isready|炮二平五";
const STARTS: &str = "startpos|startpos|fen 4k4/1R7/9/9/9/9/9/9/R8/3K5 w|fen R3k4/1R7/9/9/9/9/9/9/9/3K5 b|\
                      fen 3k5/9/9/4P4/9/9/9/9/9/4K4 w - - 118 90|fen 3aka3/9/4b4/3PN4/6b2/9/4p1c2/4B4/4A4/4K4 r";
const SHORT_SEARCHES: &str = "depth 0|depth 1|depth 3|depth -1|nodes 1|nodes 500|movetime 0|movetime 3|mate 1 nodes 300|\
                              wtime 40 btime 40 winc 1 binc 1|wtime -5 btime -5|wtime 9 btime 9 movestogo 0|draw time 0|\
                              time 20 increment 0 depth 4|depth 2 searchmoves h2e2 a0a1|nodes x depth 2";
const LONG_SEARCHES: &str = "|infinite|depth 245|depth infinite|nodes 1e30|mate 40|movetime 99999999999999999999|\
                             time 1e300 increment inf|wtime 600000 btime 600000|searchmoves h2e2|movetime|depth nan";
const OPTIONS: [(&str, &str); 9] = [
    ("Threads|threads", "0|1|1|2|3|-1|x"),
    ("Hash|hashsize", "1|2|-7|1e99|"),
    ("MultiPV|Skill Level|UCI_Elo|Seed|Move Overhead|Contempt|Rule60MaxPly", "0|1|1|3|8|8|99999|1.5|nan"),
    ("Ponder|OwnBook|usemillisec|UCI_ShowWDL|UCI_AnalyseMode|Sixty Move Rule", "true|false|1|off|maybe"),
    ("Ranks From One", "false|false|false|true"),
    ("pruning|randomness", "none|small|medium|large|large|huge"),
    ("Repetition Rule|UCI_Variant", "AsianRule|ComputerRule|xiangqi|chess"),
    ("EvalFile|BookFile|Debug Log File", "<empty>|<empty>|file|.|none;other"),
    ("Clear Hash|newgame|Unheard Of", "|1"),
];
/// It has no digit and no slash, so that damage cannot ask for all the memory or name a file elsewhere.
const JUNK: &[u8] = b"\0\t\r -#\"xz\x7f\x80\xb3\xff";

fn pick(list: &'static str, rng: &mut impl Rng) -> &'static str {
    list.split('|').collect::<Vec<_>>().choose(rng).unwrap()
}

fn position(rng: &mut impl Rng) -> String {
    let start = pick(STARTS, rng);
    let (mut game, mut line) = (start.parse::<Game>().unwrap(), format!("position {start} moves"));
    for _ in 0..rng.random_range(0..3) * rng.random_range(0..30) {
        let Some(&mv) = game.position().legal_moves().choose(rng) else { break };
        game.play(mv).unwrap();
        line += &format!(" {mv}");
    }
    line
}

/// Batch mode rightly ignores `stop` during a search with a limit, so there it gets no far limit, even by damage.
fn command(is_batch: bool, rng: &mut impl Rng) -> Vec<u8> {
    let text = match rng.random_range(0..20) {
        0..=6 => pick(PLAIN, rng).to_owned(),
        7..=10 => position(rng),
        11..=14 => format!("go {} {}", pick("||||ponder", rng), pick(SHORT_SEARCHES, rng)),
        15 => format!("go {} {}", pick("|ponder", rng), if is_batch { "infinite" } else { pick(LONG_SEARCHES, rng) }),
        _ => {
            let &(names, values) = OPTIONS.choose(rng).unwrap();
            let (name, value) = (pick(names, rng), pick(values, rng));
            if rng.random() {
                format!("setoption name {name} value {value}")
            } else {
                format!("setoption {name} {value}")
            }
        }
    };
    let (may_be_cut, mut line) = (!text.contains("1e99"), text.into_bytes());
    let place = rng.random_range(0..=line.len());
    match rng.random_range(0..2000) {
        _ if is_batch => {}
        0 => line.extend(b" x".repeat(600_000)),
        1..100 if may_be_cut => line.truncate(place),
        100..250 => line.insert(place, *JUNK.choose(rng).unwrap()),
        250..300 => line.make_ascii_uppercase(),
        _ => {}
    }
    line.extend(pick("\n|\n|\r\n|\r\r\n", rng).bytes());
    line
}

fn is_go(line: &[u8]) -> bool {
    line.trim_ascii_start().split(u8::is_ascii_whitespace).next().is_some_and(|word| word.eq_ignore_ascii_case(b"go"))
}

fn is_answer(line: &str) -> bool {
    line.starts_with("bestmove ") || line == "nobestmove"
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

struct Engine(Child);

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn a_storm_of_commands_gets_one_answer_for_each_go() {
    let (folder, count) = (Folder::new(), setting("HANXIN_STORM", 3_000));
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(setting("HANXIN_STORM_SEED", 1));
    let mut start = hanxin();
    start.current_dir(folder.path("")).env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut engine = Engine(start.stderr(std::fs::File::create(folder.path("errors")).unwrap()).spawn().unwrap());
    let (mut input, output) = (engine.0.stdin.take().unwrap(), BufReader::new(engine.0.stdout.take().unwrap()));
    let (sender, replies) = channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));

    let (mut sent, mut asked, mut answered, mut moves) = (0, 0, 0, 0);
    while sent < count {
        // Waits for the error that this unknown word gets in its turn, after all that came before it.
        let mut catch_up = |input: &mut dyn Write, commands: &str, sent: u64| {
            writeln!(input, "{commands}\nmark{sent}").unwrap();
            loop {
                let line: String = replies.recv_timeout(PATIENCE).unwrap_or_else(|cause| {
                    panic!("{cause} after {sent} commands: {}", String::from_utf8_lossy(&folder.read("errors")))
                });
                assert!(line.is_ascii() && line.len() < 2000, "{line}");
                answered += u64::from(is_answer(&line));
                moves += u64::from(is_answer(&line) && line.starts_with("best") && !line.contains("none"));
                if line.starts_with("info string") && line.contains(&format!("'mark{sent}'")) {
                    return answered;
                }
            }
        };
        let is_batch = rng.random_ratio(1, 8);
        catch_up(&mut input, &format!("setoption batch {is_batch}"), sent);
        let pauses = rng.random_range(0.0..0.3);
        for _ in 0..rng.random_range(1..200).min(count - sent) {
            let line = command(is_batch, rng);
            (sent, asked) = (sent + 1, asked + u64::from(is_go(&line)));
            let (head, tail) = line.split_at(rng.random_range(0..line.len()));
            for piece in [head, tail] {
                input.write_all(piece).unwrap();
                if rng.random_bool(pauses) {
                    std::thread::sleep(Duration::from_micros(rng.random_range(0..3_000)));
                }
            }
        }
        assert_eq!(catch_up(&mut input, "stop", sent), asked, "after {sent} commands");
    }
    drop(input);
    assert_eq!(std::iter::from_fn(|| replies.recv_timeout(PATIENCE).ok()).filter(|line| is_answer(line)).count(), 0);
    assert!(engine.0.wait().unwrap().success() && folder.read("errors").is_empty());
    assert!(moves >= asked / 3, "only {moves} of {asked} searches were of a position with a move");
    println!("{sent} commands, {asked} of them `go`, and {moves} of those answered with a move");
}

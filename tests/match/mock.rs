//! An engine whose quirks and faults are chosen by its arguments, each `TRAIT` or `TRAIT=VALUE`.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;

use hanxin::{Game, Move, Square};

struct Mock {
    traits: HashMap<String, String>,
    game: Game,
    /// The answer to a search that waits for `stop` or `ponderhit`.
    held: Option<String>,
    games: usize,
}

pub fn run(traits: &[String]) {
    let traits = traits.iter().map(|text| text.split_once('=').unwrap_or((text, "")));
    let traits = traits.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let mut mock = Mock { traits, game: Game::default(), held: None, games: 0 };
    // The lock shows that this process lives.
    let _life = mock.get("lock").map(|path| File::open(path).inspect(|file| file.lock_shared().unwrap()).unwrap());
    if mock.has("orphan") {
        File::create("orphan-started").unwrap();
        hang();
    }
    let mut log = mock.get("log").map(|path| File::options().create(true).append(true).open(path).unwrap());
    for line in io::stdin().lines().map_while(Result::ok) {
        log.iter_mut().for_each(|log| log.write_all(format!("{line}\n").as_bytes()).unwrap());
        mock.obey(&line);
    }
}

impl Mock {
    fn get(&self, name: &str) -> Option<&str> {
        self.traits.get(name).map(String::as_str)
    }

    fn has(&self, name: &str) -> bool {
        self.traits.contains_key(name)
    }

    fn obey(&mut self, line: &str) {
        let protocol = self.get("speaks").unwrap_or("uci");
        match line.split(' ').next().unwrap() {
            _ if self.has("mute") => {}
            "uci" | "ucci" if line != protocol => process::exit(0),
            "uci" => println!(
                "id name Mock\noption name Skill Level type spin\noption name Ponder type check\noption name Repetition Rule type combo\nuciok"
            ),
            "ucci" if self.has("seconds") => println!("option newgame type button\nucciok"),
            "ucci" => println!("option usemillisec type check default false\nucciok"),
            "isready" | "ucinewgame" | "stop" if self.get("league") == Some("strict") => process::exit(1),
            "isready" | "stop" if self.has("league") => {}
            "stop" if self.has("ignores-stop") => {}
            "isready" => println!("readyok"),
            "ucinewgame" => self.new_game(),
            "position" => self.set_position(line),
            "go" => self.go(line),
            "stop" | "ponderhit" => println!("{}", self.held.take().unwrap_or("nobestmove".into())),
            "quit" => process::exit(0),
            _ => {}
        }
    }

    fn new_game(&mut self) {
        self.games += 1;
        if self.get("games").is_some_and(|games| self.games > games.parse().unwrap()) {
            process::exit(0);
        }
    }

    fn set_position(&mut self, line: &str) {
        let (fen, moves) = line.split_once(" moves ").unwrap_or((line, ""));
        let foreign: &[char] = if self.has("he") { &['n', 'N'] } else { &['h', 'H'] };
        if fen.split(' ').nth(2).unwrap().contains(foreign) {
            return eprintln!("Error: unknown piece in the FEN");
        }
        self.game = fen.parse().unwrap();
        for text in moves.split_whitespace() {
            let mv = self.game.position().legal_moves().into_iter().find(|&mv| self.text(mv) == text);
            self.game.play(mv.unwrap()).unwrap();
        }
    }

    fn text(&self, mv: Move) -> String {
        let offset = u8::from(self.has("from-one"));
        let name = |square: Square| format!("{}{}", char::from(b'a' + square.file()), square.rank() + offset);
        name(mv.from()) + &name(mv.to())
    }

    /// The same for a position whatever led to it, so that one mock can foresee another's move.
    fn choose(game: &Game) -> Option<Move> {
        let (position, mut moves) = (game.position(), game.position().legal_moves());
        moves.sort_by_key(|mv| mv.to_string());
        let mates = |&mv: &Move| {
            let mut next = position.clone();
            next.play(mv).is_ok() && next.legal_moves().is_empty()
        };
        let any = moves.get(position.move_number() as usize * 7 % moves.len().max(1));
        moves.iter().copied().find(mates).or(any.copied())
    }

    fn go(&mut self, line: &str) {
        let best = Mock::choose(&self.game).unwrap();
        if line == "go depth 1" {
            return println!("bestmove {}", if self.has("chess") { "e2e4".into() } else { self.text(best) });
        }
        // With `once`, the fault comes in only the first process to get this far.
        let due = || !self.has("once") || File::create_new("faulted").is_ok();
        if let Some(fault) = self.get("fault").filter(|_| due()) {
            return misbehave(fault, &self.text(best));
        }
        if self.get("stall-in-game").is_some_and(|game| game == self.games.to_string()) && Path::new("stall").exists() {
            File::create("stalled").unwrap();
            hang();
        }
        if self.has("hates-history") && self.game.moves().len() > 0 {
            return println!("nobestmove");
        }
        let mut next = self.game.clone();
        next.play(best).unwrap();
        let guess = if self.has("guesses-wrong") {
            next.position().legal_moves().into_iter().find(|&mv| Some(mv) != Mock::choose(&next))
        } else {
            Mock::choose(&next)
        };
        let guess = guess.map(|mv| format!(" ponder {}", self.text(mv))).unwrap_or_default();
        let says = self.get("says").filter(|_| !self.has("if-offered") || line.starts_with("go draw"));
        let answer = format!("bestmove {}{guess} {}", self.text(best), says.unwrap_or_default());
        println!("info depth 7 score cp {} pv {}", self.get("score").unwrap_or("12"), self.text(best));
        self.get("info").into_iter().for_each(|info| println!("info {}", info.replace('_', " ")));
        let number = |word: &str| line.split_once(word)?.1.split(' ').next()?.parse::<u64>().ok();
        if let Some(milliseconds) = number(" movetime ").filter(|_| self.has("knows-movetime")) {
            std::thread::sleep(Duration::from_millis(milliseconds));
        }
        let has_long_clock = self.has("uses-clock") && number(" time ").is_some_and(|time| time > 5000);
        if line.starts_with("go ponder") || self.has("awaits-stop") || has_long_clock {
            self.held = Some(answer);
        } else {
            println!("{answer}");
        }
    }
}

fn misbehave(fault: &str, best: &str) {
    match fault {
        "crash" => {
            eprintln!("out of cheese");
            process::exit(3);
        }
        "give-up" => {
            println!("info string ERROR: no network\ninfo string The engine will end now.");
            process::exit(1);
        }
        "hang" => hang(),
        "flood" => repeat(&format!("info string {}\n", "x".repeat(999))),
        "endless-line" => repeat(&"x".repeat(999)),
        "close-output" => {
            close(io::stdout());
            hang();
        }
        "close-input" => {
            close(io::stdin());
            println!("bestmove {best}");
            hang();
        }
        "fork" => {
            let mut orphan = Command::new(std::env::current_exe().unwrap());
            orphan.args(["mock", "orphan", "lock=life"]).status().unwrap();
        }
        #[cfg(unix)]
        "shutdown" => {
            use std::os::unix::process::{CommandExt, parent_id};
            // The shell's input ends with this process, so the runner is signalled just after its engine has died.
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("read line; sleep 0.05; kill {}", parent_id())]).process_group(0);
            shell.stdin(process::Stdio::piped()).stdout(process::Stdio::null()).stderr(process::Stdio::null());
            std::mem::forget(shell.spawn().unwrap());
            process::exit(143);
        }
        "illegal" => println!("bestmove e4e8"),
        "garbage" => io::stdout().write_all(b"\xff\x00\nbestmove \xfe\x1b}\n").unwrap(),
        "no-move" => println!("bestmove (none)"),
        "chatter" => {
            io::stderr().write_all(&vec![b'x'; 1 << 20]).unwrap();
            println!("bestmove {best}");
        }
        _ => panic!("no such fault: {fault}"),
    }
}

fn repeat(text: &str) {
    while io::stdout().write_all(text.as_bytes()).is_ok() {}
}

/// Long enough for any test, and yet not for ever if one fails.
fn hang() -> ! {
    std::thread::sleep(Duration::from_mins(10));
    process::exit(0);
}

#[cfg(unix)]
fn close(stream: impl std::os::fd::AsRawFd) {
    use std::os::fd::{FromRawFd, OwnedFd};
    // SAFETY: the stream is open, and is not used again.
    drop(unsafe { OwnedFd::from_raw_fd(stream.as_raw_fd()) });
}

#[cfg(windows)]
fn close(stream: impl std::os::windows::io::AsRawHandle) {
    use std::os::windows::io::{FromRawHandle, OwnedHandle};
    // SAFETY: the stream is open, and is not used again.
    drop(unsafe { OwnedHandle::from_raw_handle(stream.as_raw_handle()) });
}

//! Endgame tables: what they say, their files, and play by them.
#![cfg(feature = "cli")]

mod commands;
mod files;
mod play;
mod values;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use hanxin::{Color, Piece, Position, Setup, Square, Tablebase};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Between them they have every kind of piece, like pieces, attackers on both sides, and captures that swap the sides.
const MATERIALS: [&str; 6] = ["KNvKAB", "KRvKN", "KCAvKP", "KPPvKA", "KRvKAA", "KPvKBB"];
/// A horse takes 19 moves to mate.
const HORSE_AGAINST_ADVISOR: &str = "3k5/4a4/9/9/9/9/9/9/4N4/4K4 w";

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tablebase");
    let _ = std::fs::remove_dir_all(&folder);
    hanxin(&folder, &format!("tablebase build {}", MATERIALS.join(" ")), "").ok();
    folder
});
static TABLES: LazyLock<Tablebase> = LazyLock::new(|| Tablebase::open(&*FOLDER).unwrap());

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    fn refused(self, status: i32, cause: &str) -> String {
        assert!(self.status == Some(status) && self.err.contains(cause), "{:?}: {}", self.status, self.err);
        self.out
    }
}

/// Runs it with `tables` as the usual folder.
fn hanxin(tables: &Path, arguments: &str, input: &str) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.env("HANXIN_TABLEBASE", tables).current_dir(env!("CARGO_TARGET_TMPDIR"));
    let output = command.args(arguments.split_whitespace()).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), out, err }
}

/// The same legal positions on every run, with either colour as the first side.
fn positions(material: &str) -> impl Iterator<Item = Position> {
    let (first, second) = material.split_once('v').unwrap();
    let (letters, mut rng) = (first.to_owned() + &second.to_lowercase(), Xoshiro256PlusPlus::seed_from_u64(22));
    let squares = Vec::from_iter(Square::all());
    let attempt = move || {
        let mut setup = Setup::empty();
        setup.side_to_move = *Color::BOTH.choose(&mut rng)?;
        for letter in letters.chars() {
            let piece = Piece::from_letter(letter)?;
            let square = std::iter::repeat_with(|| *squares.choose(&mut rng).unwrap()).find(|&square| {
                let rank = if piece.color == Color::Red { square.rank() } else { square.flipped().rank() };
                let is_near_home =
                    !"KA".contains(letter.to_ascii_uppercase()) || rank < 3 && (3..6).contains(&square.file());
                setup.get(square).is_none() && is_near_home
            })?;
            setup.set(square, Some(piece));
        }
        setup.validate().ok().map(|position| if rng.random() { position.swapped() } else { position })
    };
    std::iter::repeat_with(attempt).flatten()
}

fn after(position: &Position, mv: hanxin::Move) -> Position {
    let mut next = position.clone();
    next.play(mv).unwrap();
    next
}

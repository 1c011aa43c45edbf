//! The file of self-play games, which `docs/training.md` describes.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::board::{Color, Move, Position, Square};
use crate::rules::Outcome;

const MAGIC: &[u8; 8] = b"HANXINSP";
const VERSION: u32 = 1;
const HEADER: u64 = 12;
/// A record starts with the length and the checksum of its body.
const PREFIX: usize = 8;
const OUTCOMES: [Outcome; 3] = [Outcome::Win(Color::Black), Outcome::Draw, Outcome::Win(Color::Red)];

/// A game in which every move was searched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScoredGame {
    pub(super) start: Position,
    /// Each move, with the search's score for the side that played it.
    pub(crate) plies: Vec<(Move, i16)>,
    pub(super) outcome: Outcome,
}

impl ScoredGame {
    pub(super) fn to_body(&self) -> Vec<u8> {
        let fen = self.start.to_string();
        let mut body = vec![OUTCOMES.iter().position(|&outcome| outcome == self.outcome).unwrap_or(1) as u8];
        body.push(fen.len() as u8);
        body.extend(fen.bytes());
        for &(mv, score) in &self.plies {
            body.extend([mv.from(), mv.to()].map(|square| square.rank() * 9 + square.file()));
            body.extend(score.to_le_bytes());
        }
        body
    }

    /// Reads a record's body. Whether its moves are legal is for whoever plays them to check.
    pub(super) fn from_body(body: &[u8]) -> Option<ScoredGame> {
        let (&[outcome, length], rest) = body.split_first_chunk()?;
        let (fen, rest) = rest.split_at_checked(usize::from(length))?;
        let square = |number: u8| Square::new(number % 9, number / 9);
        let ply = |&[from, to, low, high]: &[u8; 4]| {
            Some((Move::new(square(from)?, square(to)?), i16::from_le_bytes([low, high])))
        };
        let (plies, []) = rest.as_chunks() else { return None };
        Some(ScoredGame {
            start: std::str::from_utf8(fen).ok()?.parse().ok()?,
            plies: plies.iter().map(ply).collect::<Option<_>>()?,
            outcome: *OUTCOMES.get(usize::from(outcome))?,
        })
    }
}

/// Where a game's body is, and how many moves it has.
#[derive(Clone, Copy)]
pub(super) struct Place {
    file: u32,
    offset: u64,
    length: u32,
    pub(super) plies: u16,
}

/// Fills `buffer`, or returns false if the input ends first.
fn fill(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match input.read_exact(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        result => result.map(|()| true),
    }
}

/// Checks a file, shows `visit` each whole game, and returns where the last one ends.
///
/// A record that is cut short at the end is no error: its writer was killed, or is still at work.
pub(super) fn scan(input: impl Read, file: u32, mut visit: impl FnMut(Place)) -> anyhow::Result<u64> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    let mut header = [0; HEADER as usize];
    ensure!(fill(&mut input, &mut header)? && header.starts_with(MAGIC), "not a file of Hanxin's self-play games");
    let word = |bytes: &[u8]| u32::from_le_bytes(std::array::from_fn(|index| bytes[index]));
    let version = word(&header[MAGIC.len()..]);
    ensure!(version == VERSION, "self-play games of format version {version}, which needs a later Hanxin");
    let (mut end, mut prefix, mut body) = (HEADER, [0; PREFIX], Vec::new());
    while fill(&mut input, &mut prefix)? {
        // The length is given twice, so that a damaged one is not taken for the end of the file.
        let (length, echo) = (u16::from_le_bytes([prefix[0], prefix[1]]), u16::from_le_bytes([prefix[2], prefix[3]]));
        ensure!(length == !echo && length >= 2, "damaged at byte {end}");
        body.resize(usize::from(length), 0);
        if !fill(&mut input, &mut body)? {
            break;
        }
        ensure!(crc32fast::hash(&body) == word(&prefix[4..]), "damaged at byte {end}");
        let plies = (length.saturating_sub(2 + u16::from(body[1]))) / 4;
        visit(Place { file, offset: end + PREFIX as u64, length: u32::from(length), plies });
        end += (PREFIX + body.len()) as u64;
    }
    Ok(end)
}

/// Adds games to the end of a file.
pub(crate) struct DataWriter {
    file: File,
    path: PathBuf,
    /// The moves in the file.
    pub(crate) positions: u64,
}

impl DataWriter {
    pub(crate) fn open(path: &Path) -> anyhow::Result<DataWriter> {
        let open = || {
            let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
            // Windows' locks would keep readers out too, and some network file systems have none.
            if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                bail!("another run is adding to this file");
            }
            if file.metadata()?.len() == 0 {
                file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
                file.rewind()?;
            }
            let mut positions = 0;
            let end = scan(&file, 0, |place| positions += u64::from(place.plies))?;
            file.set_len(end)?;
            file.seek(SeekFrom::Start(end))?;
            Ok(DataWriter { file, path: path.to_owned(), positions })
        };
        open().with_context(|| path.display().to_string())
    }

    pub(crate) fn add(&mut self, game: &ScoredGame) -> anyhow::Result<()> {
        let body = game.to_body();
        let length = u16::try_from(body.len()).context("a game is too long to store")?;
        let prefix = [length.to_le_bytes(), (!length).to_le_bytes()].concat();
        let record = [&prefix[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat();
        self.file.write_all(&record).with_context(|| self.path.display().to_string())?;
        self.positions += game.plies.len() as u64;
        Ok(())
    }
}

/// The games of some files, to be read in any order. Only their places are kept in memory.
pub(crate) struct Dataset {
    files: Vec<(PathBuf, File)>,
    pub(super) places: Vec<Place>,
}

impl Dataset {
    pub(crate) fn open(paths: &[PathBuf]) -> anyhow::Result<Dataset> {
        let mut dataset = Dataset { files: Vec::new(), places: Vec::new() };
        for (path, number) in paths.iter().zip(0..) {
            let file = File::open(path).with_context(|| path.display().to_string())?;
            scan(&file, number, |place| dataset.places.push(place)).with_context(|| path.display().to_string())?;
            dataset.files.push((path.clone(), file));
        }
        Ok(dataset)
    }

    pub(crate) fn positions(&self) -> u64 {
        self.places.iter().map(|place| u64::from(place.plies)).sum()
    }

    pub(super) fn read(&self, place: Place) -> anyhow::Result<ScoredGame> {
        let (path, file) = &self.files[place.file as usize];
        let (mut file, mut body) = (file, vec![0; place.length as usize]);
        let read = file.seek(SeekFrom::Start(place.offset)).and_then(|_| file.read_exact(&mut body));
        read.with_context(|| path.display().to_string())?;
        ScoredGame::from_body(&body).with_context(|| format!("{}: damaged at byte {}", path.display(), place.offset))
    }
}

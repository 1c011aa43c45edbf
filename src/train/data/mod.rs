//! The file of self-play games, which `docs/training.md` describes.

mod game;
mod writer;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, ensure};
pub(super) use game::{ScoredGame, Slice};
pub(crate) use writer::DataWriter;
pub(super) use writer::write_games;

const MAGIC: &[u8; 8] = b"HANXINSP";
/// A file has the first version that can hold its games.
const VERSION: u32 = 3;
const HEADER: u64 = 12;
/// A record starts with the length and the checksum of its body.
const PREFIX: usize = 8;

/// Where a game's body is, and what is known of the game without reading it again.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) file: u32,
    offset: u64,
    length: u32,
    pub(super) plies: u16,
    pub(super) is_shallow: bool,
}

/// Fills `buffer`, or returns false if the input ends first.
fn fill(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match input.read_exact(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        result => result.map(|()| true),
    }
}

fn word(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[index]))
}

fn header(version: u32) -> Vec<u8> {
    [&MAGIC[..], &version.to_le_bytes()].concat()
}

fn record(body: &[u8]) -> anyhow::Result<Vec<u8>> {
    let length = u16::try_from(body.len()).context("a game is too long to store")?;
    Ok([&length.to_le_bytes()[..], &(!length).to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), body].concat())
}

/// A file's records, checked as they are read.
struct Records<R> {
    input: R,
    version: u32,
    body: Vec<u8>,
    /// Where the last whole record ends.
    end: u64,
}

impl<R: Read> Records<R> {
    fn open(mut input: R) -> anyhow::Result<Records<R>> {
        let mut header = [0; HEADER as usize];
        ensure!(fill(&mut input, &mut header)? && header.starts_with(MAGIC), "not a file of Hanxin's self-play games");
        let version = word(&header[MAGIC.len()..]);
        ensure!(
            (1..=VERSION).contains(&version),
            "self-play games of format version {version}, which needs a later Hanxin"
        );
        Ok(Records { input, version, body: Vec::new(), end: HEADER })
    }

    /// A game's body, and how many moves it has.
    ///
    /// A record that is cut short at the end is no error: its writer was killed, or is still at work.
    fn next(&mut self) -> anyhow::Result<Option<(&[u8], u16)>> {
        let (Records { input, body, end, .. }, mut prefix) = (self, [0; PREFIX]);
        if !fill(input, &mut prefix)? {
            return Ok(None);
        }
        // The length is given twice, so that a damaged one is not taken for the end of the file.
        let (length, echo) = (u16::from_le_bytes([prefix[0], prefix[1]]), u16::from_le_bytes([prefix[2], prefix[3]]));
        ensure!(length == !echo && length >= 2, "damaged at byte {end}");
        body.resize(usize::from(length), 0);
        if !fill(input, body)? {
            return Ok(None);
        }
        ensure!(crc32fast::hash(body) == word(&prefix[4..]), "damaged at byte {end}");
        *end += (PREFIX + body.len()) as u64;
        Ok(Some((body, game::plies_of(body))))
    }
}

/// Checks a file, shows `visit` each whole game, and returns where the last one ends and the file's version.
pub(super) fn scan(input: impl Read, file: u32, mut visit: impl FnMut(Place)) -> anyhow::Result<(u64, u32)> {
    let mut records = Records::open(BufReader::with_capacity(1 << 16, input))?;
    while let Some((body, plies)) = records.next()? {
        let (length, is_shallow) = (body.len() as u32, game::is_shallow(body));
        visit(Place { file, offset: records.end - u64::from(length), length, plies, is_shallow });
    }
    Ok((records.end, records.version))
}

/// Shows `visit` each whole game of a file, in order.
pub(super) fn each_game(path: &Path, mut visit: impl FnMut(ScoredGame) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let name = || path.display().to_string();
    let file = File::open(path).with_context(name)?;
    let mut records = Records::open(BufReader::with_capacity(1 << 16, file)).with_context(name)?;
    loop {
        let start = records.end;
        let Some((body, _)) = records.next().with_context(name)? else { return Ok(()) };
        visit(
            ScoredGame::from_body(body, Slice::WHOLE)
                .with_context(|| format!("{}: damaged at byte {start}", name()))?,
        )?;
    }
}

/// The games of some files, to be read in any order. Only their places are kept in memory.
pub(crate) struct Dataset {
    files: Vec<(PathBuf, Mutex<File>)>,
    pub(super) places: Vec<Place>,
}

impl Dataset {
    pub(crate) fn open(paths: &[PathBuf]) -> anyhow::Result<Dataset> {
        let mut dataset = Dataset { files: Vec::new(), places: Vec::new() };
        for (path, number) in paths.iter().zip(0..) {
            let file = File::open(path).with_context(|| path.display().to_string())?;
            scan(&file, number, |place| dataset.places.push(place)).with_context(|| path.display().to_string())?;
            dataset.files.push((path.clone(), Mutex::new(file)));
        }
        Ok(dataset)
    }

    pub(crate) fn positions(&self) -> u64 {
        self.places.iter().map(|place| u64::from(place.plies)).sum()
    }

    pub(super) fn read(&self, place: Place, slice: Slice) -> anyhow::Result<ScoredGame> {
        let (path, file) = &self.files[place.file as usize];
        let mut body = vec![0; place.length as usize];
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        let read = file.seek(SeekFrom::Start(place.offset)).and_then(|_| file.read_exact(&mut body));
        drop(file);
        read.with_context(|| path.display().to_string())?;
        ScoredGame::from_body(&body, slice)
            .with_context(|| format!("{}: damaged at byte {}", path.display(), place.offset))
    }
}

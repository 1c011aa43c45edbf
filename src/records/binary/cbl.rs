//! CBL, CCBridge's library: a directory, and then CBR records in whole blocks, in the directory's order.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use super::cbr;
use super::nodes::Bytes;
use crate::board::Setup;
use crate::records::input::Input;
use crate::records::limits::{self, Limit};
use crate::records::{Entry, ReadError};

pub(super) const MAGIC: &[u8] = b"CCBridgeLibrary";
const ENTRY_COUNT: usize = 60;
const DIRECTORY: usize = 66_624;
const ENTRY_BYTES: usize = 276;
const BLOCK_BYTES: u64 = 4096;

/// A record's entry in the directory.
struct Slot {
    /// A deleted record keeps its blocks.
    is_live: bool,
    blocks: u32,
}

pub(in crate::records) struct Library<'a> {
    input: BufReader<Input<'a>>,
    slots: VecDeque<Slot>,
    /// How many live records have been reached, headings included.
    pub(in crate::records) count: usize,
}

impl<'a> Library<'a> {
    /// `count` games came before these.
    pub(in crate::records) fn open(input: Input<'a>, count: usize) -> Result<Library<'a>, ReadError> {
        let mut input = BufReader::new(input);
        let slots = read_directory(&mut input).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => ReadError::new(0, "the CBL library breaks off inside its directory"),
            _ => ReadError::io(&error),
        })?;
        Ok(Library { input, slots, count })
    }

    /// Any file that is joined on. Whole blocks or zeros after the last record are only what the directory has let go.
    pub(in crate::records) fn into_rest(mut self) -> Result<Input<'a>, ReadError> {
        let mut rest = Vec::new();
        self.input
            .by_ref()
            .take(limits::RECORD_BYTES as u64)
            .read_to_end(&mut rest)
            .map_err(|error| ReadError::io(&error))?;
        let is_file = rest.starts_with(MAGIC) || rest.starts_with(b"XQ");
        let is_spare = (rest.len() as u64).is_multiple_of(BLOCK_BYTES) || rest.first() == Some(&0);
        Ok(if is_file || !is_spare { Box::new(io::Cursor::new(rest).chain(self.input)) } else { Box::new(io::empty()) })
    }

    /// The next slot's game, or `None` if it is deleted or a heading.
    fn read(&mut self, slot: Slot) -> Result<Option<Entry>, ReadError> {
        self.count += usize::from(slot.is_live);
        let size = u64::from(slot.blocks) * BLOCK_BYTES;
        let is_too_large = size > limits::RECORD_BYTES as u64;
        let (mut blocks, mut bytes) = (self.input.by_ref().take(size), Vec::new());
        let length = match slot.is_live && !is_too_large {
            true => io::copy(&mut blocks, &mut bytes),
            false => io::copy(&mut blocks, &mut io::sink()),
        };
        match length {
            Err(error) => {
                self.slots.clear();
                self.input = BufReader::new(Box::new(io::empty()));
                return Err(ReadError::io(&error));
            }
            Ok(0) if size > 0 && slot.is_live => {
                let lost = 1 + self.slots.drain(..).filter(|slot| slot.is_live).count();
                return Err(ReadError::new(self.count, format!("the library breaks off, {lost} record(s) short")));
            }
            Ok(_) if !slot.is_live => return Ok(None),
            Ok(_) if is_too_large => return Err(Limit::Record.exceeded(self.count)),
            Ok(_) if !bytes.starts_with(cbr::MAGIC) => {
                return Err(ReadError::new(self.count, "there is no record where the directory says"));
            }
            Ok(_) => {}
        }
        let draft = cbr::parse(&bytes, self.count)?;
        let is_heading =
            draft.tree.values().next().is_none() && [Setup::empty(), Setup::start()].contains(&draft.setup);
        if is_heading { Ok(None) } else { draft.resolve().map(Some) }
    }
}

fn read_directory(input: &mut impl Read) -> io::Result<VecDeque<Slot>> {
    let mut header = vec![0; DIRECTORY];
    input.read_exact(&mut header)?;
    let mut slots = VecDeque::new();
    for _ in 0..Bytes(&header[ENTRY_COUNT..]).number().unwrap_or(0) {
        let mut entry = [0; ENTRY_BYTES];
        input.read_exact(&mut entry)?;
        let mut entry = Bytes(&entry);
        let [flags, _index, blocks] = std::array::from_fn(|_| entry.number().unwrap_or(0));
        if flags != 0 {
            slots.push_back(Slot { is_live: flags & 2 != 0, blocks });
        }
    }
    Ok(slots)
}

impl Iterator for Library<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let slot = self.slots.pop_front()?;
            if let Some(item) = self.read(slot).transpose() {
                return Some(item);
            }
        }
    }
}

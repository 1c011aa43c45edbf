//! Reading a table's file: its header at once, and its blocks on demand.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::bufread::DeflateDecoder;

use super::TablebaseError;
use super::index::Layout;
use super::material::Material;
use super::value::Value;
use crate::board::Color;

pub(super) const MAGIC: &[u8; 12] = b"hanxin-table";
pub(super) const VERSION: u32 = 1;
/// The magic, the version, and the header's length and checksum.
const PREAMBLE: usize = MAGIC.len() + 12;
pub(super) const EXTENSION: &str = "hxtb";
/// The entries in a block.
pub(super) const BLOCK: usize = 1 << 15;

type Fault = &'static str;
const CUT: Fault = "it is cut short";
const BAD_HEADER: Fault = "its header is wrong";

/// A table whose header is sound. The file is not held open, since a set may have more than a process can open.
pub(crate) struct TableFile {
    pub(crate) path: PathBuf,
    pub(crate) material: Material,
    pub(super) layout: Layout,
    /// By the side to move.
    halves: [Half; 2],
    #[cfg(feature = "cli")]
    pub(crate) bytes: u64,
    /// That of the header, which holds those of all the blocks.
    #[cfg(feature = "cli")]
    pub(super) checksum: u32,
}

struct Half {
    /// The values that occur. An entry is a place in this list.
    palette: Vec<Value>,
    blocks: Vec<Block>,
}

struct Block {
    offset: u64,
    length: u32,
    checksum: u32,
}

impl TableFile {
    #[cfg(feature = "cli")]
    pub(crate) fn path_of(folder: &Path, material: Material) -> PathBuf {
        folder.join(format!("{material}.{EXTENSION}"))
    }

    /// Refuses a file that has been given another table's name.
    #[cfg(feature = "cli")]
    pub(crate) fn open_in(folder: &Path, material: Material) -> Result<TableFile, TablebaseError> {
        let file = TableFile::open(&TableFile::path_of(folder, material))?;
        if file.material == material {
            Ok(file)
        } else {
            Err(TablebaseError::Damaged(file.path, "it holds another material"))
        }
    }

    pub(crate) fn open(path: &Path) -> Result<TableFile, TablebaseError> {
        TableFile::read(path, File::open(path).map_err(|error| TablebaseError::Io(path.to_owned(), error))?)
    }

    fn read(path: &Path, mut file: impl Read + Seek) -> Result<TableFile, TablebaseError> {
        let damaged = |fault| TablebaseError::Damaged(path.to_owned(), fault);
        let bytes = file.seek(SeekFrom::End(0)).map_err(|error| TablebaseError::Io(path.to_owned(), error))?;
        let preamble = read_at(path, &mut file, 0, PREAMBLE as u32)?;
        let mut rest = preamble.strip_prefix(MAGIC).ok_or_else(|| damaged("it does not start as a table does"))?;
        let [version, length, checksum] = [(); 3].map(|()| number(&mut rest).unwrap_or(0));
        if version != VERSION {
            return Err(TablebaseError::Version(path.to_owned(), version));
        }
        let header = read_at(path, &mut file, PREAMBLE as u64, length)?;
        let mut end = (PREAMBLE + header.len()) as u64;
        let is_sound = crc32fast::hash(&header) == checksum;
        let parsed = is_sound.then(|| parse_header(&header, &mut end)).flatten();
        let (material, layout, halves) = parsed.ok_or_else(|| damaged(BAD_HEADER))?;
        if end != bytes {
            return Err(damaged(if end > bytes { CUT } else { "it is too long" }));
        }
        Ok(TableFile {
            path: path.to_owned(),
            material,
            layout,
            halves,
            #[cfg(feature = "cli")]
            bytes,
            #[cfg(feature = "cli")]
            checksum,
        })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn entries(&self) -> u64 {
        self.layout.entries
    }

    /// Each value that occurs, with either side to move.
    #[cfg(feature = "cli")]
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        self.halves.iter().flat_map(|half| half.palette.iter().copied())
    }

    /// Reads all of the file.
    #[cfg(feature = "cli")]
    pub(crate) fn check_blocks(&self) -> Result<(), TablebaseError> {
        let file = File::open(&self.path).map_err(|error| TablebaseError::Io(self.path.clone(), error))?;
        self.halves.iter().flat_map(|half| &half.blocks).try_for_each(|block| self.packed(&file, block).map(drop))
    }

    fn packed(&self, file: impl Read + Seek, block: &Block) -> Result<Vec<u8>, TablebaseError> {
        let packed = read_at(&self.path, file, block.offset, block.length)?;
        let is_sound = crc32fast::hash(&packed) == block.checksum;
        if is_sound {
            Ok(packed)
        } else {
            Err(TablebaseError::Damaged(self.path.clone(), "a block fails its checksum"))
        }
    }

    /// An entry that is no legal position has any value.
    pub(super) fn block(&self, mover: Color, number: usize) -> Result<Vec<Value>, TablebaseError> {
        let file = File::open(&self.path).map_err(|error| TablebaseError::Io(self.path.clone(), error))?;
        self.read_block(file, mover, number)
    }

    fn read_block(&self, file: impl Read + Seek, mover: Color, number: usize) -> Result<Vec<Value>, TablebaseError> {
        let Half { palette, blocks } = &self.halves[mover as usize];
        let entries = (self.layout.entries - number as u64 * BLOCK as u64).min(BLOCK as u64) as usize;
        let values = unpack(&self.packed(file, &blocks[number])?, entries, palette);
        values.ok_or_else(|| TablebaseError::Damaged(self.path.clone(), "a block cannot be unpacked"))
    }
}

/// How many bytes an entry takes. All the low bytes of a block come first.
pub(super) fn width(palette: &[Value]) -> usize {
    if palette.len() <= 256 { 1 } else { 2 }
}

fn unpack(packed: &[u8], entries: usize, palette: &[Value]) -> Option<Vec<Value>> {
    let mut bytes = vec![0; 2 * entries];
    DeflateDecoder::new(packed).read_exact(&mut bytes[..width(palette) * entries]).ok()?;
    let (low, high) = bytes.split_at(entries);
    let places = || low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high]));
    (usize::from(places().max()?) < palette.len()).then(|| places().map(|place| palette[usize::from(place)]).collect())
}

fn read_at(path: &Path, mut file: impl Read + Seek, offset: u64, length: u32) -> Result<Vec<u8>, TablebaseError> {
    let mut bytes = Vec::with_capacity((length as usize).min(4 * BLOCK));
    let read: io::Result<usize> =
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.take(length.into()).read_to_end(&mut bytes));
    if read.map_err(|error| TablebaseError::Io(path.to_owned(), error))? < length as usize {
        return Err(TablebaseError::Damaged(path.to_owned(), CUT));
    }
    Ok(bytes)
}

fn number(rest: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?))
}

/// Moves `end` from the start of the first block to the end of the last.
fn parse_header(mut rest: &[u8], end: &mut u64) -> Option<(Material, Layout, [Half; 2])> {
    let length = number(&mut rest)?;
    let material: Material = str::from_utf8(rest.split_off(..length as usize)?).ok()?.parse().ok()?;
    let layout = Layout::of(material);
    let mut half = || {
        let values = number(&mut rest)?;
        let palette = (0..values).map(|_| number(&mut rest)?.try_into().ok().map(Value)).collect::<Option<_>>()?;
        let block = |_| {
            let (offset, length, checksum) = (*end, number(&mut rest)?, number(&mut rest)?);
            *end += u64::from(length);
            Some(Block { offset, length, checksum })
        };
        Some(Half { palette, blocks: (0..layout.entries.div_ceil(BLOCK as u64)).map(block).collect::<Option<_>>()? })
    };
    let halves = [half()?, half()?];
    rest.is_empty().then_some((material, layout, halves))
}

#[cfg(fuzzing)]
pub(crate) fn fuzz(data: &[u8]) {
    if let Ok(material) = String::from_utf8_lossy(data).parse::<Material>() {
        assert_eq!(material.to_string().parse(), Ok(material));
    }
    if let Ok(table) = TableFile::read(Path::new("fuzz"), io::Cursor::new(data)) {
        let _ = Color::BOTH.map(|mover| table.read_block(io::Cursor::new(data), mover, 0));
    }
    // The fuzzer cannot find checksums.
    let _ = (parse_header(data, &mut 0), unpack(data, 100, &[Value::DRAW; 7]), unpack(data, 100, &[Value::DRAW; 300]));
}

//! The network's file, which `docs/training.md` describes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{BUCKETS, Block, GUIDE_ROWS, Guide, INPUTS, LANES, Network, SITUATIONS, WIDEST};
use crate::board::Placement;

const MAGIC: &[u8; 8] = b"HANXINNN";
const VERSION: u32 = 3;
const HEADER: usize = MAGIC.len() + 8;

/// Why a network file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file, such as another engine's network.
    #[error("not a Hanxin network")]
    Foreign,
    /// A later release wrote it.
    #[error("a network of format version {0}, which needs a later Hanxin")]
    Version(u32),
    /// It is cut short or altered.
    #[error("a damaged network: its length or checksum is wrong")]
    Damaged,
}

const fn file_length(width: usize, inputs: usize, guide_rows: usize) -> usize {
    HEADER + 2 * (width * (1 + inputs + 2 * BUCKETS) + BUCKETS + Placement::PER_SIDE + guide_rows * LANES) + 4
}

fn blocks_of(numbers: &[[u8; 2]]) -> impl Iterator<Item = Block> {
    numbers.as_chunks::<LANES>().0.iter().map(|block| Block(block.map(i16::from_le_bytes)))
}

impl Network {
    pub(crate) fn load(path: &Path) -> Result<Network, NetworkError> {
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(file_length(WIDEST, INPUTS, GUIDE_ROWS) as u64 + 1).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        let (inputs, guide_rows) = match u32::from_le_bytes(*version) {
            1 => (INPUTS / SITUATIONS, 0),
            2 => (INPUTS, 0),
            VERSION => (INPUTS, GUIDE_ROWS),
            later => return Err(NetworkError::Version(later)),
        };
        let (width, rest) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        let (weights, checksum) = rest.split_last_chunk().ok_or(NetworkError::Damaged)?;
        let width = u32::from_le_bytes(*width) as usize;
        let is_whole = (LANES..=WIDEST).contains(&width)
            && width.is_multiple_of(LANES)
            && bytes.len() == file_length(width, inputs, guide_rows)
            && crc32fast::hash(weights) == u32::from_le_bytes(*checksum);
        if !is_whole {
            return Err(NetworkError::Damaged);
        }
        let (blocks, numbers) = (width / LANES, weights.as_chunks::<2>().0);
        let (rows, rest) = numbers.split_at(width * (1 + inputs + 2 * BUCKETS));
        let mut rows = blocks_of(rows);
        let [biases, mut inputs, outputs] =
            [1, inputs, 2 * BUCKETS].map(|count| rows.by_ref().take(count * blocks).collect::<Vec<_>>());
        if inputs.len() < INPUTS * blocks {
            // Version 1 knows no situations, so a placement has the same weights in them all.
            inputs = inputs.chunks(2 * blocks).flat_map(|pair| pair.repeat(SITUATIONS)).collect();
        }
        let output_biases = std::array::from_fn(|index| i16::from_le_bytes(rest[index]));
        let squares = std::array::from_fn(|index| i16::from_le_bytes(rest[BUCKETS + index]));
        let mut guide = Guide::blank();
        guide.0.iter_mut().zip(blocks_of(&rest[BUCKETS + Placement::PER_SIDE..])).for_each(|(row, read)| *row = read);
        Ok(Network { biases, inputs, outputs, output_biases, squares, guide })
    }

    /// A short name that differs between networks: the width and the checksum.
    pub(crate) fn name(&self) -> String {
        let checksum = self.to_bytes().last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        format!("{}-{checksum:08x}", self.blocks() * LANES)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let rows = [&self.biases, &self.inputs, &self.outputs].into_iter().flatten().flat_map(|block| block.0);
        // A network with no guide keeps its file and its name.
        let (version, guide) = if self.guide.is_blank() { (2, &[][..]) } else { (VERSION, &self.guide.0[..]) };
        let guide = guide.iter().flat_map(|block| block.0);
        let numbers = rows.chain(self.output_biases).chain(self.squares).chain(guide);
        let weights: Vec<u8> = numbers.flat_map(i16::to_le_bytes).collect();
        let [version, width, checksum] =
            [version, (self.blocks() * LANES) as u32, crc32fast::hash(&weights)].map(u32::to_le_bytes);
        [&MAGIC[..], &version, &width, &weights, &checksum].concat()
    }
}

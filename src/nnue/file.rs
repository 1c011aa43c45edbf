//! Reading a network's file, which `docs/training.md` describes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::features::{INPUTS, SITUATIONS};
use super::network::{HiddenLayers, INPUT_ROWS, Network};
use super::policy::Policy;
use super::shape::{BUCKETS, Block, LANES, LARGEST_L1_WEIGHT, WIDEST};

pub(super) const MAGIC: &[u8; 8] = b"HANXINNN";
pub(super) const VERSION: u32 = 5;
/// The one version in which a neuron has two sums.
pub(super) const PAIRWISE_VERSION: u32 = 4;
/// More than the widest network takes.
const LONGEST: u64 = 200 << 20;
/// From version 4, a number is one byte if it fits. If not, this byte comes before its two.
pub(super) const ESCAPE: i8 = i8::MIN;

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

/// The weights that are still to be read.
struct Weights<'a> {
    bytes: &'a [u8],
    version: u32,
}

impl Weights<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.bytes.split_first_chunk()?;
        self.bytes = rest;
        Some(*first)
    }

    fn fill(&mut self, numbers: &mut [i16]) -> Option<()> {
        for number in numbers {
            let short = if self.version < 4 { ESCAPE } else { i8::from_le_bytes(self.take()?) };
            *number = if short == ESCAPE { i16::from_le_bytes(self.take()?) } else { i16::from(short) };
        }
        Some(())
    }

    fn hidden_layers(&mut self, width: usize) -> Option<HiddenLayers> {
        let mut hidden = HiddenLayers { l1: bytemuck::zeroed_vec(BUCKETS * width / 2), tails: bytemuck::zeroed_box() };
        for weight in bytemuck::cast_slice_mut::<_, i8>(&mut hidden.l1) {
            *weight = self.take().map(i8::from_le_bytes).filter(|&read| i16::from(read).abs() <= LARGEST_L1_WEIGHT)?;
        }
        for weight in bytemuck::cast_slice_mut::<_, f32>(&mut hidden.tails[..]) {
            *weight = self.take().map(f32::from_le_bytes).filter(|read| read.is_finite())?;
        }
        Some(hidden)
    }

    fn network(mut self, width: usize) -> Option<Network> {
        let blocks = width / LANES;
        let columns = if self.version == PAIRWISE_VERSION { 2 * blocks } else { blocks };
        let mut network = Network {
            biases: vec![Block::ZERO; columns],
            inputs: bytemuck::zeroed_vec(INPUT_ROWS * columns),
            skip: vec![Block::ZERO; 2 * BUCKETS * blocks],
            hidden: None,
            output_biases: [0; _],
            squares: [0; _],
            policy: Policy::blank(),
        };
        self.fill(bytemuck::cast_slice_mut(&mut network.biases))?;
        // Version 1 knows no situations, so a placement has the same weights in them all.
        let copies = if self.version == 1 { SITUATIONS } else { 1 };
        for rows in network.inputs[..INPUTS * columns].chunks_mut(copies * 2 * columns) {
            let (first, rest) = rows.split_at_mut(2 * columns);
            self.fill(bytemuck::cast_slice_mut(first))?;
            rest.chunks_mut(2 * columns).for_each(|copy| copy.copy_from_slice(first));
        }
        self.fill(bytemuck::cast_slice_mut(&mut network.skip))?;
        self.fill(&mut network.output_biases)?;
        self.fill(&mut network.squares)?;
        if self.version >= 3 {
            self.fill(bytemuck::cast_slice_mut(&mut network.policy.0[..]))?;
        }
        if self.version >= 4 {
            network.hidden = Some(self.hidden_layers(width)?);
        }
        self.bytes.is_empty().then_some(network)
    }
}

impl Network {
    pub(crate) fn load(path: &Path) -> Result<Network, NetworkError> {
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(LONGEST).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        let version = u32::from_le_bytes(*version);
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let (width, rest) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        let (bytes, checksum) = rest.split_last_chunk().ok_or(NetworkError::Damaged)?;
        let width = u32::from_le_bytes(*width) as usize;
        let is_whole = (LANES..=WIDEST).contains(&width)
            && width.is_multiple_of(LANES)
            && bytes.len() >= width * INPUTS / SITUATIONS
            && crc32fast::hash(bytes) == u32::from_le_bytes(*checksum);
        is_whole.then(|| Weights { bytes, version }.network(width)).flatten().ok_or(NetworkError::Damaged)
    }
}

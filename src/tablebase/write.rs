//! Writing a table's file.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rayon::prelude::*;

use super::file::{BLOCK, MAGIC, VERSION, width};
use super::material::Material;
use super::value::Value;

/// `halves` are by the side to move.
pub(super) fn write(material: Material, halves: [&[Value]; 2], out: &mut dyn Write) -> io::Result<()> {
    let name = material.to_string();
    let mut header = [&(name.len() as u32).to_le_bytes(), name.as_bytes()].concat();
    let mut all_blocks = Vec::new();
    for values in halves {
        let mut places = vec![None; 1 << 16];
        values.iter().for_each(|value| places[usize::from(value.0)] = Some(0));
        places[usize::from(Value::ILLEGAL.0)] = None;
        let palette = Vec::from_iter((0..=u16::MAX).filter(|&code| places[usize::from(code)].is_some()).map(Value));
        (0..).zip(&palette).for_each(|(place, value)| places[usize::from(value.0)] = Some(place));
        let blocks: io::Result<Vec<_>> =
            values.par_chunks(BLOCK).map(|block| pack(block, &places, width(&palette))).collect();
        let blocks = blocks?;
        let codes = [palette.len() as u32].into_iter().chain(palette.iter().map(|value| value.0.into()));
        let sums = blocks.iter().flat_map(|block| [block.len() as u32, crc32fast::hash(block)]);
        header.extend(codes.chain(sums).flat_map(u32::to_le_bytes));
        all_blocks.extend(blocks);
    }
    out.write_all(MAGIC)?;
    out.write_all([VERSION, header.len() as u32, crc32fast::hash(&header)].map(u32::to_le_bytes).as_flattened())?;
    out.write_all(&header)?;
    all_blocks.iter().try_for_each(|block| out.write_all(block))
}

/// An illegal entry repeats the one before it, which costs least.
fn pack(block: &[Value], places: &[Option<u16>], width: usize) -> io::Result<Vec<u8>> {
    let (mut bytes, mut last) = (vec![0; 2 * block.len()], 0);
    let (low, high) = bytes.split_at_mut(block.len());
    for ((value, low), high) in block.iter().zip(low).zip(high) {
        last = places[usize::from(value.0)].unwrap_or(last);
        [*low, *high] = last.to_le_bytes();
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&bytes[..width * block.len()])?;
    encoder.finish()
}

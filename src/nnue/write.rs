//! Writing a network's file.

use super::features::INPUTS;
use super::file::{ESCAPE, MAGIC, PAIRWISE_VERSION, VERSION};
use super::network::Network;

impl Network {
    /// A short name that differs between networks: the width and the checksum.
    pub(crate) fn name(&self) -> String {
        let checksum = self.to_bytes().last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        format!("{}-{checksum:08x}", self.width())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        // A network of an earlier version keeps its file and its name.
        let version = match self.hidden {
            Some(_) if self.is_pairwise() => PAIRWISE_VERSION,
            Some(_) => VERSION,
            None if self.policy.is_blank() => 2,
            None => 3,
        };
        let mut weights = Vec::new();
        let mut write = |numbers: &[i16]| {
            for &number in numbers {
                match i8::try_from(number) {
                    _ if version < 4 => weights.extend(number.to_le_bytes()),
                    Ok(short) if short != ESCAPE => weights.push(short as u8),
                    _ => weights.extend([ESCAPE as u8].into_iter().chain(number.to_le_bytes())),
                }
            }
        };
        write(bytemuck::cast_slice(&self.biases));
        write(bytemuck::cast_slice(&self.inputs[..INPUTS * self.columns()]));
        write(bytemuck::cast_slice(&self.skip));
        write(&self.output_biases);
        write(&self.squares);
        if version >= 3 {
            write(bytemuck::cast_slice(&self.policy.0[..]));
        }
        if let Some(hidden) = &self.hidden {
            weights.extend(bytemuck::cast_slice::<_, u8>(&hidden.l1));
            weights.extend(bytemuck::cast_slice(&hidden.tails[..]).iter().copied().flat_map(f32::to_le_bytes));
        }
        let [version, width, checksum] =
            [version, self.width() as u32, crc32fast::hash(&weights)].map(u32::to_le_bytes);
        [&MAGIC[..], &version, &width, &weights, &checksum].concat()
    }

    pub(crate) fn is_start_of_file(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }
}

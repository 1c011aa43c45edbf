//! Zhongyou's (中游) `.ccm`.

use crate::records::binary::nodes::Bytes;
use crate::records::draft::{Draft, square_from_top};

pub(super) const MAGIC: &[u8] = b"\x01\0\x12\0";

/// Returns what follows the record.
pub(super) fn parse<'a>(bytes: &'a [u8], draft: &mut Draft) -> Option<&'a [u8]> {
    let mut bytes = Bytes(bytes.get(MAGIC.len()..)?);
    let (time, plies) = (bytes.number()?, bytes.number()? as usize);
    // The players' day is China's.
    let day = jiff::Timestamp::from_second(i64::from(time) + 8 * 3600).ok().filter(|_| time > 0);
    draft.add_field("Date", &day.map(|day| day.strftime("%Y.%m.%d").to_string()).unwrap_or_default());
    let (moves, _) = bytes.take(plies.checked_mul(9)?)?.as_chunks::<9>();
    draft.add_played(moves.iter().map(|ply| [square_from_top(ply[3], ply[4]), square_from_top(ply[5], ply[6])]));
    Some(bytes.0)
}

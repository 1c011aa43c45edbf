//! BingHe's `.obk`.

use std::sync::LazyLock;

use rusqlite::types::Value;

use super::sqlite::Database;
use super::squares::{places, square};
use crate::board::{Color, Move, Position};
use crate::book::entry::BookMove;

pub(super) const TABLE: &str = "bhobk";

/// From five draws each of Microsoft C's `rand`. The last is for Red to move.
static KEYS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut seed = 0_u32;
    let mut draw = || {
        seed = seed.wrapping_mul(214_013).wrapping_add(2_531_011);
        u64::from(seed >> 16 & 0x7fff)
    };
    (0..=14 * 256).map(|_| (0..5).fold(0, |key, part| key ^ draw() << (15 * part))).collect()
});

fn key(position: &Position) -> u64 {
    let side = if position.side_to_move() == Color::Red { KEYS[14 * 256] } else { 0 };
    places(position).fold(side, |key, place| key ^ KEYS[place])
}

/// A key with its top bit set is stored as the REAL with the same bits, unless that is no number.
fn stored(key: u64) -> Value {
    let real = f64::from_bits(key);
    if key >> 63 == 0 || real.is_nan() { Value::Integer(key as i64) } else { Value::Real(real) }
}

pub(super) fn moves(database: &Database, position: &Position) -> Result<Vec<BookMove>, String> {
    let query = "SELECT vmove, vscore, vwin, vdraw, vlost FROM bhobk WHERE vkey IN (?1, ?2) AND vvalid = 1 LIMIT 256";
    let read = |mv: u16| Some(Move::new(square((mv >> 8) as u8)?, square(mv as u8)?));
    database.moves(query, (stored(key(position)), key(position) as i64), read)
}

/// The file of a book with these positions. A move of weight 0 is marked as not valid.
#[cfg(feature = "cli")]
pub(crate) fn write(positions: impl Iterator<Item = (Position, Vec<BookMove>)>) -> rusqlite::Result<Vec<u8>> {
    use super::squares::number;
    let mut connection = rusqlite::Connection::open_in_memory()?;
    connection.execute_batch(
        "BEGIN; CREATE TABLE bhobk(id INTEGER PRIMARY KEY AUTOINCREMENT, vkey INTEGER, vmove INTEGER, vscore INTEGER, \
         vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB, vindex INTEGER)",
    )?;
    let mut insert = connection
        .prepare("INSERT INTO bhobk(vkey, vmove, vscore, vwin, vdraw, vlost, vvalid) VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    for (position, moves) in positions {
        for BookMove { mv, weight, results: [wins, draws, losses] } in moves {
            let mv = u16::from_be_bytes([number(mv.from()), number(mv.to())]);
            insert.execute((stored(key(&position)), mv, weight, wins, draws, losses, weight > 0))?;
        }
    }
    drop(insert);
    connection.execute_batch("CREATE INDEX idxkey ON bhobk(vkey); COMMIT")?;
    Ok(connection.serialize(rusqlite::MAIN_DB)?.to_vec())
}

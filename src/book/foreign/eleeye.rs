//! ElephantEye's `BOOK.DAT`: records of a key, a move and a weight, sorted by key.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::squares::{places, square};
use crate::board::{Color, Move, Position};
use crate::book::entry::BookMove;

const RECORD_BYTES: u64 = 8;
const MOST_MOVES: u64 = 256;

/// Each third word of RC4's stream under a key of zeros. The first is for Black to move.
static KEYS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let (mut state, mut j): ([u8; 256], u8) = (std::array::from_fn(|i| i as u8), 0);
    for i in 0..256 {
        j = j.wrapping_add(state[i]);
        state.swap(i, j.into());
    }
    let (mut i, mut j) = (0_u8, 0_u8);
    let mut next = || {
        i = i.wrapping_add(1);
        j = j.wrapping_add(state[usize::from(i)]);
        state.swap(i.into(), j.into());
        state[usize::from(state[usize::from(i)].wrapping_add(state[usize::from(j)]))]
    };
    (0..=14 * 256).map(|_| [(); 3].map(|()| u32::from_le_bytes([(); 4].map(|()| next())))[2]).collect()
});

#[derive(Debug)]
pub(super) struct Records {
    file: Mutex<File>,
    count: u64,
}

fn record([a, b, c, d, from, to, low, high]: [u8; 8]) -> (u32, Option<BookMove>) {
    let (mv, weight) = (square(from).zip(square(to)), u16::from_le_bytes([low, high]).into());
    (
        u32::from_le_bytes([a, b, c, d]),
        mv.map(|(from, to)| BookMove { mv: Move::new(from, to), weight, results: [0; 3] }),
    )
}

impl Records {
    /// It has no magic, so it is known by records that are in order and have moves on the board.
    pub(super) fn open(file: File, head: &[u8]) -> Result<Option<Records>, String> {
        let first = Vec::from_iter(head.as_chunks().0.iter().take(64).map(|&bytes| record(bytes)));
        let is_text = head.iter().take(512).all(|&byte| byte >= b' ' || byte.is_ascii_whitespace());
        if first.is_empty()
            || is_text
            || !first.is_sorted_by_key(|(key, _)| key)
            || first.iter().any(|(_, mv)| mv.is_none())
        {
            return Ok(None);
        }
        let length = file.metadata().map_err(|error| error.to_string())?.len();
        if !length.is_multiple_of(RECORD_BYTES) {
            return Err("this ElephantEye book breaks off inside a record".to_owned());
        }
        Ok(Some(Records { file: Mutex::new(file), count: length / RECORD_BYTES }))
    }

    pub(super) fn moves(&self, position: &Position) -> io::Result<Vec<BookMove>> {
        let side = if position.side_to_move() == Color::Black { KEYS[0] } else { 0 };
        let key = places(position).fold(side, |key, place| key ^ KEYS[1 + place]);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut read = |index: u64| {
            let mut bytes = [0; 8];
            file.seek(SeekFrom::Start(index * RECORD_BYTES))
                .and_then(|_| file.read_exact(&mut bytes))
                .map(|()| record(bytes))
        };
        let (mut low, mut high, mut moves) = (0, self.count, Vec::new());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if read(middle)?.0 < key { (middle + 1, high) } else { (low, middle) };
        }
        for index in low..self.count.min(low + MOST_MOVES) {
            match read(index)? {
                (found, mv) if found == key => moves.extend(mv),
                _ => break,
            }
        }
        Ok(moves)
    }
}

//! What `.obk` and `.xqb` share: a table with a row for each move.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags, Params, Row};

use crate::board::Move;
use crate::book::entry::BookMove;

#[derive(Debug)]
pub(super) struct Database(Mutex<Connection>);

fn damage(error: rusqlite::Error) -> String {
    format!("the book cannot be read: {error}")
}

impl Database {
    /// As immutable, SQLite makes no journal or lock beside the file.
    pub(super) fn open(path: &Path) -> Result<Database, String> {
        let uri = format!("file:{}?immutable=1", percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC));
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Connection::open_with_flags(uri, flags).map(|connection| Database(Mutex::new(connection))).map_err(damage)
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A view would not do, since it could run for ever.
    pub(super) fn has_table(&self, name: &str) -> Result<bool, String> {
        let query = "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND lower(name) = ?1";
        self.lock().query_row(query, [name], |row| row.get(0)).map_err(damage)
    }

    /// `query` gives a move, its score, and its wins, draws and losses. The scores are taken for weights.
    pub(super) fn moves(
        &self,
        query: &str,
        key: impl Params,
        read: impl Fn(u16) -> Option<Move>,
    ) -> Result<Vec<BookMove>, String> {
        let number = |row: &Row, column: usize| match row.get_ref(column) {
            Ok(ValueRef::Integer(number)) => number,
            Ok(ValueRef::Real(number)) => number as i64,
            _ => 0,
        };
        let connection = self.lock();
        let mut statement = connection.prepare_cached(query).map_err(damage)?;
        let rows = statement.query_map(key, |row| Ok([0, 1, 2, 3, 4].map(|column| number(row, column))));
        let rows: Vec<[i64; 5]> = rows.and_then(Iterator::collect).map_err(damage)?;
        // Many books score nothing, and their moves are then equally good.
        let is_unscored = rows.iter().all(|row| row[1] <= 0);
        let count = |number: i64| number.clamp(0, u32::MAX.into()) as u32;
        let entry = |[mv, score, results @ ..]: [i64; 5]| {
            let weight = if is_unscored { u32::from(score == 0) } else { count(score) };
            Some(BookMove { mv: read(mv.try_into().ok()?)?, weight, results: results.map(count) })
        };
        Ok(rows.into_iter().filter_map(entry).collect())
    }
}

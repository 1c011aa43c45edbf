//! Other programs' books. They can run to gigabytes, so they are looked up in place, and they are never written to.

mod eleeye;
#[cfg(feature = "sqlite")]
pub(crate) mod obk;
#[cfg(feature = "sqlite")]
mod sqlite;
mod squares;
#[cfg(feature = "sqlite")]
mod xqb;

use std::fs::File;
use std::path::{Path, PathBuf};

use super::entry::BookMove;
use super::mirrored::Mirrored;
use crate::board::Position;

#[derive(Debug)]
pub(crate) struct Foreign {
    pub(super) path: PathBuf,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    ElephantEye(eleeye::Records),
    #[cfg(feature = "sqlite")]
    Obk(sqlite::Database),
    #[cfg(feature = "sqlite")]
    Xqb(sqlite::Database),
}

impl PartialEq for Foreign {
    fn eq(&self, other: &Foreign) -> bool {
        self.path == other.path
    }
}

impl Foreign {
    /// `None` if the file, which starts with `head`, is of no known kind.
    pub(super) fn open(path: &Path, file: File, head: &[u8]) -> Result<Option<Foreign>, String> {
        let kind = match head.starts_with(b"SQLite format 3\0") {
            true => Some(open_database(path)?),
            false => eleeye::Records::open(file, head)?.map(Kind::ElephantEye),
        };
        let book = kind.map(|kind| Foreign { path: path.to_owned(), kind });
        // A book that lacks a column should be refused now, and not in the middle of a game.
        book.as_ref().map(|book| book.stored(&Position::start())).transpose()?;
        Ok(book)
    }

    /// The moves may be illegal. These formats store only one of two mirror images.
    pub(super) fn moves(&self, at: &Mirrored) -> Result<Vec<BookMove>, String> {
        let mut moves = self.stored(&at.position)?;
        if !at.is_symmetric() {
            moves
                .extend(self.stored(&at.image)?.into_iter().map(|entry| BookMove { mv: entry.mv.mirrored(), ..entry }));
        }
        let mut seen = std::collections::HashSet::new();
        moves.retain(|entry| seen.insert(entry.mv));
        Ok(moves)
    }

    fn stored(&self, position: &Position) -> Result<Vec<BookMove>, String> {
        match &self.kind {
            Kind::ElephantEye(records) => records.moves(position).map_err(|error| error.to_string()),
            #[cfg(feature = "sqlite")]
            Kind::Obk(database) => obk::moves(database, position),
            #[cfg(feature = "sqlite")]
            Kind::Xqb(database) => xqb::moves(database, position),
        }
    }
}

#[cfg(feature = "sqlite")]
fn open_database(path: &Path) -> Result<Kind, String> {
    let database = sqlite::Database::open(path)?;
    match (database.has_table(obk::TABLE)?, database.has_table(xqb::TABLE)?) {
        (true, _) => Ok(Kind::Obk(database)),
        (_, true) => Ok(Kind::Xqb(database)),
        _ => Err("this database is neither an .obk nor an .xqb book".to_owned()),
    }
}

#[cfg(not(feature = "sqlite"))]
fn open_database(_: &Path) -> Result<Kind, String> {
    Err("this build of Hanxin reads no .obk or .xqb book; it needs the feature sqlite".to_owned())
}

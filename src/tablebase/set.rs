//! The tables of a folder, and looking a position up in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::TablebaseError;
use super::cache::Cache;
use super::file::{EXTENSION, TableFile};
use super::material::Material;
use super::value::Value;
use crate::board::{Color, PieceKind, Position};
use crate::platform::folders::data_folder;

/// The endgame tables in a folder, as `hanxin tablebase build` writes them. Clones share one cache of up to 64 MiB.
///
/// ```no_run
/// let tables = hanxin::Tablebase::open("tables")?;
/// if let Some(found) = tables.probe(&"3k5/4a4/9/9/9/9/9/9/4N4/4K4 w".parse()?)? {
///     println!("{} after {} plies", found.outcome, found.line.len());
/// }
/// hanxin::Engine::new().set_tablebase(Some(tables));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias = "EGTB", alias = "Tablebases")]
pub struct Tablebase {
    shared: Arc<Shared>,
    /// No table has more pieces than this, nor more attackers.
    most: (u32, u32),
}

struct Shared {
    /// Sorted by material.
    tables: Vec<TableFile>,
    cache: Cache,
    /// The first failure in a search, which has nobody to tell, and whether it has been told since.
    trouble: Mutex<Option<(String, bool)>>,
}

impl Tablebase {
    /// Reads the headers of the tables in a folder. One that is damaged is an error.
    pub fn open(folder: impl AsRef<Path>) -> Result<Tablebase, TablebaseError> {
        let (tables, refused) = Tablebase::open_sound(folder.as_ref())?;
        refused.into_iter().next().map_or(Ok(tables), Err)
    }

    /// The same, but it leaves out the tables that cannot be read, and says why.
    pub(crate) fn open_sound(folder: &Path) -> Result<(Tablebase, Vec<TablebaseError>), TablebaseError> {
        let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<_> = listed.map_err(|error| TablebaseError::Io(folder.to_owned(), error))?;
        // macOS leaves a `._NAME` beside each file that it copies to another system's disk.
        paths.retain(|path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
                && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        });
        paths.sort();
        let (mut tables, mut refused) = (Vec::new(), Vec::new());
        for path in paths {
            match TableFile::open(&path) {
                Ok(table) => tables.push(table),
                Err(error) => refused.push(error),
            }
        }
        tables.sort_by_key(|table| table.material);
        let most = tables.iter().fold((0, 0), |(pieces, attackers), TableFile { material, .. }| {
            (
                material.pieces().max(pieces),
                Color::BOTH.map(|side| material.attackers(side)).iter().sum::<u32>().max(attackers),
            )
        });
        let shared = Arc::new(Shared { tables, cache: Cache::new(), trouble: Mutex::new(None) });
        Ok((Tablebase { shared, most }, refused))
    }

    /// Where `hanxin tablebase build` writes unless it is told otherwise. An empty `HANXIN_TABLEBASE` means nowhere.
    pub(crate) fn usual_folder() -> Option<PathBuf> {
        let chosen = std::env::var_os("HANXIN_TABLEBASE").map(PathBuf::from);
        let folder = chosen.or_else(|| Some(data_folder()?.join("tablebase")));
        folder.filter(|folder| !folder.is_empty())
    }

    /// The sound tables of a folder, or else of the usual one if that exists. A set with no table is `None`.
    pub(crate) fn find(folder: Option<&Path>) -> Result<(Option<Tablebase>, Vec<TablebaseError>), TablebaseError> {
        let folder = folder.map(Path::to_owned).or_else(|| Tablebase::usual_folder().filter(|usual| usual.is_dir()));
        let Some(folder) = folder else { return Ok((None, Vec::new())) };
        let (tables, refused) = Tablebase::open_sound(&folder)?;
        Ok(((!tables.tables().is_empty()).then_some(tables), refused))
    }

    pub(crate) fn tables(&self) -> &[TableFile] {
        &self.shared.tables
    }

    /// It differs if any table does.
    #[cfg(feature = "cli")]
    pub(crate) fn fingerprint(&self) -> String {
        let sums = Vec::from_iter(self.tables().iter().flat_map(|table| table.checksum.to_le_bytes()));
        format!("{}-{:08x}", self.tables().len(), crc32fast::hash(&sums))
    }

    /// A quick test that rules out nearly all the positions that no table has.
    #[inline(always)]
    pub(crate) fn may_have(&self, position: &Position) -> bool {
        let count = |set: u64| {
            (position.army(Color::Red) & set).count_ones() + (position.army(Color::Black) & set).count_ones()
        };
        count(PieceKind::HEAVY | PieceKind::Pawn.set()) <= self.most.1 && count(u64::MAX) <= self.most.0
    }

    pub(super) fn value(&self, position: &Position) -> Result<Option<Value>, TablebaseError> {
        let (material, first) = Material::of(position);
        if material.is_dead() {
            return Ok(Some(Value::DRAW));
        }
        let Ok(number) = self.tables().binary_search_by_key(&material, |table| table.material) else { return Ok(None) };
        let (table, mover) =
            (&self.tables()[number], if position.side_to_move() == first { Color::Red } else { Color::Black });
        let index = table.layout.index(position, first);
        index.map(|index| self.shared.cache.entry((number, table), mover, index)).transpose()
    }

    /// To a search, what cannot be read is unknown.
    pub(crate) fn known(&self, position: &Position) -> Option<Value> {
        self.value(position).unwrap_or_else(|error| self.note(&error))
    }

    pub(super) fn note<T>(&self, error: &TablebaseError) -> Option<T> {
        let mut trouble = self.shared.trouble.lock().unwrap_or_else(PoisonError::into_inner);
        trouble.get_or_insert_with(|| (error.to_string(), false));
        None
    }

    /// The first failure to read for a search, once.
    pub(crate) fn take_trouble(&self) -> Option<String> {
        let mut trouble = self.shared.trouble.lock().unwrap_or_else(PoisonError::into_inner);
        let (text, is_told) = trouble.as_mut()?;
        (!std::mem::replace(is_told, true)).then(|| text.clone())
    }
}

impl std::fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.tables().iter().map(|table| &table.path)).finish()
    }
}

//! The small endgame tables that practice builds when it first needs them.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Mutex;

use tempfile::TempDir;

use crate::analysis::tables::{Plan, build};
use crate::board::Position;
use crate::play::lock::lock;
use crate::runs::Observer;
use crate::tablebase::{Material, Tablebase};

pub(in crate::play::xiangqi) struct OwnTables {
    /// With none, they last as long as the server.
    folder: Option<PathBuf>,
    open: Mutex<Open>,
}

#[derive(Default)]
struct Open {
    tables: Option<Tablebase>,
    /// Those that are known to be whole, with all beneath them.
    materials: Vec<Material>,
    scratch: Option<TempDir>,
}

impl OwnTables {
    pub(in crate::play::xiangqi) fn new(folder: Option<PathBuf>) -> OwnTables {
        OwnTables { folder, open: Mutex::default() }
    }

    pub(in crate::play::xiangqi) fn covering(&self, position: &Position) -> anyhow::Result<Tablebase> {
        let (mut open, (material, _)) = (lock(&self.open), Material::of(position));
        if let Some(tables) = open.tables.clone().filter(|_| open.materials.contains(&material)) {
            return Ok(tables);
        }
        let folder = match (&self.folder, &open.scratch) {
            (Some(folder), _) => folder.clone(),
            (None, Some(scratch)) => scratch.path().to_owned(),
            (None, None) => open.scratch.insert(TempDir::new()?).path().to_owned(),
        };
        build(&Plan::new(&[material], &folder, &ToLog)?, &folder, &ToLog, |_| {})?;
        let (tables, _) = Tablebase::open_sound(&folder)?;
        open.materials.push(material);
        Ok(open.tables.insert(tables).clone())
    }
}

struct ToLog;

impl Observer for ToLog {
    fn problem(&self, problem: &dyn Display) {
        log::error!("{problem}");
    }

    fn remark(&self, remark: &dyn Display) {
        log::info!("{remark}");
    }

    fn suspend(&self, write: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()> {
        write()
    }

    fn begin(&self, _: Option<u64>, _: &str) {}

    fn resume_at(&self, _: u64) {}

    fn advance(&self, _: u64) {}
}

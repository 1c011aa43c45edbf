//! How a long run tells its user what is happening.

use std::fmt::Display;

use crate::records::{Entry, ReadError};

pub(crate) trait Observer: Sync {
    /// Some input was bad. The run goes on, and its exit status will show it.
    fn problem(&self, problem: &dyn Display);
    /// Something worth knowing that is no result.
    fn remark(&self, remark: &dyn Display);
    /// Something may be wrong, though the run goes well.
    fn warn(&self, warning: &dyn Display) {
        self.remark(&format_args!("warning: {warning}"));
    }
    /// Tells of what is wrong with an entry, and returns it if it could be read. It fails if the whole input is bad.
    fn admit(&self, entry: Result<Entry, ReadError>) -> Result<Option<Entry>, ReadError> {
        match &entry {
            Err(error) if error.is_fatal() => return Err(error.clone()),
            Err(error) => self.problem(error),
            Ok(entry) => {
                entry.flaws().iter().for_each(|flaw| self.problem(flaw));
                entry.warnings().iter().for_each(|warning| self.warn(warning));
            }
        }
        Ok(entry.ok())
    }
    /// Keeps any sign of progress out of the way of `write`, which may reach the same screen.
    fn suspend(&self, write: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()>;
    /// A stage of the work starts, which has `total` of `unit` if that is known.
    fn begin(&self, total: Option<u64>, unit: &str);
    /// This much of the stage was done by an earlier run.
    fn resume_at(&self, done: u64);
    fn advance(&self, count: u64);
}

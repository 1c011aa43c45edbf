//! How a long run tells its user what is happening.

use std::fmt::Display;
use std::io;

pub(crate) trait Observer: Sync {
    /// Some input was bad. The run goes on, and its exit status will show it.
    fn problem(&self, problem: &dyn Display);
    /// Something worth knowing that is no result.
    fn remark(&self, remark: &dyn Display);
    /// A result, for standard output.
    fn print(&self, text: &str) -> io::Result<()>;
    /// A stage of the work starts, which has `total` of `unit` if that is known.
    fn begin(&self, total: Option<u64>, unit: &str);
    /// This much of the stage was done by an earlier run.
    fn resume_at(&self, done: u64);
    fn advance(&self, count: u64);
}

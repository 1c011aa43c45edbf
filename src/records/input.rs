//! What the readers of every format read from.

use std::io::Read;

pub(super) type Input<'a> = Box<dyn Read + Send + 'a>;

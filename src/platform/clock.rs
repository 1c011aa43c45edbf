//! The clock. It is the standard library's, except in a browser, where that one panics.

pub(crate) use web_time::Instant;

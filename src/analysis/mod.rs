//! Work on many positions or games at once: batch analysis, game review and making books.

pub(crate) mod books;

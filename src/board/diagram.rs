//! The board drawn in ASCII.

use super::{Piece, Position, Ranks, Square};

impl Position {
    /// The board as lines of text with Red at the bottom. `label` writes a piece in at most `width` characters.
    pub(crate) fn diagram(&self, ranks: Ranks, width: usize, label: impl Fn(Piece, Square) -> String) -> Vec<String> {
        let row = |margin: String, cell: &dyn Fn(u8) -> String| {
            (0..9).fold(format!("{margin:>2} "), |line, file| format!("{line} {:>width$}", cell(file)))
        };
        let mut lines = Vec::new();
        for rank in (0..10).rev() {
            lines.push(row((rank + ranks as u8).to_string(), &|file| {
                let square = Square::at(file, rank);
                self.piece_at(square).map_or_else(|| ".".to_owned(), |piece| label(piece, square))
            }));
            if rank == 5 {
                lines.push(row(String::new(), &|_| "~".to_owned()));
            }
        }
        lines.push(row(String::new(), &|file| char::from(b'a' + file).to_string()));
        lines
    }
}

//! Writing a book of our own, and knowing it again.

use crate::book::Book;
use crate::runs::{Output, Own, Seal};

pub(crate) const OWN: Own = Own::Recognised("an untouched book from this command", |content| match Seal::of(content) {
    Seal::Absent => str::from_utf8(content).is_ok_and(is_as_built),
    seal => seal == Seal::Intact,
});

/// Whether a book with no seal has just the form that building gives, and counts for every move.
fn is_as_built(text: &str) -> bool {
    let mut comment: Vec<&str> = text.lines().skip(1).map_while(|line| line.strip_prefix("# ")).collect();
    // The last says what the columns are.
    comment.pop();
    let comment: String = comment.iter().map(|line| format!("{line}\n")).collect();
    let is_counted = |book: &Book| book.entries.values().flatten().all(|entry| entry.games() > 0);
    Book::parse(text).is_ok_and(|book| is_counted(&book) && book.to_text(&comment) == text)
}

pub(crate) fn write(book: &Book, comment: &str, output: &Output) -> anyhow::Result<()> {
    let text = book.to_text(comment);
    let sealed = |_| Seal::apply(format!("{text}# {}\n", Seal::BLANK));
    output.update(output.file().map(sealed).as_ref().unwrap_or(&text).as_bytes(), true)
}

//! The review that an output already holds, and whether anything would be lost with it.

use std::collections::HashMap;
use std::iter::successors;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::html::{DATA_START, SIGNATURE_START};
use super::pgn::{other_reviewers, without_review};
use crate::analysis::cells::RowFormat;
use crate::board::Position;
use crate::records::{GameFormat, NodeId, Notation, Reader, Record};
use crate::runs::Seal;

const FIRST_TAG: &str = "[Game \"Chinese Chess\"]";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    /// In UTF-8.
    Pgn,
    Html,
    /// These have no seal, so a file of them is not taken for an earlier review.
    Games(GameFormat),
    Rows(RowFormat),
}

pub(super) struct Earlier {
    pub(super) format: Format,
    pub(super) games: Vec<EarlierGame>,
    is_edited: bool,
}

pub(super) struct EarlierGame {
    /// As `line_of` gives it.
    pub(super) line: String,
    /// Its part of the file.
    pub(super) text: String,
    /// The user's part of it, if there is no seal to say that all of that came from the input.
    unsealed: Option<Record>,
}

/// What tells one game from another.
pub(super) fn line_of(record: &Record) -> String {
    position_line(record.start(), record.moves())
}

fn position_line(start: &Position, moves: impl Iterator<Item = impl ToString>) -> String {
    moves.fold(start.to_string(), |line, mv| line + " " + &mv.to_string())
}

impl Earlier {
    pub(super) fn parse(content: &[u8]) -> Option<Earlier> {
        let text = str::from_utf8(content).ok()?;
        if text.starts_with("<!doctype") { Earlier::of_page(text) } else { Earlier::of_pgn(text) }
    }

    /// Why a review of `records` must not take its place, in words that read on from the file's name.
    pub(super) fn objection(&self, records: &[&Record]) -> Option<&'static str> {
        let mut wanted: HashMap<String, Vec<&Record>> = HashMap::new();
        records.iter().for_each(|&record| wanted.entry(line_of(record)).or_default().push(record));
        let has_own_notes = |game: &EarlierGame| {
            game.unsealed.as_ref().is_some_and(|own| !wanted[&game.line].iter().any(|input| is_within(own, input)))
        };
        if self.games.iter().any(|game| !wanted.contains_key(&game.line)) {
            Some("is a review of other games")
        } else {
            (self.is_edited || self.games.iter().any(has_own_notes)).then_some("has been edited since it was written")
        }
    }

    fn of_pgn(text: &str) -> Option<Earlier> {
        let starts = text.match_indices(FIRST_TAG).map(|(at, _)| at).filter(|&at| text[..at].ends_with('\n'));
        let bounds = Vec::from_iter([0].into_iter().chain(starts).chain([text.len()]));
        let (mut games, mut is_edited, mut is_ours) = (Vec::new(), false, false);
        for text in bounds.array_windows().map(|&[start, end]| &text[start..end]) {
            let Some(record) = Reader::from_bytes(text.as_bytes()).flatten().next().map(|entry| entry.into_record())
            else {
                is_edited = true;
                continue;
            };
            let (seal, is_review) = (Seal::of(text.as_bytes()), other_reviewers(&record).is_some());
            // Release 0.1.0 laid its lines out otherwise, and left brackets in comments.
            let plain = |text: &str| {
                text.replace(char::is_whitespace, "")
                    .replace('\u{fe59}', "(")
                    .replace('\u{fe5a}', ")")
                    .replace('-', "_")
            };
            let has_our_form =
                || is_review && Notation::ALL.into_iter().any(|it| plain(&record.to_pgn(it)) == plain(text));
            is_edited |= seal == Seal::Broken || seal == Seal::Absent && !has_our_form();
            is_ours |= is_review;
            let unsealed = (seal == Seal::Absent).then(|| without_review(&record));
            games.push(EarlierGame { line: line_of(&record), text: text.to_owned(), unsealed });
        }
        is_ours.then_some(Earlier { format: Format::Pgn, games, is_edited })
    }

    fn of_page(text: &str) -> Option<Earlier> {
        #[derive(Deserialize)]
        struct Data<'a> {
            #[serde(borrow)]
            games: Vec<&'a RawValue>,
        }
        #[derive(Deserialize)]
        struct Game {
            fen: String,
            nodes: Vec<Node>,
        }
        #[derive(Deserialize)]
        struct Node {
            #[serde(rename = "move")]
            iccs: Option<String>,
            children: Option<Vec<usize>>,
        }
        let (head, rest) = text.split_once(DATA_START)?;
        let data: Data = serde_json::from_str(rest.split_once("</script>")?.0).ok()?;
        let game = |json: &RawValue| {
            let Game { fen, nodes } = serde_json::from_str(json.get()).ok()?;
            let main_line = successors(nodes.first(), |node| nodes.get(*node.children.as_ref()?.first()?));
            let moves = main_line.take(nodes.len()).filter_map(|node| node.iccs.as_ref());
            Some(EarlierGame {
                line: position_line(&fen.parse().ok()?, moves),
                text: json.get().into(),
                unsealed: None,
            })
        };
        let games = data.games.into_iter().map(game).collect::<Option<_>>()?;
        let is_edited = Seal::of(text.as_bytes()) == Seal::Broken || !text.ends_with("</script>\n</body>\n</html>\n");
        head.contains(&format!("{SIGNATURE_START}Hanxin ")).then_some(Earlier {
            format: Format::Html,
            games,
            is_edited,
        })
    }
}

/// Whether `whole` has every tag, move and note of `part`.
fn is_within(part: &Record, whole: &Record) -> bool {
    let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((node, twin)) = pending.pop() {
        let has_notes = part.comment(node).lines().all(|line| whole.comment(twin).contains(line))
            && part.introduction(node) == whole.introduction(twin)
            && part.glyphs(node).iter().all(|glyph| whole.glyphs(twin).contains(glyph));
        let mut twins = whole.children(twin);
        let pair = |child| Some((child, twins.find(|&twin| whole.move_to(twin) == part.move_to(child))?));
        match part.children(node).map(pair).collect::<Option<Vec<_>>>() {
            Some(pairs) if has_notes => pending.extend(pairs),
            _ => return false,
        }
    }
    part.tags().all(|tag| whole.tags().any(|other| other == tag))
        && part.result().is_none_or(|result| whole.result() == Some(result))
}

/// Reads the bytes as an earlier review, and takes a review's remarks out of each game in them.
#[cfg(fuzzing)]
pub(crate) fn fuzz(data: &[u8]) {
    let records = Vec::from_iter(Reader::from_bytes(data).flatten().map(|entry| entry.into_record()));
    let _ = Earlier::parse(data).map(|earlier| earlier.objection(&Vec::from_iter(&records)));
    for mut record in records {
        record.set_tag("Reviewer", "Hanxin 0");
        assert!(without_review(&record).moves().eq(record.moves()));
    }
}

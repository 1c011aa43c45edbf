//! Reviews as one web page that needs no other file. The script in `page/` draws it from the data that is made here.

use serde_json::{Value, json};

use super::judgement::{Judgement, Line, Summary};
use super::{Review, Style, signature};
use crate::board::{Color, Move, Position};
use crate::records::{NodeId, Notation, Record};
use crate::rules::Outcome;

pub(super) const SIGNATURE_START: &str = r#"<meta name="generator" content=""#;
const BODY: &str = include_str!("page/body.html");
const STYLES: [&str; 2] = [include_str!("page/board.css"), include_str!("page/page.css")];
/// Each module stands after those that it imports.
const MODULES: [&str; 5] = [
    include_str!("page/dom.js"),
    include_str!("page/board.js"),
    include_str!("page/graph.js"),
    include_str!("page/panels.js"),
    include_str!("page/main.js"),
];

pub(super) fn write(reviews: &[Review], style: Style) -> String {
    let games: Vec<Value> = reviews.iter().map(|review| game(review, style.notation)).collect();
    // With no `<` in it, nothing that a user wrote can end the element or start another.
    let data = json!({ "words": style.words, "games": games }).to_string().replace('<', "\\u003c");
    let code = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let (code, styles, signature) = (code.collect::<Vec<_>>().join("\n"), STYLES.concat(), signature());
    let (language, title, needs_script) = (style.words.language, style.words.title, style.words.needs_script);
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{SIGNATURE_START}{signature}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
{styles}</style>
</head>
<body>
<noscript>{needs_script}</noscript>
{BODY}<script id="data" type="application/json">{data}</script>
<script type="module">
{code}
</script>
</body>
</html>
"#
    )
}

/// A `Game` of `page/types.d.ts`.
fn game(Review { record, judgements }: &Review, notation: Notation) -> Value {
    let mut tree = Nodes { list: vec![json!({ "comment": record.comment(NodeId::ROOT) })], notation };
    tree.add_record(record, judgements);
    let summaries = Color::BOTH.map(|player| {
        let Summary { moves, best, marks, mean_loss } = Summary::of(judgements, player);
        json!({ "moves": moves, "best": best, "marks": marks, "meanLoss": mean_loss })
    });
    let result = record.result().map(|outcome| if let Outcome::Win(winner) = outcome { winner as usize } else { 2 });
    let details = ["Title", "Event", "Round", "Site", "Date", "Opening"].map(|name| record.tag(name));
    let is_known = |value: &&str| value.contains(char::is_alphanumeric);
    json!({
        "players": (["Red", "Black"].map(|name| record.tag(name).filter(is_known))),
        "details": details.into_iter().flatten().filter(is_known).collect::<Vec<_>>(),
        "result": result,
        "fen": record.start().to_string(),
        "summaries": summaries,
        "nodes": tree.list,
    })
}

/// Every move that the page can show: the game's, its variations' and the engine's. Links are places in the list.
struct Nodes {
    list: Vec<Value>,
    notation: Notation,
}

impl Nodes {
    fn add_record(&mut self, record: &Record, judgements: &[Judgement]) {
        // The last of each is what is left of the judgements, which is nothing off the main line.
        let mut pending = vec![(NodeId::ROOT, 0, record.start().clone(), judgements)];
        while let Some((parent, place, before, judgements)) = pending.pop() {
            let mut children = Vec::new();
            for (node, mv) in record.children(parent).filter_map(|node| Some((node, record.move_to(node)?))) {
                let mut position = before.clone();
                let child = self.add_move(place, &mut position, mv);
                self.list[child]["comment"] =
                    [record.introduction(node), record.comment(node)].join("\n").trim().into();
                self.list[child]["glyphs"] = record.glyphs(node).into();
                let judged = judgements.split_first().filter(|_| children.is_empty());
                if let Some((judgement, _)) = judged {
                    self.list[child]["review"] = self.add_judgement(judgement, (place, &before), (child, &position));
                }
                pending.push((node, child, position, judged.map_or(&[], |(_, later)| later)));
                children.push(child);
            }
            self.list[place]["children"] = children.into();
        }
    }

    fn add_judgement(&mut self, judgement: &Judgement, before: (usize, &Position), after: (usize, &Position)) -> Value {
        let worth = |line: &Line, first: Option<usize>| json!({ "score": judgement.score_text(line), "expected": judgement.red_expects(line), "line": first });
        let played = &judgement.played;
        json!({
            "mark": judgement.mark().map(|mark| mark as usize),
            "played": worth(played, self.add_line(after, &played.moves[1..])),
            "better": judgement.better.as_ref().map(|better| worth(better, self.add_line(before, &better.moves))),
        })
    }

    /// Adds moves that `parent` does not count among its children, and returns the place of the first.
    fn add_line(&mut self, (mut parent, position): (usize, &Position), moves: &[Move]) -> Option<usize> {
        let (mut position, mut first) = (position.clone(), None);
        for &mv in moves {
            let child = self.add_move(parent, &mut position, mv);
            if *first.get_or_insert(child) != child {
                self.list[parent]["children"] = json!([child]);
            }
            parent = child;
        }
        first
    }

    fn add_move(&mut self, parent: usize, position: &mut Position, mv: Move) -> usize {
        self.list.push(json!({
            "parent": parent,
            "move": mv.to_string(),
            "text": self.notation.write(position, mv),
            "number": position.move_number(),
            "side": position.side_to_move() as usize,
        }));
        position.make(mv);
        self.list.len() - 1
    }
}

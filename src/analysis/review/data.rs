//! What the page is told of the reviews. `web/src/review/types.d.ts` has the same shapes.

use serde::Serialize;
use serde_json::{Value, json};

use super::Review;
use super::judgement::{Judgement, Line, Summary};
use super::page_words::PageWords;
use super::pgn::without_review;
use super::words::{Language, Words};
use crate::board::{Color, Move, Position};
use crate::records::{NodeId, Notation, Record};
use crate::rules::Outcome;

#[derive(Serialize)]
struct AllWords {
    #[serde(flatten)]
    of_moves: &'static Words,
    #[serde(flatten)]
    of_page: &'static PageWords,
}

#[derive(Serialize)]
struct Game {
    #[serde(flatten)]
    particulars: Value,
    nodes: Vec<Node>,
}

/// A record may have millions of these, which as `Value`s would take gigabytes.
#[derive(Default, Serialize)]
struct Node {
    /// `None` for the start.
    #[serde(flatten)]
    step: Option<Step>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    glyphs: Option<Box<[u8]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    children: Option<Box<[usize]>>,
}

#[derive(Serialize)]
struct Step {
    parent: usize,
    #[serde(rename = "move")]
    iccs: String,
    text: String,
    number: u32,
    side: u8,
}

/// All the data, as JSON. `games` are what `game` gave.
pub(super) fn of(games: &[&str], language: Language) -> String {
    let words = AllWords { of_moves: language.words(), of_page: PageWords::of(language) };
    format!(r#"{{"words":{},"games":[{}]}}"#, serde_json::to_string(&words).unwrap_or_default(), games.join(","))
}

pub(super) fn game(Review { record, judgements, .. }: &Review, notation: Notation) -> String {
    let record = &without_review(record);
    let start = Node { comment: Some(record.comment(NodeId::ROOT).into()), ..Node::default() };
    let mut tree = Nodes { list: vec![start], notation };
    tree.add_record(record, judgements);
    let summaries = Color::BOTH.map(|player| {
        let Summary { moves, best, marks, mean_loss } = Summary::of(judgements, player);
        json!({ "moves": moves, "best": best, "marks": marks, "meanLoss": mean_loss })
    });
    let result = record.result().map(|outcome| if let Outcome::Win(winner) = outcome { winner as usize } else { 2 });
    let details = ["Title", "Event", "Round", "Site", "Date", "Opening"].map(|name| record.tag(name));
    let is_known = |value: &&str| value.contains(char::is_alphanumeric);
    let particulars = json!({
        "players": (["Red", "Black"].map(|name| record.tag(name).filter(is_known))),
        "details": details.into_iter().flatten().filter(is_known).collect::<Vec<_>>(),
        "result": result,
        "fen": record.start().to_string(),
        "summaries": summaries,
    });
    serde_json::to_string(&Game { particulars, nodes: tree.list }).unwrap_or_default()
}

/// Every move that the page can show: the game's, its variations' and the engine's. Links are places in the list.
struct Nodes {
    list: Vec<Node>,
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
                self.list[child].comment =
                    Some([record.introduction(node), record.comment(node)].join("\n").trim().into());
                self.list[child].glyphs = Some(record.glyphs(node).into());
                let judged = judgements.split_first().filter(|_| children.is_empty());
                if let Some((judgement, _)) = judged {
                    self.list[child].review = Some(self.add_judgement(judgement, (place, &before), (child, &position)));
                }
                if record.children(node).next().is_some() {
                    pending.push((node, child, position, judged.map_or(&[], |(_, later)| later)));
                } else {
                    self.list[child].children = Some(Box::default());
                }
                children.push(child);
            }
            self.list[place].children = Some(children.into());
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
                self.list[parent].children = Some([child].into());
            }
            parent = child;
        }
        first
    }

    fn add_move(&mut self, parent: usize, position: &mut Position, mv: Move) -> usize {
        let (iccs, text) = (mv.to_string(), self.notation.write(position, mv));
        let step = Step { parent, iccs, text, number: position.move_number(), side: position.side_to_move() as u8 };
        self.list.push(Node { step: Some(step), ..Node::default() });
        position.make(mv);
        self.list.len() - 1
    }
}

//! Puzzles as a page to print, with the answers on a sheet of their own.

use std::fmt::Write;

use super::puzzle::Puzzle;
use crate::analysis::review::Language;
use crate::board::Color;
use crate::records::{Diagram, Notation};
use crate::web;

pub(super) fn diagram(puzzle: &Puzzle, number: usize, language: Language) -> Diagram {
    let mut diagram = Diagram::new(puzzle.position.clone());
    diagram.is_flipped = puzzle.position.side_to_move() == Color::Black;
    diagram.caption = format!("{number}. {} {}", puzzle.goal(language), "★".repeat(puzzle.difficulty as usize));
    diagram
}

pub(super) fn page(puzzles: &[Puzzle], language: Language, notation: Notation) -> String {
    let words = [["en", "Puzzles", "Answers"], ["zh-Hans", "习题", "答案"], ["zh-Hant", "習題", "答案"]];
    let ([tag, title, answers], style) = (words[language as usize], web::file("puzzles/sheet.css").unwrap_or_default());
    let mut out =
        format!("<!doctype html>\n<html lang=\"{tag}\">\n<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n");
    let _ = write!(out, "<style>\n{style}</style>\n</head>\n<body>\n<h1>{title}</h1>\n<main>\n");
    out.extend(puzzles.iter().zip(1..).map(|(puzzle, number)| diagram(puzzle, number, language).to_svg()));
    let _ = write!(out, "</main>\n<section>\n<h1>{answers}</h1>\n<ol>\n");
    for puzzle in puzzles {
        let _ = writeln!(
            out,
            "<li>{}</li>",
            notation.write_line(&puzzle.position, puzzle.solution.iter().copied()).join(" ")
        );
    }
    out + "</ol>\n</section>\n</body>\n</html>\n"
}

//! A position as an SVG diagram.

use std::fmt::Write;

use quick_xml::escape::escape;

use crate::board::{Color, Move, Position, Square};
use crate::records::notation::glyph_of;

const STEP: i32 = 50;
const INK: &str = "#4a3420";

/// A picture of a position, with any arrows and a caption.
///
/// ```
/// let mut diagram = hanxin::Diagram::new(hanxin::Position::start());
/// diagram.arrows.push("h2e2".parse()?);
/// assert!(diagram.to_svg().starts_with("<svg"));
/// # Ok::<(), hanxin::ParseMoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "svg")]
pub struct Diagram {
    /// The position shown.
    pub position: Position,
    /// The move that led to it, which gets a grey arrow.
    pub last_move: Option<Move>,
    /// These get green arrows, and need not be legal.
    pub arrows: Vec<Move>,
    /// Whether Black is at the bottom.
    pub is_flipped: bool,
    /// A line of text beneath the board. It may be empty.
    pub caption: String,
}

impl Diagram {
    const WIDTH: i32 = 10 * STEP;
    const HEIGHT: i32 = 12 * STEP;

    /// The position alone, with Red at the bottom.
    pub fn new(position: Position) -> Diagram {
        Diagram { position, last_move: None, arrows: Vec::new(), is_flipped: false, caption: String::new() }
    }

    /// An SVG image that needs no other file.
    pub fn to_svg(&self) -> String {
        Diagram::sheet(std::slice::from_ref(self))
    }

    /// Several diagrams in one image, three to a row.
    pub(crate) fn sheet(diagrams: &[Diagram]) -> String {
        let columns = diagrams.len().clamp(1, 3) as i32;
        let spare = if diagrams.iter().all(|diagram| diagram.caption.is_empty()) { STEP } else { 0 };
        let (width, row) = (columns * Diagram::WIDTH, Diagram::HEIGHT - spare);
        let height = diagrams.len().div_ceil(3) as i32 * row;
        let mut out = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
        );
        out += r#"font-family="KaiTi, STKaiti, 'Noto Serif CJK SC', serif" text-anchor="middle">"#;
        for (diagram, place) in diagrams.iter().zip(0..) {
            let _ = writeln!(out, "\n<g transform=\"translate({} {})\">", place % 3 * Diagram::WIDTH, place / 3 * row);
            diagram.draw(&mut out);
            out += "</g>";
        }
        out + "\n</svg>\n"
    }

    fn point(&self, square: Square) -> (i32, i32) {
        let square = if self.is_flipped { square.mirrored().flipped() } else { square };
        (STEP * (1 + i32::from(square.file())), STEP * (10 - i32::from(square.rank())))
    }

    fn draw(&self, out: &mut String) {
        let _ = writeln!(out, "<desc>{}</desc>", self.position);
        self.draw_ground(out);
        for (square, piece) in self.position.pieces() {
            // Black's discs are filled, so that the sides differ on paper without colour.
            let (fill, ink) = if piece.color == Color::Red { ("#fffaf0", "#b3130b") } else { ("#222", "#fff") };
            let ((x, y), edge) = (self.point(square), if piece.color == Color::Red { ink } else { fill });
            let _ = write!(out, r#"<circle cx="{x}" cy="{y}" r="22" fill="{fill}" stroke="{edge}" stroke-width="2"/>"#);
            let _ = writeln!(
                out,
                r#"<text x="{x}" y="{}" font-size="29" fill="{ink}">{}</text>"#,
                y + 10,
                glyph_of(piece, true)
            );
        }
        self.last_move.iter().for_each(|&mv| self.draw_arrow(mv, "#5b7083", out));
        self.arrows.iter().for_each(|&mv| self.draw_arrow(mv, "#15781b", out));
        if !self.caption.is_empty() {
            let caption = self.caption.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
            let ems: usize = caption.chars().map(|c| if c.is_ascii() { 55 } else { 100 }).sum();
            let size = (46_000 / ems).clamp(8, 22);
            let _ = writeln!(out, r#"<text x="250" y="578" font-size="{size}">{}</text>"#, escape(caption));
        }
    }

    fn draw_ground(&self, out: &mut String) {
        let mut path = String::from("M200 50l100 100M300 50l-100 100M200 400l100 100M300 400l-100 100");
        path.extend((1..=10).map(|rank| format!("M50 {}h400", rank * STEP)));
        path.extend((2..=8).map(|file| format!("M{} 50v200m0 50v200", file * STEP)));
        let _ = writeln!(out, r##"<rect x="4" y="4" width="492" height="542" rx="6" fill="#f6e3bd"/>"##);
        let _ =
            writeln!(out, r#"<path d="{path}M50 50v450M450 50v450" fill="none" stroke="{INK}" stroke-width="1.5"/>"#);
        let _ = write!(out, r#"<g font-size="15" fill="{INK}"><text x="150" y="283" font-size="24">楚河</text>"#);
        out.push_str(r#"<text x="350" y="283" font-size="24">漢界</text>"#);
        for (numerals, is_at_bottom) in [("九八七六五四三二一", !self.is_flipped), ("987654321", self.is_flipped)]
        {
            for (numeral, file) in numerals.chars().zip(1..) {
                let (x, y) = if is_at_bottom { (file * STEP, 540) } else { ((10 - file) * STEP, 21) };
                let _ = write!(out, r#"<text x="{x}" y="{y}">{numeral}</text>"#);
            }
        }
        out.push_str("</g>\n");
    }

    fn draw_arrow(&self, mv: Move, colour: &str, out: &mut String) {
        let ((x, y), (to_x, to_y)) = (self.point(mv.from()), self.point(mv.to()));
        let (across, down) = (f64::from(to_x - x), f64::from(to_y - y));
        let (neck, angle) = (across.hypot(down) - 32.0, down.atan2(across).to_degrees());
        let _ = writeln!(
            out,
            r#"<path class="arrow" d="M8 -4H{neck:.0}v-8l20 12l-20 12v-8H8z" transform="translate({x} {y}) rotate({angle:.1})" fill="{colour}" opacity="0.8"/>"#
        );
    }
}

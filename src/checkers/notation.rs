//! Moves and positions as text.

use std::fmt;
use std::str::FromStr;

use super::hole::{HOLES, MARBLES, ROWS, row_letter};
use super::{Color, Hole, Move, Position, Seating, quoted};

/// A move as it is written, legal or not: the holes that the marble visits, or none for a pass.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route(pub(super) Vec<Hole>);

impl Route {
    pub(crate) fn holes(&self) -> &[Hole] {
        &self.0
    }

    pub(super) fn to_move(&self) -> Move {
        if let [from, .., to] = self.0[..] { Move::Go(from, to) } else { Move::Pass }
    }

    pub(crate) fn hops(&self) -> usize {
        self.0.array_windows().filter(|[from, to]| from.rays().iter().any(|[_, beyond]| beyond == to)).count()
    }
}

impl From<Move> for Route {
    fn from(mv: Move) -> Route {
        Route(if let Move::Go(from, to) = mv { vec![from, to] } else { Vec::new() })
    }
}

impl FromStr for Route {
    type Err = String;

    fn from_str(text: &str) -> Result<Route, String> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Route(Vec::new()));
        }
        if !text.contains('-') {
            return Err(format!("{} is not a move: write holes joined by hyphens, as in n1-m5, or pass", quoted(text)));
        }
        text.split('-').map(str::parse).collect::<Result<_, _>>().map(Route)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let holes: Vec<_> = self.0.iter().map(Hole::to_string).collect();
        f.pad(&if holes.is_empty() { "pass".to_owned() } else { holes.join("-") })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Route::from(*self).fmt(f)
    }
}

fn read_row(row: usize, text: &str) -> Result<Vec<Option<Color>>, String> {
    let (name, length) = (row_letter(row), usize::from(ROWS[row]));
    let (mut cells, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next().filter(|_| cells.len() <= length) {
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if digits.is_empty() {
            cells.push(if first == '.' { None } else { Some(read_color(first)?) });
            rest = &rest[first.len_utf8()..];
        } else {
            cells.resize(cells.len() + digits.parse().unwrap_or(HOLES).min(HOLES), None);
            rest = after;
        }
    }
    if cells.len() == length {
        Ok(cells)
    } else {
        Err(format!("{} does not fit row {name}, whose length is {length}", quoted(text)))
    }
}

fn read_color(letter: char) -> Result<Color, String> {
    Color::of_letter(letter).ok_or_else(|| format!("{letter:?} is not a colour: they are R, W, Y, B, P and G"))
}

fn read_armies(board: &str) -> Result<Vec<(Color, [Hole; MARBLES])>, String> {
    let count = board.split('/').count();
    if count != ROWS.len() {
        return Err(format!("a position has {} rows, not {count}", ROWS.len()));
    }
    let rows = board.split('/').enumerate().map(|(row, text)| read_row(row, text));
    let cells = rows.collect::<Result<Vec<_>, _>>()?.concat();
    let army = |color| {
        let holes: Vec<_> = Hole::all().filter(|hole| cells[hole.index()] == Some(color)).collect();
        let miscount = |_| format!("{color} must have {MARBLES} marbles, not {}", holes.len());
        holes[..].try_into().map(|holes| (color, holes)).map_err(miscount)
    };
    Color::ALL.into_iter().filter(|&color| cells.contains(&Some(color))).map(army).collect()
}

impl FromStr for Position {
    type Err = String;

    fn from_str(text: &str) -> Result<Position, String> {
        let mut fields = text.split_whitespace();
        let armies = read_armies(fields.next().unwrap_or_default())?;
        let colors: Vec<_> = armies.iter().map(|&(color, _)| color).collect();
        Seating::of(colors.len())?;
        if !Seating::allows(&colors) {
            return Err("two or four players sit in opposite corners, and three in every other corner".to_owned());
        }
        let read_players = |field: &str| -> Result<Vec<Color>, String> {
            let seated =
                |color| if colors.contains(&color) { Ok(color) } else { Err(format!("{color} has no marbles")) };
            field.chars().map(|letter| read_color(letter).and_then(seated)).collect()
        };
        let Some(&[turn]) = fields.next().filter(|field| field.len() == 1).map(read_players).transpose()?.as_deref()
        else {
            return Err("the letter of the colour to move must follow the rows".to_owned());
        };
        let misplaced = |field| format!("expected 'moves' after the position, not {}", quoted(field));
        let finished = match fields.next() {
            Some(field) if field.contains('-') => return Err(misplaced(field)),
            field => read_players(field.unwrap_or_default())?,
        };
        for (earlier, &color) in finished.iter().enumerate() {
            if finished[..earlier].contains(&color) {
                return Err(format!("{color} cannot have finished twice"));
            }
            if !armies.iter().any(|(own, holes)| *own == color && holes.iter().any(|hole| color.goal().contains(hole)))
            {
                return Err(format!("{color} cannot have finished, with no marble in the opposite corner"));
            }
        }
        fields.next().map_or_else(|| Ok(Position::new(&armies, turn, &finished)), |field| Err(misplaced(field)))
    }
}

impl Position {
    /// Each row's letters, with dots for the empty holes.
    fn rows(&self) -> [Vec<char>; ROWS.len()] {
        let mut letters = Hole::all().map(|hole| self.get(hole).map_or('.', Color::letter));
        ROWS.map(|length| letters.by_ref().take(length.into()).collect())
    }

    pub(crate) fn diagram(&self) -> String {
        let line = |(row, letters): (usize, &Vec<char>)| {
            let holes: String = letters.iter().flat_map(|&letter| [' ', letter]).collect();
            format!("{} {}{holes}\n", row_letter(row), " ".repeat(13 - letters.len()))
        };
        self.rows().iter().enumerate().map(line).collect()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let write_run = |run: &[char]| if run[0] == '.' { run.len().to_string() } else { String::from_iter(run) };
        let rows = self.rows().map(|letters| letters.chunk_by(char::eq).map(write_run).collect::<String>());
        let finished: String = self.finishers().map(Color::letter).collect();
        f.write_str(format!("{} {} {finished}", rows.join("/"), self.turn().letter()).trim_end())
    }
}

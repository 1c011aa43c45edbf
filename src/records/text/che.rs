//! QQ's `.che`: a 1, the count of plies, and ten numbers for each.

use crate::board::Square;
use crate::records::ReadError;
use crate::records::draft::Draft;

const NUMBERS_PER_PLY: usize = 10;

pub(super) fn is_numbers(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace() || byte == 0)
}

fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().unwrap_or(usize::MAX))
}

/// How many numbers the record has that starts with this line, if one does.
pub(super) fn length(line: &str) -> Option<usize> {
    let mut numbers = numbers(Some(line).filter(|line| is_numbers(line))?);
    let [Some(1), Some(plies), Some(_), Some(32)] = std::array::from_fn(|_| numbers.next()) else { return None };
    plies.checked_mul(NUMBERS_PER_PLY)?.checked_add(2)
}

pub(super) fn count(line: &str) -> usize {
    numbers(line).count()
}

pub(super) fn parse(text: &str, line: usize) -> Result<Draft<'static>, ReadError> {
    let (numbers, mut draft) = (Vec::from_iter(numbers(text)), Draft::new(line));
    let (plies, _) = numbers.get(2..).unwrap_or_default().as_chunks::<NUMBERS_PER_PLY>();
    if numbers.get(1) != Some(&plies.len()) {
        return Err(ReadError::new(line, format!("the QQ record has {} plies, which is not its count", plies.len())));
    }
    let square = |rank: usize, file: usize| Square::new(file.try_into().ok()?, rank.try_into().ok()?);
    draft.add_played(plies.iter().map(|ply| [square(ply[3], ply[4]), square(ply[5], ply[6])]));
    Ok(draft)
}

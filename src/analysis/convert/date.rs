//! The dates of games, which are written in many ways and often only in part.

use std::str::FromStr;

use crate::records::narrow;

/// A year, and its month and day as far as they are known.
fn date(text: &str) -> Option<Vec<u32>> {
    let text = String::from_iter(text.chars().map(narrow));
    let groups =
        Vec::from_iter(text.split(|c: char| !c.is_ascii_digit() && c != '?').filter(|group| !group.is_empty()));
    let groups = match groups[..] {
        [packed, ..] if packed.len() == 8 => vec![&packed[..4], &packed[4..6], &packed[6..]],
        [year, ..] if year.len() == 4 => groups,
        // With the year last, the day and the month may stand in either order.
        _ => vec![*groups.iter().find(|group| group.len() == 4)?],
    };
    let number = |(group, most): (&str, u32)| group.parse().ok().filter(|number| (1..=most).contains(number));
    Some(Vec::from_iter(groups.into_iter().zip([9999, 12, 31]).map_while(number))).filter(|parts| !parts.is_empty())
}

/// `2005`, `2005-01-18`, or `FROM..TO`, of which either may be left out. An empty end is open.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dates([Vec<u32>; 2]);

impl FromStr for Dates {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Dates, Self::Err> {
        let end = |text: &str| {
            let groups = text.split(|c: char| !c.is_ascii_digit()).filter(|group| !group.is_empty());
            let count: usize = groups.map(|group| if group.len() == 8 { 3 } else { 1 }).sum();
            if text.trim().is_empty() { Some(Vec::new()) } else { date(text).filter(|parts| parts.len() == count) }
        };
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let dates = end(first).zip(end(last)).filter(|(first, last)| is_not_after(first, last));
        dates.map(|(first, last)| Dates([first, last])).ok_or("expected a date such as 2005 or 2005-01-18, or FROM..TO")
    }
}

impl Dates {
    /// A game of which only the year is known is of any day in it.
    pub(super) fn contains(&self, text: &str) -> bool {
        date(text).is_some_and(|date| is_not_after(&self.0[0], &date) && is_not_after(&date, &self.0[1]))
    }
}

fn is_not_after(one: &[u32], other: &[u32]) -> bool {
    let known = one.len().min(other.len());
    one[..known] <= other[..known]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_found_however_it_is_written() {
        let dates: Dates = "2005-01-10..2005.2".parse().unwrap();
        let inside = ["2005.01.18", "2005年2月28日 21点", "20050110", "２００５／１／１８", "2005.??.??", "18/01/2005"];
        let outside = ["2005-01-09", "2005-3-1", "2006", "????.??.??", "0000-00-00", ""];
        assert_eq!(
            (inside.map(|it| dates.contains(it)), outside.map(|it| dates.contains(it))),
            ([true; 6], [false; 6])
        );
    }

    #[test]
    fn a_range_that_could_be_misread_is_refused() {
        for text in ["2005-2010", "2005-13", "01/02/2005", "2010..2005", "soon"] {
            assert!(text.parse::<Dates>().is_err(), "{text}");
        }
        assert_eq!("..20050118".parse(), Ok(Dates([vec![], vec![2005, 1, 18]])));
    }
}

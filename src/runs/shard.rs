//! Dealing numbered work out to machines that never talk to each other.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MOST_SHARDS: u32 = 1_000_000;

/// `K/N`: of items numbered from 0, every Nth, starting with the Kth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// A run that is not divided.
    pub(crate) const WHOLE: Shard = Shard { number: 1, count: 1 };

    /// K, from 1.
    pub(crate) fn number(self) -> u64 {
        self.number.into()
    }

    pub(crate) fn count(self) -> u64 {
        self.count.into()
    }

    pub(crate) fn owns(self, item: u64) -> bool {
        item % self.count() == self.number() - 1
    }

    /// Its item that has `earlier` others of its own before it.
    pub(crate) fn item(self, earlier: u64) -> u64 {
        earlier * self.count() + self.number() - 1
    }

    /// How many of the first `items` it owns.
    pub(crate) fn share(self, items: u64) -> u64 {
        items / self.count() + u64::from(items % self.count() >= self.number())
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.trim().parse(), count.trim().parse()) {
            (Ok(number @ 1..), Ok(count @ ..=MOST_SHARDS)) if number <= count => Ok(Shard { number, count }),
            _ => Err("expected K/N, such as 2/8, with K from 1 to N and N up to 1,000,000"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Shard, &'static str> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_has_one_owner_who_counts_it() {
        for (count, items) in [(1, 5), (3, 0), (3, 9), (3, 10), (7, 4)] {
            let mut dealt = Vec::new();
            for shard in (1..=count).map(|number| Shard { number, count }) {
                let owned: Vec<u64> = (0..items).filter(|&item| shard.owns(item)).collect();
                assert_eq!(owned, Vec::from_iter((0..shard.share(items)).map(|earlier| shard.item(earlier))));
                dealt.extend(owned);
            }
            dealt.sort_unstable();
            assert_eq!(dealt, Vec::from_iter(0..items));
        }
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!("1/1".parse(), Ok(Shard::WHOLE));
        for text in ["", "3", "0/4", "5/4", "1/0", "-1/4", "1/2/3", "1/1000001"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}

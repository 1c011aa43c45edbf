//! A checksum inside a text that people may edit, by which a command knows its own output to be untouched.

use std::ops::Range;

const LABEL: &str = "hanxin-checksum ";
const DIGITS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seal {
    Intact,
    Broken,
    /// As in all that release 0.1.0 wrote.
    Absent,
}

impl Seal {
    /// What a text holds where its seal is to go.
    pub(crate) const BLANK: &str = "hanxin-checksum 00000000";

    /// Fills in the first `BLANK` with the CRC-32 of all the rest.
    pub(crate) fn apply(mut text: String) -> String {
        if let Some((place, checksum)) = find(text.as_bytes()).filter(|(place, _)| text.get(place.clone()).is_some()) {
            text.replace_range(place, &checksum);
        }
        text
    }

    pub(crate) fn of(bytes: &[u8]) -> Seal {
        match find(bytes) {
            Some((place, checksum)) if bytes[place.clone()] == *checksum.as_bytes() => Seal::Intact,
            Some(_) => Seal::Broken,
            None => Seal::Absent,
        }
    }
}

/// Where the digits stand, and what they should be.
fn find(bytes: &[u8]) -> Option<(Range<usize>, String)> {
    let start = memchr::memmem::find(bytes, LABEL.as_bytes())? + LABEL.len();
    let mut hasher = crc32fast::Hasher::new();
    [&bytes[..start], bytes.get(start + DIGITS..)?].into_iter().for_each(|part| hasher.update(part));
    Some((start..start + DIGITS, format!("{:08x}", hasher.finalize())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_change_leaves_a_seal_intact() {
        let sealed = Seal::apply(format!("先 {}\n后", Seal::BLANK)).into_bytes();
        assert_eq!([Seal::of(&sealed), Seal::of(b"notes")], [Seal::Intact, Seal::Absent]);
        assert_eq!(Seal::of(&[&sealed[..], b"\n"].concat()), Seal::Broken);
        for place in 0..sealed.len() {
            let mut changed = sealed.clone();
            changed[place] ^= 1;
            assert!(![&changed[..], &sealed[..place]].map(Seal::of).contains(&Seal::Intact), "{place}");
        }
    }
}

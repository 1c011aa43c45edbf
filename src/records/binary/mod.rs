//! Binary formats: XQStudio's XQF, CCBridge's records and libraries, and what game servers save.

mod cbl;
mod cbr;
mod joined;
mod nodes;
mod old_cbl;
mod online;
pub(super) mod xqf;

pub(super) use cbl::Library;
pub(super) use joined::Joined;
pub(super) use old_cbl::OldLibrary;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Xqf,
    Cbr,
    Cbl,
    /// The compressed libraries of CCBridge's early versions.
    OldCbl,
    Online(online::Server),
}

impl Format {
    pub(super) fn of(head: &[u8]) -> Option<Format> {
        match head {
            // A line of text may start with these letters too, but has no zero bytes.
            [b'X', b'Q', ..] if head.contains(&0) || head.get(2).is_some_and(|version| (14..32).contains(version)) => {
                Some(Format::Xqf)
            }
            _ if head.starts_with(cbr::MAGIC) => Some(Format::Cbr),
            _ if head.starts_with(cbl::MAGIC) => Some(Format::Cbl),
            _ if head.starts_with(old_cbl::MAGIC) => Some(Format::OldCbl),
            _ => online::Server::of(head).map(Format::Online),
        }
    }
}

/// Whether the start of a file is that of an archive, a picture or the like.
pub(super) fn is_foreign(head: &[u8]) -> bool {
    let magics: [&[u8]; 6] = [b"PK\x03\x04", b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\x89PNG", b"%PDF-"];
    let controls = head.iter().filter(|&&byte| byte < 9 || (14..27).contains(&byte)).count();
    magics.iter().any(|magic| head.starts_with(magic)) || controls > 16.max(head.len() / 16)
}

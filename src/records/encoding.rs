//! Text encodings, and telling them apart in files that do not declare theirs.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::mojibake::is_mojibake;
use super::notation::{is_direction, kind_of_glyph};

/// A text encoding in which game files are saved.
///
/// ```
/// let reader = hanxin::Reader::from_bytes(b"[Red \"\xba\xab\xd0\xc5\"]\n1. h2e2 *\n");
/// let entry = reader.with_encoding(hanxin::Encoding::Gbk).next().expect("there is a game")?;
/// assert_eq!(entry.record().tag("Red"), Some("韩信"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8.
    Utf8,
    /// UTF-16 with the low byte first, as Windows saves it.
    Utf16Le,
    /// UTF-16 with the high byte first.
    Utf16Be,
    /// GBK, of mainland China. GB 2312 and GB 18030 are read as well.
    Gbk,
    /// Big5, of Taiwan and Hong Kong.
    Big5,
    /// Windows-1252, which covers the Latin-1 of the chess PGN standard.
    Latin1,
}

/// More of a text than this does not make a guess better.
const SAMPLE_BYTES: usize = 1 << 16;

impl Encoding {
    pub(crate) fn codec(self) -> &'static encoding_rs::Encoding {
        match self {
            Encoding::Utf8 => encoding_rs::UTF_8,
            Encoding::Utf16Le => encoding_rs::UTF_16LE,
            Encoding::Utf16Be => encoding_rs::UTF_16BE,
            Encoding::Gbk => encoding_rs::GBK,
            Encoding::Big5 => encoding_rs::BIG5,
            Encoding::Latin1 => encoding_rs::WINDOWS_1252,
        }
    }

    pub(crate) fn is_utf16(self) -> bool {
        matches!(self, Encoding::Utf16Le | Encoding::Utf16Be)
    }

    pub(super) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.codec().decode_without_bom_handling(bytes).0
    }

    /// The text's bytes, and the first character that the encoding lacks.
    pub(crate) fn encode(self, text: &str) -> (Vec<u8>, Option<char>) {
        match self {
            Encoding::Utf16Le => return (text.encode_utf16().flat_map(u16::to_le_bytes).collect(), None),
            Encoding::Utf16Be => return (text.encode_utf16().flat_map(u16::to_be_bytes).collect(), None),
            Encoding::Utf8 => return (text.into(), None),
            _ => {}
        }
        let (mut bytes, mut missing) = (Vec::with_capacity(text.len()), None);
        for c in text.chars() {
            let mut buffer = [0; 4];
            let character = c.encode_utf8(&mut buffer);
            if c.is_ascii() {
                bytes.extend(character.as_bytes());
                continue;
            }
            match self.codec().encode(character) {
                (code, _, false) if self != Encoding::Big5 || is_plain_big5(&code) => bytes.extend(&*code),
                _ => {
                    missing.get_or_insert(c);
                    bytes.push(b'?');
                }
            }
        }
        (bytes, missing)
    }

    /// Recognises UTF-16 by its byte order mark, or by the zero bytes of its ASCII characters.
    pub(super) fn sniff_utf16(head: &[u8]) -> Option<Encoding> {
        let (units, _) = head.as_chunks::<2>();
        let ascii =
            |low: usize| units.iter().filter(|unit| unit[1 - low] == 0 && (1..128).contains(&unit[low])).count();
        let (little, big) = (ascii(0), ascii(1));
        match head {
            [0xff, 0xfe, ..] => Some(Encoding::Utf16Le),
            [0xfe, 0xff, ..] => Some(Encoding::Utf16Be),
            _ if little.max(big) < 2.max(units.len() / 8) || units.contains(&[0, 0]) => None,
            _ => Some(if little >= big { Encoding::Utf16Le } else { Encoding::Utf16Be }),
        }
    }

    /// The likeliest encoding of a text in which something is not UTF-8, or does not look it. `usual` wins a tie.
    pub(super) fn guess(bytes: &[u8], usual: Encoding) -> Encoding {
        if str::from_utf8(bytes).is_ok_and(|text| !is_mojibake(text)) {
            return Encoding::Utf8;
        }
        Encoding::likeliest(bytes, &[usual, Encoding::Gbk, Encoding::Big5, Encoding::Utf8, Encoding::Latin1])
    }

    /// The candidate that yields the most moves and everyday characters, or the first of those that tie.
    pub(super) fn likeliest(bytes: &[u8], candidates: &[Encoding]) -> Encoding {
        let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
        let distinct =
            candidates.iter().enumerate().filter(|&(index, encoding)| !candidates[..index].contains(encoding));
        distinct.min_by_key(|(_, encoding)| -encoding.plausibility(sample)).map_or(Encoding::Gbk, |(_, &best)| best)
    }

    fn plausibility(self, bytes: &[u8]) -> i64 {
        // Any bytes are valid Latin-1, so it wins only where all else is nonsense.
        if self == Encoding::Latin1 {
            return 0;
        }
        let (text, mut score, mut recent) = (self.decode(bytes), 0, [' '; 2]);
        if self == Encoding::Utf8 && is_mojibake(&text) {
            // Only a reading that is mostly everyday characters should beat valid UTF-8.
            return text.chars().filter(|c| !c.is_ascii()).count() as i64 / 3;
        }
        for c in text.chars() {
            score += match c {
                '\0'..='\x7f' => 0,
                char::REPLACEMENT_CHARACTER => -4,
                _ if is_direction(c) && recent.iter().any(|&glyph| kind_of_glyph(glyph).is_some()) => 20,
                _ if self == Encoding::Utf8 => c.len_utf8() as i64,
                _ if EVERYDAY.get(c as usize) == Some(&true) => 2,
                _ => -1,
            };
            recent = [recent[1], c];
        }
        score
    }
}

/// The codec also writes the extensions of ETEN and of Hong Kong, which the programs that need Big5 do not know.
fn is_plain_big5(code: &[u8]) -> bool {
    matches!(code.try_into().map(u16::from_be_bytes), Ok(0xa140..=0xa3bf | 0xa440..=0xc67e | 0xc940..=0xf9d5))
}

/// Whether each character is punctuation, or in the commoner tier of GB 2312 or of Big5.
static EVERYDAY: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut everyday = vec![false; 1 << 16];
    let tiers = [(Encoding::Gbk, 0xb0..=0xd7, 0xa1), (Encoding::Big5, 0xa4..=0xc5, 0x40)];
    for (encoding, leads, first_trail) in tiers {
        let trails = move || (first_trail..=0xfe_u8).filter(|trail| !(0x7f..0xa1).contains(trail));
        let bytes: Vec<u8> = leads.flat_map(|lead| trails().flat_map(move |trail| [lead, trail])).collect();
        let text = encoding.decode(&bytes);
        text.chars().filter(|c| ('一'..='鿿').contains(c)).for_each(|c| everyday[c as usize] = true);
    }
    let punctuation = "\u{3000}、。《》「」“”‘’—…·".chars().chain('！'..='～');
    punctuation.for_each(|c| everyday[c as usize] = true);
    everyday
});

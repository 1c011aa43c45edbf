//! The same games, saved in other encodings and with other line ends.

use encoding_rs::{BIG5, GBK, WINDOWS_1252};
use hanxin::{Encoding, Reader};

use crate::{EXPECTED, FIXTURES, only, outline, pgn, read};

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for (name, text) in FIXTURES {
        for line_end in ["\n", "\r\n", "\r", " \n"] {
            let text = text.replace('\n', line_end);
            let marked = format!("\u{feff}{text}");
            let saved = [
                marked.as_bytes().to_vec(),
                text.trim_end().as_bytes().to_vec(),
                GBK.encode(&text).0.into_owned(),
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
                utf16(&text, u16::to_le_bytes),
                utf16(&text, u16::to_be_bytes),
            ];
            for (way, bytes) in saved.iter().enumerate() {
                assert_eq!(pgn(bytes), EXPECTED, "{name}, way {way}, {line_end:?}");
            }
        }
    }
}

#[test]
fn second_bytes_are_not_syntax() {
    let text = "[Red \"許\"]\n1. 炮二平五 {功 開 因} 馬８進７ *\n";
    let bytes = BIG5.encode(text).0;
    assert!([b"\xb3\\", b"\xb6}", b"\xa6]"].iter().all(|pair| bytes.windows(2).any(|window| window == *pair)));
    assert_eq!(pgn(bytes), pgn(text));
}

#[test]
fn each_game_has_its_own_encoding() {
    let game = |name: &str| format!("[Red \"{name}\"]\n1. h2e2 *\n");
    let names =
        [(BIG5, "楊官璘 廣東"), (GBK, "胡荣华"), (encoding_rs::UTF_8, "Đào Cao Khoa"), (WINDOWS_1252, "José Müller")];
    let bytes: Vec<u8> =
        names.iter().flat_map(|(encoding, name)| encoding.encode(&game(name)).0.into_owned()).collect();
    let found: Vec<String> =
        read(bytes).into_iter().map(|entry| entry.unwrap().record().tag("Red").unwrap().into()).collect();
    assert_eq!(found, names.map(|(_, name)| name));
}

#[test]
fn one_bad_byte_does_not_change_the_encoding() {
    let bytes = ["[Red \"韩".as_bytes(), b"\xff", "信\"]\n1. 炮二平五".as_bytes()].concat();
    assert_eq!((only(&bytes).tag("Red"), outline(&bytes)), (Some("韩\u{fffd}信"), vec!["h2e2".to_owned()]));
}

#[test]
fn a_wrong_guess_can_be_overruled() {
    let bytes = BIG5.encode("[Red \"陳\"]\n*").0;
    assert_ne!(only(&bytes).tag("Red"), Some("陳"), "these bytes are an everyday character in GBK too");
    let entry = Reader::from_bytes(&bytes).with_encoding(Encoding::Big5).next().unwrap().unwrap();
    assert_eq!(entry.record().tag("Red"), Some("陳"));
}

#[test]
fn a_name_is_read_though_its_bytes_are_valid_in_another_encoding() {
    let red =
        |name: &[u8]| crate::only([b"[Red \"", name, b"\"]\n1. h2e2 *\n"].concat()).tag("Red").unwrap().to_owned();
    for name in ["郑惟桐", "郑一", "陆伟", "毛茅", "谢小", "魏强", "郑"] {
        let bytes = encoding_rs::GBK.encode(name).0;
        assert!(str::from_utf8(&bytes).is_ok(), "{name}");
        assert_eq!(red(&bytes), name);
        let table = [b"id,fen\n", &bytes[..], b",startpos\n"].concat();
        assert_eq!(crate::read(table).remove(0).unwrap().id(), Some(name));
    }
    for name in [
        "José",
        "Lê Quang Liêm",
        "Müller-Åkesson",
        "Иван",
        "И. Петров",
        "Νίκος",
        "½ «à»",
        "Jose\u{301}",
        "±0°",
        "üç güzel",
        "דוד",
    ] {
        assert_eq!(red(name.as_bytes()), name);
    }
}

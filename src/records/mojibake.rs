//! Telling Chinese that happens to be valid UTF-8 from real UTF-8. In GBK, 郑惟桐 has the bytes of three letters from
//! three alphabets.

/// Both bytes of a common Chinese character are at least this.
const FIRST_GB2312_BYTE: u8 = 0xa1;

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Latin,
    Greek,
    Cyrillic,
    Armenian,
    Hebrew,
    Arabic,
}

/// Whether all that is not ASCII takes two bytes a character, as GBK and Big5 do, and it mostly spells no words.
pub(super) fn is_mojibake(text: &str) -> bool {
    if text.is_ascii() || text.chars().any(|c| c.len_utf8() > 2) {
        return false;
    }
    let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic()).filter(|word| !word.is_ascii());
    let (plausible, odd): (Vec<&str>, Vec<&str>) = words.partition(|word| is_plausible(word));
    // A short word may be plausible by chance.
    odd.len() > plausible.iter().filter(|word| word.chars().count() > 3).count()
}

fn is_plausible(word: &str) -> bool {
    let is_sign = |c: &char| matches!(c, '\u{a0}'..='¿' | '×' | '÷');
    let letters: Vec<char> = word.chars().filter(|c| !is_sign(c)).collect();
    let Some(&first) = letters.first() else { return true };
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    let is_one_script = script(first).is_some() && letters.iter().all(|&c| is_accent(c) || script(c) == script(first));
    let is_cased = !letters.array_windows().any(|[one, next]| one.is_lowercase() && next.is_uppercase());
    match script(first) {
        Some(Script::Latin) => {
            is_one_script && (word.chars().count() == 1 || word.bytes().any(|byte| byte < FIRST_GB2312_BYTE))
        }
        // One letter is no word, and a sign seldom touches one.
        _ => is_one_script && is_cased && (letters.len() > 1 || word.chars().count() == 1),
    }
}

/// Only the letters in everyday use have one.
fn script(c: char) -> Option<Script> {
    Some(match c {
        'A'..='Z' | 'a'..='z' | 'À'..='ɏ' | 'ʻ' | 'ʼ' => Script::Latin,
        'Ά'..='Ώ' | 'Α'..='Ω' | 'ά'..='ί' | 'α'..='ώ' => Script::Greek,
        'Ѐ'..='џ' | 'Ґ'..='ӹ' => Script::Cyrillic,
        'Ա'..='Ֆ' | 'ա'..='և' => Script::Armenian,
        'א'..='ת' => Script::Hebrew,
        '\u{60c}' | '\u{621}'..='\u{669}' | '\u{67e}'..='\u{6cc}' => Script::Arabic,
        _ => return None,
    })
}

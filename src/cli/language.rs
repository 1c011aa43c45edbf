//! `--language`, and the notation that goes with it.

use super::record_options::NotationName;
use crate::analysis::review::Language;
use crate::records::{Encoding, Notation, Style};

#[derive(Clone, Copy, clap::ValueEnum)]
enum LanguageName {
    /// English
    #[value(alias = "english")]
    En,
    /// 简体中文
    #[value(aliases = ["chinese", "zh-cn", "zh-hans"])]
    Zh,
    /// 繁體中文
    #[value(aliases = ["traditional", "zh-tw", "zh-hk"])]
    ZhHant,
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct LanguageOptions {
    /// The language of Hanxin's own words
    #[arg(long, alias = "lang", value_enum, default_value = "en", ignore_case = true)]
    language: LanguageName,
    /// How moves are written [default: chinese in Chinese; otherwise wxf on a page, and iccs elsewhere]
    #[arg(long, value_enum, ignore_case = true)]
    notation: Option<NotationName>,
}

impl LanguageOptions {
    pub(super) fn notation(self, is_page: bool) -> Notation {
        let english = if is_page { Notation::Wxf } else { Notation::Iccs };
        self.notation
            .map_or([english, Notation::Chinese, Notation::Traditional][self.language as usize], Notation::from)
    }

    pub(super) fn language(self, style: Style) -> Language {
        match self.language {
            LanguageName::En => Language::English,
            // Big5 has no simplified characters.
            LanguageName::Zh if style.encoding != Encoding::Big5 => Language::Chinese,
            LanguageName::Zh | LanguageName::ZhHant => Language::TraditionalChinese,
        }
    }
}

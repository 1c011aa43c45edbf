//! `--language`, for every command that has words of its own in its results.

use crate::analysis::review::Language;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum LanguageName {
    /// English
    #[value(alias = "english")]
    En,
    /// 简体中文
    #[value(aliases = ["chinese", "zh-cn"])]
    Zh,
}

impl From<LanguageName> for Language {
    fn from(name: LanguageName) -> Language {
        match name {
            LanguageName::En => Language::English,
            LanguageName::Zh => Language::Chinese,
        }
    }
}

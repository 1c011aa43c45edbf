//! `--notation` and `--encoding`, for every command that writes moves or reads positions or games.

use std::path::Path;

use crate::records::{Encoding, Notation, ReadError, Reader};
use crate::runs::open_input;

// These stand apart from the library's enums so that clap is no part of its promise.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum NotationName {
    /// h0g2
    Iccs,
    /// 马二进三
    #[value(alias = "simplified", alias = "chinese-simplified")]
    Chinese,
    /// 馬二進三
    #[value(alias = "chinese-traditional")]
    Traditional,
    /// H2+3
    Wxf,
}

impl From<NotationName> for Notation {
    fn from(name: NotationName) -> Notation {
        match name {
            NotationName::Iccs => Notation::Iccs,
            NotationName::Chinese => Notation::Chinese,
            NotationName::Traditional => Notation::Traditional,
            NotationName::Wxf => Notation::Wxf,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum EncodingName {
    #[value(name = "utf-8", alias = "utf8")]
    Utf8,
    #[value(name = "utf-16le", aliases = ["utf-16", "utf16", "utf16le", "utf-16-le"])]
    Utf16Le,
    #[value(name = "utf-16be", aliases = ["utf16be", "utf-16-be"])]
    Utf16Be,
    #[value(aliases = ["gb2312", "gb18030", "cp936"])]
    Gbk,
    #[value(alias = "cp950")]
    Big5,
    #[value(aliases = ["latin-1", "iso-8859-1", "windows-1252", "cp1252"])]
    Latin1,
}

impl From<EncodingName> for Encoding {
    fn from(name: EncodingName) -> Encoding {
        match name {
            EncodingName::Utf8 => Encoding::Utf8,
            EncodingName::Utf16Le => Encoding::Utf16Le,
            EncodingName::Utf16Be => Encoding::Utf16Be,
            EncodingName::Gbk => Encoding::Gbk,
            EncodingName::Big5 => Encoding::Big5,
            EncodingName::Latin1 => Encoding::Latin1,
        }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct NotationOption {
    /// How moves are written
    #[arg(long, value_enum, default_value = "iccs", ignore_case = true)]
    notation: NotationName,
}

impl NotationOption {
    pub(super) fn notation(self) -> Notation {
        self.notation.into()
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct InputOptions {
    /// The input's encoding, if it is guessed wrongly
    #[arg(long, value_enum, ignore_case = true)]
    encoding: Option<EncodingName>,
}

impl InputOptions {
    pub(super) fn encoding(self) -> Option<Encoding> {
        self.encoding.map(Encoding::from)
    }

    pub(super) fn open(self, path: &Path) -> Result<Reader<'static>, ReadError> {
        open_input(path, self.encoding())
    }
}

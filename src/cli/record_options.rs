//! `--notation`, the encodings and the format, for every command that writes moves or reads positions or games.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::records::{Encoding, Notation, Style};
use crate::runs::Inputs;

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
    /// Hg3, with ranks from 1 to 10
    San,
}

impl From<NotationName> for Notation {
    fn from(name: NotationName) -> Notation {
        match name {
            NotationName::Iccs => Notation::Iccs,
            NotationName::Chinese => Notation::Chinese,
            NotationName::Traditional => Notation::Traditional,
            NotationName::Wxf => Notation::Wxf,
            NotationName::San => Notation::San,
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
    fn encoding(self) -> Option<Encoding> {
        self.encoding.map(Encoding::from)
    }

    pub(super) fn inputs(self, words: &[PathBuf]) -> Inputs {
        Inputs::new(words, self.encoding())
    }

    /// The same for an option such as `--openings`.
    pub(super) fn optional(self, word: &Option<PathBuf>) -> Option<Inputs> {
        word.as_ref().map(|word| self.inputs(std::slice::from_ref(word)))
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct OutputEncoding {
    /// The output's encoding, for older programs [default: utf-8; gbk in XQF]
    #[arg(long, value_enum, value_name = "ENCODING", ignore_case = true)]
    encoding_out: Option<EncodingName>,
}

impl OutputEncoding {
    /// `notation` is `None` if no moves are written as text. An error is one of usage.
    pub(super) fn style(self, notation: Option<Notation>, is_xqf: bool) -> Result<Style, &'static str> {
        let encoding = self.encoding_out.map_or(if is_xqf { Encoding::Gbk } else { Encoding::Utf8 }, Encoding::from);
        let notation = match (notation.unwrap_or_default(), encoding) {
            _ if is_xqf && encoding.is_utf16() => return Err("XQF cannot hold UTF-16; choose another --encoding-out"),
            // Big5 has no simplified characters.
            (Notation::Chinese, Encoding::Big5) => Notation::Traditional,
            (Notation::Chinese | Notation::Traditional, Encoding::Latin1) => {
                return Err("latin1 cannot hold Chinese moves; choose another --notation or --encoding-out");
            }
            (notation, _) => notation,
        };
        Ok(Style { notation, encoding })
    }
}

/// The one of `formats` that an output's extension names. One that is only read is refused, since the file would pass for it.
pub(super) fn format_of<T: ValueEnum>(path: Option<&Path>) -> Result<Option<T>, String> {
    let Some(extension) = path.and_then(Path::extension).map(|it| it.to_string_lossy().to_lowercase()) else {
        return Ok(None);
    };
    let is_only_read = "cbf cbl cbr ccm che chn dat mxq obk pfc xqb xqi zip".split(' ').any(|known| known == extension);
    match T::from_str(&extension, true) {
        Err(_) if is_only_read => {
            Err(format!("this command does not write .{extension} files; choose another --output"))
        }
        format => Ok(format.ok()),
    }
}

//! The names by which users choose a notation, a language, an encoding or rules.

use serde::Deserialize;

use crate::Result;

/// Declares an enum that is read from its names, and stands for one of the library's.
macro_rules! named {
    ($kind:ident { $($variant:ident = $name:literal $(| $alias:literal)*),+ $(,)? }) => {
        #[derive(Clone, Copy, Deserialize)]
        pub(crate) enum $kind {
            $(#[serde(rename = $name $(, alias = $alias)*)] $variant),+
        }

        impl $kind {
            pub(crate) fn get(self) -> hanxin::$kind {
                match self {
                    $($kind::$variant => hanxin::$kind::$variant),+
                }
            }
        }
    };
}

named!(Notation { Iccs = "iccs" | "uci", Chinese = "chinese", Traditional = "traditional", Wxf = "wxf", San = "san" });
named!(Language { English = "en", Chinese = "zh", TraditionalChinese = "zh-tw" | "zh-TW" });
named!(Encoding {
    Utf8 = "utf-8" | "utf8",
    Utf16Le = "utf-16le" | "utf-16-le",
    Utf16Be = "utf-16be" | "utf-16-be",
    Gbk = "gbk" | "gb2312" | "gb18030",
    Big5 = "big5",
    Latin1 = "latin-1" | "latin1",
});

#[derive(Deserialize)]
pub(crate) struct Rules {
    rules: String,
    move_limit: Option<std::num::NonZeroU32>,
}

impl Rules {
    pub(crate) fn get(&self) -> Result<hanxin::Rules> {
        Ok(hanxin::Rules::new(self.rules.parse()?).with_move_limit(self.move_limit.map(u32::from)))
    }
}

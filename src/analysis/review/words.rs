//! What a review says of the moves, in each language.

/// The language of a review's own words. [`Review`](crate::Review) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
    /// Traditional Chinese.
    TraditionalChinese,
}

impl Language {
    pub(super) const ALL: [Language; 3] = [Language::English, Language::Chinese, Language::TraditionalChinese];

    pub(super) fn words(self) -> &'static Words {
        [&Words::ENGLISH, &Words::CHINESE, &Words::TRADITIONAL][self as usize]
    }
}

#[cfg_attr(feature = "cli", derive(serde::Serialize), serde(rename_all = "camelCase"))]
pub(super) struct Words {
    /// Red and Black.
    pub(super) sides: [&'static str; 2],
    /// For each of `Mark::ALL`, on a move and above a count.
    pub(super) marks: [&'static str; 3],
    pub(super) mark_counts: [&'static str; 3],
    pub(super) moves: &'static str,
    pub(super) best_moves: &'static str,
    pub(super) mean_loss: &'static str,
    pub(super) better: &'static str,
    pub(super) colon: &'static str,
    pub(super) comma: &'static str,
}

impl Words {
    const ENGLISH: Words = Words {
        sides: ["Red", "Black"],
        marks: ["Inaccuracy", "Mistake", "Blunder"],
        mark_counts: ["Inaccuracies", "Mistakes", "Blunders"],
        moves: "Moves",
        best_moves: "Best moves",
        mean_loss: "Mean loss",
        better: "Better was",
        colon: ": ",
        comma: ", ",
    };

    const CHINESE: Words = Words {
        sides: ["红方", "黑方"],
        marks: ["缓着", "错着", "败着"],
        mark_counts: ["缓着", "错着", "败着"],
        moves: "步数",
        best_moves: "正着",
        mean_loss: "平均损失",
        better: "应走",
        colon: "：",
        comma: "，",
    };

    const TRADITIONAL: Words = Words {
        sides: ["紅方", "黑方"],
        marks: ["緩著", "錯著", "敗著"],
        mark_counts: ["緩著", "錯著", "敗著"],
        moves: "步數",
        best_moves: "正著",
        mean_loss: "平均損失",
        better: "應走",
        ..Words::CHINESE
    };
}

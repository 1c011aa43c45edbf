//! What only the page of a review says, in each language.

use serde::Serialize;

use super::words::Language;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageWords {
    /// The language's tag in HTML.
    pub(super) language: &'static str,
    pub(super) title: &'static str,
    /// Red's win, Black's win, and a draw.
    pub(super) results: [&'static str; 3],
    pub(super) needs_script: &'static str,
    no_better: &'static str,
    expected_play: &'static str,
    variation: &'static str,
    loss: &'static str,
    graph: &'static str,
    start: &'static str,
    hint: &'static str,
    game: &'static str,
    back_to_game: &'static str,
    first: &'static str,
    previous: &'static str,
    next: &'static str,
    last: &'static str,
    flip: &'static str,
    next_mark: &'static str,
}

impl PageWords {
    pub(super) fn of(language: Language) -> &'static PageWords {
        [&PageWords::ENGLISH, &PageWords::CHINESE, &PageWords::TRADITIONAL][language as usize]
    }

    const ENGLISH: PageWords = PageWords {
        language: "en",
        title: "Game review",
        results: ["Red won", "Black won", "Draw"],
        needs_script: "This page needs JavaScript.",
        no_better: "Best move",
        expected_play: "Best play after it",
        variation: "Variation",
        loss: "Expected result",
        graph: "Red's expected result",
        start: "Starting position",
        hint: "Step through the game with the ← and → keys, or click a move or the graph. Scores are for Red.",
        game: "Game",
        back_to_game: "Back to the game",
        first: "First position",
        previous: "Previous move",
        next: "Next move",
        last: "Last position",
        flip: "Flip board",
        next_mark: "Next error",
    };

    const CHINESE: PageWords = PageWords {
        language: "zh-Hans",
        title: "对局复盘",
        results: ["红胜", "黑胜", "和棋"],
        needs_script: "本页需要启用 JavaScript。",
        no_better: "正着",
        expected_play: "后续着法",
        variation: "变着",
        loss: "预期得分",
        graph: "红方预期得分",
        start: "初始局面",
        hint: "按 ← → 键逐步查看，也可点击着法或走势图。分数为正表示红优。",
        game: "对局",
        back_to_game: "返回实战",
        first: "回到开局",
        previous: "上一步",
        next: "下一步",
        last: "跳到终局",
        flip: "翻转棋盘",
        next_mark: "下一处失误",
    };

    const TRADITIONAL: PageWords = PageWords {
        language: "zh-Hant",
        title: "對局覆盤",
        results: ["紅勝", "黑勝", "和棋"],
        needs_script: "本頁需要啟用 JavaScript。",
        no_better: "正著",
        expected_play: "後續著法",
        variation: "變著",
        loss: "預期得分",
        graph: "紅方預期得分",
        hint: "按 ← → 鍵逐步查看，也可點選著法或走勢圖。分數為正表示紅優。",
        game: "對局",
        back_to_game: "返回實戰",
        first: "回到開局",
        last: "跳到終局",
        flip: "翻轉棋盤",
        next_mark: "下一處失誤",
        ..PageWords::CHINESE
    };
}

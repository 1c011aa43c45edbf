//! Everything that a review says, in each language.

use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Words {
    /// The language's tag in HTML.
    pub(super) language: &'static str,
    pub(super) title: &'static str,
    /// Red and Black.
    pub(super) sides: [&'static str; 2],
    /// Red's win, Black's win, and a draw.
    pub(super) results: [&'static str; 3],
    /// For each of `Mark::ALL`, on a move and above a count.
    pub(super) marks: [&'static str; 3],
    pub(super) mark_counts: [&'static str; 3],
    pub(super) moves: &'static str,
    pub(super) best_moves: &'static str,
    pub(super) mean_loss: &'static str,
    pub(super) better: &'static str,
    pub(super) colon: &'static str,
    pub(super) comma: &'static str,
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

impl Words {
    pub(crate) const ENGLISH: Words = Words {
        language: "en",
        title: "Game review",
        sides: ["Red", "Black"],
        results: ["Red won", "Black won", "Draw"],
        marks: ["Inaccuracy", "Mistake", "Blunder"],
        mark_counts: ["Inaccuracies", "Mistakes", "Blunders"],
        moves: "Moves",
        best_moves: "Best moves",
        mean_loss: "Mean loss",
        better: "Better was",
        colon: ": ",
        comma: ", ",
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

    pub(crate) const CHINESE: Words = Words {
        language: "zh-Hans",
        title: "对局复盘",
        sides: ["红方", "黑方"],
        results: ["红胜", "黑胜", "和棋"],
        marks: ["缓着", "错着", "败着"],
        mark_counts: ["缓着", "错着", "败着"],
        moves: "步数",
        best_moves: "正着",
        mean_loss: "平均损失",
        better: "应走",
        colon: "：",
        comma: "，",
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
}

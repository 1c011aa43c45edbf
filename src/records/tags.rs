//! The names that formats give to a game's particulars.

/// Each PGN tag, and what WXF, DhtmlXQ, CBF and pasted lists call it.
const ALIASES: &[(&str, &[&str])] = &[
    ("Title", &["name", "标题", "標題", "棋局标题", "棋局標題"]),
    ("Event", &["contest", "赛事", "賽事", "比赛", "比賽", "比赛名称", "比賽名稱", "赛事名称"]),
    ("Round", &["轮次", "輪次", "比赛轮次"]),
    ("Group", &["组别", "組別"]),
    ("Table", &["台次", "臺次"]),
    ("Date", &["日期", "比赛日期", "比賽日期"]),
    ("Site", &["place", "地点", "地點", "比赛地点", "比賽地點"]),
    ("Red", &["white", "红方", "紅方", "红方名称", "紅方名稱", "红方姓名"]),
    ("RedTeam", &["红队", "紅隊", "红方单位"]),
    ("RedElo", &["redrating", "红等级分", "紅等級分"]),
    ("RedTime", &["红方用时", "紅方用時"]),
    ("Black", &["黑方", "黑方名称", "黑方名稱", "黑方姓名"]),
    ("BlackTeam", &["黑队", "黑隊", "黑方单位"]),
    ("BlackElo", &["blackrating", "黑等级分", "黑等級分"]),
    ("BlackTime", &["黑方用时", "黑方用時"]),
    ("TimeRule", &["时间规则", "時間規則"]),
    ("Opening", &["open", "开局", "開局", "布局", "佈局"]),
    ("ECCO", &[]),
    ("Category", &["class", "分类", "分類"]),
    ("Source", &["from", "来源", "來源"]),
    ("Annotator", &["remark", "commentator", "解说", "解說", "评注", "評註"]),
    ("Author", &["creator", "录入", "錄入", "作者"]),
    ("Referee", &["judge", "裁判"]),
    ("Termination", &["resulttype", "endtype", "结束方式", "結束方式"]),
    ("Result", &["结果", "結果", "比赛结果", "比賽結果", "对局结果"]),
    ("FEN", &["局面", "初始局面", "开始局面"]),
    ("Game", &[]),
    ("Format", &[]),
];

/// The PGN tag for another format's name of a field.
pub(super) fn standard_name(name: &str) -> Option<&'static str> {
    let is_it = |other: &str| other.eq_ignore_ascii_case(name);
    ALIASES.iter().find(|(tag, aliases)| is_it(tag) || aliases.iter().any(|alias| is_it(alias))).map(|&(tag, _)| tag)
}

/// Whether the PGN writer works this tag out for itself.
pub(super) fn is_derived(name: &str) -> bool {
    ["Game", "Result", "FEN", "SetUp", "Format"].iter().any(|derived| derived.eq_ignore_ascii_case(name))
}

/// A tag's value as PGN can hold it.
pub(super) fn one_line(value: &str) -> String {
    value.split(char::is_control).map(str::trim).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

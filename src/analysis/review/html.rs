//! Reviews as one web page that needs no other file. The scripts of `web/src/review` draw it from the data in it.

use super::page_words::PageWords;
use super::words::Language;
use super::{Review, SIGNATURE, data};
use crate::records::Notation;
use crate::runs::Seal;
use crate::web::{self, InlinedModules};

pub(super) const SIGNATURE_START: &str = r#"<meta name="generator" content=""#;
pub(super) const DATA_START: &str = r#"<script id="data" type="application/json">"#;

pub(crate) fn to_html(review: &Review, language: Language, notation: Notation) -> String {
    page(&[&data::game(review, notation)], language)
}

pub(super) fn page(games: &[&str], language: Language) -> String {
    // With no `<` in it, nothing that a user wrote can end the element or start another.
    let (data, seal) = (data::of(games, language).replace('<', "\\u003c"), Seal::BLANK);
    let body = web::file("review/body.html").unwrap_or_default();
    let styles = String::from_iter(
        ["xiangqi/board.css", "review/graph.css", "review/page.css"].into_iter().filter_map(web::file),
    );
    let InlinedModules { import_map, entry } = InlinedModules::new("review/main.js");
    let PageWords { language, title, needs_script, .. } = PageWords::of(language);
    Seal::apply(format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{SIGNATURE_START}{SIGNATURE}">
<meta name="seal" content="{seal}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:">
<title>{title}</title>
<style>
{styles}</style>
</head>
<body>
<noscript>{needs_script}</noscript>
{body}{DATA_START}{data}</script>
<script type="importmap">{import_map}</script>
<script type="module" src="{entry}"></script>
</body>
</html>
"#
    ))
}

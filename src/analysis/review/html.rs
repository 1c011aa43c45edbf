//! Reviews as one web page that needs no other file. The script in `page/` draws it from the `Data` in it.

use super::data::Data;
use super::{Review, Style, signature};

pub(super) const SIGNATURE_START: &str = r#"<meta name="generator" content=""#;
const BODY: &str = include_str!("page/body.html");
const STYLES: [&str; 2] = [include_str!("page/board.css"), include_str!("page/page.css")];
/// Each module stands after those that it imports.
const MODULES: [&str; 5] = [
    include_str!("page/dom.js"),
    include_str!("page/board.js"),
    include_str!("page/graph.js"),
    include_str!("page/panels.js"),
    include_str!("page/main.js"),
];

pub(super) fn write(reviews: &[Review], style: Style) -> String {
    // With no `<` in it, nothing that a user wrote can end the element or start another.
    let data = serde_json::to_string(&Data::new(reviews, style)).unwrap_or_default().replace('<', "\\u003c");
    let code = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let (code, styles, signature) = (code.collect::<Vec<_>>().join("\n"), STYLES.concat(), signature());
    let (language, title, needs_script) = (style.words.language, style.words.title, style.words.needs_script);
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{SIGNATURE_START}{signature}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
{styles}</style>
</head>
<body>
<noscript>{needs_script}</noscript>
{BODY}<script id="data" type="application/json">{data}</script>
<script type="module">
{code}
</script>
</body>
</html>
"#
    )
}

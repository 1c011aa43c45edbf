//! The page's files, which are part of the binary. No request reaches the disk.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::play::refusal::Refusal;

macro_rules! files {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),+] };
}

const FILES: &[(&str, &str)] = files![
    "commands.js",
    "connection.js",
    "dialogs.js",
    "dom.js",
    "files.js",
    "icon.svg",
    "index.html",
    "input.js",
    "language.js",
    "main.js",
    "memory.js",
    "page.css",
    "panel.css",
    "panel.js",
    "room.js",
    "screen.js",
    "surface.js",
    "words.js",
    "checkers/board.js",
    "checkers/checkers.css",
    "checkers/commands.js",
    "checkers/drawing.js",
    "checkers/game.js",
    "checkers/moves.js",
    "checkers/players.js",
    "checkers/result.js",
    "checkers/setup.js",
    "checkers/words.js",
    "xiangqi/analysis.js",
    "xiangqi/board.css",
    "xiangqi/board.js",
    "xiangqi/commands.js",
    "xiangqi/drawing.js",
    "xiangqi/editor.js",
    "xiangqi/files.js",
    "xiangqi/game.js",
    "xiangqi/moves.js",
    "xiangqi/panel.css",
    "xiangqi/pieces.js",
    "xiangqi/players.js",
    "xiangqi/reasons.js",
    "xiangqi/result.js",
    "xiangqi/review.js",
    "xiangqi/setup.js",
    "xiangqi/words.js",
];

pub(super) async fn serve(uri: Uri) -> Result<Response, Refusal> {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let file = FILES.iter().find(|&&(name, _)| name == wanted);
    let &(name, text) = file.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "notFound", "there is no such page"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}

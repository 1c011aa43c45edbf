//! The page's files, which are part of the binary. No request reaches the disk.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::play::refusal::Refusal;
use crate::web;

pub(super) async fn serve(uri: Uri) -> Result<Response, Refusal> {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let text =
        web::file(name).ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "notFound", "there is no such page"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("jsonl") => "text/plain; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}

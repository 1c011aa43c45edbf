//! What every request must pass, and what every response carries.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::server::{Ends, SILENCE, Server};
use crate::play::refusal::Refusal;

pub(super) const REQUEST_MIB: usize = 1;
pub(super) const FILE_MIB: usize = 16;
const SLOWEST_BYTES_A_SECOND: f64 = 1000.0;

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn check(
    State(server): State<Arc<Server>>,
    ConnectInfo(ends): ConnectInfo<Ends>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match check_source(&server, ends, request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn check_source(server: &Server, ends: Ends, headers: &HeaderMap) -> Result<(), Refusal> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if !server.site.answers_to(host, ends.ours) {
        let text = "the Host header is not a name of this server; --allow-host adds one";
        return Err(Refusal::new(StatusCode::FORBIDDEN, "foreignHost", text));
    }
    let is_own = |origin: &HeaderValue| {
        ["http", "https"]
            .iter()
            .any(|scheme| origin.as_bytes().eq_ignore_ascii_case(format!("{scheme}://{host}").as_bytes()))
    };
    if !headers.get_all(header::ORIGIN).iter().all(is_own) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "foreignOrigin", "the Origin header names another site"));
    }
    Ok(())
}

/// A body that declares itself too long is refused unread.
pub(super) async fn read_bytes(mut body: Body, mebibytes: usize) -> Result<Bytes, Refusal> {
    let too_large = || {
        let text = format!("the request is larger than the limit of {mebibytes} MiB");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "tooLarge", text)
    };
    if body.size_hint().lower() > (mebibytes as u64) << 20 {
        return Err(too_large());
    }
    let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "timeout", "the request came too slowly");
    let (started, mut bytes) = (Instant::now(), Vec::new());
    loop {
        let earned = Duration::from_secs_f64(bytes.len() as f64 / SLOWEST_BYTES_A_SECOND);
        let deadline = (started + earned).min(Instant::now()) + SILENCE;
        let Some(frame) = timeout_at(deadline, body.frame()).await.map_err(too_slow)? else { return Ok(bytes.into()) };
        bytes.extend(frame.map_err(Refusal::malformed)?.into_data().unwrap_or_default());
        if bytes.len() > mebibytes << 20 {
            return Err(too_large());
        }
    }
}

pub(super) async fn read_json(body: Body) -> Result<Value, Refusal> {
    let bytes = read_bytes(body, REQUEST_MIB).await?;
    serde_json::from_slice(&bytes).map_err(|error| Refusal::malformed(format_args!("the request is not JSON: {error}")))
}

pub(super) fn json_response(value: &Value) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, json_response(&json!({ "error": self.message }))).into_response()
    }
}

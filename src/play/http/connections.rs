//! Accepting connections, and closing those that hold a file descriptor to no purpose.

use std::sync::Arc;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutStream;

use super::server::{Ends, SILENCE, TICK};
use crate::platform::process::open_file_limit;

/// File descriptors that connections leave for all else, or a crowd could keep games from being stored.
const RESERVED_FILES: usize = 32;

pub(super) async fn accept(listener: TcpListener, router: Router) -> anyhow::Result<()> {
    let most = open_file_limit().map_or(usize::MAX, |limit| limit.saturating_sub(RESERVED_FILES).max(limit / 2));
    let room = Arc::new(Semaphore::new(most.min(Semaphore::MAX_PERMITS)));
    loop {
        let place = Arc::clone(&room).acquire_owned().await?;
        let Ok((stream, visitor)) = listener.accept().await else {
            tokio::time::sleep(TICK).await;
            continue;
        };
        let ours = stream.local_addr().ok().map(|address| address.ip().to_canonical());
        let (ends, router) = (Ends { visitor: visitor.ip().to_canonical(), ours }, router.clone());
        tokio::spawn(async move {
            converse(stream, ends, router).await;
            drop(place);
        });
    }
}

async fn converse(stream: TcpStream, ends: Ends, router: Router) {
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(SILENCE));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(ends));
        router.call(request)
    });
    // The wait for a request's head begins as soon as the last is answered, so it also ends an idle connection.
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(SILENCE);
    if let Err(error) = http.serve_connection(TokioIo::new(Box::pin(stream)), service).await {
        log::debug!("{}: {error}", ends.visitor);
    }
}

//! What every request is given: the server, and the two ends of its connection.

use std::net::IpAddr;
use std::time::Duration;

use axum::extract::connect_info::Connected;
use axum::serve::IncomingStream;

use super::Site;
use crate::play::Lobby;

pub(super) const TICK: Duration = Duration::from_millis(40);

pub(super) struct Server {
    pub(super) site: Site,
    pub(super) lobby: Lobby,
}

/// The two ends of a connection.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) visitor: IpAddr,
    pub(super) ours: Option<IpAddr>,
}

impl Connected<IncomingStream<'_, tokio::net::TcpListener>> for Ends {
    fn connect_info(stream: IncomingStream<'_, tokio::net::TcpListener>) -> Ends {
        let ours = stream.io().local_addr().ok().map(|address| address.ip().to_canonical());
        Ends { visitor: stream.remote_addr().ip().to_canonical(), ours }
    }
}

//! What every request is given: the server, and the two ends of its connection.

use std::net::IpAddr;
use std::time::Duration;

use super::Site;
use crate::play::Lobby;

pub(super) const TICK: Duration = Duration::from_millis(40);
/// How long a visitor may take over a request's head, or go without sending a body or taking an answer.
pub(super) const SILENCE: Duration = Duration::from_secs(10);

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

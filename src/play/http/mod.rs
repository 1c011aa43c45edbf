//! The transport: JSON over HTTP. A page learns of changes through a request that is answered when there is one.

mod assets;
mod connections;
mod guard;
mod routes;
mod server;
mod site;

use std::net::TcpListener;
use std::sync::Arc;
use std::thread;

use server::{Server, TICK};

pub(crate) use site::Site;

use super::Lobby;
use crate::search::STACK_BYTES;

/// Serves until the process ends. Every change is stored as it is made, so it may end at any time.
pub(crate) fn serve(listener: TcpListener, site: Site, lobby: Lobby) -> anyhow::Result<()> {
    let server = Arc::new(Server { site, lobby });
    let ticking = Arc::clone(&server);
    thread::Builder::new().spawn(move || {
        loop {
            ticking.lobby.tick();
            thread::sleep(TICK);
        }
    })?;
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
    runtime.block_on(async {
        connections::accept(tokio::net::TcpListener::from_std(listener)?, routes::router(server)).await
    })
}

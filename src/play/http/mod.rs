//! The transport: JSON over HTTP. A page learns of changes through a request that is answered when there is one.

mod assets;
mod guard;
mod routes;
mod site;

use std::net::{IpAddr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use axum::extract::connect_info::Connected;
use axum::serve::IncomingStream;

pub(crate) use site::Site;

use super::Lobby;
use super::workers::STACK_BYTES;

const TICK: Duration = Duration::from_millis(40);

struct Server {
    site: Site,
    lobby: Lobby,
}

/// The two ends of a connection.
#[derive(Clone, Copy)]
struct Ends {
    visitor: IpAddr,
    ours: Option<IpAddr>,
}

impl Connected<IncomingStream<'_, tokio::net::TcpListener>> for Ends {
    fn connect_info(stream: IncomingStream<'_, tokio::net::TcpListener>) -> Ends {
        let ours = stream.io().local_addr().ok().map(|address| address.ip().to_canonical());
        Ends { visitor: stream.remote_addr().ip().to_canonical(), ours }
    }
}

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
        let service = routes::router(server).into_make_service_with_connect_info::<Ends>();
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, service).await?)
    })
}

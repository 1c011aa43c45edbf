//! `hanxin play`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::rule_options::RuleOptions;
use super::tablebase_options::TablebaseOptions;
use super::terminal::{Terminal, complain};
use crate::arena::{Brief, Spec};
use crate::engine::Engine;
use crate::platform::folders::data_folder;
use crate::platform::process;
use crate::play::{self, Lobby, Provisions, Site, Store};
use crate::search::Limits;

/// A browser keeps its preferences by the page's address, so the port should be the same from run to run.
const USUAL_PORT: u16 = 7320;

/// Play in the browser: against the engine, against a friend, or as a spectator
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanxin play\n  hanxin play --host    # and send a friend the link that it shows")]
pub(super) struct Arguments {
    /// The port to listen on; 0 picks a free one [default: 7320, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Let other machines in, through this address or with none given through all of this machine's
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0", value_parser = address)]
    host: Option<IpAddr>,
    /// Also answer to this name, such as that of a proxy or a router. It may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Where open games are kept [default: hanxin/play in the user's data folder]
    #[arg(long, value_name = "FOLDER")]
    state_dir: Option<PathBuf>,
    /// Offer another UCI or UCCI engine to play against and to analyse with: a program, or settings as for `match`
    #[arg(long, value_name = "SPEC")]
    engine: Option<Spec>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    tables: TablebaseOptions,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    let text = if text.eq_ignore_ascii_case("localhost") { "127.0.0.1" } else { text };
    text.parse().map_err(|_| "this takes an IP address of this machine; for a name, use --host --allow-host NAME")
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let listener = listen(arguments.host.unwrap_or(Ipv4Addr::LOCALHOST.into()), arguments.port)?;
    let site = Site::new(listener.local_addr()?, &arguments.allow_host);
    let store = match arguments.state_dir {
        Some(folder) => Some(Store::open(folder)?),
        None => usual_store().inspect_err(|error| complain(format_args!("games will not be kept: {error:#}"))).ok(),
    };
    let (rules, terminal) = (arguments.rules.rules(), Terminal::reporting());
    let engage = |spec| {
        process::prepare_for_engines();
        Brief { limits: &Limits::default(), lines: 1, threads: 1, hash: Engine::DEFAULT_HASH, rules }
            .engage(spec, &terminal)
    };
    let games = play::games(Provisions {
        rules,
        tablebase: arguments.tables.open(&terminal)?,
        other: arguments.engine.map(engage).transpose()?,
        table_folder: store.as_ref().map(|store| store.folder.join("tables")),
    });
    let mut lobby = Lobby::open(games, store, |error| complain(format_args!("{error:#}")));
    lobby.is_behind_proxy = !arguments.allow_host.is_empty();
    let mut out = io::stdout();
    writeln!(out, "{}", site.home())?;
    // Whoever wanted only the first line may have closed the pipe by now.
    for link in site.links() {
        let _ = writeln!(out, "Others can join at {link}");
    }
    if !arguments.no_open && open::that_detached(site.home()).is_err() {
        complain("no browser could be started; open the address above in one");
    }
    play::serve(listener, site, lobby)?;
    Ok(ExitCode::SUCCESS)
}

fn listen(address: IpAddr, port: Option<u16>) -> anyhow::Result<TcpListener> {
    bind(SocketAddr::new(address, port.unwrap_or(USUAL_PORT)), port.is_none(), TcpListener::bind)
}

fn bind<T>(wanted: SocketAddr, takes_any: bool, bind: impl Fn(SocketAddr) -> io::Result<T>) -> anyhow::Result<T> {
    let listener = bind(wanted).or_else(|error| match error.kind() {
        // Windows denies the ports that it has reserved, as it does for Hyper-V.
        io::ErrorKind::AddrInUse | io::ErrorKind::PermissionDenied if takes_any => {
            bind(SocketAddr::new(wanted.ip(), 0))
        }
        _ => Err(error),
    });
    listener.with_context(|| format!("cannot listen on {wanted}"))
}

fn usual_store() -> anyhow::Result<Store> {
    Store::open(data_folder().context("the user has no home folder")?.join("play"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_is_taken_or_reserved_gives_way_unless_it_was_asked_for() {
        let port = |kind: io::ErrorKind, takes_any| {
            let only_free = |address: SocketAddr| if address.port() == 0 { Ok(0) } else { Err(kind.into()) };
            bind((Ipv4Addr::LOCALHOST, USUAL_PORT).into(), takes_any, only_free).ok()
        };
        for kind in [io::ErrorKind::AddrInUse, io::ErrorKind::PermissionDenied] {
            assert_eq!([port(kind, true), port(kind, false)], [Some(0), None]);
        }
        assert_eq!(port(io::ErrorKind::AddrNotAvailable, true), None);
    }
}

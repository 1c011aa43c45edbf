//! The addresses and names by which the server may be reached.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use axum::http::uri::Authority;

pub(crate) struct Site {
    address: SocketAddr,
    names: Vec<String>,
}

/// The host of `host:port`, with no brackets round an IPv6 address.
fn host_of(authority: &str) -> Option<String> {
    let authority: Authority = authority.parse().ok().filter(|_| !authority.contains('@'))?;
    Some(authority.host().trim_matches(['[', ']']).to_ascii_lowercase())
}

impl Site {
    pub(crate) fn new(address: SocketAddr, names: &[String]) -> Site {
        let bare = |name: &String| {
            let name = name.rsplit("://").next().unwrap_or(name).trim_end_matches('/');
            host_of(name).unwrap_or_else(|| name.to_ascii_lowercase())
        };
        Site { address, names: names.iter().map(bare).collect() }
    }

    fn url(&self, address: IpAddr) -> String {
        format!("http://{}/", SocketAddr::new(address, self.address.port()))
    }

    /// The page's address on this machine.
    pub(crate) fn home(&self) -> String {
        self.url(match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            address => address,
        })
    }

    /// Its addresses for other machines, likeliest first.
    pub(crate) fn links(&self) -> Vec<String> {
        let bound = self.address.ip();
        let mut addresses = vec![bound];
        if bound.is_unspecified() {
            addresses = if_addrs::get_if_addrs().unwrap_or_default().iter().map(if_addrs::Interface::ip).collect();
        }
        addresses.retain(|address| match address {
            IpAddr::V4(address) => !address.is_loopback() && !address.is_link_local(),
            IpAddr::V6(address) => bound.is_ipv6() && !address.is_loopback() && !address.is_unicast_link_local(),
        });
        // Homes use 192.168, while containers and tunnels mostly use the other private ranges.
        addresses.sort_by_key(|address| !matches!(address, IpAddr::V4(address) if address.octets()[..2] == [192, 168]));
        addresses.into_iter().map(|address| self.url(address)).collect()
    }

    /// Whether a `Host` header names this server. Any other name may be one that a hostile page has pointed here.
    pub(super) fn answers_to(&self, header: &str, reached_at: Option<IpAddr>) -> bool {
        host_of(header).is_some_and(|host| {
            let is_ours = |address: IpAddr| address.is_loopback() || Some(address) == reached_at;
            host == "localhost" || self.names.contains(&host) || host.parse().is_ok_and(is_ours)
        })
    }
}

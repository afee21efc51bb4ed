//! Addresses as people type them.

use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use crate::DEFAULT_PORT;

/// Splits `host`, `host:port`, `::1`, `[::1]` and `[::1]:port`. A bare `:port` is on loopback.
pub(super) fn split(address: &str) -> io::Result<(&str, u16)> {
    let address = address.trim();
    let (host, port) = match address.rsplit_once(':') {
        Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
            (host, port.parse().ok())
        }
        _ => (address, Some(DEFAULT_PORT)),
    };
    let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    let plausible = !address.is_empty()
        && host.len() <= 253
        && !host.contains([' ', '/', '[', ']', '@'])
        && host.parse::<u32>().is_err();
    match port.filter(|_| plausible) {
        Some(port) => Ok((if host.is_empty() { "127.0.0.1" } else { host }, port)),
        None => Err(io::Error::new(
            io::ErrorKind::InvalidInput,
            "an address is HOST or HOST:PORT, such as localhost:7777 or [::1]:7777",
        )),
    }
}

/// It may wait for a name server. IPv4 comes first, so both ends read `localhost` alike.
pub(super) fn resolve(host: &str, port: u16) -> io::Result<Vec<SocketAddr>> {
    let mut found: Vec<_> = (host, port).to_socket_addrs()?.collect();
    found.sort_by_key(SocketAddr::is_ipv6);
    found.dedup();
    if found.is_empty() {
        return Err(io::Error::new(io::ErrorKind::NotFound, "the name has no address"));
    }
    Ok(found)
}

/// What limits count as one address. An IPv6 subscriber has a whole /64 to choose from.
pub(super) fn origin(address: SocketAddr) -> IpAddr {
    match address.ip().to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

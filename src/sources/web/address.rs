//! Keeps result pages away from the household's own network.
//!
//! Whoever writes a page chooses where it redirects and what its name resolves to, so each hop is checked before it
//! is requested, and again as the connection is made.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::Url;

/// The special-purpose ranges that are not reachable on the public internet.
static RESERVED: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    [
        "0.0.0.0/8",
        "10.0.0.0/8",
        "100.64.0.0/10",
        "127.0.0.0/8",
        "169.254.0.0/16",
        "172.16.0.0/12",
        "192.0.0.0/24",
        "192.0.2.0/24",
        "192.88.99.0/24",
        "192.168.0.0/16",
        "198.18.0.0/15",
        "198.51.100.0/24",
        "203.0.113.0/24",
        "224.0.0.0/3",
        // All of IPv6 outside 2000::/3.
        "::/3",
        "4000::/2",
        "8000::/1",
        "2001::/23",
        "2001:db8::/32",
        "2002::/16",
        "3fff::/20",
    ]
    .iter()
    .map(|range| range.parse().expect("a well-formed range"))
    .collect()
});

pub fn is_public(address: IpAddr) -> bool {
    let address = match address {
        IpAddr::V6(long) => carried_inside(long).map_or(address, IpAddr::V4),
        IpAddr::V4(_) => address,
    };
    !RESERVED.iter().any(|range| range.contains(&address))
}

/// The IPv4 address that a mapped or NAT64 address stands for.
fn carried_inside(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] => Some(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low))),
        _ => address.to_ipv4_mapped(),
    }
}

/// Decides which addresses a page may be fetched from.
#[derive(Clone, Copy)]
pub struct Guard {
    pub admits: fn(IpAddr) -> bool,
}

impl Guard {
    /// Checks a hop. The client asks no resolver about an address in figures, nor about a name sent to a proxy.
    pub fn check(self, url: &Url) -> Result<()> {
        self.check_all(&url.socket_addrs(|| None).context("its name could not be looked up")?)
    }

    fn check_all(self, addresses: &[SocketAddr]) -> Result<()> {
        let admitted = addresses.iter().all(|address| (self.admits)(address.ip()));
        ensure!(admitted, "it is on a private address; set web.allow_private_pages to read such pages");
        Ok(())
    }

    fn look_up(self, name: &str) -> Result<Vec<SocketAddr>> {
        let addresses: Vec<_> = (name, 0).to_socket_addrs()?.collect();
        self.check_all(&addresses)?;
        Ok(addresses)
    }
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = if is_proxy(name.as_str()) { Self { admits: |_| true } } else { *self };
        Box::pin(async move {
            let addresses = tokio::task::spawn_blocking(move || guard.look_up(name.as_str())).await??;
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

/// The user's own proxy is usually at home, and its name comes through the same resolver.
fn is_proxy(name: &str) -> bool {
    ["http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"]
        .iter()
        .filter_map(|variable| std::env::var(variable).ok())
        .any(|proxy| proxy.rsplit('@').next().is_some_and(|place| place.split(['/', ':']).any(|part| part == name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_on_the_open_internet_are_public() {
        let private = "127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 \
                       100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fd12::1 ff02::1 \
                       ::ffff:127.0.0.1 ::ffff:192.168.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1:: 2001::1";
        for address in private.split_whitespace() {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
        let public = "11.0.0.1 172.32.0.1 100.128.0.1 223.1.1.1 2a00::1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1";
        for address in public.split_whitespace() {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }

    #[test]
    fn loopback_is_refused_however_it_is_spelled() {
        let guard = Guard { admits: is_public };
        for host in ["127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "[::ffff:7f00:1]", "user@127.0.0.1"] {
            let error = guard.check(&format!("http://{host}/").parse().unwrap()).unwrap_err();
            assert!(error.to_string().contains("allow_private_pages"), "{host}: {error}");
        }
        assert!(guard.look_up("localhost").unwrap_err().to_string().contains("allow_private_pages"));
    }
}

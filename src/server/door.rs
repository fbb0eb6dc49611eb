//! Who gets in, and as what. The role comes from a token or an address, never from anything that a request says.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use ipnet::IpNet;
use url::{Host, Url};

use super::{App, Failure};
use crate::config::ServerSettings;
use crate::gateway::tokens::TOKEN_PREFIX;
use crate::role::{Caller, Role};

/// Nothing is loaded from elsewhere, and no string can become markup or code. A PDF that the page has fetched opens as a
/// blob, under this same policy.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    object-src blob:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

pub struct Door {
    /// HTTP listens on loopback, so only this machine can knock.
    local_only: bool,
    agent_addresses: Vec<IpNet>,
    hosts: Vec<String>,
    public_url: Option<Url>,
    highest: Role,
}

impl Door {
    pub fn new(settings: &ServerSettings, highest: Role) -> Self {
        let public_host = settings.public_url.as_ref().and_then(Url::host_str);
        let hosts = settings.hosts.iter().map(String::as_str).chain(public_host).chain(["localhost"]);
        Self {
            local_only: settings.listen.ip().is_loopback(),
            agent_addresses: settings.agent_addresses.clone(),
            hosts: hosts.filter_map(|host| Some(parse_host(host)?.host_str()?.to_owned())).collect(),
            public_url: settings.public_url.clone(),
            highest,
        }
    }

    /// Whether a client whose protocol has no tokens is let in: from this machine, or from a listed address.
    pub fn admits_agent(&self, peer: IpAddr) -> bool {
        peer.to_canonical().is_loopback() || self.lists(peer)
    }

    /// The role that a person's door gives: a person's, unless an agent started the server.
    pub fn highest_role(&self) -> Role {
        self.highest
    }

    fn lists(&self, peer: IpAddr) -> bool {
        self.agent_addresses.iter().any(|range| range.contains(&peer.to_canonical()))
    }

    /// A reverse proxy makes the whole network look like its own machine, so what it forwards needs a token.
    fn admits_without_token(&self, peer: IpAddr, headers: &HeaderMap) -> bool {
        let forwarded = ["forwarded", "x-forwarded-for", "x-real-ip"].iter().any(|name| headers.contains_key(*name));
        !forwarded && (self.local_only || self.lists(peer))
    }

    /// A site that points its own name at this machine still sends that name, so unknown names are refused.
    fn check_host(&self, host: &str) -> Result<Url, Failure> {
        let known = |url: &Url| {
            let listed = url.host_str().is_some_and(|name| self.hosts.iter().any(|host| host == name));
            listed
                || match url.host() {
                    Some(Host::Ipv4(address)) => address.is_loopback() || !self.local_only,
                    Some(Host::Ipv6(address)) => address.is_loopback() || !self.local_only,
                    _ => false,
                }
        };
        parse_host(host).filter(known).ok_or_else(|| {
            Failure::new(StatusCode::FORBIDDEN, "this server is not known by that name; add the name to server.hosts")
        })
    }

    fn check_origin(&self, origin: &str, host: &Url) -> Result<(), Failure> {
        let own = |origin: Url| {
            // The scheme is left out, since a proxy in front may speak HTTPS.
            (origin.host(), origin.port()) == (host.host(), host.port())
                || self.public_url.as_ref().is_some_and(|public| public.origin() == origin.origin())
        };
        if Url::parse(origin).is_ok_and(own) {
            return Ok(());
        }
        Err(Failure::new(StatusCode::FORBIDDEN, "pages from other sites may not call this server"))
    }
}

fn parse_host(host: &str) -> Option<Url> {
    Url::parse(&format!("http://{}", host.trim())).ok().filter(|url| url.username().is_empty() && url.path() == "/")
}

/// A header's text. One that is not text is still there, and matches nothing.
fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Turns away, on every route, what comes from another site.
pub async fn screen(State(app): State<Arc<App>>, request: Request, next: Next) -> Result<Response, Failure> {
    let headers = request.headers();
    let host = app.door.check_host(text(headers, header::HOST).unwrap_or_default())?;
    if let Some(origin) = text(headers, header::ORIGIN) {
        app.door.check_origin(origin, &host)?;
    }
    Ok(next.run(request).await)
}

/// Gives the request its `Caller`, or refuses it.
pub async fn identify(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let refused = |why: &str| Failure::new(StatusCode::UNAUTHORIZED, why);
    let caller = match offered_token(request.headers()) {
        Some(secret) => {
            let highest = app.door.highest_role();
            let holder = app.quick_work(move |gateway| gateway.token_holder(&secret, highest)).await?;
            holder.ok_or_else(|| refused("that token is unknown or revoked; `rungs token` makes one"))?
        }
        None if app.door.admits_without_token(peer.ip(), request.headers()) => Caller::new(Role::Agent),
        None => {
            return Err(refused(&format!(
                "send a token from `rungs token` as `Authorization: Bearer TOKEN`, or, with no proxy between, list {} \
                 in server.agent_addresses",
                peer.ip().to_canonical()
            )));
        }
    };
    request.extensions_mut().insert(caller);
    Ok(next.run(request).await)
}

fn offered_token(headers: &HeaderMap) -> Option<String> {
    let (scheme, token) = text(headers, header::AUTHORIZATION)?.split_once(' ')?;
    let token = token.trim();
    (scheme.eq_ignore_ascii_case("bearer") && token.starts_with(TOKEN_PREFIX)).then(|| token.to_owned())
}

/// Adds the headers that keep a browser from running, framing, caching or passing on what it was sent.
pub async fn protect(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // With `no-referrer`, the reply form would be posted with `Origin: null`.
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    fn door(settings: &str) -> Door {
        Door::new(&toml::from_str(settings).unwrap(), Role::TEST_PERSON)
    }

    #[test]
    fn off_loopback_only_listed_addresses_need_no_token() {
        let door = door("listen = '0.0.0.0:8470'\nagent_addresses = ['192.168.1.20', '10.7.0.0/16']");
        let admitted = |peer: &str| door.admits_without_token(peer.parse().unwrap(), &HeaderMap::new());
        assert!(["192.168.1.20", "::ffff:192.168.1.20", "10.7.3.4"].into_iter().all(admitted));
        assert!(!["192.168.1.21", "10.8.0.1", "127.0.0.1"].into_iter().any(admitted));
        assert!(!door.admits_agent("192.168.1.21".parse().unwrap()));
    }

    #[test]
    fn only_the_servers_own_names_are_hosts() {
        let door = door("public_url = 'https://rungs.test'\nhosts = ['Shed.test:8470']");
        for host in ["localhost:8470", "LOCALHOST", "127.0.0.1:1", "[::1]:8470", "rungs.test", "shed.test:9"] {
            assert!(door.check_host(host).is_ok(), "{host}");
        }
        for host in ["", "other.test", "localhost.other.test", "other.test@localhost", "localhost/x", "10.0.0.1"] {
            assert!(door.check_host(host).is_err(), "{host}");
        }
    }

    #[test]
    fn only_the_servers_own_pages_are_origins() {
        let door = door("public_url = 'https://rungs.test'");
        let host = door.check_host("localhost:8470").unwrap();
        for origin in ["http://localhost:8470", "https://rungs.test"] {
            assert!(door.check_origin(origin, &host).is_ok(), "{origin}");
        }
        for origin in ["null", "", "http://localhost:3000", "http://other.test:8470", "https://rungs.test:8443"] {
            assert!(door.check_origin(origin, &host).is_err(), "{origin}");
        }
    }
}

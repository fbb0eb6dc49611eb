//! Fetches result pages side by side, within limits of size, time and redirects.

use std::io::Read;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use reqwest::blocking::{Client, Response};
use reqwest::header::{ACCEPT, ACCEPT_LANGUAGE, CONTENT_TYPE, LOCATION};
use reqwest::redirect::Policy;
use url::Url;

use super::address::Guard;
use super::pace::Pace;
use crate::clock::Deadline;
use crate::config::WebSettings;
use crate::net;

/// Counted after decompression. A longer page is left unread: half a sentence can say the opposite of the whole.
const LARGEST_PAGE: u64 = 4 << 20;
const MOST_REDIRECTS: usize = 5;

pub struct Fetcher {
    client: Client,
    guard: Option<Guard>,
    pace: Pace,
    timeout: Duration,
}

#[derive(Debug)]
pub struct Fetched {
    /// Where the page was in the end, after any redirects.
    pub url: Url,
    pub text: String,
    pub is_html: bool,
}

impl Fetcher {
    pub fn new(settings: &WebSettings, guard: Option<Guard>) -> Result<Arc<Self>> {
        let mut client = net::client().redirect(Policy::none());
        if let Some(guard) = guard {
            client = client.dns_resolver(Arc::new(guard));
        }
        Ok(Arc::new(Self {
            client: client.build()?,
            guard,
            pace: Pace::per_minute(settings.pages_per_site_per_minute),
            timeout: Duration::from_secs(settings.page_timeout_seconds.get().into()),
        }))
    }

    /// Fetches each page and passes it through `read` on a thread of its own. The results keep the order of `urls`.
    pub fn fetch_all<T: Send + 'static>(
        self: &Arc<Self>,
        urls: &[Url],
        allowed: Duration,
        read: impl Fn(Fetched) -> Result<T> + Clone + Send + 'static,
    ) -> Vec<Result<T>> {
        let deadline = Deadline::after(allowed.min(self.timeout));
        let (done, arrivals) = mpsc::channel();
        for (place, url) in urls.iter().cloned().enumerate() {
            let (fetcher, done, read) = (Arc::clone(self), done.clone(), read.clone());
            // Not joined: a name look-up cannot be interrupted, and the question must not wait for it.
            std::thread::spawn(move || done.send((place, fetcher.fetch(url, deadline).and_then(read))).ok());
        }
        drop(done);
        let mut pages: Vec<_> = urls.iter().map(|_| Err(anyhow!("it did not arrive in time"))).collect();
        while let Ok((place, page)) = arrivals.recv_timeout(deadline.left()) {
            pages[place] = page;
        }
        pages
    }

    fn fetch(&self, mut url: Url, deadline: Deadline) -> Result<Fetched> {
        for _ in 0..=MOST_REDIRECTS {
            let response = self.request(&url, deadline)?;
            if !response.status().is_redirection() {
                return read_body(url, response);
            }
            let location = response.headers().get(LOCATION).context("it redirects to nowhere")?;
            url = url.join(&String::from_utf8_lossy(location.as_bytes())).context("it redirects to a bad address")?;
            url.set_fragment(None);
        }
        bail!("it redirects more than {MOST_REDIRECTS} times")
    }

    fn request(&self, url: &Url, deadline: Deadline) -> Result<Response> {
        ensure!(matches!(url.scheme(), "http" | "https"), "it is not a web page");
        if let Some(guard) = self.guard {
            guard.check(url)?;
        }
        self.pace.wait(url.host_str().unwrap_or_default(), deadline)?;
        let request = self.client.get(url.clone()).header(ACCEPT, "text/html, text/plain;q=0.8");
        request.header(ACCEPT_LANGUAGE, "en").timeout(deadline.left()).send().map_err(|error| {
            if error.is_timeout() { anyhow!("it did not arrive in time") } else { anyhow!("it could not be reached") }
        })
    }
}

fn read_body(url: Url, response: Response) -> Result<Fetched> {
    ensure!(response.status().is_success(), "it answered {}", response.status());
    let content_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let content_type = content_type.unwrap_or("text/html").to_ascii_lowercase();
    let is_html = match content_type.split(';').next().map(str::trim) {
        Some("text/html" | "application/xhtml+xml") => true,
        Some("text/plain") => false,
        _ => bail!("it is neither HTML nor plain text"),
    };
    // `Response::text` knows no limit, so it is given a response that is known to be within ours.
    let mut bytes = Vec::new();
    response.take(LARGEST_PAGE + 1).read_to_end(&mut bytes).map_err(|_| anyhow!("it did not arrive whole"))?;
    ensure!(bytes.len() as u64 <= LARGEST_PAGE, "it is over {} MB", LARGEST_PAGE >> 20);
    let declared = fhp_encoding::detect(&bytes).name();
    let whole = http::Response::builder().header(CONTENT_TYPE, content_type).body(bytes)?;
    Ok(Fetched { url, text: Response::from(whole).text_with_charset(declared)?, is_html })
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::{Ipv4Addr, TcpListener};

    use super::*;

    #[test]
    #[cfg_attr(not(target_os = "linux"), ignore = "needs a second loopback address")]
    fn a_redirect_to_a_refused_address_is_not_followed() {
        let admitted = TcpListener::bind("127.0.0.1:0").unwrap();
        let refused = TcpListener::bind("127.0.0.2:0").unwrap();
        let start = format!("http://{}/", admitted.local_addr().unwrap()).parse().unwrap();
        let redirect = format!("HTTP/1.1 302 Found\r\nLocation: http://{}/\r\n\r\n", refused.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut stream, _) = admitted.accept().unwrap();
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            stream.write_all(redirect.as_bytes()).unwrap();
        });

        let guard = Guard { admits: |address| address == Ipv4Addr::LOCALHOST };
        let fetcher = Fetcher::new(&WebSettings::default(), Some(guard)).unwrap();
        let error = fetcher.fetch(start, Deadline::after(Duration::from_secs(60))).unwrap_err();
        assert!(error.to_string().contains("private address"), "{error}");
        refused.set_nonblocking(true).unwrap();
        assert!(refused.accept().is_err(), "the refused address was contacted");
    }
}

//! Just enough HTTP for health checks and scrapes. It is served from the lobby's loop and never
//! waits, so an answer also shows that the loop is turning.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use super::RoomsError;

const MAX_CALLS: usize = 32;
const MAX_REQUEST: usize = 8192;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// A path's text; or why the server is unavailable; or none for an unknown path.
type Page = Option<Result<String, &'static str>>;

pub(super) struct Http {
    listener: TcpListener,
    address: SocketAddr,
    calls: Vec<Call>,
}

struct Call {
    stream: TcpStream,
    ends_at: Duration,
    request: Vec<u8>,
    /// What is still to be sent.
    response: Option<Vec<u8>>,
}

impl Http {
    pub(super) fn bind(address: &str) -> Result<Self, RoomsError> {
        let bind = || {
            let listener = match address.parse::<u16>() {
                Ok(port) => TcpListener::bind(("127.0.0.1", port))?,
                Err(_) => TcpListener::bind(address)?,
            };
            listener.set_nonblocking(true)?;
            Ok(Self { address: listener.local_addr()?, listener, calls: Vec::new() })
        };
        let http = bind().map_err(|error: std::io::Error| RoomsError::Config {
            key: "http",
            reason: format!("is {address}: {error}; give a free port, as in 127.0.0.1:9100"),
        })?;
        tracing::info!("health and metrics on http://{}", http.address);
        Ok(http)
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(super) fn serve(&mut self, now: Duration, page: impl Fn(&str) -> Page) {
        for _ in 0..MAX_CALLS {
            let Ok((stream, _)) = self.listener.accept() else { break };
            // The oldest gives way, so that idle callers cannot keep a health check out.
            if self.calls.len() == MAX_CALLS {
                self.calls.remove(0);
            }
            if stream.set_nonblocking(true).is_ok() {
                let ends_at = now + TIME_LIMIT;
                self.calls.push(Call { stream, ends_at, request: Vec::new(), response: None });
            }
        }
        self.calls.retain_mut(|call| {
            let must_wait = |error: std::io::Error| error.kind() == ErrorKind::WouldBlock;
            call.advance(&page).is_err_and(must_wait) && now < call.ends_at
        });
    }
}

impl Call {
    fn advance(&mut self, page: impl Fn(&str) -> Page) -> std::io::Result<()> {
        while self.response.is_none() {
            let mut buffer = [0; 1024];
            let count = self.stream.read(&mut buffer)?;
            if count == 0 || self.request.len() + count > MAX_REQUEST {
                return Ok(());
            }
            self.request.extend(buffer[..count].iter().filter(|&&byte| byte != b'\r'));
            if self.request.windows(2).any(|pair| pair == b"\n\n") {
                self.response = Some(respond(&String::from_utf8_lossy(&self.request), &page));
            }
        }
        while let Some(rest) = self.response.as_mut().filter(|rest| !rest.is_empty()) {
            match self.stream.write(rest)? {
                0 => break,
                count => drop(rest.drain(..count)),
            }
        }
        Ok(())
    }
}

fn respond(request: &str, page: impl Fn(&str) -> Page) -> Vec<u8> {
    let mut words = request.split_whitespace();
    let (method, target) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let (status, body) = match page(target.split('?').next().unwrap_or_default()) {
        _ if !matches!(method, "GET" | "HEAD") => ("405 Method Not Allowed", "use GET\n".into()),
        Some(Ok(body)) => ("200 OK", body),
        Some(Err(why)) => ("503 Service Unavailable", why.into()),
        None => ("404 Not Found", "there are /health, /ready and /metrics\n".into()),
    };
    let (length, body) = (body.len(), if method == "HEAD" { "" } else { &body });
    format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n\
         Content-Length: {length}\r\nAllow: GET, HEAD\r\nConnection: close\r\n\r\n{body}"
    )
    .into_bytes()
}

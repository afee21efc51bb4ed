//! The server's side of one login. It has a thread of its own, so that neither TLS nor the
//! game's check ever delays the packets of those who are playing.

use std::io;
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{Sender, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::routes::Applicant;
use crate::DisconnectReason;
use crate::login::{encode_reply, tls};
use crate::pipe::Bell;
use crate::server::Door;
use crate::tunnel::{Cipher, Ticket};

/// With the limit on logins in progress, this bounds how fast a password can be guessed.
const WRONG_PASSWORD_PAUSE: Duration = Duration::from_millis(500);

/// From a login's thread to the network thread.
pub(super) enum Note {
    /// A client has passed the gate and needs a place.
    Admit(Box<Applicant>, SyncSender<Result<Ticket, DisconnectReason>>),
    /// The thread is ending; with the stream and connection id, if its client got a place.
    Done(SocketAddr, Option<(u32, TcpStream)>),
}

#[derive(Clone)]
pub(super) struct Greeter {
    pub(super) door: Arc<Door>,
    pub(super) tls: Arc<rustls::ServerConfig>,
    pub(super) notes: Sender<Note>,
    pub(super) bell: Arc<Bell>,
}

impl Greeter {
    pub(super) fn spawn(self, stream: TcpStream, address: SocketAddr) -> io::Result<()> {
        let login = move || {
            let id = self.greet(&stream, address).unwrap_or_else(|error| {
                tracing::debug!("the login from {address} broke off: {error}");
                None
            });
            self.tell(Note::Done(address, id.map(|id| (id, stream))));
        };
        thread::Builder::new().name("net login".into()).spawn(login).map(drop)
    }

    fn tell(&self, note: Note) {
        let _ = self.notes.send(note);
        self.bell.ring();
    }

    fn greet(&self, stream: &TcpStream, address: SocketAddr) -> io::Result<Option<u32>> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        let mut socket =
            tls::Limited::new(stream, Instant::now() + self.door.config.login_timeout());
        let mut session =
            rustls::ServerConnection::new(self.tls.clone()).map_err(io::Error::other)?;
        let request = tls::read_frame(&mut rustls::Stream::new(&mut session, &mut socket))?;
        let [to_server, from_server] = tls::export_keys(&session)?;

        let reply = self.door.gate.judge(&request, Some(address)).and_then(|peer| {
            let applicant =
                Applicant { peer, address, cipher: Cipher::new(&from_server, &to_server) };
            let (answer, answered) = sync_channel(1);
            self.tell(Note::Admit(Box::new(applicant), answer));
            answered.recv().unwrap_or(Err(DisconnectReason::ServerStopped))
        });
        if let Err(reason) = &reply {
            tracing::debug!("refused the login from {address}: {reason}");
            if *reason == DisconnectReason::WrongPassword {
                thread::sleep(WRONG_PASSWORD_PAUSE);
            }
        }
        tls::write_frame(
            &mut rustls::Stream::new(&mut session, &mut socket),
            &encode_reply(&reply),
        )?;
        Ok(reply.ok().map(|ticket| ticket.id))
    }
}

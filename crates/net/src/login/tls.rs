//! TLS for the login: pinning, framing, and the keys for the tunnel.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{
    CertificateError, ClientConfig, ConnectionCommon, DigitallySignedStruct, ServerConfig,
    SignatureScheme,
};

use super::MAX_FRAME;
use super::files::Identity;
use crate::tunnel::KEY_LEN;
use crate::{Fingerprint, NetError};

/// A login that moves more bytes than this is cut off.
const MAX_BYTES: usize = 64 * 1024;

#[allow(
    deprecated,
    reason = "for lacking post-quantum key exchange; the alternative is a far heavier build"
)]
fn provider() -> crypto::CryptoProvider {
    crypto::ring::default_provider()
}

pub(crate) fn server_config(identity: Identity) -> Result<Arc<ServerConfig>, NetError> {
    let mut config = ServerConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .and_then(|builder| {
            builder.with_no_client_auth().with_single_cert(identity.chain, identity.key)
        })
        .map_err(|error| {
            NetError::tls(format!(
                "{error}; do net.certificate and net.private_key belong together?"
            ))
        })?;
    config.send_tls13_tickets = 0;
    Ok(Arc::new(config))
}

pub(crate) fn client_config(pinned: Arc<Pinned>) -> Result<Arc<ClientConfig>, rustls::Error> {
    let builder = ClientConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&rustls::version::TLS13])?;
    Ok(Arc::new(builder.dangerous().with_custom_certificate_verifier(pinned).with_no_client_auth()))
}

/// Accepts the expected certificate, or any if none is expected yet. Either way the server has
/// to prove that it holds the certificate's key.
#[derive(Debug)]
pub(crate) struct Pinned {
    expected: Option<Fingerprint>,
    pub(crate) found: OnceLock<Fingerprint>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Pinned {
    pub(crate) fn new(expected: Option<Fingerprint>) -> Arc<Self> {
        let algorithms = provider().signature_verification_algorithms;
        Arc::new(Self { expected, found: OnceLock::new(), algorithms })
    }
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let found = Fingerprint::of(certificate);
        let _ = self.found.set(found);
        if self.expected.is_some_and(|expected| expected != found) {
            return Err(CertificateError::ApplicationVerificationFailure.into());
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

/// The keys towards the server and from it, which only this TLS session can give.
pub(crate) fn export_keys<D>(tls: &ConnectionCommon<D>) -> io::Result<[[u8; KEY_LEN]; 2]> {
    let mut keys = [[0; KEY_LEN]; 2];
    tls.export_keying_material(keys.as_flattened_mut(), b"EXPERIMENTAL engine-net udp keys", None)
        .map_err(io::Error::other)?;
    Ok(keys)
}

pub(crate) fn write_frame(stream: &mut impl Write, body: &[u8]) -> io::Result<()> {
    stream.write_all(&[&(body.len() as u16).to_le_bytes(), body].concat())?;
    stream.flush()
}

pub(crate) fn read_frame(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut len = [0; 2];
    stream.read_exact(&mut len)?;
    let len = usize::from(u16::from_le_bytes(len));
    if len > MAX_FRAME {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "the login message is too large"));
    }
    let mut body = vec![0; len];
    stream.read_exact(&mut body).map(|()| body)
}

/// A socket with one deadline for the whole login, so that trickling bytes gains no time.
pub(crate) struct Limited<'a> {
    socket: &'a TcpStream,
    deadline: Instant,
    bytes_read: usize,
}

impl<'a> Limited<'a> {
    pub(crate) fn new(socket: &'a TcpStream, deadline: Instant) -> Self {
        Self { socket, deadline, bytes_read: 0 }
    }

    fn run(
        &mut self,
        transfer: impl FnOnce(&mut &TcpStream) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.socket.set_read_timeout(Some(left))?;
        self.socket.set_write_timeout(Some(left))?;
        transfer(&mut self.socket).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => io::ErrorKind::TimedOut.into(),
            _ => error,
        })
    }
}

impl Read for Limited<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes_read > MAX_BYTES {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "the login is too long"));
        }
        self.run(|socket| socket.read(buffer)).inspect(|len| self.bytes_read += len)
    }
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.run(|socket| socket.write(bytes))
    }

    fn write_vectored(&mut self, parts: &[io::IoSlice<'_>]) -> io::Result<usize> {
        self.run(|socket| socket.write_vectored(parts))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    /// No client of ours sends such a frame, so no test through the public API can.
    #[test]
    fn a_frame_of_over_4096_bytes_is_refused_by_its_length() {
        let read = |length: u16| {
            let frame = [&length.to_le_bytes()[..], &[0; 5000]].concat();
            super::read_frame(&mut &frame[..]).map(|body| body.len()).map_err(|error| error.kind())
        };
        assert_eq!([read(4096), read(4097)], [Ok(4096), Err(std::io::ErrorKind::InvalidData)]);
    }
}

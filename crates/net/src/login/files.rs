//! What is kept on disk: the server's certificate, and the client's pins.

use std::fs::{self, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use engine_core::codec::decode_text;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::tunnel::random;
use crate::{Fingerprint, NetConfig, NetError};

const MAX_FILE: u64 = 1 << 20;
const PIN_VERSION: u32 = 1;

pub(crate) struct Identity {
    /// Never empty; the server's own certificate is first.
    pub(crate) chain: Vec<CertificateDer<'static>>,
    pub(crate) key: PrivateKeyDer<'static>,
}

impl Identity {
    /// The configured certificate; else the one made on an earlier start; else a new one.
    pub(crate) fn load(config: &NetConfig) -> Result<Self, NetError> {
        match (&config.certificate, &config.private_key, &config.dir) {
            (Some(certificate), key, _) => {
                Self::read(certificate, key.as_ref().unwrap_or(certificate))
            }
            (None, Some(_), _) => Err(NetError::Config {
                key: "private_key",
                reason: "is set, so net.certificate must be too".into(),
            }),
            (None, None, Some(dir)) => {
                let path = dir.join("identity.pem");
                if !path.exists() {
                    write_whole(&path, &generate()?, false)?;
                }
                Self::read(&path, &path)
            }
            (None, None, None) => {
                let (pem, name) = (generate()?, Path::new("the generated certificate"));
                Self::parse((name, &pem), (name, &pem))
            }
        }
    }

    fn read(certificate: &Path, key: &Path) -> Result<Self, NetError> {
        Self::parse((certificate, &read_text(certificate)?), (key, &read_text(key)?))
    }

    fn parse(certificate: (&Path, &str), key: (&Path, &str)) -> Result<Self, NetError> {
        let chain =
            CertificateDer::pem_slice_iter(certificate.1.as_bytes()).collect::<Result<Vec<_>, _>>();
        let chain = chain.ok().filter(|chain| !chain.is_empty());
        Ok(Self {
            chain: chain.ok_or_else(|| NetError::file(certificate.0, "holds no certificate in PEM form"))?,
            key: PrivateKeyDer::from_pem_slice(key.1.as_bytes())
                .map_err(|_| NetError::file(key.0, "holds no unencrypted private key in PEM form; name the key's file in net.private_key"))?,
        })
    }
}

fn generate() -> Result<String, NetError> {
    let made =
        rcgen::generate_simple_self_signed(["game-server".to_owned()]).map_err(NetError::tls)?;
    Ok(made.cert.pem() + &made.signing_key.serialize_pem())
}

/// The fingerprint that a client remembers for one server. Each has a file of its own, so that
/// clients running side by side never lose each other's.
pub(crate) struct Pin(Option<PathBuf>);

impl Pin {
    pub(crate) fn new(config: &NetConfig, host: &str, port: u16) -> Self {
        let host = host
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric() && c != '.' && c != '-', "_");
        Self(config.dir.as_ref().map(|dir| dir.join("servers").join(format!("{port}_{host}.pin"))))
    }

    pub(crate) fn read(&self) -> Result<Option<Fingerprint>, NetError> {
        let Some(path) = self.0.as_ref().filter(|path| path.exists()) else { return Ok(None) };
        let text = read_text(path)?;
        let fields =
            text.trim().strip_prefix('v').and_then(|it| it.split_once(char::is_whitespace));
        let pinned =
            match fields.and_then(|(version, rest)| Some((version.parse::<u32>().ok()?, rest))) {
                Some((PIN_VERSION, digits)) => digits.parse().ok(),
                Some((found, _)) if found > PIN_VERSION => {
                    let versions =
                        format!("has version {found}, and this game reads up to {PIN_VERSION}");
                    return Err(NetError::file(path, format!("{versions}; update the game")));
                }
                _ => None,
            };
        pinned.map(Some).ok_or_else(|| {
            NetError::file(path, "is not a pinned fingerprint; delete it, or set net.trust")
        })
    }

    pub(crate) fn write(&self, fingerprint: Fingerprint) -> Result<(), NetError> {
        let text = format!("v{PIN_VERSION} {fingerprint}\n");
        self.0.as_ref().map_or(Ok(()), |path| write_whole(path, &text, true))
    }
}

fn read_text(path: &Path) -> Result<String, NetError> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(MAX_FILE).read_to_end(&mut bytes));
    read.map_err(|error| NetError::file(path, error))?;
    let text = decode_text(&bytes, &path.display().to_string());
    Ok(text.map_err(|_| NetError::file(path, "is not a text file"))?.to_string())
}

/// The file appears whole or not at all, and only its owner can read it.
fn write_whole(path: &Path, text: &str, replace: bool) -> Result<(), NetError> {
    let draft = path.with_extension(format!("{:x}.tmp", random().map_or(0, u64::from_le_bytes)));
    let write = || -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create_new(true).open(&draft)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        drop(file);
        // A link cannot replace, so two servers that start together agree on one identity.
        if !replace && (fs::hard_link(&draft, path).is_ok() || path.exists()) {
            return Ok(());
        }
        fs::rename(&draft, path)
    };
    let result = write();
    let _ = fs::remove_file(&draft);
    result.map_err(|error| {
        NetError::file(
            path,
            format!("cannot be written: {error}; choose another folder with net.dir"),
        )
    })
}

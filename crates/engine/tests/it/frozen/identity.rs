//! A server's identity, and a client's memory of it. The fixture's key guards nothing.

use std::fs;
use std::path::Path;
use std::time::Instant;

use engine::net::{Connection, Fingerprint, NetConfig, Server};
use engine::prelude::*;

use super::fixture;

fn config(dir: Option<&Path>) -> NetConfig {
    let mut config = NetConfig::default();
    (config.listen, config.dir) = ("127.0.0.1:0".into(), dir.map(Into::into));
    (config.timeout_ms, config.login_timeout_ms) = (120_000, 120_000);
    config
}

fn server(dir: Option<&Path>) -> Server {
    Server::builder(GameVersion::new("frozen", 1), &config(dir)).bind().unwrap()
}

/// Tries to join, as a player whose files are in `dir`; gives the reason if that fails.
fn join(server: &mut Server, dir: &Path) -> Option<DisconnectReason> {
    let login = Login::new(GameVersion::new("frozen", 1), "Ada");
    let address = server.local_addr().unwrap().to_string();
    let (mut client, began) =
        (Connection::connect(&address, login, &config(Some(dir))), Instant::now());
    xtask_testing::wait_for("the login", || {
        client.poll(began.elapsed());
        client.flush(began.elapsed());
        let reason = client.disconnect_reason().cloned();
        (reason.is_some() || client.is_connected()).then_some(reason)
    })
}

/// The fingerprint that a client with this pin expects, as it says when it meets a stranger.
pub(super) fn pinned(pin: &Path) -> Result<Fingerprint> {
    let (home, mut stranger) = (tempfile::tempdir()?, server(None));
    let port = stranger.local_addr().unwrap().port();
    let kept = home.path().join(format!("servers/{port}_127.0.0.1.pin"));
    fs::create_dir(home.path().join("servers"))?;
    fs::copy(pin, &kept)?;
    let reason = join(&mut stranger, home.path()).expect("the pin was passed over");
    assert_eq!(fs::read(kept)?, fs::read(pin)?);
    match reason {
        DisconnectReason::IdentityChanged { known, .. } => Ok(known),
        other => Err(Error::msg(other)),
    }
}

pub(super) fn make(folder: &Path) {
    let home = tempfile::tempdir().unwrap();
    assert!(join(&mut server(Some(folder)), home.path()).is_none());
    let pin = fs::read_dir(home.path().join("servers")).unwrap().next().unwrap().unwrap();
    fs::copy(pin.path(), folder.join("server.pin")).unwrap();
}

#[test]
fn identity_1_is_the_server_that_pin_1_remembers() {
    let home = tempfile::tempdir().unwrap();
    fs::copy(fixture("identity/v1/identity.pem"), home.path().join("identity.pem")).unwrap();
    let known = pinned(&fixture("identity/v1/server.pin")).unwrap();
    assert_eq!(server(Some(home.path())).fingerprint(), Some(known));
}

use std::fs;

use engine_net::{Connection, DisconnectReason, Fingerprint, Server};

use crate::loopback::*;

#[test]
fn a_server_is_pinned_on_first_use_and_a_changed_one_needs_trust() {
    let (home, players_home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (mut host, mut player) = (config(), config());
    (host.dir, player.dir) = (Some(home.path().into()), Some(players_home.path().into()));
    let (mut server, address) = bind(&host);
    let original = server.fingerprint().unwrap();
    join(&mut server, &address, &player);

    host.listen = address.clone();
    drop(server);
    let (mut server, _) = bind(&host);
    assert_eq!(server.fingerprint(), Some(original));
    join(&mut server, &address, &player);

    host.dir = None;
    drop(server);
    let (mut server, _) = bind(&host);
    let reason = ending(&mut Connection::connect(&address, ada(), &player));
    let DisconnectReason::IdentityChanged { known, found, .. } = reason else { panic!("{reason}") };
    assert_eq!((known, Some(found)), (original, server.fingerprint()));
    assert!(reason.to_string().contains(&format!("--set net.trust={found}")));
    assert!(server.accept().is_none());

    settle(&mut server, Connection::connect(&address, ada().trust(found), &player));
    let reason = ending(&mut Connection::connect(&address, ada(), &player));
    assert!(matches!(reason, DisconnectReason::IdentityChanged { .. }), "{reason}");

    for trust in [Some(found), None] {
        player.trust = trust;
        join(&mut server, &address, &player);
    }

    let pin = fs::read_dir(players_home.path().join("servers")).unwrap().next().unwrap().unwrap();
    fs::write(pin.path(), "v1 damaged").unwrap();
    let reason = ending(&mut Connection::connect(&address, ada(), &player)).to_string();
    assert!(reason.contains(".pin: is not a pinned fingerprint"), "{reason}");
}

#[test]
fn a_configured_certificate_is_read_as_people_save_it() {
    let dir = tempfile::tempdir().unwrap();
    let make = || rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let (made, other) = (make(), make());
    let write = |name: &str, text: String| {
        fs::write(dir.path().join(name), text).unwrap();
        Some(dir.path().join(name))
    };
    let mut host = config();
    host.certificate =
        write("cert.pem", format!("\u{feff}{}", made.cert.pem().replace('\n', "\r\n")));
    let error = Server::builder(game(), &host).bind().unwrap_err().to_string();
    assert!(error.contains("cert.pem") && error.contains("net.private_key"), "{error}");

    host.private_key = write("other.pem", other.signing_key.serialize_pem());
    let error = Server::builder(game(), &host).bind().unwrap_err().to_string();
    assert!(error.contains("belong together"), "{error}");

    host.private_key = write("key.pem", made.signing_key.serialize_pem());
    let (mut server, address) = bind(&host);
    let digest = ring::digest::digest(&ring::digest::SHA256, made.cert.der());
    let as_openssl_prints =
        Vec::from_iter(digest.as_ref().iter().map(|byte| format!("{byte:02X}"))).join(":");
    let mut player = config();
    player.trust = Some(as_openssl_prints.parse().unwrap());
    join(&mut server, &address, &player);
    assert!(as_openssl_prints[3..].parse::<Fingerprint>().is_err());
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_generated_key() {
    use std::os::unix::fs::PermissionsExt;
    let (dir, mut host) = (tempfile::tempdir().unwrap(), config());
    host.dir = Some(dir.path().join("new"));
    bind(&host);
    let mode = fs::metadata(dir.path().join("new/identity.pem")).unwrap().permissions().mode();
    assert_eq!(mode & 0o077, 0);
}

//! Real servers and clients on this machine.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use engine_net::{
    Channel, Connection, DisconnectReason, GameVersion, Login, NetConfig, Server, State,
};

pub(crate) fn game() -> GameVersion {
    GameVersion::new("test", 5)
}

pub(crate) fn ada() -> Login {
    Login::new(game(), "Ada")
}

/// Any free port, and patience enough for a loaded machine.
pub(crate) fn config() -> NetConfig {
    let mut config = NetConfig::default();
    config.listen = "127.0.0.1:0".into();
    (config.timeout_ms, config.login_timeout_ms) = (120_000, 120_000);
    config
}

pub(crate) fn bind(config: &NetConfig) -> (Server, String) {
    let server = Server::builder(game(), config).bind().unwrap();
    let address = server.local_addr().unwrap().to_string();
    (server, address)
}

pub(crate) fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[track_caller]
pub(crate) fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = now() + Duration::from_secs(60);
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_micros(500));
    }
}

pub(crate) fn serve(connection: &mut Connection) {
    connection.poll(now());
    connection.flush(now());
}

/// The client, and the server's end.
#[track_caller]
pub(crate) fn join(
    server: &mut Server,
    address: &str,
    config: &NetConfig,
) -> (Connection, Connection) {
    settle(server, Connection::connect(address, ada(), config))
}

#[track_caller]
pub(crate) fn settle(server: &mut Server, mut client: Connection) -> (Connection, Connection) {
    wait_for(|| {
        serve(&mut client);
        (client.state() != &State::Connecting).then_some(())
    });
    assert_eq!(client.state(), &State::Connected);
    (client, wait_for(|| server.accept()))
}

#[track_caller]
pub(crate) fn ending(connection: &mut Connection) -> DisconnectReason {
    wait_for(|| {
        serve(connection);
        connection.disconnect_reason().cloned()
    })
}

/// Sends a reliable message each way, and waits for it.
#[track_caller]
pub(crate) fn converse(a: &mut Connection, b: &mut Connection, message: &[u8]) {
    let tell = |from: &mut Connection, to: &mut Connection| {
        from.send(Channel::Reliable, message).unwrap();
        let heard = wait_for(|| {
            serve(from);
            serve(to);
            to.receive()
                .filter(|heard| heard.channel() == Channel::Reliable)
                .map(|message| message.bytes().to_vec())
        });
        assert!(heard == message);
    };
    tell(a, b);
    tell(b, a);
}

//! Against a mock of the sidecar, written from Agones' "REST Game Server Client API".

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use super::sockets::Site;

struct GameServer {
    state: &'static str,
    /// Calls that are still to fail, as they do while the sidecar starts.
    failures: u32,
    pings: u32,
    changes: Vec<String>,
}

fn answer(mut stream: TcpStream, server: &Mutex<GameServer>) {
    let mut reader = BufReader::new(&stream);
    let lines = (&mut reader).lines().map(Result::unwrap);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let call = head[0].rsplit_once(' ').unwrap().0;
    if call.starts_with("POST") {
        let mut body = [0; 2];
        reader.read_exact(&mut body).unwrap();
        assert!(&body == b"{}" && head.contains(&"Content-Type: application/json".into()));
    }
    let mut server = server.lock().unwrap();
    if server.failures > 0 {
        server.failures -= 1;
        return write!(stream, "HTTP/1.0 503 Service Unavailable\r\n\r\n").unwrap();
    }
    let (before, mut body) = (server.state, "{}".to_owned());
    match call {
        "POST /ready" => server.state = "Ready",
        "POST /allocate" => server.state = "Allocated",
        "POST /shutdown" => server.state = "Shutdown",
        "POST /health" => server.pings += 1,
        "GET /gameserver" => {
            body = format!(r#"{{"object_meta":{{"name":"a"}},"status":{{"state":"{before}"}}}}"#);
        }
        other => panic!("{other} is not in the reference"),
    }
    if !matches!(call, "POST /health" | "GET /gameserver") {
        server.changes.push(call.into());
    }
    write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n{body}").unwrap();
}

fn in_a_fleet(failures: u32) -> (Site, Arc<Mutex<GameServer>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    let server = GameServer { state: "Scheduled", failures, pings: 0, changes: Vec::new() };
    let server = Arc::new(Mutex::new(server));
    let shared = server.clone();
    std::thread::spawn(move || listener.incoming().for_each(|call| answer(call.unwrap(), &shared)));
    (Site::open(&[("server.agones_port", &port), ("server.idle_s", "1")]).unwrap(), server)
}

#[test]
fn the_server_is_ready_healthy_allocated_and_shuts_down_when_empty() {
    let (mut site, fleet) = in_a_fleet(1);
    site.until(|_| fleet.lock().unwrap().pings >= 3);
    assert!(fleet.lock().unwrap().state == "Ready" && site.server.is_running());
    site.arrive("Ada");
    site.until(|_| fleet.lock().unwrap().state == "Allocated");
    let pings = fleet.lock().unwrap().pings;
    site.until(|_| fleet.lock().unwrap().pings >= pings + 3);
    assert!(site.server.is_running());
    site.clients[0].ask().disconnect();
    site.until(|site| !site.server.is_running());
    site.server.shutdown().unwrap();
    assert_eq!(fleet.lock().unwrap().changes, ["POST /ready", "POST /allocate", "POST /shutdown"]);
}

#[test]
fn an_allocation_that_nobody_uses_is_given_back() {
    let (mut site, fleet) = in_a_fleet(0);
    site.until(|_| fleet.lock().unwrap().state == "Ready");
    fleet.lock().unwrap().state = "Allocated";
    site.until(|site| !site.server.is_running());
    site.server.shutdown().unwrap();
    assert_eq!(fleet.lock().unwrap().changes, ["POST /ready", "POST /shutdown"]);
}

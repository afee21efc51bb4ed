//! The dedicated server, with its threads, on loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use engine_net::DisconnectReason;

use super::*;

pub(super) struct Site {
    pub(super) server: Runtime,
    pub(super) clients: Vec<Client>,
    dir: tempfile::TempDir,
}

fn launch(dir: &tempfile::TempDir) -> Launch {
    let launch = Launch::new("tokens").headless(true).set("net.listen", "127.0.0.1:0");
    launch.set("net.dir", dir.path().to_str().unwrap()).set("server.drain_s", "0")
}

impl Site {
    pub(super) fn open(settings: &[(&str, &str)]) -> Result<Self> {
        let dir = tempfile::tempdir().unwrap();
        let launch = settings.iter().fold(launch(&dir), |launch, set| launch.set(set.0, set.1));
        let mut server = Runtime::new(launch);
        server.add(engine_net::NetModule::default());
        server.add(RoomsModule::new(game()));
        server.start()?;
        Ok(Self { server, clients: Vec::new(), dir })
    }

    fn rooms(&self) -> &Rooms {
        self.server.module::<RoomsModule>().unwrap().rooms().unwrap()
    }

    pub(super) fn arrive(&mut self, name: &str) -> &mut Client {
        let mut client = Client::new(launch(&self.dir));
        let address = self.rooms().server().local_addr().unwrap().to_string();
        client.0.cx_mut().connect(&address, Login::new(version(), name));
        client.ask().join_any();
        self.clients.push(client);
        self.clients.last_mut().unwrap()
    }

    #[track_caller]
    pub(super) fn until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < Duration::from_secs(90), "it never happened");
            if self.server.is_running() {
                self.server.step().unwrap();
            }
            self.clients.iter_mut().for_each(|client| client.0.step().unwrap());
            std::thread::sleep(Duration::from_millis(15));
        }
    }

    fn http(&mut self, request: &'static str) -> String {
        let mut stream = TcpStream::connect(self.rooms().http_addr().unwrap()).unwrap();
        let call = std::thread::spawn(move || {
            write!(stream, "{request} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
            let mut response = String::new();
            stream.read_to_string(&mut response).unwrap();
            response
        });
        self.until(|_| call.is_finished());
        call.join().unwrap()
    }
}

#[test]
fn rooms_spread_over_threads_and_show_in_the_metrics() {
    let mut site = Site::open(&[("server.threads", "2"), ("server.http", "0")]).unwrap();
    assert!(site.rooms().http_addr().unwrap().ip().is_loopback());
    ["Ada", "Bo", "Cy", "Di"].iter().for_each(|name| site.arrive(name).push(Push::Forward));
    site.until(|site| site.clients.iter().all(|client| client.tokens().first() > Some(&10)));

    let _idle: Vec<_> =
        (0..40).map(|_| TcpStream::connect(site.rooms().http_addr().unwrap()).unwrap()).collect();
    assert!(site.http("GET /health").starts_with("HTTP/1.1 200 OK\r\n"));
    assert!(site.http("GET /ready?full=1").ends_with("\r\n\r\nok\n"));
    assert!(site.http("GET /other").starts_with("HTTP/1.1 404"));
    assert!(site.http("POST /metrics").starts_with("HTTP/1.1 405"));
    let metrics = site.http("GET /metrics");
    let value = |name: &str| {
        let line = metrics.lines().find_map(|line| line.strip_prefix(&format!("game_{name} ")));
        line.unwrap().parse::<f64>().unwrap()
    };
    assert_eq!((value("rooms_playing"), value("players"), value("connections")), (2.0, 4.0, 4.0));
    assert!(value("sent_bytes_total") > 0.0 && value("ticks_total{thread=\"1\"}") > 0.0);
    assert!(metrics.contains("# TYPE game_matches_total counter\n"));

    site.clients.iter_mut().find(|one| one.tokens().len() == 1).unwrap().push(Push::Panic);
    site.until(|site| site.rooms().stats().failures == 1);
    assert!(site.http("GET /health").starts_with("HTTP/1.1 200"));
    assert_eq!(site.rooms().stats().players, 3);

    site.server.shutdown().unwrap();
    site.until(|site| all_at(Place::Offline)(&site.clients));
    for client in &site.clients {
        assert_eq!(client.lobby().disconnect_reason(), Some(&DisconnectReason::ServerStopped));
    }
}

#[test]
fn a_hung_room_or_a_drain_shows_in_the_health_checks() {
    let (release, hang) = std::sync::mpsc::channel::<()>();
    let (hang, (hung, has_hung)) = (std::sync::Mutex::new(hang), std::sync::mpsc::channel());
    let game = RoomGame::new(version(), protocol(), move |_| {
        hung.send(()).unwrap();
        let _ = hang.lock().unwrap().recv();
    });
    let mut config = RoomsConfig::default();
    (config.threads, config.http) = (Some(1), Some("127.0.0.1:0".into()));
    let server = Server::builder(version(), &NetConfig::default()).in_memory();
    let mut lobby = Lobby::default();
    lobby.enter(server.connector().connect(Login::new(version(), "Ada")));
    lobby.join_any();
    lobby.update(Duration::ZERO, None);
    let mut rooms =
        Rooms::new(&game, server, &Launch::new("tokens"), config, Duration::ZERO).unwrap();
    rooms.update(Duration::ZERO);
    has_hung.recv().unwrap();
    rooms.drain();

    let mut status = |path: &str, now: u64| {
        let mut stream = TcpStream::connect(rooms.http_addr().unwrap()).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        stream.set_read_timeout(Some(Duration::from_millis(10))).unwrap();
        let mut line = [0; 12];
        while stream.peek(&mut line).is_err() {
            rooms.update(Duration::from_secs(now));
        }
        stream.read_exact(&mut line).unwrap();
        String::from_utf8_lossy(&line[9..]).into_owned()
    };
    let statuses = [status("/health", 1), status("/ready", 1), status("/health", 600)];
    assert_eq!(statuses, ["200", "503", "503"]);
    drop(rooms);
    drop(release);
}

#[test]
fn a_host_serves_others_until_it_leaves() {
    let mut site = Site::open(&[]).unwrap();
    let [mut host, mut guest] = [(); 2].map(|()| Client::new(launch(&site.dir)));
    host.0.cx_mut().host("127.0.0.1:0", &game(), Login::new(version(), "Ada")).unwrap();
    let address = host.lobby().hosted().unwrap().server().local_addr().unwrap().to_string();
    guest.0.cx_mut().connect(&address, Login::new(version(), "Bo"));
    site.clients = vec![host, guest];
    site.clients.iter_mut().for_each(|client| client.ask().join_any());
    site.until(|site| site.clients.iter().all(|client| client.tokens().len() == 2));
    site.clients[0].ask().disconnect();
    site.until(|site| site.clients.iter().all(|client| client.tokens().is_empty()));
    let reasons = site.clients.iter().map(|client| client.lobby().disconnect_reason());
    assert_eq!(reasons.collect::<Vec<_>>(), [None, Some(&DisconnectReason::ServerStopped)]);
}

#[test]
fn a_wrong_setting_is_named() {
    for (key, value) in [("server.max_rooms", "0"), ("server.http", "no port")] {
        let error = Site::open(&[(key, value)]).err().unwrap().to_string();
        assert!(error.contains(key), "{error}");
    }
}

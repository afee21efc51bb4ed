use std::time::{Duration, Instant};

use engine_net::{Connection, GameVersion, Login, NetConfig, Server};
use engine_steam::*;

use crate::{events, player};

fn ticket(steam: &mut Steam, host: &FakeUser) -> Ticket {
    steam.request_ticket(host.id());
    let [SteamEvent::TicketReady(ticket)] = &events(steam)[..] else { panic!() };
    ticket.clone()
}

#[test]
fn a_server_on_loopback_admits_a_ticket_once_and_tells_others_why_not() {
    let service = FakeSteam::new();
    let [(ada, mut host), (bo, mut guest)] = ["Ada", "Bo"].map(|name| player(&service, name));
    let (game, mut config) = (GameVersion::new("chess", 1), NetConfig::default());
    config.listen = "127.0.0.1:0".into();
    let (checker, (admit, admitted)) = (host.ticket_checker(), std::sync::mpsc::channel());
    let server = Server::builder(game.clone(), &config).check(move |peer| {
        let user = checker.check(peer.data()).map_err(|error| error.to_string())?;
        admit.send(user).map_err(|error| error.to_string())
    });
    let mut server = server.bind().unwrap();
    let (address, start) = (server.local_addr().unwrap().to_string(), Instant::now());
    let mut seats = Vec::new();
    let mut log_in = |data: &[u8]| {
        let login = Login::new(game.clone(), "Bo").data(data);
        let mut client = Connection::connect(&address, login, &config);
        while !client.is_connected() && client.disconnect_reason().is_none() {
            host.update(Duration::ZERO);
            seats.extend(server.accept());
            client.poll(start.elapsed());
            client.flush(start.elapsed());
            std::thread::sleep(Duration::from_millis(1));
        }
        client.disconnect_reason().map_or("admitted".into(), ToString::to_string)
    };

    let good = ticket(&mut guest, &ada);
    assert_eq!(log_in(good.bytes()), "admitted");
    let (misdirected, cancelled) = (ticket(&mut guest, &bo), ticket(&mut guest, &ada));
    guest.cancel_ticket(&cancelled);
    let mut renamed = ticket(&mut guest, &ada).bytes().to_vec();
    renamed[1..9].copy_from_slice(&ada.id().0.to_le_bytes());
    for (data, reason) in [
        (good.bytes(), "has been used before"),
        (misdirected.bytes(), "was made for another host"),
        (cancelled.bytes(), "was cancelled"),
        (&renamed, "is not valid"),
        (&[], "is missing"),
        (&[1, 2, 3], "is damaged"),
        (&[1; 2048], "is not valid"),
        (&[2; 20], "has an unknown format"),
    ] {
        let told = log_in(data);
        assert!(told.contains(&format!("the Steam ticket {reason}")), "{told}");
    }
    assert_eq!(log_in(ticket(&mut guest, &ada).bytes()), "admitted");
    assert_eq!(admitted.try_iter().collect::<Vec<_>>(), [bo.id(); 2]);
}

#[test]
fn a_check_that_nothing_can_answer_fails_at_once() {
    let (ada, mut steam) = player(&FakeSteam::new(), "Ada");
    let (ticket, mut absent) = (ticket(&mut steam, &ada), Steam::absent("not here"));
    let own_thread = steam.ticket_checker().check(ticket.bytes()).unwrap_err();
    assert!(own_thread.to_string().contains("the game's thread"));

    let checkers = [steam.ticket_checker(), absent.ticket_checker()];
    drop(steam);
    let login = std::thread::spawn(move || checkers.map(|it| it.check(ticket.bytes())));
    while !login.is_finished() {
        absent.update(Duration::ZERO);
        std::thread::yield_now();
    }
    let reasons = ["the game has ended", "not here"];
    assert_eq!(login.join().unwrap(), reasons.map(|it| Err(SteamError::Unavailable(it.into()))));
}

#[test]
fn an_overlong_ticket_and_the_sixty_fifth_waiting_check_are_refused_at_once() {
    let (_, steam) = player(&FakeSteam::new(), "Ada");
    assert_eq!(steam.ticket_checker().check(&[1; 2049]), Err(SteamError::BadTicket("is damaged")));

    let (tell, verdicts) = std::sync::mpsc::channel();
    for (checker, tell) in vec![(steam.ticket_checker(), tell); 65] {
        std::thread::spawn(move || tell.send(checker.check(&[1; 20])));
    }
    let is_busy = |verdict: Result<SteamId, SteamError>| verdict == Err(SteamError::Busy);
    assert!(verdicts.iter().any(is_busy));
    drop(steam);
    assert!(!verdicts.iter().any(is_busy));
}

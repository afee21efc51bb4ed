use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Barrier, mpsc};
use std::thread;
use std::time::Duration;

use engine_events::{SendError, prelude::*};

use crate::{heard_in, listening};

const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn a_sender_works_from_any_thread_and_says_when_it_cannot() {
    let mut rt = listening(|cx| {
        cx.on(|me, _, number: &u32| if *number < 3 { me.hear(number) } else { Ok(()) });
    });
    let sender = rt.cx_mut().events().sender::<u32>();
    let far = sender.clone();
    let refused = thread::spawn(move || (0..).find_map(|number| far.send(number).err()));
    assert_eq!(refused.join().unwrap(), Some(SendError::Full(4096)));
    assert_eq!(heard_in(&mut rt, 1), "0 1 2");
    drop(rt);
    assert_eq!(sender.send(7), Err(SendError::Closed(7)));
}

#[test]
fn a_lone_handler_runs_on_the_event_thread_and_several_run_side_by_side() {
    let (tell, told) = mpsc::channel();
    let mut rt = listening(move |cx| {
        let name = || thread::current().name().unwrap().to_owned();
        let lone = tell.clone();
        cx.on_background(move |_: &u8| lone.send(name()).unwrap());
        let meeting = Arc::new(Barrier::new(2));
        for _ in 0..2 {
            let (meeting, tell) = (meeting.clone(), tell.clone());
            cx.on_background(move |_: &u16| {
                meeting.wait();
                tell.send(name()).unwrap();
            });
        }
    });
    rt.cx_mut().fire(0u8);
    rt.cx_mut().fire(0u16);
    rt.step().unwrap();
    assert_eq!(
        [(); 3].map(|()| told.recv_timeout(PATIENCE).unwrap()),
        ["events", "event-pool", "event-pool"]
    );
}

#[test]
fn a_panic_or_a_full_queue_loses_no_event_of_the_other_handlers() {
    let (tell, told) = mpsc::channel();
    let mut rt = listening(move |cx| {
        cx.on_background(|number: &u32| assert_ne!(*number, 1));
        let tell = tell.clone();
        cx.on_background(move |number: &u32| tell.send(*number).unwrap());
    });
    rt.cx_mut().events().writer().extend(0..4200u32);
    for number in 0..4200 {
        rt.step().unwrap();
        assert_eq!(told.recv_timeout(PATIENCE), Ok(number));
    }
}

#[test]
fn once_removing_returns_a_background_handler_never_starts_again() {
    let mut rt = listening(|_| {});
    for _ in 0..50 {
        let (removed, (tell, told)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let seen = removed.clone();
        let id = rt
            .cx_mut()
            .events()
            .listen_in_background(move |_: &u8| tell.send(seen.load(SeqCst)).unwrap());
        rt.cx_mut().events().writer().extend([0u8; 50]);
        rt.step().unwrap();
        assert_eq!(told.recv_timeout(PATIENCE), Ok(false));
        rt.cx_mut().events().remove(id);
        removed.store(true, SeqCst);
        assert!(told.iter().all(|late| !late));
    }
}

use engine_core::prelude::*;
use engine_events::prelude::*;

use crate::{Listener, heard_in, listening};

#[test]
fn events_keep_their_order_across_types_and_handlers() {
    let mut rt = listening(|cx| {
        cx.on(|me, cx, number: &u8| {
            cx.fire("echo");
            me.hear(number)
        });
        cx.on(|me, _, number: &u8| me.hear(format!("and{number}")));
        cx.on(|me, _, text: &&str| me.hear(text));
    });
    rt.cx_mut().events().writer().extend([1u8, 2]);
    rt.cx_mut().fire("a");
    rt.cx_mut().fire(3u8);
    assert_eq!(heard_in(&mut rt, 1), "1 and1 2 and2 a 3 and3 echo echo echo");
}

#[test]
fn an_event_fired_in_activate_reaches_a_handler_added_after_it() {
    let mut rt = listening(|cx| {
        cx.fire(1u8);
        cx.on(|me, _, number: &u8| me.hear(number));
    });
    assert_eq!(heard_in(&mut rt, 0), "1");
}

#[test]
fn a_removed_handler_never_starts_again() {
    let mut rt = listening(|cx| {
        cx.on(|me, cx, number: &u8| {
            let owner = cx.owner();
            cx.events().remove_all(owner);
            me.hear(number)
        });
        cx.on(|me, _, _: &u8| me.hear("second"));
    });
    rt.cx_mut().events().writer().extend([1u8, 2]);
    assert_eq!(heard_in(&mut rt, 1), "1");
}

#[test]
fn an_event_that_fires_itself_for_ever_is_an_error() {
    struct Ping;
    for copies in [1, 100] {
        let mut rt = listening(move |cx| {
            cx.on(move |_, cx, Ping| {
                cx.events().writer().extend((0..copies).map(|_| Ping));
                Ok(())
            });
        });
        rt.cx_mut().fire(Ping);
        assert!(rt.step().unwrap_err().to_string().contains("keep firing `Ping`"));
    }
}

#[test]
fn a_failing_handler_is_named() {
    let mut rt = listening(|cx| {
        cx.on(|_, _, _: &Vec2| Err(Error::msg("lost")));
    });
    rt.cx_mut().fire(Vec2::ZERO);
    assert_eq!(
        rt.step().unwrap_err().to_string(),
        "module `Listener` failed in a handler of Vec2: lost"
    );
}

#[test]
fn timers_fire_on_their_tick_stand_while_frozen_and_end_with_their_module() {
    let mut rt = listening(|cx| {
        cx.on(|me, cx, name: &char| me.hear(format!("{name}{}", cx.tick())));
        cx.events().fire_every(2, 'e');
        cx.fire_after(4, 'a');
        let cancelled = cx.fire_after(1, 'c');
        cx.events().cancel(cancelled);
    });
    let id = rt.cx().find::<Listener>().unwrap();
    assert_eq!(heard_in(&mut rt, 5), "e1 e3 a3");
    rt.cx_mut().freeze(id);
    assert_eq!(heard_in(&mut rt, 5), "");
    rt.cx_mut().thaw(id);
    let hash = rt.state_hash();
    assert_eq!(heard_in(&mut rt, 1), "e10");
    assert_ne!(rt.state_hash(), hash);
    rt.cx_mut().deactivate(id);
    assert_eq!(heard_in(&mut rt, 5), "");
    assert_eq!(rt.cx().stock::<Events>().registrations(), 0);
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Buy(u8);

impl Command for Buy {
    const NAME: &'static str = "buy";
}

#[test]
fn a_command_waits_for_a_tick_but_an_event_does_not() {
    let mut rt = listening(|cx| {
        cx.on_command(|me, cx, Buy(item)| me.hear(format!("{item}@{:?}", cx.stage())));
        cx.on(|me, _, text: &&str| me.hear(text));
    });
    rt.cx_mut().time_mut().set_paused(true);
    rt.cx_mut().submit(&Buy(3));
    rt.cx_mut().fire("click");
    assert_eq!(heard_in(&mut rt, 2), "click");
    rt.cx_mut().time_mut().set_paused(false);
    assert_eq!(heard_in(&mut rt, 2), "3@FixedUpdate");
}

#[test]
fn muted_events_and_timers_are_dropped() {
    let mut rt = listening(|cx| {
        cx.on(|me, _, number: &u8| me.hear(number));
    });
    let events = rt.cx_mut().events();
    events.set_muted(true);
    events.fire(1u8);
    events.fire_after(1, 2u8);
    events.set_muted(false);
    events.fire(3u8);
    assert_eq!(heard_in(&mut rt, 3), "3");
}

#[test]
fn firing_allocates_nothing_within_the_reserved_room() {
    struct Unheard;
    let mut rt = listening(|cx| {
        cx.events().reserve::<u32>(5000);
        cx.on(|_, _, _: &u32| Ok(()));
        cx.on_background(|_: &u16| {});
    });
    let before = engine_core::allocations();
    for _ in 0..10 {
        rt.step().unwrap();
        let cx = rt.cx_mut();
        cx.events().writer().extend(0..4000u32);
        cx.fire_after(3, 1u32);
        cx.fire(1u16);
        cx.fire(Unheard);
    }
    assert_eq!(engine_core::allocations(), before);
}

#[test]
fn reserving_the_same_room_again_takes_no_memory() {
    let mut rt = listening(|_| {});
    let mut after = |calls| {
        (0..calls).for_each(|_| rt.cx_mut().events().reserve::<u32>(5000));
        engine_core::allocated_bytes()
    };
    assert_eq!(after(1), after(1000));
}

#[test]
fn drained_events_reach_no_handler_and_the_rest_keep_their_order() {
    let mut rt = listening(|cx| {
        cx.on(|me, _, number: &u8| me.hear(number));
        cx.on(|me, _, text: &&str| me.hear(text));
    });
    let events = rt.cx_mut().events();
    events.fire(1u8);
    events.fire("a");
    events.fire(2u8);
    assert!(events.drain::<u8>().eq([1, 2]));
    events.fire(3u8);
    events.fire("b");
    assert_eq!(heard_in(&mut rt, 1), "a 3 b");
}

//! Taking many handlers and timers away, in any order.

use engine_core::{Rng, allocations};
use engine_events::{EventsCx, EventsSetup};

use super::*;

#[test]
fn the_handlers_and_timers_that_are_left_keep_their_order() {
    for seed in 0..8 {
        let (sender, ids) = std::sync::mpsc::channel();
        let mut rt = listening(move |cx| {
            cx.on(|me, _, number: &u32| me.hear(number));
            for number in 0..40_u32 {
                let handler = cx.on(move |me, _, _: &()| me.hear(number));
                sender.send((number, handler, cx.fire_after(1, number))).unwrap();
            }
        });
        let (mut left, mut rng) = (ids.try_iter().collect::<Vec<_>>(), Rng::new(seed));
        for _ in 0..seed * 5 + 4 {
            let (_, handler, timer) = left.remove(rng.range(0..left.len()));
            for _ in 0..2 {
                rt.cx_mut().events().remove(handler);
                rt.cx_mut().events().cancel(timer);
            }
        }
        let numbers: Vec<String> = left.iter().map(|it| it.0.to_string()).collect();
        assert_eq!(heard_in(&mut rt, 1), numbers.join(" "));
        rt.cx_mut().fire(());
        assert_eq!(heard_in(&mut rt, 1), numbers.join(" "));
    }
}

#[test]
fn a_module_takes_only_its_own_timers_along() {
    struct Other;
    impl Module for Other {}

    let mut rt = listening(|cx| _ = cx.on(|me, _, number: &u32| me.hear(number)));
    let other = rt.add(Other);
    rt.step().unwrap();
    let owner = rt.cx().owner_of(other).unwrap();
    for number in [1, 3, 5_u32] {
        rt.cx_mut().on_behalf_of(owner, |cx| cx.fire_after(3, number));
        rt.cx_mut().fire_after(3, number + 1);
    }
    rt.cx_mut().unload(other);
    assert_eq!(heard_in(&mut rt, 4), "2 4 6");
}

#[test]
fn cancelled_timers_leave_their_room_at_once() {
    let mut rt = listening(|cx| _ = cx.on(|me, _, number: &u32| me.hear(number)));
    let (events, before) = (rt.cx_mut().events(), allocations());
    let mut timer = events.fire_after(1, 0_u32);
    for number in 1..=2000_u32 {
        events.cancel(timer);
        timer = events.fire_after(1, number);
    }
    assert_eq!(allocations(), before);
    assert_eq!(heard_in(&mut rt, 2), "2000");
}

use std::{cell::Cell, rc::Rc};

use engine_core::{ModuleState, prelude::*};

use crate::probe::{Log, acting, runtime};

fn fail(_: &mut Cx) -> Result {
    Err(Error::msg("broken"))
}

#[test]
fn modules_start_by_order_then_registration_and_stop_in_reverse() {
    let (mut rt, log) = (runtime(), Log::default());
    rt.add(log.probe("b"));
    rt.add(log.probe("c"));
    rt.add(log.probe("a").with(|info| info.order(-1)));
    rt.start().unwrap();
    assert_eq!(
        log.take(),
        "a.load b.load c.load a.activate a.show b.activate b.show c.activate c.show"
    );
    rt.shutdown().unwrap();
    assert_eq!(
        log.take(),
        "c.hide c.deactivate b.hide b.deactivate a.hide a.deactivate c.unload b.unload a.unload"
    );
}

#[test]
fn a_failed_start_stops_only_what_started() {
    for (hook, expected) in [
        ("load", "a.load b.load a.unload"),
        (
            "activate",
            "a.load b.load c.load a.activate a.show b.activate a.hide a.deactivate c.unload \
             b.unload a.unload",
        ),
    ] {
        let (mut rt, log) = (runtime(), Log::default());
        rt.add(log.probe("a"));
        rt.add(log.probe("b").on(hook, fail));
        rt.add(log.probe("c"));
        let error = rt.start().unwrap_err().to_string();
        assert_eq!(error, format!("module `b` failed in {hook}: broken"));
        assert_eq!(log.take(), expected);
    }
}

#[test]
fn an_error_names_module_and_hook_and_the_shut_down_survives_more_errors() {
    let (mut rt, log) = (runtime(), Log::default());
    rt.add(log.probe("a"));
    rt.add(log.probe("b").on("tick", fail).on("deactivate", fail));
    rt.start().unwrap();
    log.take();
    assert_eq!(rt.step().unwrap_err().to_string(), "module `b` failed in fixed_update: broken");
    assert_eq!(log.take(), "b.hide b.deactivate a.hide a.deactivate b.unload a.unload");
    assert!(!rt.is_running() && rt.step().is_err());
}

#[test]
fn duplicate_ids_are_errors_unless_numbered() {
    let (mut rt, log) = (runtime(), Log::default());
    rt.add(log.probe("a"));
    rt.add(log.probe("a"));
    assert!(rt.start().unwrap_err().to_string().contains("two modules have the id `a`"));

    let mut rt = runtime();
    let ids = [(); 2].map(|()| rt.add(log.probe("a").with(ModuleInfo::numbered)));
    rt.start().unwrap();
    assert_eq!(ids.map(|id| rt.cx().module_name(id).unwrap()), ["a#1", "a#2"]);
}

#[test]
fn a_module_can_be_replaced_by_its_twin_in_one_tick() {
    let (mut rt, log) = (runtime(), Log::default());
    let old = rt.add(log.probe("level"));
    rt.start().unwrap();
    rt.cx_mut().unload(old);
    let new = rt.add(log.probe("level"));
    rt.step().unwrap();
    assert!(rt.cx().is_shown(new) && !rt.cx_mut().show(old));
}

#[test]
fn sub_modules_follow_their_parent_and_last_as_long_as_their_scope() {
    let (mut rt, log) = (runtime(), Log::default());
    let adds = |name| {
        let log = log.clone();
        move |cx: &mut Cx| {
            cx.add_child(log.probe(name));
            Ok(())
        }
    };
    let parent = log.probe("p").with(ModuleInfo::dormant);
    let parent = rt.add(parent.on("load", adds("kept")).on("activate", adds("brief")));
    rt.start().unwrap();
    assert_eq!(log.take(), "p.load kept.load");
    rt.cx_mut().show(parent);
    rt.step().unwrap();
    assert_eq!(
        log.take(),
        "p.activate brief.load p.show kept.activate kept.show brief.activate brief.show"
    );
    rt.cx_mut().deactivate(parent);
    rt.step().unwrap();
    assert_eq!(
        log.take(),
        "brief.hide kept.hide p.hide brief.deactivate brief.unload kept.deactivate p.deactivate"
    );
}

#[test]
fn a_change_waits_for_the_end_of_its_tick() {
    let (mut rt, log) = (runtime(), Log::default());
    let ticks = Rc::new(Cell::new(0));
    let counted = ticks.clone();
    rt.add(acting("tick", |cx| {
        cx.find_named("later").map(|later| cx.unload(later));
        Ok(())
    }));
    rt.add(log.probe("later").on("tick", move |_| {
        counted.set(counted.get() + 1);
        Ok(())
    }));
    rt.frame(std::time::Duration::from_millis(51)).unwrap();
    assert_eq!((rt.cx().tick(), ticks.get()), (3, 1));
}

#[test]
fn protected_and_always_shown_modules_refuse() {
    let (mut rt, log) = (runtime(), Log::default());
    let id = rt.add(log.probe("a").with(|info| info.protected().always_shown()));
    rt.start().unwrap();
    let cx = rt.cx_mut();
    assert_eq!([cx.hide(id), cx.deactivate(id), cx.unload(id)], [false; 3]);
    cx.hide_all_but(&[]);
    rt.step().unwrap();
    assert!(rt.cx().is_shown(id));
}

#[test]
fn the_modal_stack_stays_balanced() {
    let (mut rt, log) = (runtime(), Log::default());
    let ids = ["game", "menu", "hidden"].map(|name| rt.add(log.probe(name)));
    let [_, menu, hidden] = ids;
    rt.cx_mut().hide(hidden);
    let first = rt.cx_mut().hide_all_but(&[menu]);
    let hides_nothing = rt.cx_mut().hide_all_but(&[menu]);
    let third = rt.cx_mut().hide_all_but(&[]);
    for (modal, shown) in [
        (None, [false, false, false]),
        (Some(third), [false, true, false]),
        (Some(hides_nothing), [false, true, false]),
        (Some(hides_nothing), [false, true, false]),
        (Some(first), [true, true, false]),
    ] {
        modal.into_iter().for_each(|modal| rt.cx_mut().restore(modal));
        rt.step().unwrap();
        assert_eq!(ids.map(|id| rt.cx().is_shown(id)), shown);
    }
}

#[test]
fn a_modal_ends_with_the_module_that_made_it() {
    let (mut rt, log) = (runtime(), Log::default());
    let game = rt.add(log.probe("game"));
    let menu = rt.add(acting("activate", |cx| {
        cx.hide_all_but(&[cx.me()]);
        Ok(())
    }));
    rt.step().unwrap();
    assert_eq!(rt.cx().module_state(game), ModuleState::Active);
    rt.cx_mut().unload(menu);
    rt.step().unwrap();
    assert_eq!(rt.cx().module_state(game), ModuleState::Shown);
}

#[test]
fn modules_that_undo_each_other_for_ever_are_stopped() {
    let mut rt = runtime();
    let hide = |cx: &mut Cx| cx.hide(cx.me()).then_some(()).ok_or(Error::msg("refused"));
    let show = |cx: &mut Cx| cx.show(cx.me()).then_some(()).ok_or(Error::msg("refused"));
    rt.add(acting("show", hide).on("hide", show));
    assert!(rt.start().unwrap_err().to_string().contains("never settle; the last was `actor`"));
}

#[derive(Default)]
struct Counts {
    ticks: u32,
    draws: Cell<u32>,
    rings: Vec<(&'static str, u64)>,
}

impl Module for Counts {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let ring = |name| {
            move |counts: &mut Self, cx: &mut Cx| {
                counts.rings.push((name, cx.tick()));
                Ok(())
            }
        };
        cx.after(3, ring("once"));
        cx.every(2, ring("again"));
        let cancelled = cx.each(Stage::Update, ring("cancelled"));
        cx.cancel(cancelled);
        Ok(())
    }
    fn fixed_update(&mut self, _: &mut Cx) -> Result {
        self.ticks += 1;
        Ok(())
    }
    fn draw(&self, _: &Cx, _: &mut Canvas) {
        self.draws.set(self.draws.get() + 1);
    }
}

#[test]
fn hidden_modules_run_undrawn_and_frozen_ones_are_drawn_still() {
    let mut rt = runtime();
    let id = rt.add(Counts::default());
    let mut after = |change: fn(&mut Cx, ModuleId) -> bool| {
        change(rt.cx_mut(), id);
        (0..2).for_each(|_| rt.step().unwrap());
        let counts = rt.module::<Counts>().unwrap();
        (counts.ticks, counts.draws.get())
    };
    assert_eq!(after(Cx::hide), (2, 0));
    assert_eq!(after(Cx::show), (4, 2));
    assert_eq!(after(Cx::freeze), (4, 4));
    assert_eq!(after(Cx::thaw), (6, 6));
    assert_eq!(after(Cx::deactivate), (6, 6));
    assert_eq!(after(Cx::freeze), (6, 6));
    let rings = &rt.module::<Counts>().unwrap().rings;
    assert_eq!(rings, &[("again", 1), ("once", 2), ("again", 3), ("again", 7)]);
}

struct Bare;
impl Module for Bare {}

struct Wrapper(Bare, u32);

impl Module for Wrapper {
    fn update(&mut self, cx: &mut Cx) -> Result {
        self.1 += 1;
        self.0.update(cx)
    }
}

#[test]
fn calling_an_inner_modules_default_hook_keeps_the_own_hook() {
    let mut rt = runtime();
    rt.add(Wrapper(Bare, 0));
    (0..3).for_each(|_| rt.step().unwrap());
    assert_eq!(rt.module::<Wrapper>().unwrap().1, 3);
}

#[derive(Default)]
struct Visits(u32);
impl Service for Visits {}

impl engine_core::Painter for Visits {
    fn begin_module(&mut self, _: &Cx, _: ModuleId) {
        self.0 += 1;
    }
}

#[test]
fn a_hook_that_is_left_out_is_not_called_again() {
    let mut rt = runtime();
    rt.cx_mut().provide(Visits::default()).unwrap();
    rt.cx_mut().set_painter::<Visits>();
    rt.add(Bare);
    rt.add(Counts::default());
    (0..10).for_each(|_| rt.step().unwrap());
    assert_eq!(rt.cx().stock::<Visits>().0, 1 + 10);
}

#[test]
fn showing_a_module_under_a_modal_shows_its_sub_modules_too() {
    let mut rt = runtime();
    let parent = rt.add(acting("load", |cx| {
        cx.add_child(Bare);
        Ok(())
    }));
    rt.cx_mut().hide_all_but(&[]);
    rt.cx_mut().show(parent);
    rt.step().unwrap();
    assert!(rt.cx().is_shown(rt.cx().children(parent)[0]));
}

#[test]
fn a_menu_does_not_shift_the_numbers_of_the_simulations_modules() {
    let (mut rt, log) = (runtime(), Log::default());
    rt.add(log.probe("menu").with(|info| info.numbered().presentation()));
    let scene = rt.add(log.probe("scene").with(ModuleInfo::numbered));
    assert_eq!(rt.cx().module_name(scene), Some("scene#1"));
}

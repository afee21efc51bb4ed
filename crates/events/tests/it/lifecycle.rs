//! Random lifecycle requests, from everywhere that code can run, against a simple model.
//!
//! Fourteen roles form two trees: role `n` adds `2n` in `load` and `2n + 1` in `activate`.

use std::cell::RefCell;
use std::rc::Rc;

use engine_core::ModuleState::{self, Active, Loaded, Shown, Unloaded};
use engine_core::{Launch, Runtime, prelude::*};
use engine_events::{EventsModule, prelude::*};
use proptest::prelude::{ProptestConfig, any, proptest};

const ROLES: std::ops::Range<usize> = 2..16;
const REQUESTS: [fn(&mut Cx, ModuleId) -> bool; 6] =
    [Cx::activate, Cx::show, Cx::show, Cx::hide, Cx::deactivate, Cx::unload];

/// One life of one role.
#[derive(Clone, Copy)]
struct Life {
    id: ModuleId,
    number: u32,
    /// As its callbacks imply.
    state: ModuleState,
}

struct Stagehand {
    rng: Rng,
    budget: u32,
    lives: [Life; 16],
    /// `(request, role, life)`, in the order of asking.
    asked: Vec<(usize, usize, u32)>,
}

struct Poke;

#[derive(Clone)]
struct Actor(usize, Rc<RefCell<Stagehand>>);

impl Actor {
    fn meddle(&self, cx: &mut Cx) -> Result {
        let hand = &mut *self.1.borrow_mut();
        if hand.budget > 0 && hand.rng.chance(0.15) {
            hand.budget -= 1;
            let (request, role) = (hand.rng.range(0..REQUESTS.len()), hand.rng.range(ROLES));
            if hand.lives[role].state != Unloaded {
                assert!(REQUESTS[request](cx, hand.lives[role].id));
                hand.asked.push((request, role, hand.lives[role].number));
            }
        }
        Ok(())
    }

    fn pass(&self, cx: &mut Cx, from: ModuleState, to: ModuleState) -> Result {
        {
            let lives = &mut self.1.borrow_mut().lives;
            assert_eq!(lives[self.0].state, from, "callbacks pair up");
            let number = lives[self.0].number + u32::from(from == Unloaded);
            lives[self.0] = Life { id: cx.me(), number, state: to };
            let (parent, first_child) = (lives[self.0 / 2].state, self.0 * 2);
            assert!(to <= parent, "a child is never ahead of its parent");
            assert!(lives.iter().skip(first_child).take(2).all(|child| child.state <= to));
        }
        self.meddle(cx)
    }

    fn add(&self, cx: &mut Cx, role: usize) {
        if ROLES.contains(&role) {
            cx.add_child(Self(role, self.1.clone()));
        }
    }
}

impl Module for Actor {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().id(self.0.to_string()).order(self.0 as i32 % 3)
    }
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.add(cx, self.0 * 2);
        cx.events().listen(|_, Poke| Ok(()));
        self.pass(cx, Unloaded, Loaded)
    }
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.add(cx, self.0 * 2 + 1);
        cx.on(|me, cx, Poke| {
            assert!(me.1.borrow().lives[me.0].state >= Active);
            me.meddle(cx)
        });
        cx.every(2, |me, cx| me.meddle(cx));
        cx.fire_after(3, Poke);
        self.pass(cx, Loaded, Active)
    }
    fn show(&mut self, cx: &mut Cx) -> Result {
        self.pass(cx, Active, Shown)
    }
    fn hide(&mut self, cx: &mut Cx) -> Result {
        self.pass(cx, Shown, Active)
    }
    fn deactivate(&mut self, cx: &mut Cx) -> Result {
        self.pass(cx, Active, Loaded)
    }
    fn unload(&mut self, cx: &mut Cx) -> Result {
        self.pass(cx, Loaded, Unloaded)
    }
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.meddle(cx)
    }
    fn update(&mut self, cx: &mut Cx) -> Result {
        self.meddle(cx)
    }
    fn draw(&self, _: &Cx, _: &mut Canvas) {
        assert_eq!(self.1.borrow().lives[self.0].state, Shown);
    }
}

/// A role is in the state last asked of it, but no further than its parent.
struct Model {
    wishes: [ModuleState; 16],
    states: [ModuleState; 16],
    lives: [u32; 16],
}

impl Model {
    fn begin(&mut self, role: usize) {
        self.wishes[role] = Shown;
        self.lives[role] += 1;
    }

    fn request(&mut self, request: usize, role: usize, life: u32) {
        if self.lives[role] == life && self.states[role] != Unloaded {
            let wish = self.wishes[role];
            self.wishes[role] =
                [wish.max(Active), Shown, Shown, wish.min(Active), Loaded, Unloaded][request];
            self.follow();
        }
    }

    fn follow(&mut self) {
        let before = self.states;
        for role in ROLES {
            let needed = if role % 2 == 0 { Loaded } else { Active };
            if self.states[role / 2] < needed {
                self.wishes[role] = Unloaded;
            } else if before[role / 2] < needed {
                self.begin(role);
            }
            self.states[role] = self.wishes[role].min(self.states[role / 2]);
        }
    }
}

fn setting(seed: u64) -> (Runtime, Rc<RefCell<Stagehand>>) {
    let mut lives = [Life { id: ModuleId::ROOT, number: 0, state: Unloaded }; 16];
    lives[1].state = Shown;
    let hand = Stagehand { rng: Rng::new(seed), budget: 0, lives, asked: Vec::new() };
    let mut rt = Runtime::new(Launch::new("test"));
    rt.add(EventsModule::default());
    rt.start().unwrap();
    (rt, Rc::new(RefCell::new(hand)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: proptest::test_runner::RngSeed::Fixed(2), ..Default::default() })]

    #[test]
    fn random_requests_end_as_the_model_says(seed in any::<u64>()) {
        let (mut rt, hand) = setting(seed);
        let empty = rt.cx().registrations();
        let mut model = Model { wishes: [Unloaded; 16], states: [Unloaded; 16], lives: [0; 16] };
        model.states[1] = Shown;
        for _ in 0..60 {
            for root in [2, 3] {
                if model.states[root] == Unloaded {
                    rt.add(Actor(root, hand.clone()));
                    model.begin(root);
                    model.follow();
                }
            }
            hand.borrow_mut().budget = 12;
            (0..10).for_each(|_| Actor(1, hand.clone()).meddle(rt.cx_mut()).unwrap());
            rt.step().unwrap();

            let hand = &mut *hand.borrow_mut();
            hand.asked.drain(..).for_each(|(request, role, life)| model.request(request, role, life));
            assert_eq!(hand.lives.map(|life| life.state), model.states);
            for life in hand.lives[ROLES].iter().filter(|life| life.number > 0) {
                assert_eq!(rt.cx().module_state(life.id), life.state);
            }
        }
        hand.borrow_mut().budget = 0;
        for root in [2, 3] {
            rt.cx_mut().unload(hand.borrow().lives[root].id);
        }
        rt.step().unwrap();
        assert_eq!(rt.cx().registrations(), empty);
        assert_eq!(Rc::strong_count(&hand), 1, "every module was dropped");
    }
}

#[test]
fn ten_thousand_cycles_leave_nothing_behind() {
    let (mut rt, hand) = setting(0);
    hand.borrow_mut().lives[2].state = Shown;
    let empty = rt.cx().registrations();
    let mut cycles = |count| {
        for _ in 0..count {
            let id = rt.add(Actor(4, hand.clone()));
            rt.step().unwrap();
            rt.cx_mut().unload(id);
            rt.step().unwrap();
        }
        engine_core::allocated_bytes()
    };
    assert_eq!(cycles(12), cycles(10_000));
    assert_eq!(rt.cx().registrations(), empty);
}

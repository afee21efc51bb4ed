//! Names, labels, rebinding and saving.

use std::cell::RefCell;
use std::rc::Rc;

use engine_core::prelude::*;
use engine_core::{Runtime, SettingsStore, codec};
use engine_input::prelude::*;
use engine_input::{Control, InputModule, Modifiers, PadAxis, Rebinding};

use crate::game::*;

fn names(bindings: &[Binding]) -> Vec<String> {
    bindings.iter().map(Binding::to_string).collect()
}

#[test]
fn every_binding_reads_back_from_its_name() {
    let keys = Key::ALL.iter().map(|key| Binding::from(*key));
    let pads = PadButton::ALL.iter().map(|button| Binding::from(*button));
    let mice = MouseButton::ALL.iter().map(|button| Binding::from(*button));
    let ways =
        Way::ALL.iter().flat_map(|&way| [Control::Wheel(way), Control::Stick(Stick::Right, way)]);
    let symbols = ['z', '+', ':', 'é'].map(Binding::symbol);
    for plain in keys.chain(pads).chain(mice).chain(ways.map(Binding::new)).chain(symbols) {
        for binding in [plain, plain.ctrl().alt().shift().with(Modifiers::SUPER)] {
            assert_eq!(binding.to_string().parse::<Binding>().unwrap(), binding);
        }
    }
}

#[test]
fn names_are_read_as_people_type_them() {
    for (typed, name) in [
        ("shift + CONTROL + s", "Ctrl+Shift+S"),
        ("page_up", "PageUp"),
        ("esc", "Escape"),
        ("1", "Digit1"),
        ("ctrl+-", "Ctrl+Minus"),
        ("shift", "LeftShift"),
        ("pad south", "PadSouth"),
    ] {
        assert_eq!(typed.parse::<Binding>().unwrap().to_string(), name);
    }
    let error = "Spcae".parse::<Binding>().unwrap_err().to_string();
    assert!(error.contains("did you mean `Space`"), "{error}");
    assert!(["", "+", "A+B", "Ctrl+"].iter().all(|bad| bad.parse::<Binding>().is_err()));
}

#[test]
fn under_azerty_the_w_position_walks_and_is_shown_as_z() {
    const UNDO: Action = Action::new("undo");
    let mut input = input();
    input.register(UNDO, "Undo").bind(Binding::symbol('z').ctrl());
    input.feed().key_symbol(Key::W, Some('z')).key_symbol(Key::Z, Some('w')).tap(Key::W);
    tick(&mut input);
    assert!(input.pressed(Action::UP));
    assert_eq!(input.label(Key::W).to_string(), "Z");
    assert_eq!(input.label(Key::PageUp.shift()).to_string(), "Shift+Page Up");
    assert_eq!(input.label(Key::F10).to_string(), "F10");

    input.feed().press(Key::LeftCtrl).tap(Key::W);
    tick(&mut input);
    assert!(input.pressed(UNDO) && !input.pressed(Action::UP));
}

#[test]
fn press_a_key_binds_it_reports_conflicts_and_fires_nothing() {
    let mut input = input();
    input.listen(0, FIRE, Some(Key::Space.into()));
    input.feed().release(Key::Enter).point(Vec2::ONE);
    tick(&mut input);
    assert!(matches!(input.rebinding(), Rebinding::Waiting { .. }));

    input.feed().press(Key::W);
    tick(&mut input);
    let Rebinding::Bound { binding, conflicts, .. } = input.rebinding() else {
        panic!("not bound")
    };
    assert_eq!(*binding, Key::W.into());
    assert_eq!(conflicts.iter().map(|c| c.action).collect::<Vec<_>>(), [Action::UP]);
    assert!(!input.held(FIRE) && !input.held(Action::UP) && !input.raw().pressed(FIRE));
    assert_eq!(names(input.bindings(0, FIRE)), ["W", "PadSouth"]);

    input.feed().release(Key::W).press(Key::W);
    tick(&mut input);
    assert!(input.pressed(FIRE) && *input.rebinding() == Rebinding::Idle);
    assert_eq!(input.conflicts(0, FIRE, Key::Space.into()), [], "the menu's Space is elsewhere");
    input.reset_action(0, FIRE);
    assert_eq!(names(input.bindings(0, FIRE)), ["Space", "PadSouth"]);
}

#[test]
fn press_a_key_takes_chords_lone_modifiers_the_wheel_and_sticks() {
    let (down, up) = (|key| InputEvent::key(key, true), |key| InputEvent::key(key, false));
    for (events, expected) in [
        (vec![down(Key::LeftCtrl), down(Key::K)], Some("Ctrl+K")),
        (vec![down(Key::RightShift), up(Key::RightShift)], Some("RightShift")),
        (vec![down(Key::LeftAlt), InputEvent::Wheel(Vec2::Y)], Some("Alt+WheelDown")),
        (vec![axis(PadAxis::LeftX, 0.95), axis(PadAxis::RightY, -0.8)], Some("RightStickUp")),
        (vec![axis(PadAxis::LeftTrigger, 1.0)], Some("PadLeftTrigger")),
        (vec![down(Key::Escape), down(Key::K)], None),
    ] {
        let mut input = input();
        input.feed().event(axis(PadAxis::LeftX, 0.9));
        tick(&mut input);
        input.listen(0, FIRE, None);
        events.into_iter().for_each(|event| _ = input.feed().event(event));
        tick(&mut input);
        assert_eq!(names(input.bindings(0, FIRE)).get(2).map(String::as_str), expected);
        assert_eq!(*input.rebinding() == Rebinding::Cancelled, expected.is_none());
    }
}

#[derive(Clone, Default)]
struct Disk(Rc<RefCell<Option<String>>>);

impl SettingsStore for Disk {
    fn read(&mut self, path: &[&str]) -> Result<Option<String>> {
        assert_eq!(path, ["gameEngine", "inputBindings"]);
        Ok(self.0.borrow().clone())
    }

    fn write(&mut self, _: &[&str], yaml: &str) {
        self.0.replace(Some(yaml.to_owned()));
    }
}

impl Disk {
    fn holding(text: &str) -> Self {
        Self(Rc::new(RefCell::new(Some(text.to_owned()))))
    }

    fn game(&self) -> Runtime {
        let mut runtime = Runtime::new(launch());
        runtime.cx_mut().settings_mut().attach(self.clone());
        runtime.add(InputModule::default());
        runtime.add(Witness::default());
        runtime.step().unwrap();
        runtime
    }

    fn text(&self) -> String {
        self.0.borrow().clone().unwrap_or_default()
    }
}

#[test]
fn only_changes_are_saved_and_a_new_default_arrives() {
    let disk = Disk::default();
    let mut runtime = disk.game();
    assert_eq!(disk.text(), "");
    runtime.cx_mut().input_mut().rebind(0, FIRE, Some(Key::Space.into()), Some(Key::X.into()));
    runtime.step().unwrap();
    let expected = "{version: 1, players: [{fire: {removed: [Space], added: [X]}}]}";
    let expected: engine_input::SavedBindings = codec::from_yaml(expected.as_bytes(), "").unwrap();
    assert_eq!(disk.text(), codec::to_yaml(&expected).unwrap());

    let mut update = disk.game();
    let input = update.cx_mut().input_mut();
    input.register(FIRE, "Fire").bind(Key::Space).bind(PadButton::South).bind(MouseButton::Left);
    assert_eq!(names(input.bindings(0, FIRE)), ["X", "PadSouth", "MouseLeft"]);
    input.reset_bindings();
    update.shutdown().unwrap();
    assert_eq!(names(disk.game().cx().input().bindings(0, FIRE)), ["Space", "PadSouth"]);
}

#[test]
fn frozen_version_1_opens_and_what_is_not_understood_is_kept() {
    let fixture = include_str!("../../../../fixtures/bindings/v1/options.yaml");
    let disk = Disk::holding(&fixture.replace("PadRightTrigger", "PadRightTrigger, Pedal3"));
    let mut runtime = disk.game();
    let input = runtime.cx_mut().input_mut();
    assert_eq!(names(input.bindings(0, FIRE)), ["Ctrl+X", "PadSouth", "PadRightTrigger"]);
    assert_eq!(names(input.bindings(1, FIRE)), ["PadSouth", "RightShift"]);
    assert_eq!(input.dead_zone(), 0.35);
    assert!(input.set_dead_zone(1.0).is_err());
    input.rebind(0, FIRE, None, Some(Key::Q.into()));
    runtime.step().unwrap();
    assert!(["Q", "Pedal3", "from_a_mod", "0.35"].iter().all(|kept| disk.text().contains(kept)));
}

#[test]
fn damaged_or_newer_bindings_give_the_defaults_and_stay_untouched() {
    for (text, rebinds) in
        [("version: 2\nplayers: {new: shape}", true), ("version: 1\nplayers: 7", false)]
    {
        let disk = Disk::holding(text);
        let mut runtime = disk.game();
        assert_eq!(names(runtime.cx().input().bindings(0, FIRE)), ["Space", "PadSouth"]);
        if rebinds {
            runtime.cx_mut().input_mut().rebind(0, FIRE, None, Some(Key::Q.into()));
        }
        runtime.shutdown().unwrap();
        assert_eq!(disk.text(), text);
    }
}

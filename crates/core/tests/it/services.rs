use engine_core::{Owner, SettingsStore, prelude::*};

use crate::probe::{Log, acting, runtime};

struct Gold(u32);
impl Service for Gold {}

#[derive(Default)]
struct Flags(Owner, Vec<(Owner, &'static str)>);

impl Service for Flags {
    fn borrowed_by(&mut self, owner: Owner) {
        self.0 = owner;
    }
    fn release(&mut self, owner: Owner) {
        self.1.retain(|(known, _)| *known != owner);
    }
}

#[test]
fn a_missing_service_is_named_with_those_that_exist() {
    let mut rt = runtime();
    rt.cx_mut().provide(Flags::default()).unwrap();
    rt.add(acting("load", |cx| cx.service::<Gold>().map(drop)));
    let error = rt.start().unwrap_err().to_string();
    assert!(error.contains("no service `Gold`") && error.ends_with("Flags"), "{error}");
}

#[test]
fn a_service_is_provided_once_and_borrowed_once() {
    let mut rt = runtime();
    let cx = rt.cx_mut();
    cx.provide(Gold(1)).unwrap();
    assert!(cx.provide(Gold(2)).unwrap_err().to_string().contains("`Gold` is provided twice"));
    let error = cx.services::<(&mut Gold, &Gold)>().err().unwrap().to_string();
    assert!(error.contains("named twice in `(&mut Gold, &Gold)`"), "{error}");
    let (gold, random) = cx.services::<(&mut Gold, &mut Random)>().unwrap();
    gold.0 += random.stream("loot").range(5..6);
    assert_eq!(cx.stock::<Gold>().0, 6);
}

#[test]
fn what_a_module_registers_goes_with_its_scope() {
    let raise = |name| {
        move |cx: &mut Cx| {
            let flags = cx.service_mut::<Flags>()?;
            flags.1.push((flags.0, name));
            Ok(())
        }
    };
    let mut rt = runtime();
    rt.cx_mut().provide(Flags::default()).unwrap();
    let module = Log::default().probe("m").on("load", |cx| cx.provide(Gold(0)));
    let id = rt.add(
        module
            .on("load", raise("load"))
            .on("activate", raise("activate"))
            .on("tick", raise("tick")),
    );
    let mut after = |change: fn(&mut Cx, ModuleId) -> bool| {
        change(rt.cx_mut(), id);
        rt.step().unwrap();
        let names: Vec<_> = rt.cx().stock::<Flags>().1.iter().map(|flag| flag.1).collect();
        (names.join(" "), rt.cx().try_service::<Gold>().is_some())
    };
    assert_eq!(after(Cx::show), ("load activate tick".into(), true));
    assert_eq!(after(Cx::deactivate), ("load".into(), true));
    assert_eq!(after(Cx::unload), (String::new(), false));
}

struct Disk(std::sync::mpsc::Sender<String>);

impl SettingsStore for Disk {
    fn read(&mut self, path: &[&str]) -> Result<Option<String>> {
        Ok(Some(if path == ["good"] { "7" } else { "[oops" }.into()))
    }
    fn write(&mut self, path: &[&str], yaml: &str) {
        self.0.send(format!("write {path:?} {}", yaml.trim())).unwrap();
    }
    fn reject(&mut self, path: &[&str]) {
        self.0.send(format!("reject {path:?}")).unwrap();
    }
}

#[test]
fn settings_come_from_their_store_and_only_changes_go_back() {
    let (calls, seen) = std::sync::mpsc::channel();
    let mut settings = engine_core::Settings::new();
    settings.attach(Disk(calls));
    assert_eq!((settings.get::<u8>(&["good"]), settings.get::<u8>(&["bad"])), (Some(7), None));
    (0..2).for_each(|_| settings.set(&["bad"], &3).unwrap());
    assert_eq!(settings.get::<u8>(&["bad"]), Some(3));
    assert_eq!(seen.try_iter().collect::<Vec<_>>(), [r#"reject ["bad"]"#, r#"write ["bad"] 3"#]);
}

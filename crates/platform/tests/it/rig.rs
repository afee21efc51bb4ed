//! Games for the tests to drive, and processes for those that start SDL.

use std::cell::RefCell;
use std::collections::HashMap;
use std::process::Command;
use std::rc::Rc;

use engine_core::{Launch, Result, Runtime, SettingsStore};
use engine_input::InputModule;
use engine_platform::{ManualEvents, PlatformModule};
use xtask_testing::Desktop;

pub(crate) fn launch() -> Launch {
    Launch::new("Platform test")
}

#[derive(Clone, Default)]
pub(crate) struct Disk(Rc<RefCell<HashMap<String, String>>>);

impl SettingsStore for Disk {
    fn read(&mut self, path: &[&str]) -> Result<Option<String>> {
        Ok(self.0.borrow().get(&path.join("/")).cloned())
    }

    fn write(&mut self, path: &[&str], yaml: &str) {
        self.0.borrow_mut().insert(path.join("/"), yaml.to_owned());
    }
}

impl Disk {
    pub(crate) fn holding(options: &str) -> Self {
        let mut disk = Self::default();
        disk.write(&["gameEngine", "videoOptions"], options);
        disk
    }

    pub(crate) fn options(&self) -> String {
        self.0.borrow().get("gameEngine/videoOptions").cloned().unwrap_or_default()
    }

    pub(crate) fn game(&self, launch: Launch, platform: PlatformModule) -> Runtime {
        let mut runtime = Runtime::new(launch);
        runtime.cx_mut().settings_mut().attach(self.clone());
        runtime.add(InputModule::default());
        runtime.add(platform);
        runtime
    }

    pub(crate) fn manual_game(&self, launch: Launch) -> (Runtime, ManualEvents) {
        let events = ManualEvents::default();
        let mut runtime = self.game(launch, PlatformModule::with_source(events.clone()));
        runtime.step().unwrap();
        (runtime, events)
    }
}

/// A test that starts SDL. It runs in a process of its own, with an X server or with no display.
macro_rules! isolated {
    ($($display:ident fn $name:ident() $body:block)*) => {$(
        #[test]
        fn $name() {
            let path = concat!(module_path!(), "::", stringify!($name));
            if crate::rig::is_inner_process(path, stringify!($display) == "with_display") $body
        }
    )*};
}

pub(crate) fn is_inner_process(path: &str, with_display: bool) -> bool {
    const MARK: &str = "PLATFORM_TEST_IS_INNER";
    if std::env::var_os(MARK).is_some() {
        return true;
    }
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args(["--exact", path.split_once("::").unwrap().1, "--nocapture"]).env(MARK, "1");
    for name in
        ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEO_DRIVER", "SDL_VIDEODRIVER"]
    {
        test.env_remove(name);
    }
    let desktop = with_display.then(|| Desktop::sized(1024, 768));
    if let Some(desktop) = &desktop {
        desktop.host(&mut test);
    }
    let output = test.output().unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && out.contains("1 passed"), "{out}\n{err}");
    false
}

//! Translations in a running game.

use std::{cell::RefCell, path::Path, rc::Rc, time::Duration};

use engine_core::{Cx, Launch, Result, Runtime, SettingsStore};
use engine_events::{Events, EventsModule};
use engine_i18n::{I18nModule, prelude::*};
use engine_resource::ResourceModule;

use crate::DATA;

/// The settings of one player, across runs.
#[derive(Clone, Default)]
struct Disk(Rc<RefCell<Option<String>>>);

impl SettingsStore for Disk {
    fn read(&mut self, _: &[&str]) -> Result<Option<String>> {
        Ok(self.0.borrow().clone())
    }

    fn write(&mut self, _: &[&str], yaml: &str) {
        self.0.replace(Some(yaml.to_owned()));
    }
}

fn start(launch: Launch, disk: &Disk) -> Result<Runtime> {
    let mut runtime = Runtime::new(launch);
    runtime.cx_mut().settings_mut().attach(disk.clone());
    runtime.add(EventsModule::default());
    runtime.add(ResourceModule::default());
    runtime.add(I18nModule::default());
    runtime.start()?;
    Ok(runtime)
}

fn launch(data: impl AsRef<Path>) -> Launch {
    Launch::new("test").headless(true).set("resource.dir", data.as_ref().to_str().unwrap())
}

fn write(folder: &Path, path: &str, text: &str) {
    std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
    std::fs::write(folder.join(path), text).unwrap();
}

#[test]
fn a_switch_is_an_event_and_lasts_but_a_flag_does_not() {
    let disk = Disk::default();
    let mut game = start(launch(DATA).set("i18n.language", "pt"), &disk).unwrap();
    let heard = Rc::new(RefCell::new(Vec::new()));
    let log = heard.clone();
    game.cx_mut().service_mut::<Events>().unwrap().listen(
        move |_: &mut Cx, event: &LanguageChanged| {
            log.borrow_mut().push(event.code().to_owned());
            Ok(())
        },
    );
    game.step().unwrap();
    assert_eq!((game.cx().tr(1).to_string().as_str(), disk.0.take()), ("Desatracar", None));

    game.cx_mut().i18n_mut().set_language("ru").unwrap();
    game.step().unwrap();
    let before = engine_core::allocations();
    game.step().unwrap();
    assert_eq!(engine_core::allocations(), before);
    assert_eq!(*heard.borrow(), ["ru"]);

    game.cx_mut().i18n_mut().set_language("no").unwrap();
    game.shutdown().unwrap();
    assert_eq!(start(launch(DATA), &disk).unwrap().cx().tr(1).to_string(), "Legg fra kai");
}

#[test]
fn version_1_of_the_saved_language_opens() {
    let disk = Disk::default();
    disk.0.replace(Some("version: 1\nlanguage: pt-BR\n".into()));
    assert_eq!(start(launch(DATA), &disk).unwrap().cx().i18n().language().code(), "pt-BR");
}

/// Runs itself again with another environment.
#[test]
#[cfg(target_os = "linux")]
fn the_first_start_takes_the_systems_language() {
    const LOCALE: &str = "pt_BR.UTF-8";
    if std::env::var("LANGUAGE").is_ok_and(|language| language == LOCALE) {
        return assert_eq!(
            start(launch(DATA), &Disk::default()).unwrap().cx().tr(1).to_string(),
            "Zarpar"
        );
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let output = again.arg("the_first_start_takes").env("LANGUAGE", LOCALE).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}

#[test]
fn a_game_without_translations_starts() {
    let empty = tempfile::tempdir().unwrap();
    for launch in [
        launch(&empty),
        launch(DATA).set("i18n.enabled", "false"),
        launch(DATA).set("i18n.load_on_start", "false"),
    ] {
        let game = start(launch, &Disk::default()).unwrap();
        assert_eq!(game.cx().tr(1).or("Go").to_string(), "Go");
    }
}

#[test]
fn a_path_or_language_that_is_asked_for_must_exist() {
    let failure = |key, value| {
        format!("{:#}", start(launch(DATA).set(key, value), &Disk::default()).err().unwrap())
    };
    assert!(failure("i18n.path", "i18n/pt.yml").contains("i18n/pt.yaml"));
    assert!(failure("i18n.language", "xx").contains("en, no, ru"));
    let game = start(launch(DATA).set("i18n.path", r"i18n\pt.yaml"), &Disk::default()).unwrap();
    assert_eq!(game.cx().i18n().languages().len(), 1);
}

#[test]
fn a_mods_file_adds_to_the_games() {
    let layer = tempfile::tempdir().unwrap();
    write(layer.path(), "i18n/i18n.yaml", "languages: {en: {1: Cast off}}");
    let launch = launch(DATA)
        .set("resource.layers", &format!("['{}']", layer.path().display()))
        .set("i18n.language", "en");
    let game = start(launch, &Disk::default()).unwrap();
    assert_eq!(game.cx().i18n().get(1), Some("Cast off"));
    assert_eq!(game.cx().i18n().get("dock-2"), Some("{0} has arrived"));
}

#[test]
fn in_development_a_changed_file_shows_at_once() {
    let project = tempfile::tempdir().unwrap();
    write(project.path(), "data/i18n/en.yaml", "title: Old");
    let mut game =
        start(Launch::new("test").with_project_dir(project.path()), &Disk::default()).unwrap();
    assert_eq!(game.cx().i18n().get("title"), Some("Old"));
    write(project.path(), "data/i18n/en.yaml", "title: Newer");
    let has_arrived = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        game.step().unwrap();
        game.cx().i18n().get("title") == Some("Newer")
    });
    assert!(has_arrived);
}

#[test]
fn mounted_texts_and_languages_come_and_go() {
    use engine_resource::{ResourceCx, Resources};

    let home = tempfile::tempdir().unwrap();
    write(home.path(), "data/i18n/en.yaml", "hello: Hello\nbye: Bye");
    write(home.path(), "mod/i18n/en.yaml", "hello: Ahoy\nrum: Rum");
    write(home.path(), "mod/i18n/nl.yaml", "hello: Hallo");
    write(home.path(), "bad/i18n/en.yaml", "hello: [");
    let launch = launch(home.path().join("data")).set("i18n.language", "en");
    let mut game = start(launch, &Disk::default()).unwrap();
    let texts = |game: &mut Runtime| {
        game.step().unwrap();
        let cx = game.cx();
        (["hello", "bye", "rum"].map(|key| cx.tr(key).to_string()), cx.i18n().languages().len())
    };
    for name in ["mod", "bad"] {
        game.cx_mut().assets_mut().mount(name, Resources::open(home.path().join(name)).unwrap());
    }
    let own = crate::file("languages: {en: {hello: Hi, bye: Ciao}}");
    assert_eq!(texts(&mut game), (["Ahoy", "Bye", "Rum"].map(String::from), 2));
    game.cx_mut().i18n_mut().merge(&own);
    game.cx_mut().i18n_mut().set_language("nl").unwrap();
    assert_eq!(texts(&mut game), (["Hallo", "Ciao", "Rum"].map(String::from), 2));
    game.cx_mut().assets_mut().unmount("mod");
    assert_eq!(texts(&mut game), (["Hi", "Ciao", "rum"].map(String::from), 1));
}

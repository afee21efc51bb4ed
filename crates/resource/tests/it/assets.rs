//! The cache with no runtime around it.

use engine_core::codec::{from_yaml, to_yaml};
use engine_resource::{
    Asset, AssetTracker, Assets, Change, Handle, Resources, Source, Status, decode_file, load_file,
};

use crate::{Sheet, Ship, folder, until, write};

fn over(dir: &tempfile::TempDir) -> Assets {
    Assets::new(Resources::open(dir).unwrap())
}

#[test]
fn a_handle_is_a_fixed_function_of_the_path() {
    let handle = Handle::<Ship>::of("a");
    assert_eq!(handle.id(), 0xaf63_dc4c_8601_ec8c);
    assert_eq!(Handle::<Ship>::of(["x", "y"]), Handle::of("./x\\y"));
    for text in ["a", &to_yaml(&handle).unwrap()] {
        assert_eq!(from_yaml::<Handle<Ship>>(text.as_bytes(), "").unwrap(), handle);
    }
}

#[test]
fn loads_run_in_the_background_once_each_with_progress() {
    let dir = folder(&[]);
    (0..20).for_each(|n| write(&dir, &format!("{n}.yaml"), format!("speed: {n}")));
    let mut assets = over(&dir);
    let ships: Vec<_> = (0..40).map(|n| assets.load::<Ship>(format!("{}.yaml", n % 20))).collect();
    assert_eq!((assets.progress().total, assets.progress().fraction()), (20, 0.0));
    assert_eq!(assets.status(Handle::<Ship>::of("3.yaml")), Status::Loading);
    until(|| assets.poll().is_ok() && assets.progress().is_done());
    for (n, ship) in ships.into_iter().enumerate() {
        assert_eq!(assets.get(ship.unwrap()).unwrap().speed, n as u32 % 20);
    }
    let text = assets.load_now::<String>("3.yaml").unwrap();
    assert_eq!((assets.get(text).unwrap().as_str(), assets.len()), ("speed: 3", 21));
}

#[test]
fn handles_in_a_file_are_loaded_with_it_and_freed_after_it() {
    let dir = folder(&[
        ("ships/a.yaml", "story: tale.txt\nescort: ./b.yaml"),
        ("ships/b.yaml", "speed: 2\nescort: ships/a.yaml"),
        ("tale.txt", "Once"),
    ]);
    let mut assets = over(&dir);
    let first = assets.load_now::<Ship>("ships/a.yaml").unwrap();
    let story = assets.load::<String>("tale.txt").unwrap();
    assets.poll().unwrap();
    let ship = assets.get(first).unwrap();
    assert_eq!((ship.story, assets.get(ship.escort).unwrap().escort), (story, first));

    let shared = assets.share(story).unwrap();
    assets.unload(first);
    assets.poll().unwrap();
    assert_eq!((assets.len(), assets.status(story)), (1, Status::Ready));
    assets.unload(story);
    assets.poll().unwrap();
    assert!(assets.is_empty() && *shared == "Once");
}

#[test]
fn errors_name_the_file_and_the_place() {
    #[derive(Debug)]
    struct Include;
    impl Asset for Include {
        fn load(file: &mut Source) -> engine_core::Result<Self> {
            let next = file.text()?;
            assert!(!next.is_empty());
            Ok(file.decode(&next)?)
        }
    }
    let dir = folder(&[
        ("bad.yaml", "speed: fast"),
        ("typo.yaml", "sped: 1"),
        ("lost.yaml", "story: nowhere.txt"),
        ("circle", "circle"),
        ("empty", ""),
    ]);
    (0..40).for_each(|n| write(&dir, &n.to_string(), (n + 1).to_string()));
    let mut assets = over(&dir);
    assert!(assets.load::<Ship>("missing.yaml").is_err());
    for (path, expected) in [
        ("bad.yaml", "bad.yaml:1:8: speed: expected"),
        ("typo.yaml", "typo.yaml:1:1"),
        ("lost.yaml", "lost.yaml: `nowhere.txt` was not found"),
    ] {
        let handle = assets.load::<Ship>(path).unwrap();
        let error = assets.wait().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
        assert_eq!((assets.status(handle), assets.error(handle)), (Status::Failed, Some(&*error)));
    }
    for (path, expected) in [("circle", "includes itself"), ("0", "32 deep"), ("empty", "panicked")]
    {
        let error = assets.load_now::<Include>(path).unwrap_err().to_string();
        assert!(error.starts_with(path) && error.contains(expected), "{error}");
    }
}

#[test]
fn another_crate_can_add_a_format() {
    let dir = folder(&[("a.SHIP", "7"), ("b.yaml", "escort: a.SHIP")]);
    let mut assets = over(&dir);
    assets.add_loader("ship", |file| Ok(Ship { speed: file.text()?.parse()?, ..Ship::default() }));
    let ship = assets.load_now::<Ship>("b.yaml").unwrap();
    assert_eq!(assets.get(assets.get(ship).unwrap().escort).unwrap().speed, 7);
}

#[test]
fn a_tool_loads_any_file_with_its_siblings() {
    let dir = folder(&[("maps/sheet", "..\\art\\pixels"), ("art/pixels", "abc"), ("bad", "gone")]);
    assert_eq!(decode_file::<Sheet>(dir.path().join("maps/sheet")).unwrap().pixels, b"abc");
    let (assets, sheet) = load_file::<Sheet>(dir.path().join("maps/sheet")).unwrap();
    assert_eq!(assets.get(assets.get(sheet).unwrap().caption).unwrap(), "3 bytes");
    let bad = dir.path().canonicalize().unwrap().join("bad");
    let error = decode_file::<Sheet>(&bad).unwrap_err().to_string();
    assert!(error.starts_with(bad.to_str().unwrap()), "{error}");

    write(&dir, "data/ships/a.yaml", "story: tale.txt");
    write(&dir, "data/tale.txt", "Once");
    assert_eq!(load_file::<Ship>(dir.path().join("data/ships/a.yaml")).unwrap().0.len(), 2);
}

#[test]
fn a_tracker_learns_what_was_added_changed_and_freed() {
    let (mut assets, mut tracker) = (Assets::default(), AssetTracker::<String>::default());
    let mut changes = |assets: &Assets| {
        let mut changes = Vec::new();
        tracker.poll(assets, |change| changes.push(change));
        changes
    };
    let first = assets.insert("first", String::from("a"));
    assets.insert("other type", Vec::<u8>::new());
    let slot = assets.slot(first).unwrap();
    assert_eq!(changes(&assets), [Change::Added(first, slot)]);
    assert_eq!(changes(&assets), []);

    let before = assets.share(first).unwrap();
    assets.modify(first).unwrap().push('b');
    let changed = assets.slot(first).unwrap();
    assert_eq!((before.as_str(), assets.get(first).unwrap().as_str()), ("a", "ab"));
    assert_eq!(changes(&assets), [Change::Changed(first, changed)]);

    assets.unload(first);
    assets.poll().unwrap();
    let second = assets.insert("second", String::new());
    let reused = assets.slot(second).unwrap();
    assert!(reused.index == slot.index && reused.revision > changed.revision);
    assert_eq!(changes(&assets), [Change::Freed(first, changed), Change::Added(second, reused)]);
}

#[test]
fn hot_reload_follows_siblings_and_new_files_in_higher_layers() {
    let (dir, top) = (folder(&[("sheet", "pixels"), ("pixels", "a")]), folder(&[]));
    let mut assets = over(&dir);
    let sheet = assets.load_now::<Sheet>("sheet").unwrap();
    let caption = assets.get(sheet).unwrap().caption;
    assets.set_hot_reload(true);
    assets.add_layer(&top).unwrap();
    for (layer, pixels) in [(&dir, "ab"), (&top, "abc")] {
        write(layer, "pixels", pixels);
        until(|| assets.poll().is_ok() && assets.get(sheet).unwrap().pixels == pixels.as_bytes());
        assert_eq!(*assets.get(caption).unwrap(), format!("{} bytes", pixels.len()));
    }
}

//! The version after a format's newest fixture is refused. So a format cannot gain a version
//! without a fixture, and a file from a later release is never misread or overwritten.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use engine::core::Config;
use engine::core::codec::Codec;
use engine::i18n::TranslationFile;
use engine::input::Script;
use engine::prelude::*;
use engine::storage::Storage;
use engine::ui::Theme;

use super::{data, fixture, identity, replay, settings};

type Open = fn(&Path) -> Result;

/// Each format with the file that holds its version, and the way to open that.
const READERS: [(&str, &str, Open); 10] = [
    ("config", "config.yaml", |file| Ok(Config::default().load_file(file)?)),
    ("effect", "effect.yaml", |file| data::load::<ParticleEffect>(file).map(drop)),
    ("identity", "server.pin", |file| identity::pinned(file).map(drop)),
    ("input-script", "script.yaml", |file| Ok(Script::open(file).map(drop)?)),
    ("mod", "mods/counter/mod.yaml", |file| {
        Ok(ModPackage::open(file.with_file_name("")).map(drop)?)
    }),
    ("replay", "game.replay", |file| replay::play(file, "1.0", 0).map(drop)),
    ("scene", "scenes/base.yaml", |file| engine::scene::describe_file(file).map(drop)),
    ("sheet", "sheet.yaml", |file| data::load::<SpriteSheet>(file).map(drop)),
    ("theme", "theme.yaml", |file| data::load::<Theme>(file).map(drop)),
    ("translations", "i18n/i18n.yaml", |file| Ok(TranslationFile::open(file).map(drop)?)),
];

fn names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap())
}

fn newest(format: &str) -> u8 {
    let versions = names(&fixture(format)).filter_map(|name| name.strip_prefix('v')?.parse().ok());
    versions.max().unwrap()
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        names(from).for_each(|name| copy(&from.join(&name), &to.join(&name)));
    } else {
        fs::copy(from, to).unwrap();
    }
}

/// What `open` makes of the newest fixture, and of a copy as a later release might write it.
fn now_and_later<T>(format: &str, file: &str, open: impl Fn(&Path) -> T) -> (T, T) {
    let (version, scratch) = (newest(format), tempfile::tempdir().unwrap());
    copy(&fixture(&format!("{format}/v{version}")), scratch.path());
    let (file, next) = (scratch.path().join(file), version + 1);
    let now = open(&file);

    let mut bytes = fs::read(&file).unwrap();
    if format == "replay" {
        bytes["ENGINEREPLAY".len()] = next;
    } else {
        let text = String::from_utf8(bytes).unwrap();
        let mut labels = ["format: ", "version: ", "v"].into_iter();
        let label = labels.find(|label| text.contains(&format!("{label}{version}"))).unwrap();
        let text = text.replacen(&format!("{label}{version}"), &format!("{label}{next}"), 1);
        bytes = (text + "a_later_key: true\n").into();
    }
    fs::write(&file, bytes).unwrap();
    (now, open(&file))
}

#[test]
fn a_later_file_is_refused_for_its_version() {
    for (format, file, open) in READERS {
        let (now, later) = now_and_later(format, file, open);
        now.unwrap();
        let error = later.expect_err(&format!("add fixtures/{format}/v{}", newest(format) + 1));
        let error = error.to_string();
        let says_why = error.contains("version") || error.contains("format");
        assert!(says_why && !error.contains("unknown key"), "{format}: {error}");
    }
}

#[test]
fn later_settings_are_left_untouched() {
    for setting in settings::ALL {
        let replaced = now_and_later(setting.format, "options.yaml", |it| setting.is_replaced(it));
        assert_eq!(replaced, (true, false), "has {} a new version?", setting.format);
    }
}

/// A checksum covers the version, so storage's own tests try a later one.
#[test]
fn saves_are_written_in_the_newest_fixtures_version() {
    let home = tempfile::tempdir().unwrap();
    let id = Storage::open(&home).unwrap().store("a", &1).unwrap();
    assert_eq!(fs::read(home.path().join(format!("data/{id}"))).unwrap()[12], newest("storage"));
}

#[test]
fn a_later_envelope_is_refused() {
    let (codec, version) = (Codec::new().digest(true), newest("envelope"));
    let text = String::from_utf8(codec.encode(&1).unwrap()).unwrap();
    let rest = text.strip_prefix(&format!("# digest v{version} ")).unwrap();
    let later = codec.decode::<u32>(format!("# digest v{} {rest}", version + 1).as_bytes(), "a");
    assert!(later.unwrap_err().to_string().contains("newer version"));
}

#[test]
fn the_manual_and_these_tests_know_every_format() {
    let folders = names(&fixture("")).filter(|name| fixture(name).is_dir());
    let stored: BTreeMap<String, u8> = folders.map(|name| (name.clone(), newest(&name))).collect();

    let page = fs::read_to_string(fixture("../docs/compatibility.md")).unwrap();
    let rows = page.lines().filter_map(|line| {
        let (format, rest) = line.strip_prefix("| `")?.split_once("` | ")?;
        Some((format.to_owned(), rest.split_once(' ')?.0.parse().ok()?))
    });
    assert_eq!(BTreeMap::from_iter(rows), stored);

    let (readers, settings) = (READERS.map(|it| it.0), settings::ALL.map(|it| it.format));
    let mut tested = [&readers[..], &settings, &["envelope", "storage"]].concat();
    tested.sort_unstable();
    assert_eq!(tested, Vec::from_iter(stored.keys()));
}

//! What is done with a damaged file: it is read as a game reads it, and what was read is used.

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Mutex;

use engine::audio::{Audio, AudioConfig, Music, Play, Sound};
use engine::core::codec::{Codec, Node, to_yaml};
use engine::core::{Command, Cx, Module, Result, Setup};
use engine::events::EventsSetup;
use engine::glam::UVec2;
use engine::i18n::{TranslationFile, Translations};
use engine::input::{Key, Script};
use engine::render::text::Font;
use engine::resource::{Asset, Assets, Resources};
use engine::sandbox::ModPackage;
use engine::scene::{Outline, ParticleEffect};
use engine::sprite::{Animation, Image, SpriteSheet};
use engine::storage::{Storage, StorageCx};
use engine::tilemap::TileMap;
use engine::{App, ui::Theme};
use serde::{Deserialize, Serialize};

use crate::samples::{Sample, write};

fn bytes(sample: &Sample, damaged: &Path) -> Vec<u8> {
    std::fs::read(damaged.join(&sample.path)).unwrap()
}

/// The sample's neighbours are sound, so their images are decoded once, for their size.
fn assets(sample: &Sample, damaged: &Path) -> Result<Assets> {
    static SIZES: Mutex<BTreeMap<String, UVec2>> = Mutex::new(BTreeMap::new());
    let mut assets = Assets::new(Resources::open(&sample.root)?.with_layer(damaged)?);
    let root = sample.root.display().to_string();
    assets.add_loader("png", move |file| {
        let key = format!("{root}/{}", file.path());
        let known = SIZES.lock().unwrap().get(&key).copied();
        let size = known.map_or_else(|| Image::load(file).map(|image| image.size()), Ok)?;
        SIZES.lock().unwrap().insert(key, size);
        Ok(Image::new(size.x, size.y))
    });
    Ok(assets)
}

fn load<T: Asset>(sample: &Sample, damaged: &Path) -> Result<std::sync::Arc<T>> {
    let mut assets = assets(sample, damaged)?;
    let handle = assets.load_now(&sample.entry)?;
    Ok(assets.share(handle).unwrap())
}

/// The sample's folder again, with its damaged file.
fn complete(from: &Path, into: &Path) -> Result {
    let files = Resources::open(from)?;
    for path in files.list_all("")?.iter().filter(|path| !into.join(path).exists()) {
        write(&into.join(path), files.read(path)?);
    }
    Ok(())
}

pub(crate) fn yaml(sample: &Sample, damaged: &Path) -> Result {
    let node = Node::parse(&bytes(sample, damaged), "file")?;
    to_yaml(&node.merge(&node))?;
    Ok(node.read::<serde_json::Value>().map(drop)?)
}

pub(crate) fn codecs() -> [(&'static str, Codec); 2] {
    let digest = Codec::new().digest(true);
    [("digest", digest), ("all", digest.zstd(true).base64(true))]
}

pub(crate) fn envelope(sample: &Sample, damaged: &Path) -> Result {
    let (_, codec) = codecs().into_iter().find(|it| sample.path.ends_with(it.0)).unwrap();
    Ok(codec.decode::<Node>(&bytes(sample, damaged), "file").map(drop)?)
}

#[derive(Default)]
struct Game(u32);

#[derive(Serialize, Deserialize)]
struct Buy(u32, String);

impl Command for Buy {
    const NAME: &'static str = "buy";
}

impl Module for Game {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on_command(|game, _, buy: &Buy| {
            game.0 ^= buy.0;
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.0 ^= cx.rng("dice").u32();
        if cx.tick() == 2 {
            cx.storage().store("slot", &self.0)?;
            cx.storage().load::<u32>("slot")?;
        }
        Ok(())
    }
}

fn app() -> App {
    App::new("fuzz")
        .set("log.enabled", false)
        .set("ecs.capacity", 256)
        .set("text.system_fonts", false)
}

fn play(app: App) -> Result {
    let mut game = app.harness(Game::default())?;
    game.ticks(3)?;
    game.shutdown()
}

/// Every key that is not a path, with its default.
pub(crate) fn whole_config() -> Result<String> {
    let game = app().harness(Game::default())?;
    let keys = game.cx().launch().config().keys().into_iter();
    let is_harmless = |(key, value): &(String, String)| {
        value.parse::<f64>().is_ok() && !key.starts_with("net.") && !key.starts_with("server.")
    };
    Ok(keys.filter(is_harmless).map(|(key, value)| format!("{key}: {value}\n")).collect())
}

/// It is only understood, and not run: a run would take the threads and memory that it asks for.
pub(crate) fn config(sample: &Sample, damaged: &Path) -> Result {
    thread_local! {
        static KNOWN: engine::core::Config =
            app().harness(Game::default()).unwrap().cx().launch().config().clone();
    }
    Ok(KNOWN.with(|known| known.explain(&bytes(sample, damaged), "file").map(drop))?)
}

pub(crate) fn script(sample: &Sample, damaged: &Path) -> Result {
    let script = Script::parse(&bytes(sample, damaged), "file")?;
    let again = Script::parse(to_yaml(&script)?.as_bytes(), "file");
    assert!(again.ok().is_none_or(|again| again.last_tick() == script.last_tick()));
    Ok(())
}

pub(crate) fn texts(sample: &Sample, damaged: &Path) -> Result {
    let mut file = TranslationFile::parse(&bytes(sample, damaged), &sample.path)?;
    let mut texts = Translations::new();
    texts.merge(&file);
    let keys: Vec<&str> = file.keys().into_iter().take(60).collect();
    file.problems_of(&keys, None);
    let languages = file.languages();
    for code in languages.iter().take(3).map(|it| it.code()).chain([engine::i18n::Language::PSEUDO])
    {
        texts.prefer([code]);
        keys.iter().for_each(|key| drop(texts.text(*key).arg(2).with("n", 21).to_string()));
    }
    if let Some((key, language)) = keys.first().map(|key| (*key).to_owned()).zip(languages.first())
    {
        file.set_text(language.code(), &key, "a: 'b' #")?;
        let saved = TranslationFile::parse(&file.to_bytes()?, &sample.path);
        assert_eq!(saved.unwrap().text(language.code(), &key), Some("a: 'b' #"));
    }
    Ok(())
}

pub(crate) fn spreadsheet(sample: &Sample, damaged: &Path) -> Result {
    let mut file = TranslationFile::new();
    file.import_csv(&bytes(sample, damaged), "file")?;
    TranslationFile::parse(&file.to_bytes()?, "i18n.yaml").unwrap();
    Ok(())
}

pub(crate) fn theme(sample: &Sample, damaged: &Path) -> Result {
    load::<Theme>(sample, damaged).map(drop)
}

pub(crate) fn effect(sample: &Sample, damaged: &Path) -> Result {
    load::<ParticleEffect>(sample, damaged).map(drop)
}

pub(crate) fn scene(sample: &Sample, damaged: &Path) -> Result {
    Outline::read(assets(sample, damaged)?, &sample.entry).map(drop)
}

/// A number that a loader lets through must not bring down a tick or a frame either.
pub(crate) fn played_scene(sample: &Sample, damaged: &Path) -> Result {
    complete(&sample.root, damaged)?;
    let app = app().set("resource.dir", damaged.display()).set("scene.default", "garden");
    let app = app.set("render.width", 160).set("render.height", 90);
    let mut game = app.set("window.size", "160,90").harness(Game::default())?;
    game.input().press(Key::Right);
    game.ticks(4)?;
    game.screenshot()?;
    game.shutdown()
}

pub(crate) fn sheet(sample: &Sample, damaged: &Path) -> Result {
    let sheet = load::<SpriteSheet>(sample, damaged)?;
    for name in sheet.clips().iter().map(|clip| clip.name()).chain([""]) {
        let mut animation = Animation::new(name);
        for seconds in [0.0, 0.3, 1e9] {
            animation.advance(seconds);
            assert!(animation.frame(&sheet).is_some_and(|index| index < sheet.frames().len()));
        }
    }
    Ok(())
}

pub(crate) fn map(sample: &Sample, damaged: &Path) -> Result {
    let map = load::<TileMap>(sample, damaged)?;
    let corner = map.export_bounds().union(map.bounds()).max;
    for (index, layer) in map.layers().iter().enumerate() {
        map.cell_rect(index, map.cell_at(index, corner));
        for (cell, tile) in layer.tiles().into_iter().flat_map(|tiles| tiles.iter()).take(20) {
            map.cell_rect(index, cell);
            map.collision(index, tile);
        }
    }
    for object in map.objects().take(200) {
        map.place_object(object, 1.5);
        map.object_collision(object);
        object.points();
    }
    Ok(())
}

pub(crate) fn image(sample: &Sample, damaged: &Path) -> Result {
    Ok(Image::decode(&bytes(sample, damaged), "file").map(drop)?)
}

pub(crate) fn sound(sample: &Sample, damaged: &Path) -> Result {
    let bytes = bytes(sample, damaged);
    // A low rate makes minutes of a small file, which is within the limits but slow.
    if Music::decode(&bytes, "file")?.seconds() > 20.0 {
        return Ok(());
    }
    let (mut audio, mut mixer) = Audio::new(&AudioConfig::default())?;
    audio.play(Play::new(&Sound::decode(&bytes, "file")?).looping());
    audio.update();
    let mut frames = [[0.0_f32; 2]; 2048];
    mixer.render(&mut frames);
    assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    Ok(())
}

pub(crate) fn font(sample: &Sample, damaged: &Path) -> Result {
    Font::from_bytes(bytes(sample, damaged)).map(drop)
}

pub(crate) fn archive(sample: &Sample, damaged: &Path) -> Result {
    let files = Resources::open(damaged.join(&sample.path))?;
    for path in files.list_all("")? {
        if let Ok(mut stream) = files.stream(&path) {
            let _ = stream.seek(SeekFrom::End(-1));
            let _ = stream.read(&mut [0; 9]);
        }
        files.read(&path)?;
    }
    Ok(())
}

pub(crate) fn saves(sample: &Sample, damaged: &Path) -> Result {
    let folder = damaged.join("saves");
    let commit = folder.join("commit");
    let is_commit = commit.exists();
    complete(&sample.root.join("saves"), &folder)?;
    if is_commit {
        std::fs::rename(commit, folder.join(format!("data/{}.commit", engine::uuid::Uuid::max())))?;
    }
    let storage = Storage::open(folder)?;
    let entries = storage.list_all("")?;
    let loads: Vec<_> = entries.iter().map(|it| storage.load::<Node>(it.id()).map(drop)).collect();
    let _ = storage.load_previous::<Node>("slots/1");
    storage.verify()?;
    storage.store("slots/1", &5)?;
    assert_eq!(storage.load("slots/1").unwrap(), Some(5));
    Ok(loads.into_iter().try_for_each(|load| load)?)
}

pub(crate) fn settings(sample: &Sample, damaged: &Path) -> Result {
    let (folder, name) = (damaged.join("saves"), sample.path.rsplit('/').next().unwrap());
    Storage::open(&folder)?.store_bytes(["gameEngine", name], &bytes(sample, damaged))?;
    play(app().set("storage.dir", folder.display())).expect("damaged settings give the defaults");
    Ok(())
}

pub(crate) fn record(path: &Path) -> Result {
    let flags = ["--seed".as_ref(), "1".as_ref(), "--record".as_ref(), path.as_os_str()];
    let mut game = app().args(flags).harness(Game::default())?;
    for (price, key) in [(1, Key::Left), (300, Key::Space), (70_000, Key::Down)] {
        game.input().press(key);
        game.cx_mut().submit(&Buy(price, "sword".to_owned()));
        game.ticks(2)?;
    }
    game.shutdown()
}

pub(crate) fn replay(sample: &Sample, damaged: &Path) -> Result {
    let path = damaged.join(&sample.path);
    let mut game = app().args(["--replay".as_ref(), path.as_os_str()]).harness(Game::default())?;
    game.until(100, |game| !game.is_running())?;
    game.shutdown()
}

pub(crate) fn mod_package(sample: &Sample, damaged: &Path) -> Result {
    complete(&sample.root, damaged)?;
    Ok(ModPackage::open(damaged).map(drop)?)
}

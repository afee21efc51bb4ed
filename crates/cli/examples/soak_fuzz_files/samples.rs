//! The files that get damaged: the repository's, those of `ENGINE_CORPUS`, and some made here.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use engine::audio::Sound;
use engine::core::{Result, codec::Codec};
use engine::i18n::TranslationFile;
use engine::resource::Resources;
use engine::sandbox::ModPackage;
use engine::storage::Storage;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{containers, readers};

/// Larger files take long, and have nothing that small ones lack.
const LARGEST: u64 = 48 << 10;

pub(crate) struct Format {
    pub(crate) name: &'static str,
    pub(crate) samples: Vec<Sample>,
    /// Takes the folder in which the sample's path leads to its damaged copy.
    pub(crate) read: fn(&Sample, &Path) -> Result,
}

#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) root: PathBuf,
    pub(crate) path: String,
    /// The file to load: itself, or one that refers to it.
    pub(crate) entry: String,
}

const SETTINGS: [(&str, &str); 5] = [
    ("audioOptions", "buses:\n  music: {volume: 0.5, muted: false}\n  master: {volume: 1}"),
    (
        "inputBindings",
        "dead_zone: 0.35\nplayers:\n- left: {removed: [A], added: [Ctrl+X, PadSouth]}",
    ),
    ("languageOptions", "language: pt-BR"),
    ("uiOptions", "theme: light\ntext_size: 1.5\nreduced_motion: true"),
    ("videoOptions", "mode: borderless\nsize: [1600, 900]\nframe_cap: 120\nui_scale: 1.5"),
];

const ANCHORS: &str = "base: &base {a: 1, b: [2.5, 'x', \"y\\n\"]}\nother:\n  <<: *base\n  c: !Laser \
                       {power: 0x1f}\n  d: |\n    two\n    lines\n  e: !!binary aGVsbG8=\n? long\n: ~\n";

const THEME: &str = "version: 1\nextends: light\nfont: pixel\nsizes: {text: 18, gap: 4}\nskins:\n  \
                     panel: {image: ../tile.png, insets: 2, scale: 2}\n  button: {image: ../tile.png, \
                     insets: {left: 1, right: 1, top: 2, bottom: 2}}\n";

/// `folder` takes those that are made here. With `only`, the other formats may lack samples.
pub(crate) fn all(folder: &Path, only: Option<&str>) -> Vec<Format> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let made = folder.join("made");
    make(&made, &repository).unwrap();
    let garden = repository.join("assets/examples/garden");
    let games = ["platformer", "shooter", "tactics"].map(|it| repository.join("games").join(it));
    let mut roots = vec![garden.clone(), repository.join("assets/examples/maps"), made.clone()];
    roots.extend(games.iter().map(|game| game.join("data")));
    roots.extend(std::env::var_os("ENGINE_CORPUS").map(PathBuf::from));
    let files: Vec<Sample> = roots.iter().flat_map(|root| files_in(root)).collect();
    let mods = games.iter().flat_map(|game| ModPackage::find(game.join("mods")));
    let mods = mods.flat_map(|root| files_in(&root)).filter(|it| !it.path.starts_with("data/"));

    let text = |it: &Sample| std::fs::read_to_string(it.root.join(&it.path)).unwrap_or_default();
    let pick = |ends: &[&str], mark: &str| -> Vec<Sample> {
        let fits = |it: &&Sample| ends.iter().any(|end| it.path.ends_with(end));
        let is_marked = |it: &&Sample| mark.is_empty() || text(it).contains(mark);
        files.iter().filter(fits).filter(is_marked).cloned().collect()
    };
    let under =
        |start: &str| files.iter().filter(|it| it.path.starts_with(start)).cloned().collect();
    let maps = [pick(&[".tmx", ".tmj"], ""), pick(&[".json"], "\"layers\":")].concat();
    let maps: Vec<Sample> = maps.into_iter().filter(|it| text(it).contains("tilewidth")).collect();
    let projects = pick(&[".ldtk"], "");
    let texts: Vec<_> = maps.iter().chain(&projects).map(|map| (map, text(map))).collect();
    let parts = pick(&[".tsx", ".tx", ".ldtkl"], "").into_iter().filter_map(|part| {
        let name = part.path.rsplit('/').next()?;
        let (map, _) =
            texts.iter().find(|(map, text)| map.root == part.root && text.contains(name))?;
        Some(Sample { entry: map.path.clone(), ..part })
    });
    let parts = parts.collect();
    let sheets = [pick(&[".yaml"], "\ncell:"), pick(&[".json"], "\"frames\"")].concat();
    let scenes = [under("scenes/"), under("prefabs/")].concat();
    let played = files_in(&garden).into_iter().filter(|it| it.path.ends_with(".yaml")).collect();

    let format = |name, samples, read| Format { name, samples, read };
    let formats = vec![
        format("yaml", pick(&["anchors.yaml", "waves.yaml", "1.yaml"], ""), readers::yaml),
        format("envelope", under("envelopes/"), readers::envelope),
        format("config", under("config"), readers::config),
        format("script", pick(&["demo.yaml"], ""), readers::script),
        format("translations", [under("i18n/"), pick(&["de.yaml"], "")].concat(), readers::texts),
        format("csv", pick(&[".csv"], ""), readers::spreadsheet),
        format("theme", under("themes/"), readers::theme),
        format("effect", under("effects/"), readers::effect),
        format("scene", scenes, readers::scene),
        format("played-scene", played, readers::played_scene),
        format("sheet", sheets, readers::sheet),
        format("aseprite", pick(&[".aseprite", ".ase"], ""), readers::sheet),
        format("tiled", maps.clone(), readers::map),
        format("map-part", parts, readers::map),
        format("ldtk", projects.clone(), readers::map),
        format("png", pick(&[".png"], ""), readers::image),
        format("jpeg", pick(&[".jpg"], ""), readers::image),
        format("ogg", pick(&[".ogg"], ""), readers::sound),
        format("wav", pick(&[".wav"], ""), readers::sound),
        format("font", vec![sample(&made, "sans.ttf")], readers::font),
        format("zip", pick(&[".zip"], ""), readers::archive),
        format("save", under("saves/"), readers::saves),
        format("settings", under("settings/"), readers::settings),
        format("replay", pick(&[".replay"], ""), readers::replay),
        format("mod", mods.collect(), readers::mod_package),
    ];
    let (formats, empty): (Vec<_>, Vec<_>) =
        formats.into_iter().partition(|it| !it.samples.is_empty());
    let is_the_corpus_own = |it: &Format| matches!(it.name, "aseprite" | "jpeg");
    assert!(empty.iter().all(is_the_corpus_own), "a format has lost its samples");
    assert!(only.is_none_or(|only| formats.iter().any(|it| it.name == only)), "no such format");
    formats
}

fn sample(root: &Path, path: &str) -> Sample {
    Sample { root: root.to_owned(), path: path.to_owned(), entry: path.to_owned() }
}

fn files_in(root: &Path) -> Vec<Sample> {
    let is_small = |path: &String| {
        let size = root.join(path).metadata().map_or(0, |file| file.len());
        (1..=LARGEST * if path.contains(".ldtk") { 4 } else { 1 }).contains(&size)
    };
    let paths = Resources::open(root).unwrap().list_all("").unwrap();
    paths.into_iter().filter(is_small).map(|path| sample(root, &path)).collect()
}

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

fn make(made: &Path, repository: &Path) -> Result {
    let put = |path: &str, bytes: &[u8]| write(&made.join(path), bytes);
    let read = |path: &str| std::fs::read(repository.join(path));
    put("anchors.yaml", ANCHORS.as_bytes());
    put("themes/skinned.yaml", THEME.as_bytes());
    put("tile.png", &read("assets/examples/garden/gem.png")?);
    put("de.yaml", &read("crates/ui/texts/de.yaml")?);
    put("sans.ttf", notosans::REGULAR_TTF);
    put("tone.wav", &tone());
    Sound::decode(&tone(), "the sample")?;
    put("config.yaml", readers::whole_config()?.as_bytes());
    for (name, text) in SETTINGS {
        put(&format!("settings/{name}"), format!("version: 1\n{text}\n").as_bytes());
    }
    let texts = TranslationFile::parse(&read("assets/examples/i18n/i18n.yaml")?, "i18n.yaml")?;
    put("commas.csv", &texts.to_csv(b',')?);
    put("semicolons.csv", &texts.to_csv(b';')?);
    for (name, codec) in readers::codecs() {
        put(&format!("envelopes/{name}"), &Codec::encode(&codec, &texts)?);
    }
    for (name, method) in
        [("stored", CompressionMethod::Stored), ("packed", CompressionMethod::Deflated)]
    {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for path in ["a.yaml", "b/c.yaml", "b/d/é.yaml"] {
            zip.start_file(path, SimpleFileOptions::default().compression_method(method))?;
            zip.write_all(ANCHORS.as_bytes())?;
        }
        put(&format!("{name}.zip"), &zip.finish()?.into_inner());
    }

    let storage = Storage::open(made.join("saves"))?;
    storage.store("slots/1", &[1, 2, 3])?;
    let id = storage.store("slots/1", &texts)?;
    // A transaction that a crash cut short: it deletes the object.
    let steps = [&b"SCMT\x01\0\0\0\x01"[..], id.as_bytes(), &[0; 16]].concat();
    put("saves/commit", &containers::sealed(steps));
    readers::record(&made.join("run.replay"))
}

/// A hundredth of a second, with a loop.
fn tone() -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>();
    let format = words(&[16, 1 | 2 << 16, 22_050, 88_200, 4 | 16 << 16]);
    let looped = words(&[60, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 20, 200, 0, 0]);
    let data: Vec<u32> = [880].into_iter().chain((0..220).map(|n| n * 0x0023_0123)).collect();
    let body = [b"WAVEfmt ", &format[..], b"smpl", &looped, b"data", &words(&data)].concat();
    [b"RIFF", &words(&[body.len() as u32])[..], &body].concat()
}

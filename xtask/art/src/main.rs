//! Makes `games/GAME/data/` pictures and sounds from the sources in `assets/GAME/`, and those of
//! the game's mods from `assets/GAME/mods/`.
//! `assets/README.md` describes the formats.

mod backdrop;
mod palette;
mod pixels;
mod scenery;
mod song;
mod synth;
mod terrain;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use engine_core::{Error, Result, codec};
use serde::de::DeserializeOwned;

use crate::palette::Palette;

fn main() -> Result {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let only = std::env::args().nth(1);
    let mut owners = Vec::new();
    for game in fs::read_dir(root.join("games"))? {
        let game = PathBuf::from(game?.file_name());
        let mods = fs::read_dir(root.join("assets").join(&game).join("mods")).into_iter().flatten();
        for entry in mods {
            owners.push(game.join("mods").join(entry?.file_name()));
        }
        owners.push(game);
    }
    for owner in owners.iter().filter(|it| only.as_ref().is_none_or(|only| it.starts_with(only))) {
        make(&root.join("assets").join(owner), &root.join("games").join(owner).join("data"))?;
    }
    Ok(())
}

fn make(sources: &Path, data: &Path) -> Result {
    let output = |folder: &str, file: String| -> Result<PathBuf> {
        fs::create_dir_all(data.join(folder))?;
        Ok(data.join(folder).join(file))
    };
    let palette = Palette(read(&sources.join("palette.yaml"))?);
    let images = read::<pixels::Drawing>(&sources.join("sprites.yaml"))?
        .into_iter()
        .map(|(name, drawing)| (name, drawing.render(&palette)));
    let backdrops = read::<backdrop::Backdrop>(&sources.join("backdrops.yaml"))?
        .into_iter()
        .map(|(name, backdrop)| (name, backdrop.render(&palette)));
    let scenery = read::<scenery::Scenery>(&sources.join("scenery.yaml"))?
        .into_iter()
        .map(|(name, scenery)| (name, scenery.render(&palette)));
    let terrain = read::<terrain::Terrain>(&sources.join("terrain.yaml"))?
        .into_iter()
        .map(|(name, terrain)| (name, terrain.render(&palette)));
    for (name, image) in images.chain(backdrops).chain(scenery).chain(terrain) {
        let image = image.map_err(|error| error.context(&name))?;
        image.save_png(output("images", format!("{name}.png"))?)?;
    }
    for (name, tones) in read::<Vec<synth::Tone>>(&sources.join("sounds.yaml"))? {
        synth::save_ogg(&[synth::effect(&tones)], &output("sounds", format!("{name}.ogg"))?)?;
    }
    for (name, song) in read::<song::Song>(&sources.join("music.yaml"))? {
        let channels = song.render().map_err(|error| error.context(&name))?;
        synth::save_ogg(&channels, &output("music", format!("{name}.ogg"))?)?;
    }
    Ok(())
}

/// A file of named things; one that is absent has none.
fn read<T: DeserializeOwned>(file: &Path) -> Result<BTreeMap<String, T>> {
    if !file.exists() {
        return Ok(BTreeMap::new());
    }
    let name = file.display().to_string();
    let bytes = fs::read(file).map_err(|error| Error::from(error).context(&name))?;
    Ok(codec::from_yaml_strict(&bytes, &name)?)
}

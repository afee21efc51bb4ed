//! Images, sounds, sprite sheets, particle effects and themes.

use std::path::Path;

use engine::audio::SoundInfo;
use engine::core::{Error, Result, codec::sha256_hex};
use engine::resource::decode_file;
use engine::scene::ParticleEffect;
use engine::sprite::{Clip, Image, SpriteSheet};
use engine::ui::Theme;
use serde_json::{Value, json, to_value};

pub(super) fn image(path: &Path) -> Result<Value> {
    let image = Image::open(path)?;
    Ok(
        json!({ "width": image.width(), "height": image.height(), "sha256": sha256_hex(image.pixels()) }),
    )
}

pub(super) fn sound(path: &Path) -> Result<Value> {
    Ok(to_value(SoundInfo::open(path)?)?)
}

pub(super) fn sheet(path: &Path) -> Result<Value> {
    let (assets, handle) = engine::resource::load_file::<SpriteSheet>(path)?;
    let sheet =
        assets.get(handle).ok_or_else(|| Error::msg(format!("{} did not load", path.display())))?;
    // An Aseprite file has a canvas; the image that its frames are packed into is the engine's own.
    let has_canvas =
        path.extension().is_some_and(|end| end.to_string_lossy().to_lowercase().starts_with("ase"));
    let size = match sheet.frame(0).filter(|_| has_canvas) {
        Some(frame) => frame.size,
        None => assets.get(sheet.image()).map(Image::size).unwrap_or_default(),
    };
    let animation = |clip: &Clip| {
        let milliseconds = clip.duration().as_secs_f64() * 1000.0;
        json!({ "name": clip.name(), "frames": clip.frames(), "order": clip.order(), "repeat": clip.repeat(), "duration_ms": milliseconds.round() as u64 })
    };
    let animations: Vec<_> = sheet.clips().iter().map(animation).collect();
    Ok(
        json!({ "width": size.x, "height": size.y, "frames": sheet.frames().len(), "animations": animations }),
    )
}

pub(super) fn effect(path: &Path) -> Result<Value> {
    Ok(to_value(decode_file::<ParticleEffect>(path)?)?)
}

pub(super) fn theme(path: &Path) -> Result<Value> {
    let theme: Theme = decode_file(path)?;
    Ok(json!({ "name": theme.name, "colors": theme.colors, "sizes": theme.sizes }))
}

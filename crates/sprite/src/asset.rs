//! Images and sheets as assets.

use engine_core::{Error, Result};
use engine_resource::{Asset, Handle, Source};
use glam::UVec2;

use crate::grid::GridFile;
use crate::sheet_json::SheetFile;
use crate::{Image, SpriteError, SpriteSheet, aseprite};

impl Asset for Image {
    fn load(file: &mut Source) -> Result<Self> {
        // The resource system puts the path in front of a loader's error.
        Self::decode(&file.bytes()?, "").map_err(|error| Error::msg(without_file(&error)))
    }
}

impl Asset for SpriteSheet {
    fn load(file: &mut Source) -> Result<Self> {
        let sheet = match file.extension() {
            "aseprite" | "ase" => {
                let packed = aseprite::read(&file.bytes()?).map_err(Error::msg)?;
                packed.sheet(|image| file.add("image", image))
            }
            "json" => {
                let json = SheetFile::parse(&file.text()?).map_err(Error::msg)?;
                let images = json.images().map(|path| exported_image(file, path));
                let images = images.collect::<Result<Vec<_>>>()?;
                json.sheet(&images)
            }
            "yaml" | "yml" => {
                let grid = GridFile::read(&file.yaml()?)?;
                let (image, size) = sized_image(file, &grid.image)?;
                return Ok(grid.sheet(image, size)?);
            }
            _ => Err("a sprite sheet is an .aseprite, .ase, .json or .yaml file; to cut a plain \
                      image into frames, describe its grid in YAML or use `Grid`"
                .to_owned()),
        };
        sheet.map_err(Error::msg)
    }
}

pub(crate) fn without_file(error: &SpriteError) -> String {
    error.to_string().trim_start_matches(": ").to_owned()
}

fn sized_image(file: &mut Source, path: &str) -> Result<(Handle<Image>, UVec2)> {
    let image = file.load::<Image>(path)?;
    Ok((image, file.get(image).map_or(UVec2::ZERO, Image::size)))
}

/// Tools often write the path on the artist's machine, so the image is also sought beside the JSON.
fn exported_image(file: &mut Source, stated: Option<&str>) -> Result<(Handle<Image>, UVec2)> {
    let last = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let path = match stated {
        Some(path) if !file.exists(path) && file.exists(last(path).as_str()) => last(path),
        Some(path) => path.to_owned(),
        None => {
            let name = last(file.path());
            format!("{}.png", name.rsplit_once('.').map_or(&*name, |parts| parts.0))
        }
    };
    sized_image(file, &path)
}

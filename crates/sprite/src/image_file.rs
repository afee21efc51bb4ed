//! PNG and JPEG.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat,
    ImageReader,
};

use crate::{Image, SpriteError};

impl Image {
    /// Reads a PNG or JPEG from the disk. A game loads its images as assets instead.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SpriteError> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|reason| SpriteError::io(path, reason))?;
        Self::decode(&bytes, &path.display().to_string())
    }

    /// Decodes a PNG or JPEG, told apart by content. `file` names it in errors.
    ///
    /// Gamma and colour profiles are not applied. A JPEG is turned as its Exif data says.
    pub fn decode(bytes: &[u8], file: &str) -> Result<Self, SpriteError> {
        let format = recognise(bytes, file)?;
        let damaged = |error: ImageError| {
            let cause = error.to_string();
            SpriteError::invalid(file, format!("the image is damaged ({cause}); export it again"))
        };
        let mut decoder =
            ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        Self::check_size(width, height, file)?;
        let orientation = match format {
            ImageFormat::Jpeg => decoder.orientation().unwrap_or(Orientation::NoTransforms),
            _ => Orientation::NoTransforms,
        };
        let mut decoded = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        decoded.apply_orientation(orientation);
        let rgba = decoded.into_rgba8();
        Self::from_rgba(rgba.width(), rgba.height(), rgba.into_raw())
    }

    /// The bytes of a PNG file. An image with no pixels is an error.
    pub fn encode_png(&self) -> Result<Vec<u8>, SpriteError> {
        self.encode("PNG")
    }

    /// Writes a PNG file, making its folder if need be.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), SpriteError> {
        let path = path.as_ref();
        let bytes = self.encode(&path.display().to_string())?;
        let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        folder
            .and_then(|()| std::fs::write(path, bytes))
            .map_err(|reason| SpriteError::io(path, reason))
    }

    fn encode(&self, file: &str) -> Result<Vec<u8>, SpriteError> {
        let mut bytes = Vec::new();
        PngEncoder::new(&mut bytes)
            .write_image(self.pixels(), self.width(), self.height(), ExtendedColorType::Rgba8)
            .map_err(|error| SpriteError::invalid(file, format!("cannot be written: {error}")))?;
        Ok(bytes)
    }
}

fn recognise(bytes: &[u8], file: &str) -> Result<ImageFormat, SpriteError> {
    let problem = match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) if !jpeg_is_whole(bytes) => {
            "the JPEG is cut short; export or copy it again".to_owned()
        }
        Ok(ImageFormat::Png) if has_broken_palette(bytes) => {
            "the image is damaged (its palette is not up to 256 whole colours); export it again"
                .to_owned()
        }
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => return Ok(format),
        Ok(other) => {
            let kind = format!("{other:?}").to_uppercase();
            format!("this is a {kind} image; save it as PNG or JPEG")
        }
        Err(_) if bytes.is_empty() => "the file is empty".to_owned(),
        Err(_) if bytes.starts_with(b"version https://git-lfs") => {
            "this is a Git LFS pointer, not the image; run `git lfs pull`".to_owned()
        }
        Err(_) if bytes.get(4..6) == Some(&[0xE0, 0xA5]) => {
            "this is an Aseprite file; load it as a `SpriteSheet`".to_owned()
        }
        Err(_) => "this is not a PNG or JPEG image".to_owned(),
    };
    Err(SpriteError::invalid(file, problem))
}

/// The decoder would panic on one.
fn has_broken_palette(png: &[u8]) -> bool {
    let mut rest = png.get(8..).unwrap_or_default();
    while let Some((&[a, b, c, d, ref kind @ ..], after)) = rest.split_first_chunk::<8>() {
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        if kind == b"PLTE" && (!length.is_multiple_of(3) || length > 256 * 3) {
            return true;
        }
        rest = after.get(length.saturating_add(4)..).unwrap_or_default();
    }
    false
}

/// Whether the end marker is there. The decoder would paint what is missing grey, in silence.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut at = 2;
    loop {
        match bytes.get(at..).unwrap_or_default() {
            [] => return false,
            [0xFF, 0xD9, ..] => return true,
            // A segment is skipped whole, since it may hold a thumbnail with an end of its own.
            [0xFF, 0xC0..=0xCF | 0xDA..=0xFE, high, low, ..] => {
                at += 2 + usize::from(u16::from_be_bytes([*high, *low]));
            }
            _ => at += 1,
        }
    }
}

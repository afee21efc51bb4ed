//! Making a picture small.

use engine_core::{Error, Result};
use engine_sprite::Image;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{DynamicImage, RgbaImage};

const SIZE: [u32; 2] = [320, 180];
const QUALITY: u8 = 92;

/// `crop` is the left, top and width of the part to keep, as fractions of the whole.
pub(crate) fn jpeg(picture: &Image, crop: Option<[f32; 3]>) -> Result<Vec<u8>> {
    let whole = RgbaImage::from_raw(picture.width(), picture.height(), picture.pixels().to_vec())
        .ok_or_else(|| Error::msg("the picture is cut short"))?;
    let [left, top, part] = crop.unwrap_or([0.0, 0.0, 1.0]);
    let across = |fraction: f32| (fraction * picture.width() as f32) as u32;
    let down = |fraction: f32| (fraction * picture.height() as f32) as u32;
    let small = DynamicImage::from(whole)
        .crop_imm(across(left), down(top), across(part), down(part))
        .resize_to_fill(SIZE[0], SIZE[1], FilterType::CatmullRom);
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, QUALITY).encode_image(&small.to_rgb8())?;
    Ok(bytes)
}

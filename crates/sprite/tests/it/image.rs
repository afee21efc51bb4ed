use engine_spatial::IRect;
use engine_sprite::{Image, SpriteError};
use glam::ivec2;
use sha2::{Digest, Sha256};

fn gradient() -> Image {
    Image::from_fn(24, 16, |x, y| [x as u8, y as u8, 7, (x * y) as u8])
}

fn jpeg() -> Vec<u8> {
    let mut bytes = Vec::new();
    let pixels = [200, 100, 50].repeat(32 * 16);
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 95);
    encoder.encode(&pixels, 32, 16, image::ExtendedColorType::Rgb8).unwrap();
    bytes
}

#[test]
fn the_corpus_decodes_to_its_expected_pixels() {
    let Some((folder, rows)) = crate::corpus("images") else { return };
    let others = std::fs::read_to_string(folder.join("expected-alt.tsv")).unwrap();
    for row in rows {
        let image = Image::open(folder.join(&row[0])).unwrap();
        assert_eq!([image.width().to_string(), image.height().to_string()], row[1..3]);
        let hash: String =
            Sha256::digest(image.pixels()).iter().map(|b| format!("{b:02x}")).collect();
        match others.lines().find(|line| line.starts_with(&row[0])) {
            Some(line) => assert!(line.contains(&hash), "{}", row[0]),
            None if row[0].ends_with(".jpg") => {}
            None => assert_eq!(hash, row[3], "{}", row[0]),
        }
    }
}

#[test]
fn a_saved_png_reads_back_the_same_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/shot.jpg");
    gradient().save_png(&path).unwrap();
    assert_eq!(Image::open(&path).unwrap(), gradient());
    assert!(Image::new(0, 0).save_png(&path).is_err());
}

#[test]
fn a_jpeg_is_opaque_and_follows_its_exif_orientation() {
    let mut bytes = jpeg();
    let pixel = Image::decode(&bytes, "a.jpg").unwrap().pixel(5, 5).unwrap();
    assert!(pixel.iter().zip([200, 100, 50, 255]).all(|(a, b)| a.abs_diff(b) <= 2), "{pixel:?}");
    let exif =
        b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    bytes.splice(2..2, *exif);
    assert_eq!(Image::decode(&bytes, "a.jpg").unwrap().size().to_array(), [16, 32]);
}

#[test]
fn a_file_cut_short_is_an_error_that_names_it() {
    // A PNG's pixels are whole without its last checksums and its end chunk.
    for (bytes, spare) in [(gradient().encode_png().unwrap(), 20), (jpeg(), 0)] {
        for length in 0..bytes.len() - spare {
            let error = Image::decode(&bytes[..length], "hero").unwrap_err();
            assert!(error.to_string().starts_with("hero: "), "{error}");
        }
    }
}

#[test]
fn foreign_files_say_what_they_are() {
    let error = |bytes: &[u8]| Image::decode(bytes, "a.png").unwrap_err().to_string();
    assert_eq!(error(b"GIF89a......"), "a.png: this is a GIF image; save it as PNG or JPEG");
    assert!(error(b"version https://git-lfs.github.com/spec/v1").contains("git lfs pull"));
}

#[test]
fn a_huge_size_is_refused_from_the_header() {
    let mut bytes = gradient().encode_png().unwrap();
    bytes[16..24].copy_from_slice(&[0, 0, 0x75, 0x30, 0, 0, 0x75, 0x30]);
    let mut crc = flate2::Crc::new();
    crc.update(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&crc.sum().to_be_bytes());
    let error = Image::decode(&bytes, "a.png").unwrap_err();
    assert!(matches!(error, SpriteError::TooLarge { width: 30_000, .. }), "{error}");
}

#[test]
fn cropping_and_pasting_stop_at_the_edges() {
    let part = gradient().crop(IRect::new(22, -1, 4, 3));
    assert_eq!(part.pixel(1, 2), Some([23, 1, 7, 23]));
    assert_eq!(
        [part.pixel(2, 2), part.pixel(0, 0), part.pixel(4, 0)],
        [Some([0; 4]), Some([0; 4]), None]
    );
    let mut image = gradient();
    for at in [ivec2(i32::MAX, 0), ivec2(0, i32::MIN), ivec2(-4, 0)] {
        image.paste(&part, at);
    }
    assert_eq!(image, gradient());
    assert!(Image::from_rgba(2, 2, vec![0; 15]).is_err());
}

#[test]
fn a_palette_of_any_length_is_read_or_refused() {
    let chunk = |kind: &[u8], content: &[u8]| {
        let mut crc = flate2::Crc::new();
        [kind, content].iter().for_each(|part| crc.update(part));
        [&(content.len() as u32).to_be_bytes(), kind, content, &crc.sum().to_be_bytes()].concat()
    };
    // One pixel of the first colour.
    let header = chunk(b"IHDR", &[0, 0, 0, 1, 0, 0, 0, 1, 8, 3, 0, 0, 0]);
    let end = [chunk(b"IDAT", &[0x78, 0x9c, 0x63, 0x60, 0, 0, 0, 2, 0, 1]), chunk(b"IEND", &[])];
    for length in 1..=780 {
        let palette = chunk(b"PLTE", &vec![7; length]);
        let png = [&b"\x89PNG\r\n\x1a\n"[..], &header, &palette, &end.concat()].concat();
        let pixel = Image::decode(&png, "a.png").ok().and_then(|image| image.pixel(0, 0));
        assert_eq!(pixel, (length % 3 == 0 && length <= 768).then_some([7, 7, 7, 255]), "{length}");
    }
}

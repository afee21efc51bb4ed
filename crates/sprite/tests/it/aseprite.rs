//! Aseprite files, written here chunk by chunk.

use engine_sprite::Image;
use proptest::prelude::*;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [words(&[body.len() as u16 + 6, 0, kind]), body].concat()
}

/// `kind` 1 is a group.
fn layer(visible: bool, kind: u16, level: u16, blend: u16, opacity: u16) -> Vec<u8> {
    block(0x2004, &[words(&[visible.into(), kind, level, 0, 0, blend, opacity, 0, 0])])
}

/// One pixel at the top left.
fn cel(layer: u16, opacity: u8, z_index: i16, color: [u8; 4]) -> Vec<u8> {
    let (start, kind) = (words(&[layer, 0, 0]), words(&[0, z_index as u16]));
    block(0x2005, &[start, vec![opacity], kind, vec![0; 5], words(&[1, 1]), color.to_vec()])
}

fn file(flags: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut header = words(&[0, 0, 0xA5E0, 1, 4, 4, 32, flags, 0, 100]);
    header.resize(128, 0);
    let count = chunks.len() as u16;
    [header, block(0xF1FA, &[words(&[count, 50, 0, count, 0]), chunks.concat()])].concat()
}

fn load(bytes: &[u8]) -> Result<Image, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero.aseprite");
    std::fs::write(&path, bytes).unwrap();
    Ok(crate::sheet::load(&path)?.1.remove(0))
}

const GREY: [u8; 4] = [100, 100, 100, 255];
const ORANGE: [u8; 4] = [200, 100, 0, 255];

/// The pixel that `chunks` leave on a grey layer.
fn over_grey(flags: u16, chunks: &[Vec<u8>]) -> [u8; 4] {
    let base = [layer(true, 0, 0, 0, 255), cel(0, 255, 0, GREY)];
    load(&file(flags, &[&base, chunks].concat())).unwrap().pixel(0, 0).unwrap()
}

#[test]
fn opacity_hidden_groups_and_z_order_are_honoured() {
    let faint = [layer(true, 0, 0, 0, 128), cel(1, 128, 0, ORANGE)];
    assert_eq!(over_grey(1, &faint), [125, 100, 75, 255]);
    assert_eq!(over_grey(1, &[layer(true, 0, 0, 0, 255), cel(1, 255, -1, ORANGE)]), GREY);
    let grouped =
        |visible| [layer(visible, 1, 0, 0, 128), layer(true, 0, 1, 0, 255), cel(2, 255, 0, ORANGE)];
    assert_eq!(over_grey(1, &grouped(false)), GREY);
    assert_eq!(over_grey(1, &grouped(true)), ORANGE);
    assert_eq!(over_grey(3, &grouped(true)), [150, 100, 50, 255]);
}

#[test]
fn blend_modes_give_the_values_of_their_formulas() {
    for (mode, [r, g, b]) in [
        (1, [78, 39, 0]),
        (2, [222, 161, 100]),
        (4, [100, 100, 0]),
        (10, [100, 0, 100]),
        (14, [168, 84, 0]),
        (15, [119, 119, 119]),
        (16, [255, 200, 100]),
    ] {
        let chunks = [layer(true, 0, 0, mode, 255), cel(1, 255, 0, ORANGE)];
        assert_eq!(over_grey(1, &chunks), [r, g, b, 255], "mode {mode}");
    }
    assert!(load(&file(1, &[layer(true, 0, 0, 99, 255)])).unwrap_err().contains("blend mode 99"));
}

#[test]
fn a_cut_or_huge_file_is_refused() {
    let mut bytes = file(1, &[layer(true, 0, 0, 0, 255), cel(0, 255, 0, GREY)]);
    for length in 120..bytes.len() {
        assert!(load(&bytes[..length]).unwrap_err().contains("hero.aseprite"));
    }
    bytes[8..12].fill(0xFF);
    assert!(load(&bytes).unwrap_err().contains("65535x65535"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn damage_never_panics(damage in prop::collection::vec((128usize..240, any::<u8>()), 1..4)) {
        let layers = [layer(true, 1, 0, 0, 255), layer(true, 0, 1, 12, 255)];
        let mut bytes = file(3, &[layers[0].clone(), layers[1].clone(), cel(1, 255, 0, GREY), cel(1, 9, 0, ORANGE)]);
        damage.into_iter().for_each(|(at, value)| bytes[at] = value);
        prop_assert!(load(&bytes).err().is_none_or(|error| !error.contains("panic")));
    }
}

#[test]
fn a_small_file_cannot_ask_for_endless_work() {
    // Each group is blended over the whole canvas, which is 4096 x 4096 here.
    let mut bytes = file(3, &vec![layer(true, 1, 0, 0, 255); 64]);
    bytes[8..12].copy_from_slice(&words(&[4096, 4096]));
    assert!(load(&bytes).unwrap_err().contains("cover more than 1073741824 pixels"));

    let tags = block(0x2018, &[words(&[1, 0, 0, 0, 0, 0, 65_535]), vec![0; 15]]);
    assert!(load(&file(1, &vec![tags; 17])).unwrap_err().contains("more than 1048576 frames"));

    bytes[8..12].copy_from_slice(&words(&[16_384, 16_385]));
    assert!(load(&bytes).unwrap_err().contains("more than 268435456 pixels"));
}

#[test]
fn a_background_is_opaque_and_a_layer_of_an_unknown_kind_is_refused() {
    let mut background = layer(true, 0, 0, 99, 0);
    background[6] |= 8;
    let picture = load(&file(1, &[background, cel(0, 255, 0, GREY)])).unwrap();
    assert_eq!(picture.pixel(0, 0), Some(GREY));
    assert!(load(&file(1, &[layer(true, 3, 0, 0, 255)])).unwrap_err().contains("unknown kind 3"));
}

#[test]
fn groups_nest_64_deep() {
    let nested = |depth| {
        let mut chunks: Vec<_> = (0..depth).map(|level| layer(true, 1, level, 0, 255)).collect();
        chunks.extend([layer(true, 0, depth, 0, 255), cel(depth, 255, 0, GREY)]);
        load(&file(3, &chunks))
    };
    assert_eq!(nested(64).unwrap().pixel(0, 0), Some(GREY));
    assert!(nested(65).unwrap_err().contains("more than 64 groups deep"));
}

//! `render`, and `inspect` of maps.

use std::path::{Path, PathBuf};

use engine::glam::ivec2;
use engine::spatial::IRect;
use engine::sprite::Image;

use crate::Desk;

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">
 <tileset firstgid="1" name="red" tilewidth="2" tileheight="2"><image source="../red.png"/></tileset>
 <layer name="ground" offsetx="-3"><data encoding="csv">0,1</data></layer>
 <objectgroup name="things"><object id="7" type="door" x="1" y="1" width="2" height="2"/></objectgroup>
</map>"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("red.png", Image::filled(2, 2, [255, 0, 0, 255]).encode_png().unwrap());
    desk.write("maps/a.tmx", MAP);
    desk
}

#[test]
fn render_grows_the_picture_by_layer_offsets_and_draws_no_shapes() {
    let desk = desk();
    desk.run(&["render", "maps/a.tmx", "-o", "out/a.png"]).success();
    let red = |x| if (2..4).contains(&x) { [255, 0, 0, 255] } else { [0; 4] };
    let picture = Image::open(desk.path("out/a.png")).unwrap();
    assert_eq!(picture.pixels(), Image::from_fn(7, 2, |x, _| red(x)).pixels());
}

#[test]
fn inspect_lists_layers_and_objects() {
    let found = desk().run(&["inspect", "maps/a.tmx"]).json();
    assert_eq!((&found["width"], &found["height"]), (&2.into(), &1.into()));
    assert_eq!(found["layers"][0]["tiles"], 1);
    assert_eq!(found["layers"][1]["objects"][0]["class"], "door");
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let desk = desk();
    let render = |map: &str| desk.run(&["render", map, "-o", "out.png"]);
    render("none.tmx").fails_with("none.tmx");
    desk.write("maps/b.tmx", MAP.replace(r#"red.png""#, r#"blue.png" width="2" height="2""#));
    render("maps/b.tmx").fails_with("blue.png");
    desk.write("maps/c.tmx", MAP.replace("-3", "-30000"));
    render("maps/c.tmx").fails_with("30004x2 pixels");
    desk.run(&["render", "maps/a.tmx", "-o", "out.png", "--level", "x"]).fails_with("no level `x`");
    assert!(!desk.path("out.png").exists());
}

fn corpus(folder: &str) -> Option<PathBuf> {
    let corpus = std::env::var_os("ENGINE_CORPUS");
    if corpus.is_none() {
        println!("skipped: ENGINE_CORPUS is not set");
    }
    Some(std::path::absolute(Path::new(&corpus?).join(folder)).unwrap())
}

/// The share of pixels in which no channel differs by more than 2.
fn likeness(ours: &Image, theirs: &Image) -> f64 {
    let width = ours.width() as usize * 4;
    let differs = |(a, b): (&[u8], &[u8])| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > 2);
    let wrong: usize = (ours.pixels().chunks(width).zip(theirs.pixels().chunks(width)))
        .filter(|(a, b)| a != b)
        .flat_map(|(a, b)| a.chunks(256).zip(b.chunks(256)).filter(|(a, b)| a != b))
        .map(|(a, b)| a.chunks(4).zip(b.chunks(4)).filter(|pair| differs(*pair)).count())
        .sum();
    1.0 - wrong as f64 / (ours.pixels().len() / 4) as f64
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match to.join(entry.file_name()) {
            target if entry.path().is_dir() => copy(&entry.path(), &target),
            target => std::fs::write(target, std::fs::read(entry.path()).unwrap()).unwrap(),
        }
    }
}

/// Tiled 1.8 made the pictures, and lost templates and JSON's `repeatx` on the way (see
/// docs/tilemaps.md). Those maps are compared without what it lost.
fn as_tiled_read_it(desk: &Desk, corpus: &Path, name: &str) -> PathBuf {
    let (folder, from, to) = match name {
        "melonjs-platformer/map/map1.json" => ("melonjs-platformer", "\"repeatx\": true,", ""),
        "tiled-examples/sticker-knight/map/sandbox.tmx" => {
            ("tiled-examples/sticker-knight", " template=", " lost=")
        }
        _ => return corpus.join(name),
    };
    copy(&corpus.join(folder), &desk.path(folder));
    desk.write(name, desk.read(name).replace(from, to));
    desk.path(name)
}

#[test]
fn every_tiled_map_of_the_corpus_matches_its_editors_picture() {
    let Some(folder) = corpus("tiled") else { return };
    let (desk, table) =
        (Desk::new(), std::fs::read_to_string(folder.join("expected.tsv")).unwrap());
    let mut unlike = Vec::new();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let (name, rest) = row.split_once('\t').unwrap();
        let map = as_tiled_read_it(&desk, &folder, name);
        if rest.starts_with('-') {
            assert!(desk.run(&["inspect", map.to_str().unwrap()]).json()["layers"][0].is_object());
            continue;
        }
        desk.run(&["render", map.to_str().unwrap(), "-o", "out.png"]).success();
        let ours = Image::open(desk.path("out.png")).unwrap();
        let mut theirs = Image::open(folder.join(name).with_extension("ref.png")).unwrap();
        assert_eq!(ours.size(), theirs.size(), "{name}");
        if name == "rs-tiled/tiled_object_template.tmx" {
            put_templates_back(&mut theirs, &ours);
        }
        unlike.extend(Some((name, likeness(&ours, &theirs))).filter(|(_, share)| *share < 0.995));
    }
    assert_eq!(unlike, []);
}

/// Here the outlines that Tiled drew for two lost templates spoil much of a small picture. Both show
/// the tile of the plain object in the top left corner, the second at twice the width.
fn put_templates_back(theirs: &mut Image, ours: &Image) {
    let plain = ours.crop(IRect::new(0, 0, 32, 32));
    assert_eq!(plain.pixels()[..32 * 4 * 16], theirs.crop(IRect::new(0, 0, 32, 16)).pixels()[..]);
    theirs.paste(&plain, ivec2(0, 0));
    theirs.paste(&plain, ivec2(32, 0));
    theirs.paste(&Image::from_fn(64, 32, |x, y| plain.pixel(x / 2, y).unwrap()), ivec2(0, 32));
    let under_an_outline = IRect::new(0, 64, 66, 32);
    theirs.paste(&ours.crop(under_an_outline), under_an_outline.min);
}

#[test]
fn every_ldtk_project_of_the_corpus_is_read_and_drawn() {
    let Some(folder) = corpus("ldtk") else { return };
    let desk = Desk::new();
    for name in ["SeparateLevelFiles", "Typical_TopDown_example", "Typical_2D_platformer_example"] {
        let project = folder.join(name).with_extension("ldtk");
        let level = desk.run(&["inspect", project.to_str().unwrap()]).json()["levels"][1].take();
        let chosen = level["name"].as_str().unwrap();
        desk.run(&["render", project.to_str().unwrap(), "-o", "out.png", "--level", chosen])
            .success();
        let picture = Image::open(desk.path("out.png")).unwrap();
        assert_eq!(level["size"], serde_json::json!(picture.size().as_vec2()), "{name}");
        let colors: std::collections::HashSet<_> = picture.pixels().chunks(4).collect();
        assert!(colors.len() > 4, "{name}");
    }
}

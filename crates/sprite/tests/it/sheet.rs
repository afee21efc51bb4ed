use std::path::Path;
use std::time::Duration;

use engine_resource::load_file;
use engine_spatial::IRect;
use engine_sprite::{Image, PlayOrder, SpriteSheet};
use glam::vec2;

/// A sheet and each of its frames, with all transparent pixels made alike.
pub(crate) fn load(path: &Path) -> Result<(SpriteSheet, Vec<Image>), String> {
    let (assets, handle) = load_file::<SpriteSheet>(path).map_err(|error| format!("{error:#}"))?;
    let sheet = assets.get(handle).unwrap().clone();
    let extract = |frame: &engine_sprite::Frame| frame.extract(assets.get(frame.image).unwrap());
    let frames = sheet.frames().iter().map(extract).map(visible).collect();
    Ok((sheet, frames))
}

fn visible(mut image: Image) -> Image {
    let pixels = image.pixels_mut().as_chunks_mut::<4>().0;
    pixels.iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]);
    image
}

/// Loads `text` beside `art.png`, whose pixels hold their own coordinates.
fn written(name: &str, text: &str) -> Result<(SpriteSheet, Vec<Image>), String> {
    let folder = tempfile::tempdir().unwrap();
    let art = Image::from_fn(16, 10, |x, y| [x as u8, y as u8, 0, 255]);
    art.save_png(folder.path().join("art.png")).unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    load(&folder.path().join(name))
}

#[test]
fn the_corpus_has_its_expected_sizes_frames_and_tags() {
    let Some((folder, rows)) = crate::corpus("sprites") else { return };
    for row in rows {
        let (sheet, frames) = load(&folder.join(&row[0])).unwrap();
        assert_eq!(frames.len().to_string(), row[4], "{}", row[0]);
        let mut size = frames[0].size();
        if row[1] != "-" {
            let (assets, _) = load_file::<SpriteSheet>(folder.join(&row[0])).unwrap();
            size = assets.get(sheet.image()).unwrap().size();
            let rotated = sheet.frames().iter().filter(|frame| frame.rotated).count();
            assert!(row[5].ends_with(&format!(" {rotated} rotated, {} tags", sheet.clips().len())));
        }
        assert_eq!([size.x.to_string(), size.y.to_string()], row[2..4], "{}", row[0]);
    }
}

#[test]
fn aseprite_files_flatten_to_the_pictures_that_aseprite_exported() {
    let Some((folder, _)) = crate::corpus("sprites") else { return };
    for (stem, suffixes) in [
        ("layers_and_tags", &["_01", "_02", "_03", "_04"][..]),
        ("linked_cels", &["_01", "_02", "_03"]),
        ("indexed", &["_01"]),
        ("grayscale", &[""]),
        ("tilemap", &[""]),
    ] {
        let (_, frames) = load(&folder.join(format!("asefile/{stem}.aseprite"))).unwrap();
        for (frame, suffix) in frames.iter().zip(suffixes) {
            let expected = Image::open(folder.join(format!("asefile/{stem}{suffix}.png"))).unwrap();
            assert_eq!(*frame, visible(expected), "{stem}{suffix}");
        }
    }
    for own in ["excalibur-aseprite/beetle.aseprite", "flixel-demos/player.ase"] {
        let (sheet, frames) = load(&folder.join(own)).unwrap();
        let (exported, exported_frames) = load(&folder.join(own).with_extension("json")).unwrap();
        assert_eq!(frames, exported_frames, "{own}");
        assert_eq!(sheet.clips(), exported.clips(), "{own}");
    }
}

#[test]
fn a_frame_both_trimmed_and_rotated_comes_out_upright() {
    let json = r#"{"frames": {"a.png": {"frame": {"x": 4, "y": 1, "w": 3, "h": 2}, "rotated": true,
        "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 6},
        "pivot": {"x": 0.5, "y": 1}}}, "meta": {"image": "C:\\Art\\art.png"}}"#;
    let (sheet, frames) =
        written("sheet.JSON", &format!("\u{FEFF}{}", json.replace('\n', "\r\n"))).unwrap();
    let frame = sheet.frame(sheet.find("a").unwrap()).unwrap();
    assert_eq!((frame.source, frame.pivot), (IRect::new(4, 1, 2, 3), Some(vec2(0.5, 1.0))));
    // Turned clockwise, the picture's top left corner lies at the top right.
    assert_eq!(frames[0].pixel(1, 2), Some([5, 1, 0, 255]));
    assert_eq!(frames[0].pixel(3, 3), Some([4, 3, 0, 255]));
    assert_eq!((frames[0].pixel(0, 0), frames[0].size().to_array()), (Some([0; 4]), [5, 6]));
}

#[test]
fn json_keeps_its_order_and_gives_tags_animations_and_numbered_runs() {
    let frame = |name: &str| {
        format!(r#""{name}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}, "duration": 40}}"#)
    };
    let frames = ["walk_10.png", "walk_9.png", "idle.png"].map(frame).join(",");
    let json = format!(
        r#"{{"frames": {{{frames}}}, "animations": {{"blink": ["idle.png", "walk_9.png"]}}, "meta":
        {{"frameTags": [{{"name": "t", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"}}]}}}}"#
    );
    let (sheet, _) = written("art.json", &json).unwrap();
    assert_eq!(sheet.clip("walk").unwrap().frames(), [1, 0]);
    assert_eq!(sheet.clip("blink").unwrap().frames(), [2, 1]);
    let tag = sheet.clip("t").unwrap();
    assert_eq!((tag.order(), tag.repeat()), (PlayOrder::PingPong, Some(3)));
    assert_eq!((tag.duration(), sheet.clips().len()), (Duration::from_millis(160), 2));
}

#[test]
fn a_grid_in_yaml_is_cut_with_its_margin_and_spacing() {
    let yaml = "image: art.png\ncell: [4, 3]\nmargin: 1\nspacing: 1\nanimations:\n  \
                run: {from: 1, to: 4, fps: 20}\n  on: {frames: [5, 0], order: reverse}";
    let (sheet, frames) = written("a.yaml", yaml).unwrap();
    assert_eq!((frames.len(), frames[5].pixel(0, 0)), (6, Some([11, 5, 0, 255])));
    assert_eq!(sheet.clip("run").unwrap().duration(), Duration::from_millis(200));
    assert_eq!(sheet.clip("on").unwrap().order(), PlayOrder::Reverse);
}

#[test]
fn a_bad_sheet_is_an_error_that_names_the_file_and_the_fault() {
    let area = r#"{"frame": {"x": 10, "y": 0, "w": 8, "h": 1}, "filename": "wide"}"#;
    let grid = |rest: &str| format!("image: art.png\ncell: [4, 5]\n{rest}");
    for (name, text, expected) in [
        ("art.json", format!(r#"{{"frames": [{area}]}}"#), "`wide` reaches to (18, 1)"),
        ("other.json", format!(r#"{{"frames": [{area}]}}"#), "other.png"),
        ("a.json", "{}".to_owned(), "no `frames`"),
        ("a.json", "{\n\"frames\": [{}]}".to_owned(), "line 2"),
        ("a.json", "[".repeat(100_000), "line 1"),
        ("a.yaml", grid("animations: {run: {from: 0, to: 8}}"), "`run` uses frame 8"),
        ("a.yaml", grid("animations: {run: {frames: []}}"), "`run` has no frames"),
        ("a.yaml", grid("fps: 0"), "`fps` is 0"),
        ("a.yaml", grid("margin: 4000000000"), "no cell of 4x5 fits"),
        ("a.yaml", grid("version: 2"), "update the engine"),
        ("a.ase", "text".to_owned(), "not an Aseprite file"),
        ("a.txt", String::new(), "a sprite sheet is"),
    ] {
        let error = written(name, &text).unwrap_err();
        assert!(error.contains(name) && error.contains(expected), "{error}");
    }
}

#[test]
fn an_export_of_65_536_frames_is_refused() {
    let frames = vec![r#"{"frame":{"x":0,"y":0,"w":1,"h":1}}"#; 65_536].join(",");
    let error = written("art.json", &format!(r#"{{"frames":[{frames}]}}"#)).unwrap_err();
    assert!(error.contains("65536 frames; 65535 is the most"), "{error}");
}

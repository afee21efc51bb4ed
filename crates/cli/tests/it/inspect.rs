//! `cargo engine inspect`.

use engine::sprite::Image;
use serde_json::json;

use crate::Desk;

const CONFIG: &str = "audio:\n  enabled: false\n  voices: 32\ni18n:\n  language: no\n";
const SCRIPT: &str = "events:\n  - tick: 5\n    key: Enter\n  - {after: 10, text: 1.10}\n";
const TEXTS: &str = "languagesInfo:\n  no: {name: Norsk}\nlanguages:\n  no:\n    1: null\n    story: |\n      Første\n      linje\n";

fn inspect(name: &str, content: impl AsRef<[u8]>) -> crate::Outcome {
    let desk = Desk::new();
    desk.write(name, content);
    let outcome = desk.run(&["inspect", name]);
    assert_eq!(
        std::fs::read_dir(desk.path("")).unwrap().count(),
        1,
        "inspecting leaves nothing behind"
    );
    outcome
}

#[test]
fn an_image_and_a_sheet_cut_from_it() {
    let (desk, image) = (Desk::new(), Image::filled(4, 2, [1, 2, 3, 4]));
    desk.write("Ship.PNG", image.encode_png().unwrap());
    let digest = engine::core::codec::sha256_hex(&[1, 2, 3, 4].repeat(8));
    assert_eq!(
        desk.run(&["inspect", "Ship.PNG"]).json(),
        json!({"width": 4, "height": 2, "sha256": digest})
    );
    desk.write("ship.yaml", "image: Ship.PNG\ncell: [2, 2]\n");
    assert_eq!(
        desk.run(&["inspect", "ship.yaml"]).json(),
        json!({"width": 4, "height": 2, "frames": 2, "animations": []})
    );
}

#[test]
fn yaml_is_shown_as_it_is_understood() {
    let config = inspect("game.yaml", CONFIG).json();
    assert_eq!(
        (&config["audio"]["voices"], &config["i18n"]["language"]),
        (&json!(32), &json!("no"))
    );
    let own = inspect("game.yaml", format!("{CONFIG}level: {{lives: 3}}\nfog: {{}}")).json();
    assert_eq!(own["level"], json!({"lives": 3}));
    let script = inspect("demo.yaml", SCRIPT).json();
    assert_eq!(
        (&script["events"][1]["tick"], &script["events"][1]["text"]),
        (&json!(15), &json!("1.10"))
    );
    let texts = inspect("texts.yaml", TEXTS).json();
    assert_eq!(texts["languagesInfo"]["no"]["name"], "Norsk");
    assert_eq!(texts["languages"], json!({"no": {"1": "null", "story": "Første\nlinje\n"}}));
    assert_eq!(
        inspect("pt-BR.yaml", "events: Eventos").json()["languages"],
        json!({"pt-BR": {"events": "Eventos"}})
    );
    assert_eq!(inspect("waves.yaml", "- {ships: 3}").json(), json!([{"ships": 3}]));
}

#[test]
fn the_way_a_file_was_saved_does_not_show() {
    for clean in [CONFIG, SCRIPT, TEXTS] {
        let typed = format!("\u{feff}--- # by hand\n{clean}")
            .replace('\n', "\r\n")
            .replace("false", "Off")
            .replace("32", "32.0");
        let notepad: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(inspect("FILE.YML", notepad).success(), inspect("file.yaml", clean).success());
    }
}

#[test]
fn bad_files_get_a_message() {
    inspect("game.yaml", "audio:\n  voice: 3")
        .fails_with("game.yaml:2:3: audio: unknown key `voice`; did you mean `voices`?");
    inspect("game.yaml", "audoi: {}").fails_with("did you mean `audio`?");
    inspect("texts.yaml", "langauges: {}").fails_with("did you mean `languages`?");
    inspect("game.yaml", "").fails_with("game.yaml is empty");
    inspect("demo.yaml", "- tick: 1").fails_with("`events:`");
    for name in ["a.png", "a.jpg", "a.ogg", "a.wav", "a.aseprite", "a.json", "a.yaml", "a.exe"] {
        inspect(name, b"\x89PNG\0\xff").fails_with(name);
    }
    Desk::new().run(&["inspect", "absent.png"]).fails_with("absent.png");
    Desk::new().run(&["inspect", "."]).fails_with("folder");
}

#[test]
fn an_error_names_its_file_once() {
    for folder in ["", "data/"] {
        for (name, text) in [
            ("themes/odd.yaml", "sizez: 1"),
            ("effects/odd.yaml", "version: 1\nrat: 1"),
            ("scenes/odd.yaml", "version: 1\nbackground: golden"),
            ("odd.tmx", "<map"),
            ("odd.ldtk", "{"),
            ("odd.json", "{"),
        ] {
            let outcome = inspect(&format!("{folder}{name}"), text);
            assert_eq!(outcome.err.matches("odd.").count(), 1, "{outcome:?}");
        }
    }
}

#[test]
fn a_colour_may_be_a_name() {
    let theme = inspect("themes/a.yaml", "colors: {accent: gold}").json();
    assert_eq!(theme["colors"]["accent"], "#ffd700");
    inspect("scenes/a.yaml", "version: 1\nbackground: Sky").success();
}

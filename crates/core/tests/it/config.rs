//! Layered configuration.

use engine_core::config::{Config, ConfigSection};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Output {
    Device(String),
    File { path: String, rate: u32 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Audio {
    enabled: bool,
    max_voices: u32,
    label: String,
    bank: Option<String>,
    range: [u32; 2],
    output: Output,
}

impl Default for Audio {
    fn default() -> Self {
        let output = Output::File { path: "out.wav".into(), rate: 48_000 };
        Self {
            enabled: true,
            max_voices: 64,
            label: "main".into(),
            bank: None,
            range: [0, 1],
            output,
        }
    }
}

impl ConfigSection for Audio {
    const NAME: &'static str = "audio";
}

fn from_file(text: &str) -> Config {
    let mut config = Config::default();
    config.load_yaml(text.as_bytes(), "game.yaml").unwrap();
    config
}

fn with(key: &str, value: &str) -> Config {
    let mut config = Config::default();
    config.set(key, value);
    config
}

fn refusal(mut config: Config) -> String {
    config.section::<Audio>().and_then(|_| config.check_unknown()).unwrap_err().to_string()
}

#[test]
fn the_highest_layer_wins_whatever_the_order_of_calls() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.yaml");
    std::fs::write(&path, "\u{feff}version: 1\r\naudio:\r\n  max_voices: 1\r\n").unwrap();
    let apply = |config: &mut Config, layer: u32| match layer {
        0 => config.set_default("audio.max_voices", "0"),
        1 => config.load_file(&path).unwrap(),
        2 => config.load_env([("ENGINE_AUDIO__MAX_VOICES".into(), "2".into())]),
        _ => config.set("audio.max_voices", "3"),
    };
    for first in 0..4 {
        for second in 0..4 {
            let mut config = Config::default();
            apply(&mut config, first);
            apply(&mut config, second);
            let expected = Audio { max_voices: first.max(second), ..Audio::default() };
            assert_eq!(config.section::<Audio>().unwrap(), expected);
            config.check_unknown().unwrap();
        }
    }
}

#[test]
fn arguments_stay_text_unless_the_type_wants_more() {
    for text in ["no", "1.10", r"C:\games #1", "[beta]", "{a", "a: b", "'tis", ""] {
        assert_eq!(with("audio.label", text).section::<Audio>().unwrap().label, text);
    }
    assert_eq!(with("audio.bank", "[x]").section::<Audio>().unwrap().bank.unwrap(), "[x]");
    assert_eq!(with("audio.bank", "null").section::<Audio>().unwrap().bank, None);
    assert_eq!(with("audio.bank", "'null'").section::<Audio>().unwrap().bank.unwrap(), "null");
    for text in ["[3, 4]", "3,4"] {
        assert_eq!(with("audio.range", text).section::<Audio>().unwrap().range, [3, 4]);
    }
    assert!(!with("audio", "{enabled: off}").section::<Audio>().unwrap().enabled);
}

#[test]
fn a_variant_is_changed_in_part_or_replaced() {
    let output = |mut config: Config| config.section::<Audio>().unwrap().output;
    assert_eq!(
        output(with("audio.output.file.rate", "8000")),
        Output::File { path: "out.wav".into(), rate: 8000 }
    );
    assert_eq!(
        output(from_file("audio:\n  output: {device: hdmi}")),
        Output::Device("hdmi".into())
    );
}

#[test]
fn a_file_may_have_dotted_keys_any_letter_case_and_empty_sections() {
    for text in ["audio.max_voices: 8", "Audio:\n  Max-Voices: 8", "audio:\naudio.maxVoices: 8"] {
        assert_eq!(
            from_file(text).section::<Audio>().unwrap(),
            Audio { max_voices: 8, ..Audio::default() }
        );
    }
    assert_eq!(from_file("").section::<Audio>().unwrap(), Audio::default());
}

#[test]
fn faults_name_their_source_and_the_nearest_key() {
    assert_eq!(
        refusal(from_file("audio:\n  enabeld: no")),
        "game.yaml:2:3: audio: unknown key `enabeld`; did you mean `enabled`?"
    );
    assert_eq!(
        refusal(from_file("audoi: {}")),
        "game.yaml:1:1: unknown section `audoi`; did you mean `audio`?"
    );
    assert_eq!(
        refusal(from_file("audio:\nenabled: no")),
        "game.yaml:2:1: unknown section `enabled`; did you mean `audio.enabled`?"
    );
    assert_eq!(
        refusal(with("audio.enabled", "maybe")),
        "--set audio.enabled=maybe: audio.enabled: expected true or false, found `maybe`"
    );
    let mut config = Config::default();
    config.load_env([("ENGINE_AUDIO__LABLE".into(), "x".into())]);
    assert_eq!(
        refusal(config),
        "environment variable ENGINE_AUDIO__LABLE: audio: unknown key `lable`; did you mean `label`?"
    );
    let missing = Config::default().load_file("no/such.yaml".as_ref()).unwrap_err();
    assert!(missing.to_string().contains("no/such.yaml"));
    let newer = Config::default().load_yaml(b"version: 2", "game.yaml").unwrap_err();
    assert!(newer.to_string().contains("newer engine"));
}

#[test]
fn game_defaults_ignored_sections_and_other_variables_are_not_unknown() {
    let mut config = with("window.title", "x");
    config.set_default("render.width", "320");
    config.load_env([("ENGINE_CORPUS".into(), "x".into()), ("OTHER__X".into(), "y".into())]);
    assert!(config.check_unknown().is_err());
    config.ignore_section("window");
    config.check_unknown().unwrap();
}

#[test]
fn keys_lists_current_values_and_is_set_tells_them_from_defaults() {
    let mut config = from_file("audio: {enabled: no}");
    assert!(config.keys().is_empty());
    config.section::<Audio>().unwrap();
    config.set("audio.label", "late");
    let keys: Vec<String> =
        config.keys().iter().map(|(key, value)| format!("{key}={value}")).collect();
    assert_eq!(
        keys.join(" "),
        "audio.bank=null audio.enabled=no audio.label=late audio.max_voices=64 \
         audio.output.File.path=out.wav audio.output.File.rate=48000 audio.range=[0, 1]"
    );
    assert!(
        config.is_set("audio.enabled") && config.is_set("audio.label") && config.is_set("audio")
    );
    assert!(!config.is_set("audio.max_voices") && !config.is_set("window"));
}

#[test]
fn a_console_is_refused_at_once() {
    let mut config = Config::default();
    config.section::<Audio>().unwrap();
    for (key, value) in [("audio.max_voices", "many"), ("audio.voices", "1"), ("video.on", "1")] {
        assert!(config.try_set(key, value).is_err() && !config.is_set(key));
    }
    config.try_set("audio.max_voices", "2").unwrap();
    assert_eq!(config.section::<Audio>().unwrap().max_voices, 2);
}

#[test]
fn a_file_is_explained_in_the_usual_spelling_without_being_applied() {
    let mut config = with("audio.label", "other");
    config.section::<Audio>().unwrap();
    let explained = config.explain(b"AUDIO: {Enabled: off}\nrules.lives: 3", "game.yaml").unwrap();
    assert_eq!(explained.get("audio").unwrap().get("enabled").unwrap().as_str(), Some("false"));
    assert_eq!(explained.get("audio").unwrap().get("label").unwrap().as_str(), Some("main"));
    assert_eq!(explained.get("rules").unwrap().to_string(), "{lives: 3}");
    assert!(config.explain(b"audoi: {}", "game.yaml").is_err());
    assert!(!config.is_set("audio.enabled"));
}

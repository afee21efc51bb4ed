//! The YAML codec.

use std::collections::BTreeMap;

use engine_core::codec::{
    self, Codec, CodecErrorKind, Limits, Node, TextEncoding, decode_text, from_yaml,
    from_yaml_strict, to_yaml,
};
use proptest::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Weapon {
    Unarmed,
    Laser(f32),
    Twin(u8, String),
    Upgraded(Box<Weapon>),
    Missile { top_speed: f64, tags: Vec<String> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Ship {
    name: String,
    pilot: Option<String>,
    hull: i64,
    docked: bool,
    weapons: Vec<Weapon>,
    cargo: BTreeMap<String, u32>,
}

const SHIP: &str = "name: Ærø 🚀\nhull: -3\ndocked: true\nweapons:\n  - Unarmed\n  - Laser: 0.5\ncargo: {ore: 2}\n";

fn read<T: DeserializeOwned>(text: &str) -> T {
    from_yaml(text.as_bytes(), "f.yaml").unwrap()
}

fn refusal<T: DeserializeOwned + std::fmt::Debug>(text: &str) -> String {
    from_yaml_strict::<T>(text.as_bytes(), "f.yaml").unwrap_err().to_string()
}

#[test]
fn files_as_editors_save_them_read_like_clean_ones() {
    let crlf = SHIP.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    let files: [Vec<u8>; 7] = [
        crlf.clone().into(),
        marked.clone().into(),
        SHIP.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        crlf.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
    ];
    for bytes in files {
        assert_eq!(decode_text(&bytes, "f").unwrap(), SHIP);
        assert_eq!(from_yaml::<Ship>(&bytes, "f").unwrap(), read(SHIP));
        assert_eq!(TextEncoding::detect(&bytes).encode(SHIP), bytes);
    }
    assert_eq!(read::<Ship>(&format!("---\n{SHIP}---\n")), read(SHIP));
}

#[test]
fn slips_that_leave_no_doubt_are_mended() {
    let fenced = format!("```yaml\n{SHIP}```\n");
    for text in [SHIP.replace("\n  ", "\n\t"), SHIP.replace("hull: ", "hull:\u{a0}"), fenced] {
        assert_eq!(read::<Ship>(&text), read(SHIP));
    }
    assert_eq!(read::<Node>("a:\n\t- b: 1\n\t\tc: 2\n\t  d: 3"), read("a: [{b: 1, c: 2, d: 3}]"));
    assert_eq!(read::<Vec<String>>("- Note:\u{a0}valid"), ["Note:\u{a0}valid"]);
}

#[test]
fn a_legacy_encoding_is_refused_at_its_place() {
    let error = decode_text(b"a: 1\nb: caf\xe9\n", "f.yaml").unwrap_err();
    assert_eq!(error.to_string(), "f.yaml:2:7: this is not UTF-8 text; save the file as UTF-8");
}

#[test]
fn scalars_are_read_by_the_wanted_type() {
    let words = ["no", "yes", "on", "null", "~", "1.10", "007", "0x1F", "1e3", "TRUE", "12:30"];
    assert_eq!(read::<Vec<String>>(&format!("[{}]", words.join(", "))), words);
    assert_eq!(read::<Vec<bool>>("[no, Yes, ON, FALSE, 'true']"), [false, true, true, false, true]);
    assert_eq!(
        read::<Vec<i32>>("[1_000, 0x1F, +5, 010, 60.0, 1e3, '-7']"),
        [1000, 31, 5, 10, 60, 1000, -7]
    );
    assert_eq!(read::<Vec<f32>>("[1, .5, -.inf]"), [1.0, 0.5, f32::NEG_INFINITY]);
    assert_eq!(read::<Vec<Option<String>>>("[null, 'null']"), [None, Some("null".into())]);
    assert_eq!(
        read::<BTreeMap<u8, String>>("1:\n2: ~"),
        [(1, String::new()), (2, "~".into())].into()
    );
    assert_eq!(read::<BTreeMap<u8, u8>>("# nothing yet\n"), [].into());
}

#[test]
fn names_match_in_any_letter_case() {
    let missile = Weapon::Missile { top_speed: 2.0, tags: vec![] };
    assert_eq!(read::<Weapon>("missile:\n  Top-Speed: 2\n  tags:"), missile);
    assert_eq!(read::<Weapon>("UNARMED"), Weapon::Unarmed);
}

#[test]
fn errors_give_file_line_column_and_field() {
    let changed = |from: &str, to: &str| refusal::<Ship>(&SHIP.replace(from, to));
    assert_eq!(
        changed("0.5", "0,5"),
        "f.yaml:6:12: weapons[1].Laser: expected a number, found `0,5`; write decimals with a point, and no separators"
    );
    assert_eq!(
        changed("Laser", "Lazer"),
        "f.yaml:6:5: weapons[1]: unknown choice `Lazer`; did you mean `Laser`?"
    );
    assert_eq!(changed("hull", "hul"), "f.yaml:2:1: unknown key `hul`; did you mean `hull`?");
    assert_eq!(changed("hull: -3\n", ""), "f.yaml:1:1: the key `hull` is missing");
    assert_eq!(changed("-3", ""), "f.yaml:2:1: hull: expected a whole number, found nothing");
    assert_eq!(
        changed("2}", "-2}"),
        "f.yaml:7:14: cargo.ore: expected a whole number from 0 to 4294967295, found `-2`"
    );
    assert_eq!(
        changed("docked: true", "hull: 4"),
        "f.yaml:3:1: the key `hull` is already on line 2; remove one"
    );
    assert_eq!(refusal::<(u8, u8)>("[1, 2, 3]"), "f.yaml:1:1: expected 2 items, found 3");
    assert!(refusal::<f32>("1e60").contains("expected a number"));
}

#[test]
fn common_slips_are_named() {
    for (text, advice) in [
        ("a:\n  c: 2\nd:\n\tb: 1\n", "not tabs"),
        ("a:\n\u{a0}\u{a0}b: 1\n", "ordinary spaces"),
        ("tint: #ff8800\n", "\"#ff8800\""),
        ("dir: \"C:\\games\\x\"\n", "backslash"),
        ("a: 1\n---\na: 2\n", "second document"),
        ("a: Note: this\n", "in quotes"),
    ] {
        let message = refusal::<Node>(text);
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn unknown_fields_are_skipped_unless_strict() {
    assert_eq!(read::<Ship>(&format!("{SHIP}extra: [1]")), read(SHIP));
}

#[test]
fn anchors_and_merges_are_applied() {
    let maps: Vec<BTreeMap<String, u8>> =
        read("- &base {a: 1, b: 2}\n- {b: 3, <<: *base}\n- *base");
    assert_eq!(maps[1], [("a".into(), 1), ("b".into(), 3)].into());
    assert_eq!(maps[2], maps[0]);
}

#[test]
fn a_node_field_keeps_its_text_and_place_for_later() {
    #[derive(Serialize, Deserialize)]
    struct Entity {
        components: BTreeMap<String, Node>,
    }
    let entity: Entity = read("components:\n  Label: 1.10\n  Speed: {x: fast}\n");
    assert_eq!(entity.components["Label"].read::<String>().unwrap(), "1.10");
    let error = entity.components["Speed"].read::<BTreeMap<String, f32>>().unwrap_err();
    assert_eq!(
        (error.file(), error.line(), error.column(), error.field()),
        ("f.yaml", Some(3), Some(14), "x")
    );

    let again: Entity = read(&to_yaml(&entity).unwrap());
    assert_eq!(again.components, entity.components);
    assert_eq!(again.components["Label"].read::<f32>().unwrap(), 1.1);
    let from_json: Entity =
        serde_json::from_str(r#"{"components": {"Speed": [1, null]}}"#).unwrap();
    assert_eq!(from_json.components["Speed"].read::<(u8, Option<u8>)>().unwrap(), (1, None));
}

#[test]
fn ordinary_files_pass_to_and_from_serde_yaml() {
    let mut ship: Ship = read(SHIP);
    ship.weapons.extend([
        Weapon::Twin(1, "no".into()),
        Weapon::Missile { top_speed: 1e20, tags: vec!["a\nb".into()] },
    ]);
    assert_eq!(read::<Ship>(&serde_yaml::to_string(&ship).unwrap()), ship);
    let ours = to_yaml(&ship).unwrap();
    let theirs = serde_yaml::with::singleton_map_recursive::deserialize::<Ship, _>(
        serde_yaml::Deserializer::from_str(&ours),
    );
    assert_eq!(theirs.unwrap(), ship);
}

#[test]
fn input_past_a_limit_is_refused() {
    let kind = |text: &str| Node::parse(text.as_bytes(), "f").unwrap_err().kind();
    let nested = |depth: usize| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(read::<serde_json::Value>(&nested(128)).is_array());
    assert_eq!(kind(&nested(129)), CodecErrorKind::Limit);
    assert_eq!(kind(&nested(100_000)), CodecErrorKind::Limit);
    assert_eq!(kind(&"- ".repeat(100_000)), CodecErrorKind::Limit);
    let chain = |body: &dyn Fn(usize) -> String| {
        (1..200)
            .fold("- &a0 x\n".to_owned(), |text, n| format!("{text}- &a{n} [{}]\n", body(n - 1)))
    };
    assert_eq!(kind(&chain(&|n| format!("*a{n}, ").repeat(9))), CodecErrorKind::Limit);
    assert_eq!(kind(&chain(&|n| format!("*a{n}"))), CodecErrorKind::Limit);
    assert_eq!(kind("&a [*a]"), CodecErrorKind::Syntax);

    let mut limits = Limits::default();
    (limits.size, limits.nodes, limits.decompressed_size) = (20, 4, 1000);
    let within = |bytes: &[u8]| {
        Codec::new().limits(limits).decode::<Node>(bytes, "f").map_err(|error| error.to_string())
    };
    assert!(within(b"[1, 2, 3]").is_ok());
    assert!(within(b"[1, 2, 3, 4]").unwrap_err().contains("limit of 4 values"));
    assert!(within(&[b'a'; 21]).unwrap_err().contains("limit of 20 bytes"));
    assert!(
        within(&codec::compress(&[b'a'; 1001]).unwrap())
            .unwrap_err()
            .contains("limit of 1000 bytes")
    );
}

#[test]
fn every_mix_of_options_round_trips() {
    let ship: Ship = read(SHIP);
    for options in 0..8 {
        let codec =
            Codec::new().digest(options & 1 != 0).zstd(options & 2 != 0).base64(options & 4 != 0);
        assert_eq!(codec.decode::<Ship>(&codec.encode(&ship).unwrap(), "f").unwrap(), ship);
    }
}

#[test]
fn version_1_of_the_digest_line_opens_and_notices_changes() {
    let file = "# digest v1 sha256 58e5f1feee06b547aa6315160206e26d3221499f5bfefb227630a65968269021\r\nlives: 3\r\n";
    let decode =
        |text: &str| Codec::new().digest(true).decode::<BTreeMap<String, u8>>(text.as_bytes(), "f");
    assert_eq!(decode(file).unwrap()["lives"], 3);
    assert_eq!(
        decode(&file.replace("lives: 3", "lives: 9")).unwrap_err().kind(),
        CodecErrorKind::Damaged
    );
    assert_eq!(decode("lives: 3\n").unwrap_err().kind(), CodecErrorKind::Damaged);
}

#[test]
fn cut_compressed_data_is_noticed_and_wrapped_base64_is_read() {
    let packed = codec::compress(SHIP.as_bytes()).unwrap();
    for length in 1..packed.len() {
        assert!(codec::decompress(&packed[..length], "f", &Limits::default()).is_err());
    }
    assert_eq!(codec::from_base64(b" aGVs\r\nbG8 \n", "f").unwrap(), b"hello");
}

#[test]
fn unusual_shapes_round_trip() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    enum Slot {
        Null,
        Hand(Option<u8>),
        Belt {},
    }
    fn check<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
        let text = to_yaml(&value).unwrap();
        assert_eq!(read::<T>(&text), value, "{text}");
    }
    check(BTreeMap::from([((1, -2), vec![vec![1u8], vec![]]), ((0, 0), vec![])]));
    check(BTreeMap::from([(Slot::Null, ()), (Slot::Hand(None), ()), (Slot::Belt {}, ())]));
    check(BTreeMap::from([("k".repeat(2000), '\n')]));
    check((Some(Slot::Null), u128::MAX, i128::MIN, u64::MAX, f32::MIN_POSITIVE, f64::INFINITY));
    check((glam::vec2(0.1, -1e30), uuid::Uuid::from_u128(7), std::time::Duration::MAX));
    check(std::ffi::CString::new([0xff, 1]).unwrap());
}

fn awkward_text() -> impl Strategy<Value = String> {
    let word = prop::sample::select(vec![
        "no", "null", "~", "1.10", "<<", "---", "...", "", " ", "1_0", ".inf", "#ff8800",
        "\u{a0}a", "\u{feff}", "a\u{1a}",
    ]);
    prop_oneof![
        word.prop_map(String::from),
        "[-a1 :#'\"\\\\\n\r\t\\[{},&*!|>%@?\u{0}\u{85}\u{2028}]{0,6}",
        any::<String>()
    ]
}

fn weapon() -> impl Strategy<Value = Weapon> {
    prop_oneof![
        Just(Weapon::Unarmed),
        any::<f32>().prop_map(Weapon::Laser),
        (any::<u8>(), awkward_text()).prop_map(|(count, name)| Weapon::Twin(count, name)),
        (any::<f64>(), prop::collection::vec(awkward_text(), 0..3))
            .prop_map(|(top_speed, tags)| Weapon::Missile { top_speed, tags }),
    ]
    .prop_recursive(3, 4, 1, |inner| inner.prop_map(|weapon| Weapon::Upgraded(weapon.into())))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, cases: 500, ..ProptestConfig::default() })]

    #[test]
    fn any_value_round_trips(
        name in awkward_text(),
        pilot in prop::option::of(awkward_text()),
        hull: i64,
        weapons in prop::collection::vec(weapon(), 0..3),
        cargo in prop::collection::btree_map(awkward_text(), any::<u32>(), 0..3),
    ) {
        prop_assert_eq!(&read::<String>(&to_yaml(&name).unwrap()), &name);
        prop_assert_eq!(&read::<BTreeMap<String, u32>>(&to_yaml(&cargo).unwrap()), &cargo);
        let ship = Ship { name, pilot, hull, docked: hull > 0, weapons, cargo };
        prop_assert_eq!(read::<Ship>(&to_yaml(&ship).unwrap()), ship);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_by_name(at in 0..SHIP.len(), byte: u8) {
        let mut bytes = SHIP.as_bytes().to_vec();
        bytes[at] = byte;
        if let Err(error) = from_yaml::<Ship>(&bytes, "f.yaml") {
            prop_assert!(error.to_string().starts_with("f.yaml:"));
        }
    }
}

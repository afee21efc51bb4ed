use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{TILESET, base64, load, tmx, zlib};

#[test]
fn errors_name_the_file_the_place_and_the_problem() {
    let layer = |data: &str| tmx("", &format!("{TILESET}\n<layer name='l'>{data}</layer>"));
    let bomb = base64(&zlib(&vec![0; 1 << 22]));
    let cases = [
        (String::new(), "line 1: the file is empty"),
        (tmx("orientation='oblique'", ""), "line 1: `orientation` is `oblique`"),
        (tmx("tilewidth='0'", ""), "line 1: `tilewidth` is `0`"),
        (tmx("width='99999999999'", ""), "line 1: `width`"),
        (tmx("", "<group>"), "line 3: the XML is damaged"),
        (tmx("", &"<group>".repeat(50_000)), "line 2: elements are nested more than 100 deep"),
        (format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", tmx("", "")), "line 1: XML entities"),
        (tmx("", "<tileset firstgid='1' source='gone.tsx'/>"), "line 2: `gone.tsx` was not found"),
        (
            tmx("", "<tileset firstgid='1' source='../../x.tsx'/>"),
            "line 2: `../../x.tsx` leads out",
        ),
        (tmx("", "<tileset firstgid='1' source='a.tmx'/>"), "line 2: `a.tmx` is not a tileset"),
        (
            tmx("", "<objectgroup><object gid='3'/></objectgroup>"),
            "line 2: no tileset of the map has tile 3",
        ),
        (tmx("", "<objectgroup><object x='nan'/></objectgroup>"), "line 2: `x` is `nan`"),
        (
            layer("<data encoding='csv'>1,2,3</data>"),
            "line 4: layer `l`: 2x2 cells need 4 tiles, but it has 3",
        ),
        (
            layer("<data encoding='csv'>1,2,3,17</data>"),
            "line 4: layer `l`: cell [1, 1]: no tileset",
        ),
        (
            layer("<data encoding='csv'>1,x,3,4</data>"),
            "line 4: layer `l`: entry 1 of its data, `x`",
        ),
        (layer("<data encoding='base64' compression='lzma'/>"), "line 4: `compression` is `lzma`"),
        (layer("<data encoding='base64'>!</data>"), "line 4: layer `l`: its base64 is damaged"),
        (
            layer(&format!("<data encoding='base64' compression='zlib'>{bomb}</data>")),
            "line 4: layer `l`: 2x2 cells need 4 tiles, but it has more",
        ),
        (
            tmx("width='60000' height='60000'", "<layer><data/></layer>"),
            "line 2: the tile layers have more than the limit",
        ),
        (TILESET.to_owned(), "line 1: this is a Tiled tileset"),
        ("{\n\"layers\": [".to_owned(), "line 2: the JSON is damaged"),
        (
            format!("{{\"a\": {}", "[".repeat(50_000)),
            "line 1: the JSON is damaged (recursion limit",
        ),
        (
            r#"{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1,
            "layers": [{"type": "group", "layers": [{"type": "group", "opacity": "half"}]}]}"#
                .to_owned(),
            "in layers[0].layers[0]: `opacity` is `half`; it must be a number",
        ),
    ];
    for (text, expected) in cases {
        let message = load(&[("a.tmx", &text)]).unwrap_err();
        assert!(message.starts_with(&format!("a.tmx: {expected}")), "{message}");
    }
}

#[test]
fn an_error_in_a_tileset_names_that_file() {
    let map = tmx("", "<tileset firstgid='1' source='sets/b.tsx'/>");
    let files = [("a.tmx", &*map), ("sets/b.tsx", "<tileset>\n<tile id='x'/></tileset>")];
    assert!(load(&files).unwrap_err().contains("sets/b.tsx: line 2: `id` is `x`"));
}

const BUSY: &str = r#"<map orientation="hexagonal" hexsidelength="4" infinite="1" width="2" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8" margin="0" spacing="0"><tileoffset x="1" y="1"/><image source="a.png" width="16" height="16"/>
<tile id="1"><animation><frame tileid="0" duration="5"/></animation><objectgroup><object width="3" height="3"/></objectgroup></tile></tileset>
<layer offsetx="1"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,2</chunk></data></layer>
<objectgroup><object id="1" gid="2" x="1" y="1" width="3" rotation="4"/></objectgroup></map>"#;

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_number_anywhere_causes_a_panic(
        original in prop::sample::select(vec![BUSY, crate::ldtk::PROJECT]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(
            vec!["0", "-1", "3", "0.5", "32768", "65536", "-65536", "268435455", "999999999", "2147483647", "4294967295", "1e30"],
        )), 1..3),
    ) {
        let mut text = original.to_owned();
        for (place, number) in changes {
            let digits: Vec<_> = text.match_indices(|it: char| it.is_ascii_digit()).map(|it| it.0).collect();
            let at = digits[place.index(digits.len())];
            let end = text[at..].find(|it: char| !it.is_ascii_digit()).unwrap();
            text.replace_range(at..at + end, number);
        }
        match load(&[("a.map", &text)]) {
            Err(message) => prop_assert!(message.starts_with("a.map: ") && !message.contains("panicked"), "{message}\n{text}"),
            Ok(map) => {
                prop_assert!(map.export_bounds().min.is_finite());
                let view = engine_spatial::Rect::new(-50.0, -50.0, 100.0, 100.0);
                for layer in 0..map.layers().len() {
                    map.batches(layer, view, None, 1.0, |batch| batch.each(|it| assert!(it.center.is_finite())));
                }
            }
        }
    }
}

#[test]
fn nesting_distance_and_a_files_size_end_at_their_limits() {
    let problem = |text: &str| load(&[("a.tmx", text)]).err().unwrap_or_default();
    let xml = |depth: usize| tmx("", &("<a>".repeat(depth - 1) + &"</a>".repeat(depth - 1)));
    let json = |depth: usize| {
        let lists = "[".repeat(depth - 1) + &"]".repeat(depth - 1);
        format!(
            r#"{{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [], "a": {lists}}}"#
        )
    };
    let far = |x: i32| {
        let chunk = format!("<chunk x='{x}' y='0' width='1' height='1'>1</chunk>");
        tmx("infinite='1'", &format!("{TILESET}<layer><data encoding='csv'>{chunk}</data></layer>"))
    };
    for (within, past, words) in [
        (xml(100), xml(101), "more than 100 deep"),
        (json(127), json(128), "recursion limit"),
        (far(-65_536), far(-65_537), "65536"),
    ] {
        assert_eq!(problem(&within), "");
        assert!(problem(&past).contains(words), "{}", problem(&past));
    }

    let (folder, assets) = crate::folder(&[]);
    std::fs::File::create(folder.path().join("a.tmx")).unwrap().set_len((256 << 20) + 1).unwrap();
    let error = assets.resources().decode::<engine_tilemap::TileMap>("a.tmx").unwrap_err();
    assert!(error.to_string().contains("over the limit of 268435456 bytes"), "{error}");
}

#[test]
fn a_tileset_of_524_289_tiles_is_refused() {
    let tileset = "<tileset firstgid='1' tilewidth='1' tileheight='1'>\
                   <image source='a.png' width='16384' height='32'/><tile id='524288'/></tileset>";
    let error = load(&[("a.tmx", &tmx("", tileset))]).unwrap_err();
    assert!(error.contains("more than the limit of 524288 tiles"), "{error}");
}

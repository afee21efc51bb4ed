use std::io::Write;

use engine_core::Color;
use engine_spatial::{IRect, Rect};
use engine_tilemap::{LayerContent, ObjectShape, Property, Tile, TileMap};
use glam::{Vec2, ivec2, vec2};

use crate::{TILESET, base64, folder, load, map, tmx, zlib};

fn tmj(fields: &str) -> String {
    format!(r#"{{"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, {fields}}}"#)
}

const JSON_TILESET: &str = r#""tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8,
    "image": "set.png", "imagewidth": 32, "imageheight": 32}]"#;

fn tiles(map: &TileMap) -> Vec<Tile> {
    map.cells().cells().map(|cell| map.tile_at(0, cell)).collect()
}

#[test]
fn every_encoding_gives_the_same_tiles_in_xml_and_json() {
    let ids = [1_u32, 0, 0xE000_0010, 0x8000_0002];
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let csv = ids.map(|id| id.to_string()).join(",");
    let mut xml = vec![
        format!("<data encoding='csv'>\r\n{csv}\r\n</data>"),
        format!(
            "<data><tile gid='1'/><tile/><tile gid='{}'/><tile gid='{}'/></data>",
            ids[2], ids[3]
        ),
    ];
    let signed = ids.map(|id| id.cast_signed().to_string()).join(",");
    let mut json = vec![format!(r#""data": [{csv}]"#), format!(r#""data": [{signed}]"#)];
    let zstd = zstd::encode_all(&bytes[..], 1).unwrap();
    for (name, data) in
        [("zlib", zlib(&bytes)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd), ("", bytes)]
    {
        let data = base64(&data);
        xml.push(format!("<data encoding='base64' compression='{name}'>\n {data}\n </data>"));
        json.push(format!(r#""encoding": "base64", "compression": "{name}", "data": "{data}""#));
    }
    let xml = xml.iter().map(|data| tmx("", &format!("{TILESET}<layer>{data}</layer>")));
    let json = json
        .iter()
        .map(|it| tmj(&format!(r#"{JSON_TILESET}, "layers": [{{"type": "tilelayer", {it}}}]"#)));
    for text in xml.chain(json) {
        assert_eq!(tiles(&map(&format!("\u{feff}{text}"))), ids.map(Tile::new), "{text}");
    }
}

#[test]
fn all_flips_are_read_unsigned_on_tiles_and_objects() {
    for flags in 0..16_u32 {
        let id = flags << 28 | 5;
        let xml = format!(
            "{TILESET}<layer><data encoding='csv'>{id},0,0,0</data></layer><objectgroup><object gid='{id}'/></objectgroup>"
        );
        let json = format!(
            r#"{JSON_TILESET}, "layers": [{{"type": "tilelayer", "data": [{id}, 0, 0, 0]}},
            {{"type": "objectgroup", "objects": [{{"gid": {id}}}]}}]"#
        );
        for map in [map(&tmx("", &xml)), map(&tmj(&json))] {
            for tile in [tiles(&map)[0], map.objects().next().unwrap().tile] {
                let found = [tile.flip_x(), tile.flip_y(), tile.flip_diagonal(), tile.turn_120()];
                assert_eq!((tile.id(), found), (5, [8, 4, 2, 1].map(|bit| flags & bit != 0)));
            }
        }
    }
}

#[test]
fn the_chunks_of_an_infinite_map_are_in_place() {
    let corners = [ivec2(-16, -16), ivec2(0, 0), ivec2(160, 0)];
    let id = |index: i32, n: i32| ((index * 5 + n) % 16 + 1) as u32;
    let (mut xml, mut json) = (String::new(), Vec::new());
    for (index, glam::IVec2 { x, y }) in (0..).zip(corners) {
        let ids: Vec<_> = (0..256).map(|n| id(index, n + n / 16).to_string()).collect();
        let ids = ids.join(",");
        xml += &format!("<chunk x='{x}' y='{y}' width='16' height='16'>{ids}</chunk>");
        json.push(format!(r#"{{"x": {x}, "y": {y}, "width": 16, "height": 16, "data": [{ids}]}}"#));
    }
    let xml = format!(
        "{TILESET}<layer><data encoding='csv'>{xml}</data></layer><layer><data encoding='csv'/></layer>"
    );
    let json = format!(
        r#"{JSON_TILESET}, "infinite": true, "layers": [{{"type": "tilelayer", "chunks": [{}]}}]"#,
        json.join(",")
    );
    for map in [map(&tmx("infinite='1'", &xml)), map(&tmj(&json))] {
        for (index, corner) in (0..).zip(corners) {
            for (n, cell) in (0..).zip(IRect::from_min_size(corner, ivec2(16, 16)).cells()) {
                assert_eq!(map.tile_at(0, cell).id(), id(index, n + n / 16));
            }
        }
        assert_eq!(map.layers()[0].tiles().unwrap().iter().count(), 3 * 256);
        assert_eq!(map.bounds(), Rect::new(-128.0, -128.0, 1536.0, 256.0));
    }
}

#[test]
fn groups_pass_their_settings_down() {
    let map = map(&tmx(
        "",
        r##"<group name="g" offsetx="3" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5" visible="0">
        <imagelayer name="sky" offsetx="1" offsety="2" opacity="0.5" tintcolor="#80ffffff" parallaxx="0.5"
         repeatx="1" mode="overlay"><image source="art\sky.png" trans="ff00ff"/></imagelayer></group>"##,
    ));
    let sky = map.layer("sky").unwrap();
    assert_eq!((sky.offset, sky.opacity, sky.parallax), (vec2(4.0, 2.0), 0.25, vec2(0.25, 1.0)));
    assert_eq!(
        (sky.tint, sky.visible, sky.parent),
        (Color::rgba(255, 128, 0, 128), false, Some(0))
    );
    assert!(matches!(sky.content, LayerContent::Image(image) if image.repeat.x && !image.repeat.y));
    assert_eq!(
        (&*map.images()[0].path, map.images()[0].color_key),
        ("art/sky.png", Some(Color::hex(0xff00ff)))
    );
    assert!(
        map.warnings()[0].starts_with("a.tmx: line 3: the blend mode `overlay`"),
        "{:?}",
        map.warnings()
    );
}

#[test]
fn properties_keep_their_types_in_every_form() {
    let xml = tmx(
        "",
        r##"<properties><property name="n" type="int" value="-3"/><property name="f" type="float" value="2"/>
        <property name="b" type="bool" value="true"/><property name="s">1.10
no</property><property name="c" type="color" value="#80102030"/><property name="unset" type="color" value=""/>
        <property name="p" type="file" value="../x.png"/><property name="o" type="object" value="4"/>
        <property name="k" type="class" propertytype="K"><properties><property name="m" type="int" value="1"/></properties></property>
        </properties>"##,
    );
    let values = [
        ("n", "int", "-3"),
        ("f", "float", "2"),
        ("b", "bool", "true"),
        ("s", "string", r#""1.10\nno""#),
        ("c", "color", r##""#80102030""##),
        ("p", "file", r#""../x.png""#),
        ("o", "object", "4"),
        ("k", "class", r#"{"m": 1}"#),
    ];
    let join = |each: &dyn Fn((&str, &str, &str)) -> String| values.map(each).join(",");
    let list = join(&|(name, kind, value)| {
        format!(r#"{{"name": "{name}", "type": "{kind}", "value": {value}}}"#)
    });
    let old_values = join(&|(name, _, value)| format!(r#""{name}": {value}"#));
    let old_types = join(&|(name, kind, _)| format!(r#""{name}": "{kind}""#));
    let json = tmj(&format!(r#""layers": [], "properties": [{list}]"#));
    let old = tmj(&format!(
        r#""layers": [], "properties": {{{old_values}}}, "propertytypes": {{{old_types}}}"#
    ));
    let [xml, json, old] = [xml, json, old].map(|text| load(&[("maps/a.map", &text)]).unwrap());
    let found = xml.properties();
    assert_eq!((found, found), (json.properties(), old.properties()));
    assert_eq!((found.int("n"), found.get("f")), (Some(-3), Some(&Property::Float(2.0))));
    assert_eq!((found.text("s"), found.text("p")), (Some("1.10\nno"), Some("x.png")));
    assert_eq!(found.color("c"), Some(Color::rgba(0x10, 0x20, 0x30, 0x80)));

    #[derive(serde::Deserialize, Debug, PartialEq)]
    struct Own {
        n: i8,
        b: bool,
        k: std::collections::BTreeMap<String, u8>,
    }
    assert_eq!(found.read::<Own>().unwrap(), Own { n: -3, b: true, k: [("m".into(), 1)].into() });
}

#[test]
fn a_json_tileset_from_before_1_2_is_read() {
    let map = map(&tmj(
        r#""layers": [], "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "a.png",
        "imagewidth": 19, "imageheight": 10, "margin": 1, "spacing": 1,
        "tiles": {"1": {"type": "lava", "animation": [{"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 50}]}},
        "tileproperties": {"1": {"heat": 2}}, "tilepropertytypes": {"1": {"heat": "float"}}}]"#,
    ));
    let lava = map.tile(map.find_tile("lava").unwrap()).unwrap();
    assert_eq!(
        (lava.source, lava.properties.get("heat")),
        (IRect::new(10, 1, 8, 8), Some(&Property::Float(2.0)))
    );
    assert_eq!(
        [0.0, 0.099, 0.12, 0.16].map(|time| lava.frame_at(time).unwrap().id()),
        [1, 1, 2, 1]
    );
}

const PROPS: &str = r#"<tileset name="props" objectalignment="center"><tile id="7" type="chest" x="2" y="4" width="6" height="10">
<properties><property name="gold" type="int" value="1"/><property name="locked" type="bool" value="true"/></properties>
<image source="art/props.png" width="64" height="64"/></tile></tileset>"#;

#[test]
fn an_object_inherits_from_its_template_and_its_tile() {
    let template = r#"{"type": "template", "tileset": {"firstgid": 3, "source": "../sets/props.tsx"},
        "object": {"gid": 2147483658, "name": "big", "rotation": 90, "properties": [{"name": "gold", "type": "int", "value": 5}]}}"#;
    let objects = r#"<objectgroup offsetx="100"><object id="1" template="../templates/chest.tj" x="10" y="20"/>
        <object id="2" template="../templates/chest.tj" name="rich" y="30" rotation="0"><properties>
        <property name="gold" type="int" value="9"/></properties></object></objectgroup>"#;
    for listed in ["", r#"<tileset firstgid="40" source="..\sets\props.tsx"/>"#] {
        let text = tmx("", &format!("{TILESET}{listed}{objects}"));
        let files =
            [("maps/a.tmx", &*text), ("templates/chest.tj", template), ("sets/props.tsx", PROPS)];
        let map = load(&files).unwrap();
        let (big, rich) = (map.object("big").unwrap(), map.object_by_id(2).unwrap());
        assert_eq!(
            (&*big.class, big.properties.int("gold"), rich.properties.int("gold")),
            ("chest", Some(5), Some(9))
        );
        assert!(rich.properties.flag("locked") && rich.tile.flip_x());
        assert!(big.bounds().min.abs_diff_eq(vec2(105.0, 17.0), 1e-4), "{:?}", big.bounds());
        assert_eq!(rich.bounds(), Rect::new(97.0, 25.0, 6.0, 10.0));
        let data = map.tile(big.tile).unwrap();
        assert_eq!(
            (&*map.images()[data.image.unwrap()].path, data.source),
            ("sets/art/props.png", IRect::new(2, 4, 6, 10))
        );
        assert_eq!(map.tilesets().len(), 2);
    }
}

#[test]
fn collision_shapes_follow_flips_and_offsets() {
    let shapes = r#"<tileoffset x="1" y="0"/><tile id="0"><objectgroup><object x="0" y="0" width="2" height="4"/>
        <object x="0" y="8"><polygon points="0,0 8,0 8,-4"/></object></objectgroup></tile></tileset>"#;
    let layer = "<layer><data encoding='csv'>1,0,0,0</data></layer>";
    let map = map(&tmx("", &format!("{}{layer}", TILESET.replace("</tileset>", shapes))));
    let boxed = |x, y, diagonal| map.collision(0, Tile::new(1).flipped(x, y, diagonal)).remove(0);
    assert_eq!(boxed(false, false, false).bounds(), Rect::new(1.0, 0.0, 2.0, 4.0));
    assert_eq!(boxed(true, true, false).bounds(), Rect::new(7.0, 4.0, 2.0, 4.0));
    assert_eq!(boxed(true, false, true).bounds(), Rect::new(5.0, 0.0, 4.0, 2.0));
    assert_eq!(boxed(true, false, true).shape, ObjectShape::Rect);
    let slope = map.collision(0, Tile::new(1).flipped(true, false, false)).remove(1);
    assert_eq!(slope.points(), [vec2(9.0, 8.0), vec2(1.0, 8.0), vec2(1.0, 4.0)]);
}

#[test]
fn isometric_objects_are_projected() {
    let objects = r#"<objectgroup><object x="8" y="0" width="8" height="8"/></objectgroup>"#;
    let map = map(&tmx("orientation='isometric' tilewidth='16'", objects));
    let diamond = [vec2(24.0, 4.0), vec2(32.0, 8.0), vec2(24.0, 12.0), vec2(16.0, 8.0)];
    assert_eq!(map.objects().next().unwrap().points(), diamond);
    assert_eq!(map.cell_rect(0, ivec2(1, 0)), Rect::around(diamond));
}

#[test]
fn a_point_finds_its_cell_in_every_orientation() {
    let mut kinds =
        vec!["orientation='orthogonal'".to_owned(), "orientation='isometric'".to_owned()];
    for kind in ["'staggered'", "'hexagonal' hexsidelength='8'"] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            kinds.push(format!("orientation={kind} staggeraxis='{axis}' staggerindex='{index}'"));
        }
    }
    for kind in kinds {
        let map = map(&tmx(&format!("{kind} tilewidth='32' tileheight='20'"), ""));
        for cell in IRect::new(-3, -3, 6, 6).cells() {
            let rect = map.cell_rect(0, cell);
            for toward in [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, vec2(0.5, -0.5)]
            {
                assert_eq!(
                    map.cell_at(0, rect.center() + toward * rect.size() * 0.45),
                    cell,
                    "{kind}"
                );
            }
            assert_eq!(
                map.cell_at(0, rect.min + 1.0) == cell,
                kind.contains("orthogonal"),
                "{kind}"
            );
        }
    }
}

#[test]
fn a_changed_tileset_reloads_the_map() {
    let text = tmx("", r#"<tileset firstgid="1" source="props.tsx"/>"#);
    let (folder, _) = folder(&[("a.tmx", &text), ("props.tsx", PROPS)]);
    let launch = engine_core::Launch::new("test").headless(true);
    let launch = launch.set("resource.dir", folder.path().to_str().unwrap());
    let mut runtime = engine_core::Runtime::new(launch.set("resource.hot_reload", "true"));
    runtime.add(engine_resource::ResourceModule::default());
    runtime.start().unwrap();
    use engine_resource::ResourceCx;
    let handle = runtime.cx_mut().load_now::<TileMap>("a.tmx").unwrap();
    std::fs::write(folder.path().join("props.tsx"), PROPS.replace("chest", "barrel")).unwrap();
    let reloaded = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        runtime.step().unwrap();
        runtime.cx().assets().get(handle).unwrap().find_tile("barrel").is_some()
    });
    assert!(reloaded);
}

#[test]
fn a_property_with_no_value_has_its_types_default() {
    let kinds = ["int", "float", "bool", "string", "color"];
    let xml = kinds.map(|kind| format!("<property name='{kind}' type='{kind}'/>")).concat();
    let json = kinds.map(|kind| format!(r#"{{"name": "{kind}", "type": "{kind}"}}"#)).join(",");
    let xml = map(&tmx("", &format!("<properties>{xml}</properties>")));
    let json = map(&format!(
        r#"{{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [], "properties": [{json}]}}"#
    ));
    let found = xml.properties();
    assert_eq!(found, json.properties());
    assert_eq!((found.int("int"), found.float("float")), (Some(0), Some(0.0)));
    assert_eq!(
        (found.bool("bool"), found.text("string"), found.get("color")),
        (Some(false), Some(""), None)
    );
}

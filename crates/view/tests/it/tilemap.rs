//! Maps on the screen.

use engine_core::{Color, allocations};
use engine_render::{Draw, Filter, Renderer};
use engine_resource::{Assets, Resources};
use engine_spatial::Rect;
use engine_sprite::{Camera, Image};
use engine_tilemap::{Tile, TileEdits, TileMap, Tileset};
use engine_view::tilemap::{DrawMap, add_map_loader};
use glam::{UVec2, Vec2, ivec2, uvec2, vec2};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Tiles of 8x8: red, green, blue, and one whose every pixel differs; under them, magenta.
fn sheet() -> Image {
    Image::from_fn(32, 16, |x, y| match x / 8 {
        _ if y >= 8 => MAGENTA,
        3 => [x as u8 % 8 * 30, y as u8 * 30, 7, 255],
        column => [RED, GREEN, BLUE][column as usize],
    })
}

const SET: &str =
    r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="../sheet.png"/>"#;

/// Loads a map as a game does, and gives a renderer that has its images.
fn stage(size: UVec2, attributes: &str, body: &str) -> (Renderer, TileMap) {
    let folder = tempfile::tempdir().unwrap();
    sheet().save_png(folder.path().join("sheet.png")).unwrap();
    std::fs::create_dir(folder.path().join("maps")).unwrap();
    let text = format!("<map tilewidth='8' tileheight='8' {attributes}>{body}</map>");
    std::fs::write(folder.path().join("maps/a.tmx"), text).unwrap();
    let mut assets = Assets::new(Resources::open(&folder).unwrap());
    add_map_loader(&mut assets);
    let map = assets.load_now::<TileMap>("maps/a.tmx").unwrap();
    let mut renderer = Renderer::software(size);
    renderer.set_default_filter(Filter::Nearest);
    renderer.sync(&assets).unwrap();
    (renderer, assets.get(map).unwrap().clone())
}

fn layer(attributes: &str, ids: &str) -> String {
    format!("<layer {attributes}><data encoding='csv'>{ids}</data></layer>")
}

fn shot(g: &mut Renderer, draw: impl FnOnce(&mut Renderer)) -> Image {
    g.begin_frame();
    draw(g);
    g.end_frame().unwrap();
    g.screenshot().unwrap()
}

/// The middle pixel of each cell of the top row.
fn row<const N: usize>(picture: &Image) -> [[u8; 4]; N] {
    std::array::from_fn(|x| picture.pixel(x as u32 * 8 + 4, 4).unwrap())
}

/// A large map of one tile.
fn field(size: UVec2, side: u32, id: u32) -> (Renderer, TileMap) {
    let (renderer, _) = stage(size, "width='1' height='1'", &format!("{SET}</tileset>"));
    let mut map = TileMap::new(uvec2(side, side), uvec2(8, 8));
    map.add_tileset(Tileset::grid("set", "sheet.png", uvec2(32, 16), uvec2(8, 8))).unwrap();
    let ground = map.add_tile_layer("ground");
    map.fill(ground, map.cells(), Tile::new(id)).unwrap();
    (renderer, map)
}

#[test]
fn all_eight_flips_show_on_tiles_and_tile_objects() {
    let ids: Vec<String> = (0..8_u32).map(|flags| (flags << 29 | 4).to_string()).collect();
    let object = |(n, id)| format!("<object gid='{id}' x='{}' y='16'/>", n * 8);
    let objects: String = ids.iter().enumerate().map(object).collect();
    let body =
        format!("{SET}</tileset>{}<objectgroup>{objects}</objectgroup>", layer("", &ids.join(",")));
    let (mut g, map) = stage(uvec2(64, 16), "width='8' height='1'", &body);
    let source = sheet();
    let expected = Image::from_fn(64, 16, |x, y| {
        let flip = |bit: u32, at: u32| if (x / 8) & bit != 0 { 7 - at % 8 } else { at % 8 };
        let (u, v) = (flip(4, x), flip(2, y));
        let (u, v) = if (x / 8) & 1 != 0 { (v, u) } else { (u, v) };
        source.pixel(24 + u, v).unwrap()
    });
    assert_eq!(shot(&mut g, |g| drop(g.tilemap(&map))).pixels(), expected.pixels());
}

#[test]
fn no_seam_shows_at_any_zoom_or_place() {
    let (mut g, map) = field(uvec2(40, 24), 4096, 2);
    let green = Image::filled(40, 24, GREEN);
    // Each is a corner of four chunks.
    for corner in [256.0, 32_000.0] {
        for (zoom, filter) in [0.3, 1.0, 3.33]
            .into_iter()
            .flat_map(|it| [(it, Filter::Nearest), (it, Filter::Linear)])
        {
            for step in 0..16 {
                let at = Vec2::splat(corner + step as f32 / 16.0);
                let picture = shot(&mut g, |g| {
                    g.set_filter(filter);
                    g.set_camera(&Camera::new(at).zoom(zoom));
                    g.tilemap(&map);
                });
                assert!(picture.pixels() == green.pixels(), "{at}, zoom {zoom}, {filter:?}");
            }
        }
    }
}

#[test]
fn scrolling_and_editing_a_huge_map_allocate_nothing_and_rebuild_little() {
    let (mut g, map) = field(uvec2(320, 180), 4096, 2);
    let mut edits = TileEdits::with_capacity(8);
    let mut frame = |at: Vec2, edits: &TileEdits| {
        g.begin_frame();
        g.set_camera(&Camera::new(at));
        g.tilemap(&map).edits(edits);
        g.end_frame().unwrap();
        g.stats()
    };
    frame(Vec2::splat(200.0), &edits);
    let before = allocations();
    let mut at = Vec2::ZERO;
    // Far enough to fill the renderer's cache more than once.
    for step in 0..400 {
        at = Vec2::splat(200.0 + step as f32 * 70.0);
        assert!(frame(at, &edits).draw_calls <= 16);
    }
    assert_eq!(frame(at, &edits).rebuilt_batches, 0);
    edits.set(0, map.cell_at(0, at), Tile::new(1));
    assert_eq!(frame(at, &edits).rebuilt_batches, 1);
    assert_eq!(allocations(), before);
}

#[test]
fn animation_edits_and_changes_to_the_map_all_reach_the_picture() {
    let frames = "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' duration='100'/></animation></tile>";
    let body = format!("{SET}{frames}</tileset>{}", layer("", "1,2"));
    let (mut g, mut map) = stage(uvec2(24, 8), "width='2' height='1'", &body);
    let mut look = |map: &TileMap, edits: &TileEdits, seconds| {
        row(&shot(&mut g, |g| drop(g.tilemap(map).edits(edits).time(seconds))))
    };
    let (none, mut edits) = (TileEdits::default(), TileEdits::default());
    assert_eq!(look(&map, &none, 0.0), [GREEN, GREEN, BLACK]);
    assert_eq!(look(&map, &none, 0.15), [BLUE, GREEN, BLACK]);
    edits.set(0, ivec2(0, 0), Tile::EMPTY);
    edits.set(0, ivec2(2, 0), Tile::new(1));
    assert_eq!(look(&map, &edits, 0.15), [BLACK, GREEN, BLUE]);
    assert_eq!(look(&map, &edits, 0.25), [BLACK, GREEN, GREEN]);
    assert_eq!(look(&map, &none, 0.25), [GREEN, GREEN, BLACK]);
    map.set_tile(0, ivec2(1, 0), Tile::new(3)).unwrap();
    assert_eq!(look(&map, &none, 0.25), [GREEN, BLUE, BLACK]);
}

#[test]
fn large_tiles_overlap_in_render_order_across_chunks_and_reach_in_from_outside() {
    let set = r#"<tileset firstgid="1"><tile id="0" width="1" height="1"><image source="../sheet.png"/></tile></tileset>
        <tileset firstgid="2"><tile id="0" width="16" height="16"><image source="../sheet.png"/></tile>
        <tile id="1" x="16" width="16" height="16"><image source="../sheet.png"/></tile></tileset>"#;
    // Both cover cell (32, 0): one from (32, 0) with magenta, one from (31, 1) with green.
    let ids: Vec<_> = (0..80)
        .map(|n| {
            if n == 32 {
                "3"
            } else if n == 71 {
                "2"
            } else {
                "0"
            }
        })
        .collect();
    for (order, top) in
        [("right-down", GREEN), ("left-down", GREEN), ("right-up", MAGENTA), ("left-up", MAGENTA)]
    {
        let attributes = format!("width='40' height='2' renderorder='{order}'");
        let (mut g, map) =
            stage(uvec2(8, 8), &attributes, &format!("{set}{}", layer("", &ids.join(","))));
        assert_eq!(
            row(&shot(&mut g, |g| drop(g.tilemap(&map).at(vec2(-256.0, 0.0))))),
            [top],
            "{order}"
        );
    }
}

#[test]
fn sprites_go_between_layers_and_sort_among_tiles() {
    let body =
        format!("{SET}</tileset>{}<group name='up'>{}</group>", layer("", "1,1"), layer("", "0,2"));
    let (mut g, map) = stage(uvec2(16, 8), "width='2' height='1'", &body);
    let screen = Rect::new(0.0, 0.0, 16.0, 8.0);
    let between = shot(&mut g, |g| {
        g.tilemap(&map).only("up").layer(1);
        g.tilemap(&map).layers(..1);
        g.rect(screen, Color::from(BLUE));
    });
    assert_eq!(row(&between), [BLUE, GREEN]);
    for (feet, expected) in [(107.0, [RED, GREEN]), (109.0, [BLUE, BLUE])] {
        let sorted = shot(&mut g, |g| {
            g.set_camera(&Camera::new(vec2(8.0, 104.0)));
            g.tilemap(&map).at(vec2(0.0, 100.0)).sorted(true);
            g.rect(screen.expand(200.0), Color::from(BLUE)).sort_y(feet);
        });
        assert_eq!(row(&sorted), expected);
    }
}

#[test]
fn parallax_repeats_tints_and_colour_keys_apply() {
    let sky = "<imagelayer parallaxx='0.5' repeatx='1' tintcolor='#ff00ff'><image source='../sheet.png' trans='ff0000'/></imagelayer>";
    let (mut g, map) = stage(uvec2(24, 8), "width='1' height='1' parallaxoriginx='12'", sky);
    let mut from = |x: f32| {
        row(&shot(&mut g, |g| {
            g.clear(Color::WHITE);
            g.set_camera(&Camera::new(vec2(12.0 + x, 4.0)));
            g.tilemap(&map);
        }))
    };
    assert_eq!(from(0.0), [[255; 4], BLACK, BLUE]);
    assert_eq!(from(-6400.0), [[255; 4], BLACK, BLUE]);
    assert_eq!(from(16.0)[..2], [BLACK, BLUE]);
}

#[test]
fn the_game_chooses_which_tile_objects_are_drawn() {
    let objects = "<object gid='1' y='8' type='coin'/><object gid='2' x='8' y='8'/><object gid='3' x='16' y='8' visible='0'/>";
    let body = format!("{SET}</tileset><objectgroup>{objects}</objectgroup>");
    let (mut g, map) = stage(uvec2(24, 8), "width='3' height='1'", &body);
    assert_eq!(row(&shot(&mut g, |g| drop(g.tilemap(&map)))), [RED, GREEN, BLACK]);
    let scenery = shot(&mut g, |g| drop(g.tilemap(&map).objects(|it| it.class.is_empty())));
    assert_eq!(row(&scenery), [BLACK, GREEN, BLACK]);
}

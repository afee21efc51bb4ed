//! The map that both sides load, and the path of the camera.

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
pub const TILE: u32 = 16;
pub const SHEET: u32 = 128;
pub const LAYERS: [&str; 3] = ["ground", "plants", "roofs"];
const SIDE: u32 = 1024;

/// Tiles of one colour each, since the peer samples a little inside a tile's edges.
pub fn sheet() -> Vec<u8> {
    let color = |x: u32, y: u32| [(x * 30 + 20) as u8, (y * 30 + 20) as u8, (x * y * 5) as u8, 255];
    (0..SHEET * SHEET).flat_map(|at| color(at % SHEET / TILE, at / SHEET / TILE)).collect()
}

/// A full layer, under one that is half full and one that is a quarter full.
pub fn json() -> String {
    let mut random = engine_core::Rng::new(1);
    let layers = (0..).zip(LAYERS).map(|(index, name)| {
        let mut tile = |_| if random.u32() % (1 << index) == 0 { random.u32() % 64 + 1 } else { 0 };
        let data: Vec<String> = (0..SIDE * SIDE).map(|at| tile(at).to_string()).collect();
        format!(
            r#"{{"type":"tilelayer","name":"{name}","width":{SIDE},"height":{SIDE},"opacity":1,
            "visible":true,"data":[{}]}}"#,
            data.join(",")
        )
    });
    format!(
        r#"{{"type":"map","orientation":"orthogonal","width":{SIDE},"height":{SIDE},
        "tilewidth":{TILE},"tileheight":{TILE},"layers":[{}],
        "tilesets":[{{"firstgid":1,"name":"set","image":"set.png","imagewidth":{SHEET},
        "imageheight":{SHEET},"tilewidth":{TILE},"tileheight":{TILE},"columns":8,"tilecount":64,
        "margin":0,"spacing":0}}]}}"#,
        layers.collect::<Vec<_>>().join(",")
    )
}

/// The top left corner of the view in a frame: 420 by 300 pixels a second.
pub fn corner(frame: u32) -> [f32; 2] {
    [(frame * 7) as f32, (frame * 5) as f32]
}

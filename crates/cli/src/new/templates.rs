//! The files of each template. Their Rust is valid as it stands, and the tests compile it.

use super::name::title;

pub(super) const NAMES: [&str; 3] = ["blank", "platformer", "online"];

type Files = &'static [(&'static str, &'static [u8])];

macro_rules! stored {
    ($($part:literal),+) => {
        include_bytes!(concat!("../../templates/", $($part),+))
    };
}

macro_rules! files {
    ($folder:literal: $($path:literal)*) => {
        &[$(($path, stored!($folder, "/", $path))),*]
    };
}

/// Stored under other names, since cargo and git would obey them here.
const COMMON: Files = &[
    ("Cargo.toml", stored!("common/Cargo.toml.in")),
    ("README.md", stored!("common/README.md")),
    (".gitignore", stored!("common/gitignore")),
    (".rustfmt.toml", stored!("common/rustfmt.toml")),
    (".cargo/config.toml", stored!("common/config.toml")),
    (".cargo/sdl.cmake", stored!("common/sdl.cmake")),
];

const OFFLINE_MAIN: Files = &[("src/main.rs", stored!("common/main.rs"))];

const BLANK: Files = files! { "blank":
    "data/demo.yaml" "src/lib.rs" "tests/play.rs"
};

const PLATFORMER: Files = files! { "platformer":
    "data/demo.yaml" "data/effects/dust.yaml" "data/effects/sparkle.yaml" "data/images/beacon.png"
    "data/images/bush.png" "data/images/coin.png" "data/images/day_clouds.png"
    "data/images/day_hills.png" "data/images/day_mountains.png" "data/images/day_sky.png"
    "data/images/fox.png" "data/images/meadow.png" "data/images/oak.png" "data/images/slime.png"
    "data/maps/level.tmx" "data/maps/meadow.tsx" "data/scenes/level.yaml" "data/scenes/won.yaml"
    "data/sheets/beacon.yaml" "data/sheets/coin.yaml" "data/sheets/fox.yaml"
    "data/sheets/slime.yaml" "data/sounds/coin.ogg" "data/sounds/goal.ogg" "data/sounds/hurt.ogg"
    "data/sounds/jump.ogg" "src/lib.rs" "tests/play.rs"
};

const ONLINE: Files = files! { "online":
    "data/demo.yaml" "src/lib.rs" "src/main.rs" "src/server.rs" "tests/play.rs"
};

/// Each file's path and content. `engine` is the keys of the dependency on it.
pub(super) fn fill(template: &str, name: &str, engine: &str) -> Vec<(&'static str, Vec<u8>)> {
    let offline = stored!("common/offline.toml.in");
    let (own, main, body, about): (Files, Files, &[u8], &[u8]) = match template {
        "online" => (ONLINE, &[], stored!("online/Cargo.toml.in"), stored!("online/about.md")),
        "platformer" => (PLATFORMER, OFFLINE_MAIN, offline, stored!("platformer/about.md")),
        _ => (BLANK, OFFLINE_MAIN, offline, stored!("blank/about.md")),
    };
    let substitute = |text: &str| {
        text.replace("{{body}}", &String::from_utf8_lossy(body))
            .replace("{{about}}", String::from_utf8_lossy(about).trim_end())
            .replace("{{name}}", name)
            .replace("{{title}}", &title(name))
            .replace("{{engine}}", engine)
    };
    let content =
        |bytes: &[u8]| str::from_utf8(bytes).map_or(bytes.to_vec(), |text| substitute(text).into());
    COMMON.iter().chain(own).chain(main).map(|&(path, bytes)| (path, content(bytes))).collect()
}

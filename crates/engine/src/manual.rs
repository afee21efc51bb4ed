//! Compiles the Rust samples of the manual as doctests.

macro_rules! pages {
    ($($name:ident: $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../docs/", $file))]
        mod $name {}
    )*};
}

pages! {
    audio: "audio.md",
    config: "config.md",
    devtools: "devtools.md",
    ecs: "ecs.md",
    events: "events.md",
    i18n: "i18n.md",
    input: "input.md",
    menus: "menus.md",
    mods: "mods.md",
    modules: "modules.md",
    net: "net.md",
    physics: "physics.md",
    render_backends: "render-backends.md",
    rendering: "rendering.md",
    replays: "replays.md",
    replication: "replication.md",
    resources: "resources.md",
    running: "running.md",
    scenes: "scenes.md",
    server: "server.md",
    spatial: "spatial.md",
    sprites: "sprites.md",
    steam: "steam.md",
    storage: "storage.md",
    text: "text.md",
    tilemaps: "tilemaps.md",
    tutorial: "tutorial.md",
    ui: "ui.md",
    view: "view.md",
    window: "window.md",
    yaml: "yaml.md",
}

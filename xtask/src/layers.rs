//! `cargo xtask layers`: dependencies point down, and headless crates use no client crate.

use serde_json::Value;

use crate::Result;
use crate::shell::{self, Workspace, cargo, list, text};

const LAYERS: [&[&str]; 9] = [
    &["spatial"],
    &["core"],
    &["events"],
    &["storage", "resource", "input", "ecs", "net"],
    &["i18n", "sprite", "tilemap", "physics", "steam", "sandbox", "platform", "audio"],
    &["scene", "replication", "render"],
    &["view", "ui", "devtools"],
    &["engine"],
    &["cli"],
];

const CLIENT: [&str; 6] = ["platform", "audio", "render", "view", "ui", "devtools"];

/// Outside crates that need a window, a GPU, a sound card or Steam.
const CLIENT_LIBRARIES: [&str; 6] = ["sdl3", "sdl3-sys", "glow", "cpal", "alsa-sys", "steamworks"];

fn short(package: &str) -> &str {
    package.strip_prefix("engine-").unwrap_or(package)
}

fn layer(package: &str) -> Option<usize> {
    let is_ours = package == "engine" || package.starts_with("engine-");
    LAYERS.iter().position(|crates| is_ours && crates.contains(&short(package)))
}

fn is_client(package: &str) -> bool {
    CLIENT_LIBRARIES.contains(&package)
        || layer(package).is_some() && CLIENT.contains(&short(package))
}

pub(crate) fn run() -> Result {
    let workspace = Workspace::read("Cargo.toml")?;
    let crates = shell::root().join("crates");
    let in_crates = |package: &&Value| {
        std::path::Path::new(text(&package["manifest_path"])).starts_with(&crates)
    };
    let mut breaches: Vec<String> =
        workspace.packages().iter().filter(in_crates).flat_map(check).collect();

    let tree =
        shell::output(&mut cargo("tree --no-default-features --edges normal,build --prefix none"))?;
    let mut built: Vec<&str> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    if !built.contains(&"engine-core") {
        return Err("`cargo tree` does not list the engine".into());
    }
    built.sort_unstable();
    built.dedup();
    let clients = built.into_iter().filter(|package| is_client(package));
    breaches.extend(clients.map(|package| format!("the headless build compiles {package}")));

    if !breaches.is_empty() {
        return Err(breaches.join("\n").into());
    }
    eprintln!("Dependencies point down, and the headless build has no client crate.");
    Ok(())
}

fn check(package: &Value) -> Vec<String> {
    let name = text(&package["name"]);
    let Some(own) = layer(name) else {
        return vec![format!("{name} has no layer; give it one in xtask/src/layers.rs")];
    };
    let breach = |dependency: &Value| {
        let other = text(&dependency["name"]);
        let only_in_tests = dependency["kind"] == "dev";
        let may_be_client =
            is_client(name) || Some(own) >= layer("engine") || name == "engine-steam";
        match layer(other) {
            None if only_in_tests && other == "xtask-testing" => None,
            None if dependency["path"].is_string() => {
                Some(format!("{name} uses {other}, which is no engine crate"))
            }
            _ if only_in_tests => None,
            Some(theirs) if theirs >= own => {
                Some(format!("{name} (layer {own}) uses {other} (layer {theirs})"))
            }
            _ if is_client(other) && !may_be_client => {
                Some(format!("{name} is headless, but uses {other}"))
            }
            _ => None,
        }
    };
    list(&package["dependencies"]).iter().filter_map(breach).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn each_kind_of_breach_is_found() {
        let check = |name: &str, uses: &str| {
            let path = uses.starts_with(['e', 's']).then_some("..");
            super::check(&json!({"name": name, "dependencies": [{"name": uses, "path": path}]}))
                .join("")
        };
        assert_eq!(check("engine-events", "engine-core"), "");
        assert_eq!(check("engine-render", "engine-platform"), "");
        assert_eq!(
            check("engine-ecs", "engine-input"),
            "engine-ecs (layer 3) uses engine-input (layer 3)"
        );
        assert_eq!(
            check("engine-scene", "engine-audio"),
            "engine-scene is headless, but uses engine-audio"
        );
        assert_eq!(check("engine-sprite", "glow"), "engine-sprite is headless, but uses glow");
        assert_eq!(check("engine", "shooter"), "engine uses shooter, which is no engine crate");
        assert!(check("engine-new", "glam").contains("has no layer"));
    }
}

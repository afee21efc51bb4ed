//! With real cargo, on programs that build in a moment. `cargo xtask soak ship` packages games.

use std::process::Command;

use crate::Desk;

const MANIFEST: &str =
    "[package]\nname = 'mine'\nversion = '1.2.3'\nedition = '2024'\n[workspace]\n";

fn project(more: &str) -> Desk {
    let desk = Desk::new();
    desk.write("Cargo.toml", format!("{MANIFEST}{more}"));
    desk.write("src/main.rs", r#"fn main() { print!("hello") }"#);
    desk.write("data/maps/cave.tmx", "cave");
    desk
}

fn printed(command: &mut Command) -> String {
    let output = command.env_remove("LD_LIBRARY_PATH").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_archive_holds_the_program_its_data_and_the_notices() {
    let desk = project(
        "[dependencies]\nfont.path = 'font'\n[package.metadata.engine.package]\ninclude = ['docs\\manual.txt']",
    );
    desk.write("font/Cargo.toml", "[package]\nname = 'font'\nversion = '2.0.0'\nlicense = 'MIT'");
    desk.write("font/src/lib.rs", "");
    desk.write("font/vendor/glyphs/OFL.txt", "The glyphs' own terms");
    for file in ["docs/manual.txt", "mods/a/mod.yaml", "data/.DS_Store", "data/a.yaml~"] {
        desk.write(file, "");
    }
    let outcome = desk.run(&["package", "-o", "out/mine 1.2"]);
    assert!(outcome.err.contains("[1/4] Building mine") && outcome.err.contains("[4/4]"));
    let made = outcome.success();

    let archive = made.lines().nth(1).unwrap().trim_start_matches(r"\\?\");
    let program = format!("mine{}", std::env::consts::EXE_SUFFIX);
    let mut names: Vec<String> = match archive.ends_with(".zip") {
        true => {
            let mut zip = zip::ZipArchive::new(std::fs::File::open(archive).unwrap()).unwrap();
            zip.extract(desk.path("")).unwrap();
            let folder = desk.path("mine 1.2");
            let files = crate::new::files_in(&folder).into_iter();
            let below = files.map(|it| it.strip_prefix(&folder).unwrap().display().to_string());
            below.map(|it| it.replace('\\', "/")).collect()
        }
        false => printed(Command::new("tar").args(["xvf", archive]).current_dir(desk.path("")))
            .lines()
            .map(|line| line.strip_prefix("mine 1.2/").unwrap().into())
            .collect(),
    };
    names.sort();
    let notices = "THIRD-PARTY-NOTICES.txt";
    assert_eq!(
        names,
        [notices, "data/maps/cave.tmx", "docs/manual.txt", &program, "mods/a/mod.yaml"]
    );
    assert_eq!(printed(&mut Command::new(desk.path("mine 1.2").join(program))), "hello");
    let notices = desk.read(&format!("mine 1.2/{notices}"));
    assert!(notices.contains("font 2.0.0: MIT") && notices.contains("The glyphs' own terms"));
}

#[test]
fn packaging_again_replaces_its_own_files_and_no_others() {
    let desk = project("");
    desk.run(&["package", "-o", "out"]).success();
    desk.write("out/saves/slot", "progress");
    std::fs::rename(desk.path("data/maps"), desk.path("data/levels")).unwrap();
    assert!(desk.run(&["package", "-o", "out"]).err.contains("slot was kept"));
    assert!(!desk.path("out/data/maps").exists());
    assert_eq!(
        desk.read("out/data/levels/cave.tmx") + &desk.read("out/saves/slot"),
        "caveprogress"
    );

    desk.write("out/config.yaml", "theirs");
    desk.write("config.yaml", "ours");
    desk.run(&["package", "-o", "out"]).fails_with("config.yaml is in the way");
    assert_eq!(desk.read("out/config.yaml"), "theirs");

    std::fs::remove_dir_all(desk.path("out")).unwrap();
    desk.run(&["package", "-o", "out"]).success();
    desk.write("src/main.rs", "fn main() { broken }");
    desk.run(&["package", "-o", "out"]).fails_with("the build failed");
    assert_eq!(desk.read("out/config.yaml"), "ours");

    #[cfg(unix)]
    {
        std::fs::remove_dir_all(desk.path("out/data")).unwrap();
        std::os::unix::fs::symlink("../data", desk.path("out/data")).unwrap();
        desk.run(&["package", "-o", "out"]).fails_with("data is in the way");
        assert_eq!(desk.read("data/levels/cave.tmx"), "cave");
    }
}

#[test]
fn mistakes_are_refused_before_the_build() {
    Desk::new().run(&["package"]).fails_with("run this in a game's folder");
    let desk = project("");
    for file in ["photos/cat.png", "old.zip", "old.tar.gz"] {
        desk.write(file, "mine");
    }
    for taken in ["photos", ".", "..", "Cargo.toml", "old"] {
        desk.run(&["package", "-o", taken]).fails_with("was not made by this command");
    }
    desk.run(&["package", "-o", "data/out"]).fails_with("overlaps the output");
    desk.run(&["package", "--server"]).fails_with("no program `mine-server`");
    desk.run(&["package", "--steam"]).fails_with("no feature `steam`");
    desk.run(&["package", "-p", "yours"]).fails_with("there are: mine");
    desk.run(&["package", "--target", "x86_64-pc-window-gnu"])
        .fails_with("try `x86_64-pc-windows-gnu`");
    desk.run(&["package", "--target", "wasm32-unknown-unknown"]).fails_with("not on wasm32");
    #[cfg(target_os = "linux")]
    {
        desk.write("data/Maps/cave.tmx", "");
        desk.run(&["package", "--target", "windows"]).fails_with("would be one file");
        std::os::unix::fs::symlink(".", desk.path("data/again")).unwrap();
        desk.run(&["package"]).fails_with("a link to a folder that it is in");
    }
    assert!(!desk.path("target/release").exists() && !desk.path("dist").exists());

    let with = |setting| project(&format!("[package.metadata.engine.package]\n{setting}"));
    with("icons = 'a.png'").run(&["package"]).fails_with("unknown field `icons`");
    with("include = ['gone']").run(&["package"]).fails_with("includes `gone`");
    with("icon = 'gone.png'").run(&["package", "--target", "windows"]).fails_with("gone.png");
}

#[test]
fn data_that_the_game_keeps_elsewhere_is_packaged_or_refused() {
    let desk = project("");
    desk.write("config.yaml", "resource: { dir: assets, layers: [./extra/hd.zip] }");
    desk.write("assets/hero.png", "hero");
    desk.write("extra/hd.zip", "sharp");
    desk.run(&["package", "-o", "out"]).success();
    assert_eq!(desk.read("out/assets/hero.png") + &desk.read("out/extra/hd.zip"), "herosharp");
    desk.write("config.yaml", "");
    desk.write("src/main.rs", r#"fn main() { App::new("Mine").data_dir("../art").run(Game) }"#);
    desk.run(&["package", "-o", "out"]).fails_with("reads its data from `../art`");
}

#[test]
fn the_server_is_built_without_the_default_features() {
    let desk = project("[features]\ndefault = ['client']\nclient = []");
    desk.write("src/bin/mine-server.rs", r#"fn main() { print!("{}", cfg!(feature = "client")) }"#);
    desk.run(&["package", "--server", "-o", "out"]).success();
    assert_eq!(printed(&mut Command::new(desk.path("out/mine-server"))), "false");
    assert!(!desk.path("out/mine").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_steam_build_finds_its_library_after_a_move_and_has_depot_scripts() {
    let desk = project(
        "[features]\nsteam = []\n[package.metadata.engine.package]\nsteam-app = 1000\nsteam-depots.linux = 1007",
    );
    desk.write("api.c", "int answer(void) { return 42; }");
    desk.write(
        "build.rs",
        r#"fn main() {
            let out = std::env::var("OUT_DIR").unwrap();
            let file = format!("{out}/libapi.so");
            std::process::Command::new("cc").args(["-shared", "api.c", "-o", &file]).status().unwrap();
            println!("cargo:rustc-link-search={out}\ncargo:rustc-link-lib=dylib=api");
        }"#,
    );
    desk.write(
        "src/main.rs",
        r#"unsafe extern "C" { safe fn answer() -> i32; }
        #[cfg(feature = "steam")] fn main() { print!("{}", answer()) }"#,
    );
    desk.run(&["package", "--steam", "-o", "out/linux"]).success();
    std::fs::rename(desk.path("out/linux"), desk.path("moved")).unwrap();
    std::fs::remove_dir_all(desk.path("target")).unwrap();
    assert_eq!(printed(&mut Command::new(desk.path("moved/mine"))), "42");

    let app = desk.read("out/steam-scripts/app_build_1000.vdf");
    assert!(app.contains(r#""AppID" "1000""#) && app.contains(r#""1007" "depot_build_1007.vdf""#));
    assert!(app.contains("mine 1.2.3") && !app.contains("1001"));
    assert!(
        desk.read("out/steam-scripts/depot_build_1007.vdf").contains(r#""LocalPath" "linux/*""#)
    );

    std::fs::rename(desk.path("moved"), desk.path("out/linux")).unwrap();
    desk.write("out/linux/log.txt", "");
    desk.run(&["package", "--steam", "-o", "out/linux"]).fails_with("log.txt would be uploaded");
    std::fs::remove_file(desk.path("out/linux/log.txt")).unwrap();
    desk.write("out/steam-scripts/app_build_1000.vdf", "edited");
    desk.run(&["package", "--steam", "-o", "out/linux"]).fails_with("1000.vdf is in the way");
}

/// A workspace that has the engine's licence, and one small crate whose link to it is the same as
/// that of the engine's crates. With no `real_link`, it is as Git checks it out on Windows.
#[cfg(unix)]
fn engine_like(name: &str, real_link: bool) -> Desk {
    let crates = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let link = "../../LICENSE";
    let entries = std::fs::read_dir(&crates).unwrap().map(|entry| entry.unwrap().path());
    for folder in entries.filter(|path| path.is_dir()) {
        let target = std::fs::read_link(folder.join("LICENSE")).unwrap_or_default();
        assert_eq!(target.to_str(), Some(link), "{} needs a link LICENSE", folder.display());
    }
    let (desk, member) = (Desk::new(), format!("crates/{name}"));
    desk.write("LICENSE", std::fs::read(crates.join("../LICENSE")).unwrap());
    desk.write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['crates/*']");
    let about = "version = '1.0.0'\nedition = '2024'\nlicense = 'MIT OR Apache-2.0'";
    desk.write(&format!("{member}/Cargo.toml"), format!("[package]\nname = '{name}'\n{about}"));
    desk.write(&format!("{member}/src/lib.rs"), "");
    match real_link {
        true => std::os::unix::fs::symlink(link, desk.path(&member).join("LICENSE")).unwrap(),
        false => desk.write(&format!("{member}/LICENSE"), link),
    }
    desk
}

#[cfg(unix)]
#[test]
fn the_notices_hold_the_engines_licence_however_the_engine_came() {
    let home = Desk::new();
    let run = |desk: &Desk, program: &str, arguments: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(desk.path(""));
        command.env("CARGO_HOME", home.path("")).env_remove("CARGO_TARGET_DIR");
        command.env_remove("CARGO_NET_OFFLINE").env("GIT_CONFIG_GLOBAL", "/dev/null");
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    let names = ["by_path", "by_git", "packed", "unlinked"];
    let [by_path, by_git, packed, unlinked] =
        names.map(|name| engine_like(name, name != "unlinked"));
    for command in ["init", "add .", "-c user.name=test -c user.email= commit -m start"] {
        run(&by_git, "git", command);
    }
    run(&packed, "cargo", "package --no-verify");
    let unpack = format!("xf {}", packed.path("target/package/packed-1.0.0.crate").display());
    let unpacked = Desk::new();
    run(&unpacked, "tar", &unpack);

    let desk = project(&format!(
        "[dependencies]\nby_path.path = {:?}\nby_git.git = 'file://{}'\npacked.path = {:?}\n\
         unlinked.path = {:?}",
        by_path.path("crates/by_path"),
        by_git.path("").display(),
        unpacked.path("packed-1.0.0"),
        unlinked.path("crates/unlinked"),
    ));
    run(&desk, env!("CARGO_BIN_EXE_cargo-engine"), "package -o out");
    let notices = desk.read("out/THIRD-PARTY-NOTICES.txt");
    let entries = names.map(|name| format!("{name} 1.0.0: MIT OR Apache-2.0\n    [1] LICENSE\n"));
    let texts = ["the engine's contributors", "Permission is hereby granted", "END OF TERMS"];
    for words in entries.iter().map(String::as_str).chain(texts) {
        assert!(notices.contains(words), "no {words} in {notices}");
    }
}

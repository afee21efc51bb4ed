//! `cargo engine check`.

use engine::sprite::Image;

use crate::Desk;

const SHEET: &str =
    "image: ../images/fox.png\ncell: [4, 4]\nanimations:\n  idle: {from: 0, to: 1}\n";
const TEXTS: &str = "languages:\n  en:\n    menu.play: Play\n    score: '{n} points'\n";
const CODE: &str = r#"fn load(cx: &mut Cx) { cx.scenes_mut().behaviour::<Spring>("spring").register("hud", Hud::new); }"#;

/// A small game with nothing wrong in it.
fn game() -> Desk {
    let desk = Desk::new();
    desk.write("Cargo.toml", "[package]\nname = \"game\"\n");
    desk.write("src/main.rs", CODE);
    desk.write("data/images/fox.png", Image::new(8, 4).encode_png().unwrap());
    desk.write("data/sheets/fox.yaml", SHEET);
    desk.write("data/i18n/i18n.yaml", TEXTS);
    desk.write(
        "data/scenes/title.yaml",
        "version: 1\nprefabs:\n  coin: {sprite: sheets/fox.yaml}\n",
    );
    desk
}

/// Writes files in which a faulty line ends in `<- WORDS`. The check must list those lines, each
/// once and with those words, and no others.
#[track_caller]
fn expect(desk: &Desk, files: &[(&str, &str)]) {
    let mut expected = Vec::new();
    for (path, text) in files {
        let lines = text.lines().map(|line| line.split_once(" <- ").unwrap_or((line, "")));
        let marked = (1..).zip(lines.clone()).filter(|(_, (_, words))| !words.is_empty());
        expected.extend(marked.map(|(line, (_, words))| (format!("{path}:{line}: "), words)));
        desk.write(path, lines.map(|(line, _)| format!("{line}\n")).collect::<String>());
    }
    let outcome = desk.run(&["check"]);
    let out = outcome.out.replace('\\', "/");
    let listed: Vec<&str> = out.lines().filter(|line| line.contains(": ")).collect();
    for (place, words) in &expected {
        let is_it = |line: &&str| line.starts_with(place) && line.contains(words);
        assert!(listed.iter().any(is_it), "no {place}{words} in\n{out}{}", outcome.err);
    }
    assert_eq!(listed.len(), expected.len(), "{out}");
    let has_errors = expected.iter().any(|(_, words)| !words.starts_with("warning"));
    assert_eq!(outcome.code, Some(has_errors.into()), "{outcome:?}");
}

#[test]
fn the_games_and_the_examples_data_have_no_problems() {
    let repository = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    for folder in ["games/platformer", "games/shooter", "games/tactics", "assets/examples/garden"] {
        let out =
            Desk::new().run(&["check", "--strict", &format!("{repository}/{folder}")]).success();
        assert!(out.ends_with(" files, no problems\n") && !out.starts_with("0 "), "{out}");
    }
}

#[test]
fn every_fault_of_a_scene_is_listed_once_where_it_is_written() {
    let prefabs = "\
version: 1
prefabs:
  fox:
    sprite: {sheet: sheets/fox.yaml, frame: 2} <- there is no frame 2
    animation: idel <- has no animation `idel`; did you mean `idle`?
    colider: {} <- there is no component `colider`; did you mean `collider`?
    light: {raduis: 3, flicker: 1} <- did you mean `radius`?
    spring: {sound: images/boing.ogg} <- `images/boing.ogg` was not found
  kit: {prefab: fox}
  crow: {sprite: images/Fox.png} <- did you mean `images/fox.png`? Letter case
  ghost: {prefab: fix} <- there is no prefab `fix`; did you mean `fox`?";
    let scene = "\
version: 1
include: prefabs/animals.yaml
modules:
  - hud
  - huf <- there is no module `huf`
gravity: down <- expected a list of 2
on:
  pause: {push: titel} <- there is no scene `titel`; did you mean `title`?
  jmup: pop <- there is no action `jmup`; did you mean `jump`?
entities:
  one: kit
  two:
    prefab: fox
    timer:
      seconds: soon <- expected a number
      do:
        - spawn: con <- there is no prefab `con`
        - play: sleep <- has no animation `sleep`; it has idle
        - explode <- unknown choice `explode`
        - burst: effects/none <- `effects/none` was not found
  three: {emitter: images/fox.png} <- `images/fox.png` cannot be used here
  four: {text: menu.quit} <- there is no translation key `menu.quit`
  stock: {text: ui.resume}
  slip: {text: ui.resme} <- did you mean `ui.resume`?
  five: {text: {text: Hello, font: a.ttf}} <- `a.ttf` was not found
  six: {text: hello} <- warning: `hello` is no translation key
  seven: {sprite: sheets/fox.yaml, animator: {run: dash}} <- warning: `sheets/fox.yaml` has no";
    let heir =
        "version: 1\nextends: cave\nentities:\n  one: {sprite: fox.png} <- `images/fox.png`?";
    let files = [
        ("data/prefabs/animals.yaml", prefabs),
        ("data/scenes/cave.yaml", scene),
        ("data/scenes/deep.yaml", heir),
    ];
    expect(&game(), &files);
}

#[test]
fn one_fault_does_not_set_off_others() {
    let lost = "version: 1\ninclude: prefabs/gone.yaml <- was not found\nentities: {a: hero, b: {prefab: bat}}";
    let sheet = "image: ../images/gone.png <- `images/gone.png` was not found\ncell: [4, 4]";
    let user = "version: 1\nentities:\n  a: {sprite: sheets/lost.yaml, animation: run}\n  \
                b: {ligth: 4} <- did you mean `light`?";
    let cut = "version: 1\nprefabs:\n  bat: {}\n  bat: {} <- already on line 3";
    let includer = "version: 1\ninclude: prefabs/twice.yaml\nentities: {a: bat}";
    expect(
        &game(),
        &[
            ("data/scenes/lost.yaml", lost),
            ("data/sheets/lost.yaml", sheet),
            ("data/scenes/user.yaml", user),
            ("data/prefabs/twice.yaml", cut),
            ("data/scenes/includer.yaml", includer),
        ],
    );
}

#[test]
fn maps_tilesets_templates_and_objects_have_their_lines() {
    let broken = "\
<map width='1' height='1' tilewidth='4' tileheight='4'>
<!-- <tileset source='old.tsx'/> -->
<tileset firstgid='1' source='sets/rock.tsx'/>
<tileset firstgid='9' source='sets/Rock.tsx'/> <- Letter case
<imagelayer><image source='../images/sky.png'/></imagelayer> <- `images/sky.png` was not found
<objectgroup><object id='1' template='door.tx'/></objectgroup> <- `maps/door.tx` was not found
<properties><property name='song' type='file' value='../a.ogg'/></properties> <- `a.ogg` was not
</map>";
    let set = "<tileset tilewidth='4' tileheight='4'>\n<image source='rock.png'/> <- was not found\n</tileset>";
    let objects = "\
<map width='1' height='1' tilewidth='4' tileheight='4'><objectgroup id='2'>
<object id='1' type='coin'/>
<object id='2' type='con'/> <- object 2: there is no prefab `con`
<object id='3' type='door'/> <- object 3: there is no prefab `door`
<object id='4' type='coin'><properties> <- has no animation `spin`
<property name='animation' value='spin'/></properties></object>
</objectgroup></map>";
    let json = r#"{"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "layers": [
{"id": 5, "type": "objectgroup", "objects": [
{"id": 5, "type": "bat"}]}]} <- object 5: there is no prefab `bat`"#;
    let skies = r#"{"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "layers": [
{"type": "imagelayer", "image": "..\/images\/a.png"}, <- `images/a.png` was not found
{"type": "imagelayer", "image": "b.png"}]} <- `maps/b.png` was not found"#;
    expect(
        &game(),
        &[
            ("data/maps/broken.tmx", broken),
            ("data/maps/sets/rock.tsx", set),
            ("data/maps/cave.tmx", objects),
            ("data/maps/cave.tmj", json),
            ("data/maps/skies.json", skies),
            ("data/scenes/a.yaml", "version: 1\nextends: title\nmap: maps/cave.tmx"),
            ("data/scenes/b.yaml", "version: 1\nextends: title\nmap: maps/cave.tmj"),
            ("data/scenes/c.yaml", "version: 1\nmap: maps/broken.tmx"),
        ],
    );
}

#[test]
fn the_other_formats_list_all_their_faults_too() {
    let sheet = "\
image: ../images/fox.png
cell: [4, 4]
animations:
  a: {from: 0, to: 5} <- uses frame 2
  b: {form: 0, to: 1} <- did you mean `from`?
  c: {frames: [0], fps: 0} <- `fps` is 0";
    let effect = "version: 1\nrate: 4\nlife: 0 <- more than 0\nsped: 3 <- `speed`\nlook: {image: a.png} <- not found";
    let theme = "\
colors: {acent: red} <- did you mean `accent`?
font: serif.ttf <- `themes/serif.ttf` was not found
sounds:
  click: ../click.ogg <- `click.ogg` was not found";
    let script = "\
events:
  - {tick: 1, key: Spcae} <- `Space`
  - tick: 2 <- `hold` must be at least 1
    key: A
    hold: 0
  - {tick: 3, action: [left, fier]} <- there is no action `fier`
  - {tick: 4, kye: A} <- did you mean `key`?";
    let german = "\
score: '{m} Punkte {n}' <- the argument {m} is not in `en`
menu.play: '{Los' <- never closed
extra: [a] <- put text that starts with `[` in quotes";
    let config = "\
audio:
  voice: 3 <- did you mean `voices`?
  enabled: maybe <- true or false
ui.theme: drak <- did you mean `dark`?
text: {font: fonts/a.ttf} <- was not found
rules: {lives: 3}";
    let desk = game();
    expect(
        &desk,
        &[
            ("data/sheets/odd.yaml", sheet),
            ("data/effects/odd.yaml", effect),
            ("data/themes/odd.yaml", theme),
            ("data/demo.yaml", script),
            ("data/i18n/de.yaml", german),
            ("data/waves.yaml", "- {ships: 3}\n- icon: images/fx.png <- `images/fox.png`?"),
            ("data/notes.yaml", "a: b: c <- quotes"),
            ("config.yaml", config),
        ],
    );
}

#[test]
fn damaged_media_are_named() {
    let desk = game();
    let names = ["a.PNG", "a.aseprite", "a.ogg", "a.tmx", "a.ttf", "a.wav"];
    names.iter().for_each(|name| desk.write(&format!("data/{name}"), b"\x89PNG\0\xff"));
    let out = desk.run(&["check"]).fails_with("6 errors and 0 warnings in 11 files");
    assert!(out.lines().zip(names).all(|(line, name)| line[5..].starts_with(name)), "{out}");
}

#[test]
fn literals_in_code_are_followed_and_nothing_is_guessed() {
    let code = r##"/// cx.load("doc.png")
fn load(cx: &mut Cx) {
    cx.load("images/fox.png"); // cx.load("comment.png")
    cx.load::<Vec<u8>>("images/fix.png"); <- did you mean `images/fox.png`?
    cx.load_now(["images", r#"Fox.png"#]); <- Letter case
    cx.load(format!("images/{name}.png"));
    cx.load(["images", name]);
    cx.assets_mut().insert("made.png", image);
    cx.load("made.png");
    cx.storage().load("saves/1.yaml");
    file.load("beside.png");
    cx.tr("menu.play");
    cx.tr("menu.paly").arg(1); <- did you mean `menu.play`?
    cx.tr("optional").arg(1).or("Fine");
    cx.tr("ui.back");
    cx.tr("ui.bakc"); <- did you mean `ui.back`?
    cx.switch_scene("title");
    cx.push_scene("hud");
    cx.push_scene("pause"); <- there is no scene `pause`
    cx.spawn("coins", at); <- did you mean `coin`?
    App::new("Game").set("ui.theme", "ember"); <- there is no theme `ember`
    scenes.register(&format!("level{n}"), Level::new);
    cx.switch_scene("level7");
}
#[cfg(test)]
mod tests { fn absent() { cx.load("absent.png"); } }"##;
    expect(&game(), &[("src/more/game.rs", code)]);
}

#[test]
fn a_games_own_data_and_components_raise_no_alarm() {
    let scene =
        "version: 1\nentities:\n  a: {Spring: {play: song, do: {push: crate}, skin: fox.png}}";
    let base = "version: 1\nentities: {hero: {prefab: hero}}";
    expect(
        &game(),
        &[
            ("data/scenes/own.yaml", scene),
            ("data/scenes/base.yaml", base),
            ("data/scenes/heir.yaml", "version: 1\nextends: base\nprefabs: {hero: {}}"),
            ("data/effects/haste.yaml", "speed: 2\nduration: 5"),
            ("data/board.yaml", "image: fox.png\ncell: 32\nrows: 8\ncolumns: 8"),
            ("data/story.yaml", "events: [{tick: 3, say: Hello}]\nmap: forest"),
            (
                "data/notes.yaml",
                "log: 'shots/{n}.png'\nsite: http://a.b/c.png\nsave: out/slot.json",
            ),
            ("data/items.json", r#"{"layers": 3, "frames": []}"#),
            ("data/.hidden/._fox.png", "junk"),
        ],
    );
}

#[test]
fn a_mod_is_checked_over_the_games_data() {
    let scene = "version: 1\nextends: title\nentities:\n  a: coin\n  b: {sprite: images/owl.png} <- not found";
    expect(
        &game(),
        &[
            ("mods/owls/mod.yaml", "format: 1\nid: owls\nname: Owls"),
            ("mods/owls/data/scenes/night.yaml", scene),
            ("mods/owls/data/i18n/de.yaml", "owl: Eule"),
            ("mods/bats/mod.yaml", "format: 1\nid: bats\nnmae: Bats <- `name`"),
        ],
    );
}

#[test]
fn warnings_fail_only_when_strict() {
    let desk = game();
    let texts = "languages:\n  en:\n    a: A\n    b: B <- warning: de: b: the text is missing\n  de: {a: A}";
    expect(&desk, &[("data/i18n/i18n.yaml", texts)]);
    desk.run(&["check", "--strict"]).fails_with("0 errors and 1 warning");
}

#[test]
fn the_game_is_found_from_inside_from_its_workspace_and_by_its_data() {
    let (desk, workspace) = (game(), Desk::new());
    let tool = env!("CARGO_BIN_EXE_cargo-engine");
    let inside =
        std::process::Command::new(tool).arg("check").current_dir(desk.path("src")).output();
    assert_eq!(inside.unwrap().stdout, b"5 files, no problems\n");
    assert_eq!(desk.run(&["check", "data"]).success(), "5 files, no problems\n");
    desk.run(&["check", "absent"]).fails_with("absent");
    desk.run(&["check", "Cargo.toml"]).fails_with("is a file");

    workspace.write("Cargo.toml", "[workspace]");
    workspace.run(&["check"]).fails_with("there is no game");
    for name in ["one", "two"] {
        workspace.write(&format!("games/{name}/Cargo.toml"), "[package]");
        workspace.write(&format!("games/{name}/data/a.png"), "");
    }
    workspace.run(&["check"]).fails_with("2 errors");
}

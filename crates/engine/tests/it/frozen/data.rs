//! The formats that a game's makers write.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use engine::core::Config;
use engine::core::codec::{Codec, Node};
use engine::prelude::*;
use engine::resource::Resources;
use engine::scene::{Light, OnScreen, ParticleArea, ParticleLook, Route, describe_file};
use engine::spatial::IRect;
use engine::sprite::PlayOrder;
use engine::ui::Theme;
use serde::{Deserialize, Serialize};

use super::{Idle, app, fixture};

pub(super) fn load<T: Asset + Clone>(file: &Path) -> Result<(T, Assets)> {
    let mut assets = Assets::new(Resources::open(file.parent().unwrap())?);
    let handle = assets.load_now::<T>(file.file_name().unwrap().to_str().unwrap())?;
    Ok((assets.get(handle).unwrap().clone(), assets))
}

fn parse(file: &Path) -> Node {
    Node::parse(&fs::read(file).unwrap(), "the fixture").unwrap()
}

/// Every value that was written is among those that were understood, which may have gained more.
#[track_caller]
fn assert_holds(understood: &Node, written: &Node) {
    let place = format!("line {}, column {}", written.line(), written.column());
    assert_eq!(understood.tag(), written.tag(), "{place}");
    if let Some(entries) = written.as_map() {
        for (key, value) in entries {
            let key = key.as_str().unwrap();
            assert_holds(understood.get(key).unwrap_or_else(|| panic!("{place}: no {key}")), value);
        }
    } else if let Some(items) = written.as_list() {
        assert_eq!(understood.as_list().map(<[Node]>::len), Some(items.len()), "{place}");
        understood.as_list().unwrap().iter().zip(items).for_each(|(a, b)| assert_holds(a, b));
    } else if let Ok(number) = written.read::<f32>() {
        assert_eq!(understood.read::<f32>().ok(), Some(number), "{place}");
    } else {
        assert_eq!(understood.as_str(), written.as_str(), "{place}");
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Rules {
    lives: u32,
    arena: [u32; 2],
    cheats: BTreeMap<String, bool>,
    motto: String,
}

impl ConfigSection for Rules {
    const NAME: &'static str = "rules";
}

fn rules() -> Rules {
    let cheats = [("fly".into(), true)].into();
    Rules { lives: 5, arena: [1280, 720], cheats, motto: "no: #1".into() }
}

fn envelope() -> Codec {
    Codec::new().digest(true).zstd(true).base64(true)
}

pub(super) fn make_envelope(file: &Path) {
    fs::write(file, envelope().encode(&rules()).unwrap()).unwrap();
}

#[test]
fn config_1() {
    let mut config = Config::default();
    config.load_file(&fixture("config/v1/config.yaml")).unwrap();
    assert_eq!(config.section::<Rules>().unwrap(), rules());
    config.check_unknown().unwrap();
}

#[test]
fn envelope_1() {
    let bytes = fs::read(fixture("envelope/v1/wrapped.txt")).unwrap();
    assert_eq!(envelope().decode::<Rules>(&bytes, "wrapped.txt").unwrap(), rules());
}

#[test]
fn sheet_1() {
    let (sheet, assets) = load::<SpriteSheet>(&fixture("sheet/v1/sheet.yaml")).unwrap();
    assert_eq!(assets.path(sheet.image()), Some("cells.png"));
    let frames = sheet.frames().iter().map(|frame| (frame.source, frame.pivot, frame.duration));
    let expected = [1, 7, 13].map(|x| {
        let source = IRect::from_min_size(ivec2(x, 1), ivec2(4, 6));
        (source, Some(vec2(0.5, 1.0)), Duration::from_millis(50))
    });
    assert_eq!(Vec::from_iter(frames), expected);
    let clips = sheet.clips().iter().filter(|clip| !clip.name().is_empty());
    assert_eq!(
        Vec::from_iter(clips.map(|it| (it.name(), it.frames(), it.order(), it.repeat()))),
        [
            ("walk", &[1, 2][..], PlayOrder::Forward, None),
            ("wave", &[2, 0][..], PlayOrder::PingPong, Some(3))
        ]
    );
    assert_eq!(sheet.clip("wave").unwrap().duration(), Duration::from_millis(500));
}

#[test]
fn effect_1() {
    let expected = ParticleEffect::new()
        .rate(60.0)
        .count(24)
        .capacity(100)
        .area(ParticleArea::Ring(4.0))
        .life(0.25..0.5)
        .speed(30.0..80.0)
        .angle(1.5)
        .spread(0.5)
        .gravity(vec2(0.0, 200.0))
        .drag(2.0)
        .spin(-1.0..1.0)
        .stretch(0.125)
        .size([6.0, 2.0])
        .scale(3.0)
        .color([Color::hex(0xffcf3f), Color::hex(0xee4744).with_alpha(0.0)])
        .look(ParticleLook::Glow)
        .additive(true)
        .layer(7);
    assert_eq!(load::<ParticleEffect>(&fixture("effect/v1/effect.yaml")).unwrap().0, expected);
}

#[test]
fn theme_1() {
    let file = fixture("theme/v1/theme.yaml");
    let ((theme, assets), written) = (load::<Theme>(&file).unwrap(), parse(&file));
    assert_eq!(theme.name, "Parchment");
    assert_holds(&Node::from_value(&theme.colors).unwrap(), written.get("colors").unwrap());
    assert_holds(&Node::from_value(&theme.sizes).unwrap(), written.get("sizes").unwrap());
    assert_eq!([theme.font, theme.title_font], [Font::PIXEL, Font::SANS]);

    let (skins, sounds) = (theme.skins, theme.sounds);
    let panel = skins.panel.unwrap();
    let insets = [panel.insets.left, panel.insets.top, panel.insets.right, panel.insets.bottom];
    assert_eq!(
        (assets.path(panel.image), insets, panel.scale),
        (Some("plank.png"), [1, 2, 3, 4], 2.0)
    );
    let others = [skins.card, skins.button, skins.button_hover, skins.button_pressed, skins.field];
    assert_eq!(others.map(|skin| skin.unwrap().insets.top), [1, 2, 3, 4, 5]);
    let sounds = [sounds.focus, sounds.click, sounds.change, sounds.back];
    assert_eq!(sounds.map(|sound| assets.path(sound)), [Some("knock.wav"); 4]);
}

#[test]
fn scene_1_is_understood_as_written() {
    let file = fixture("scene/v1/scenes/cave.yaml");
    let (understood, written) = (describe_file(&file).unwrap(), parse(&file));
    for key in ["background", "lighting", "transition", "map", "modules", "on"] {
        assert_holds(understood.get(key).unwrap(), written.get(key).unwrap());
    }
    for (name, entity) in written.get("entities").unwrap().entries().unwrap() {
        if entity.get("prefab").is_none() {
            let entities = understood.get("entities").unwrap();
            assert_holds(entities.get(name.as_str().unwrap()).unwrap(), entity);
        }
    }
    assert_eq!(understood.get("gravity").unwrap().read::<Vec2>().unwrap(), vec2(0.0, 500.0));
}

#[test]
fn scene_1_is_entered_with_its_base_prefabs_and_map() {
    struct Game;
    impl Module for Game {
        fn load(&mut self, cx: &mut Cx) -> Result {
            cx.scenes_mut().register("rules", || Idle).set_default("cave");
            Ok(())
        }
    }
    let app = app().set("scene.actions", true).data_dir(fixture("scene/v1"));
    let mut game = app.harness(Game).unwrap();
    game.until(60, |game| game.cx().world().named("lift").is_some()).unwrap();
    let world = game.cx().world();
    let named = |name| world.named(name).unwrap();
    let position = |name| world.get::<Transform>(named(name)).unwrap().position;
    assert_eq!(
        ["inherited", "dull_coin", "lift"].map(position),
        [vec2(1.0, 2.0), vec2(3.0, 4.0), vec2(24.0, 36.0)]
    );
    let coin = named("dull_coin");
    assert!(world.has_tag(coin, "loot") && world.get::<Light>(coin).is_none());
    assert_eq!(game.cx().assets().path(world.get::<Sprite>(coin).unwrap().image), Some("dot.png"));
    assert_eq!(world.get::<Route>(named("lift")).unwrap().speed, 12.0);
    assert_eq!(world.children(named("picture")).count(), 1);
    assert!(world.get::<OnScreen>(named("title")).is_some());
    assert!(game.module::<Idle>().is_some());
}

//! The limits that the manual states: the last size that is taken, and the first that is refused.
//! Where taking the last would cost gigabytes or seconds, only the refusal is tried.

use engine::audio::SoundInfo;
use engine::core::codec::{Codec, Limits, Node, compress};
use engine::glam::uvec2;
use engine::i18n::TranslationFile;
use engine::input::{PadId, Script};
use engine::physics::{GridCollider, Shape};
use engine::prelude::*;
use engine::render::{Renderer, text::TextStyle, text::Typesetter};
use engine::replication::{Authority, Replica};
use engine::resource::{Resources, Source};
use engine::scene::Outline;
use engine::spatial::IRect;
use engine::storage::Storage;
use engine::ui::Theme;

#[track_caller]
fn refuses<T, E: std::fmt::Display>(words: &str, outcome: Result<T, E>) {
    let error = outcome.map(drop).expect_err(words).to_string();
    assert!(error.contains(words), "{error}");
}

#[track_caller]
fn edge<T, E: std::fmt::Display>(
    most: usize,
    words: &str,
    attempt: impl Fn(usize) -> Result<T, E>,
) {
    if let Err(error) = attempt(most) {
        panic!("{most} is refused: {error}");
    }
    refuses(words, attempt(most + 1));
}

/// Gives `read` a data folder with these files, and with `dots.png`, which has 256x256 pixels.
fn with_files<T>(files: &[(String, String)], read: impl FnOnce(Assets) -> Result<T>) -> Result<T> {
    let folder = tempfile::tempdir()?;
    Image::new(256, 256).save_png(folder.path().join("dots.png"))?;
    for (path, text) in files {
        std::fs::create_dir_all(folder.path().join(path).parent().unwrap())?;
        std::fs::write(folder.path().join(path), text)?;
    }
    read(Assets::new(Resources::open(&folder)?))
}

fn load<T: Asset>(path: &str, text: String) -> Result {
    with_files(&[(path.to_owned(), text)], |mut assets| Ok(assets.load_now::<T>(path).map(drop)?))
}

fn scene(text: String) -> Result {
    let files = [("scenes/a.yaml".to_owned(), format!("version: 1\n{text}"))];
    with_files(&files, |assets| Outline::read(assets, "scenes/a.yaml").map(drop))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

struct Empty;

impl Module for Empty {}

#[test]
fn yaml() {
    let Limits { size, nodes, depth, aliased_nodes, decompressed_size, .. } = Limits::default();
    assert_eq!(
        (size, nodes, depth, aliased_nodes, decompressed_size),
        (64 << 20, 8_000_000, 128, 1_000_000, 256 << 20),
        "core's tests try smaller ones"
    );
    refuses("larger than the limit", Node::parse(&vec![0; size + 1], "f"));
    edge(aliased_nodes, "aliases stand for more", |count| {
        let (thousand, ones) = (format!("[{}]", "0,".repeat(999)), "*b,".repeat(count % 1000));
        let text = format!("[&a {thousand}, &b 0, {}{ones}]", "*a,".repeat(count / 1000));
        Node::parse(text.as_bytes(), "f")
    });
    let mut small = Limits::default();
    small.decompressed_size = 1000;
    edge(1000, "decompresses to more", |count| {
        Codec::new().limits(small).decode::<Node>(&compress(&vec![b'a'; count])?, "f")
    });
}

#[test]
fn saves() {
    let storage = Storage::in_memory();
    edge(4096, "the limit is 4096", |bytes| storage.store(&*"x".repeat(bytes - 1), &1));
    edge(128, "nested", |depth| {
        storage.store_yaml("deep", ["[".repeat(depth), "]".repeat(depth)].concat().as_bytes())
    });
    refuses("limit", storage.store_yaml("long", &vec![0; (64 << 20) + 1]));
    refuses("GiB", storage.store_bytes("huge", &vec![0; (1 << 30) + 1]));
}

#[test]
fn files_that_refer_to_one_another() {
    struct Link;
    impl Asset for Link {
        fn load(file: &mut Source) -> Result<Self> {
            let next = file.text()?;
            Ok(if next.is_empty() { Self } else { file.decode(&next)? })
        }
    }
    edge(32, "32 deep", |count| {
        let next = |n: usize| if n == count { String::new() } else { (n + 1).to_string() };
        let files: Vec<_> = (1..=count).map(|n| (n.to_string(), next(n))).collect();
        with_files(&files, |mut assets| Ok(assets.load_now::<Link>("1")?))
    });
}

#[test]
fn images_and_sheets() {
    edge(32_768, "too large", |side| Image::decode(&Image::new(side as u32, 1).encode_png()?, "f"));
    let mut renderer = Renderer::software(uvec2(1, 1));
    renderer.set_image(Handle::of("a"), &Image::new(16_384, 1)).unwrap();
    refuses("16384", renderer.set_image(Handle::of("b"), &Image::new(16_385, 1)));
    edge(65_535, "65535 at most", |count| {
        engine::sprite::Grid::new(1, 1).sheet(Handle::NONE, uvec2(count as u32, 1))
    });
    // 64 runs of 16,384 frames, and then one more frame.
    let runs = lines(64, |n| format!("  a{n}: {{from: 0, to: 16383}}\n"));
    edge(0, "more than 1048576 frames", |more| {
        let last = "  z: {frames: [0]}".repeat(more);
        let text = format!("image: dots.png\ncell: [2, 2]\nanimations:\n{runs}{last}");
        load::<SpriteSheet>("a.yaml", text)
    });
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
    let json = |frames: usize, tags: usize| {
        let (frames, tags) =
            (vec![frame; frames], vec![r#"{"name": "", "from": 0, "to": 1023}"#; tags]);
        let meta = format!(r#"{{"image": "dots.png", "frameTags": [{}]}}"#, tags.join(","));
        load::<SpriteSheet>(
            "a.json",
            format!(r#"{{"frames": [{}], "meta": {meta}}}"#, frames.join(",")),
        )
    };
    refuses("more than 1048576 frames", json(1024, 1025));
}

#[test]
fn sounds() {
    // Eight bits at 100 Hz.
    let wav = |frames: usize| {
        let fields = [16, 1 | 1 << 16, 100, 100, 1 | 8 << 16].map(u32::to_le_bytes).concat();
        let length = (frames as u32).to_le_bytes();
        [&b"RIFF\0\0\0\0WAVEfmt "[..], &fields, b"data", &length, &vec![128; frames]].concat()
    };
    edge(6 * 3600 * 100, "more than 6 hours", |frames| Music::decode(&wav(frames), "f"));
    assert_eq!(SoundInfo::decode(&wav(60_001), "f").unwrap().frames, 60_001);
    refuses("601", Sound::decode(&wav(60_001), "f"));
}

#[test]
fn maps() {
    let tmx = |size: &str, body: &str| {
        load::<TileMap>("a.tmx", format!("<map {size} tilewidth='1' tileheight='1'>{body}</map>"))
    };
    let tiny = "width='1' height='1'";
    edge(100, "more than 100 deep", |depth| {
        tmx(tiny, &["<group>".repeat(depth - 1), "</group>".repeat(depth - 1)].concat())
    });
    edge(65_536, "65536", |x| {
        let chunk = format!("<chunk x='{x}' y='0' width='1' height='1'>0</chunk>");
        tmx("infinite='1'", &format!("<layer><data encoding='csv'>{chunk}</data></layer>"))
    });
    // At the limit, the complaint is that the cells are not there.
    let cells = |rows| tmx(&format!("width='16384' height='{rows}'"), "<layer><data/></layer>");
    refuses("need 134217728 tiles", cells(8192));
    refuses("limit of 134217728 cells", cells(8193));
    let image = "<image source='gone.png' width='3' height='32768'/>";
    let small = "<image source='gone.png' width='32768' height='13'/>";
    let sets =
        [(1, image), (100_000, small), (600_000, "<image source='x.png' width='1' height='1'/>")];
    let set = |(id, image)| {
        format!("<tileset firstgid='{id}' tilewidth='1' tileheight='1'>{image}</tileset>")
    };
    refuses("line 3: the tilesets have more than the limit", tmx(tiny, &sets.map(set).join("\n")));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    std::fs::File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    refuses("over the limit", engine::resource::decode_file::<TileMap>(path));
    edge(16_384, "from 1 to 16384", |side| {
        engine::view::tilemap::export_map(
            &TileMap::new(uvec2(side as u32, 1), uvec2(1, 1)),
            &Assets::default(),
        )
    });
}

#[test]
fn scenes() {
    edge(32, "more than 32 deep", |depth| {
        let (open, close) = ("{children: {a: ".repeat(depth - 1), "}}".repeat(depth - 1));
        scene(format!("entities:\n  a: {open}{{}}{close}"))
    });
    let family = |count| format!("{{children: {{{}}}}}", lines(count, |n| format!("c{n}: {{}}, ")));
    edge(4096, "more than 4096", |count| scene(format!("entities:\n  a: {}", family(count - 1))));
    edge(4 << 20, "at most", |count| {
        load::<ParticleEffect>("a.yaml", format!("version: 1\ncapacity: {count}"))
    });
    edge(32, "more than 32 parts", |parts| {
        let property =
            format!("<properties><property name='own{}'/></properties>", ".a".repeat(parts - 1));
        let objects = format!("<objectgroup><object type='a'>{property}</object></objectgroup>");
        let map = format!("<map width='1' height='1' tilewidth='1' tileheight='1'>{objects}</map>");
        let scene = "version: 1\nmap: a.tmx\nprefabs: {a: {}}".to_owned();
        let files = [("a.tmx".to_owned(), map), ("a.yaml".to_owned(), scene)];
        let outline = with_files(&files, |assets| Outline::read(assets, "a.yaml"))?;
        outline.rejected.first().map_or(Ok(()), |(_, reason)| Err(Error::msg(reason)))
    });

    struct Stack;
    impl Module for Stack {
        fn load(&mut self, cx: &mut Cx) -> Result {
            cx.scenes_mut().register("a", || Empty).set_default("a");
            Ok(())
        }
    }
    edge(64, "more than 64 scenes", |count| -> Result {
        let mut game = App::new("limits").harness(Stack)?;
        (1..count).try_for_each(|_| game.cx_mut().push_scene("a").and_then(|()| game.ticks(2)))?;
        assert_eq!(game.cx().scenes().stack().len(), count);
        Ok(())
    });
}

#[test]
fn a_scene_that_multiplies_its_children() {
    // The prefab and each of 31 entities have 2,048 children.
    let prefab = format!("{{children: {{{}}}}}", lines(2048, |n| format!("c{n}: {{}}, ")));
    let entities = lines(31, |n| format!("  e{n}: big\n"));
    let text = format!(
        "prefabs:\n  big: {prefab}\nentities:\n{entities}  last: {{children: {{a: {{}}}}}}"
    );
    refuses("last: the prefabs and entities have more than 65536 children", scene(text));
}

#[test]
fn translations() {
    let texts = Translations::new();
    let names: Vec<String> = (0..13).map(|n| format!("{{{n}}}")).collect();
    let pattern = names.join(" ");
    let message = (0..13).fold(texts.preview(&pattern), |message, n| message.arg(n));
    assert!(message.to_string().ends_with("10 11 {12}"));
    edge(8, "more than 8 deep", |depth| {
        let text =
            ["{n, select, other {".repeat(depth), "x".to_owned(), "} }".repeat(depth)].concat();
        let file = TranslationFile::parse(format!("a: '{text}'").as_bytes(), "en.yaml").unwrap();
        file.problems(None).pop().map_or(Ok(()), Err)
    });
    edge(160, "1 to 160", |length| {
        TranslationFile::parse(b"a: b", "en.yaml")?.add_key(&"é".repeat(length))
    });
    edge(21, "expected a header", |row| {
        let csv = format!("{}key,en\na,b\n", "title\n".repeat(row - 1));
        TranslationFile::new().import_csv(csv.as_bytes(), "f")
    });
}

#[test]
fn input() {
    edge(1_000_000, "at most 1000000", |times| {
        Script::parse(
            format!("events: [{{tick: 0, key: A, every: 1, times: {times}}}]").as_bytes(),
            "f",
        )
    });
    edge(7, "no such pad", |index| PadId::new(index).ok_or("no such pad"));
    edge(900, "between 0 and 0.9", |zone| Input::new().set_dead_zone(zone as f32 / 1000.0));
}

#[test]
fn the_world_and_physics() {
    refuses("at most 16777216", App::new("limits").set("ecs.capacity", 16_777_217).harness(Empty));
    edge(8, "9", |corners| {
        let corner = |n: usize| Vec2::from_angle(n as f32 * 0.6) * 50.0;
        Shape::polygon(&(0..corners).map(corner).collect::<Vec<_>>())
    });
    refuses("8193", GridCollider::new(IRect::new(0, 0, 8192, 8193), Vec2::ONE));
}

#[test]
#[should_panic = "at most 24 components"]
fn a_query_of_25_components() {
    type Five<'a> = (&'a u8, &'a u8, &'a u8, &'a u8, &'a u8);
    World::new().query::<(Five, Five, Five, Five, Five)>().count();
}

#[test]
fn replication() {
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Part<const N: usize>;

    let idle = || Protocol::new(|_: &mut Step, _: &Vec<u8>| {}).capacity(4, 8);
    let serve = |protocol: Protocol, fill: &dyn Fn(&mut World)| -> Result {
        let (mut world, mut game) = (World::new(), App::new("limits").harness(Empty)?);
        let mut server = Authority::new(protocol, &mut world, game.cx_mut().events())?;
        server.join_direct(0, "Ada");
        fill(&mut world);
        server.begin_tick(&mut world, game.cx_mut().events())?;
        Ok(server.end_tick(&world, |_, _, _| {})?)
    };
    edge(64, "1 to 64", |seats| serve(idle().seats(seats as u8), &|_| {}));
    macro_rules! declare {
        ($($n:literal)*) => { idle()$(.component::<Part<$n>>(stringify!($n)))* };
    }
    let most = declare!(
        1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
        33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62
    );
    serve(most.clone(), &|_| {}).unwrap();
    refuses("at most 62", serve(most.component::<u8>("63"), &|_| {}));
    edge(65_536, "first 65,536", |count| {
        serve(idle().component::<u8>("last"), &|world| {
            (1..count).for_each(|_| _ = world.spawn(()));
            world.spawn((1_u8,));
        })
    });
    // A list counts its length too, and an entity counts each component.
    edge(1024, "cannot be replicated", |numbers| {
        serve(idle().component::<Vec<u8>>("list"), &|world| {
            _ = world.spawn((vec![1_u8; numbers - 2],))
        })
    });
    edge(32, "32", |numbers| -> Result {
        let mut game = App::new("limits").harness(Empty)?;
        let mut client = Replica::new(idle(), &mut World::new(), game.cx_mut().events())?;
        Ok(client.send_input(&vec![1_u8; numbers - 1]).map(drop)?)
    });
}

#[test]
fn drawing() {
    let mut g = Renderer::software(uvec2(513, 512));
    g.set_image(Handle::of("dot"), &Image::filled(1, 1, [255; 4])).unwrap();
    let mut corner = |width: f32| {
        g.begin_frame();
        g.clear(Color::BLACK);
        g.tiled(Handle::<Image>::of("dot"), Rect::new(0.0, 0.0, width, 512.0));
        g.end_frame().unwrap();
        g.screenshot().unwrap().pixel(5, 5).unwrap()
    };
    assert_eq!((corner(512.0), corner(513.0)), ([255; 4], [0, 0, 0, 255]));

    let mut typesetter = Typesetter::new();
    let mut lines = |bytes: usize| {
        let text = format!("{}\nx", "x".repeat(bytes - 2));
        typesetter.measure(text, &TextStyle::new()).lines
    };
    assert_eq!((lines(256 << 10), lines((256 << 10) + 2)), (2, 1));
}

#[test]
fn the_interface() {
    edge(200, "from 0 to 200", |size| load::<Theme>("a.yaml", format!("sizes: {{gap: {size}}}")));

    struct Form(String);
    impl Module for Form {
        fn info(&self) -> ModuleInfo {
            ModuleInfo::new().presentation()
        }

        fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
            cx.add_ui(|form, _, ui| {
                ui.menu("").show(|ui| _ = ui.field("Name", &mut form.0));
                Ok(())
            });
            Ok(())
        }
    }
    let app = App::new("limits").set("render.enabled", false);
    let mut game = app.harness(Form("x".repeat(99_999))).unwrap();
    game.settle().unwrap();
    game.type_text("ab").unwrap();
    assert_eq!(game.module::<Form>().unwrap().0.len(), 100_000);
}

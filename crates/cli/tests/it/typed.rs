//! Every kind of file that people type, saved in every way that editors save.

use engine::sprite::Image;

use crate::Desk;

/// Each has a word with accents, or a comment where the format has no free text.
const FILES: [(&str, &str); 11] = [
    ("config.yaml", "window:\n  title: Café Ærø\naudio:\n  voices: 32\n"),
    ("demo.yaml", "events:\n  - tick: 5\n    text: Café Ærø\n  - {after: 2, key: Enter}\n"),
    (
        "i18n/i18n.yaml",
        "languages:\n  fr:\n    café: Café Ærø\n    long: >\n      un\n      deux\n",
    ),
    (
        "sheet.yaml",
        "image: Café Ærø.png\ncell: [2, 2]\nanimations:\n  Café Ærø: {from: 0, to: 1}\n",
    ),
    (
        "scenes/a.yaml",
        "version: 1\nentities:\n  Café Ærø:\n    sprite: Café Ærø.png\n    light: 4\n",
    ),
    ("effects/a.yaml", "version: 1\n# Café Ærø\nrate: 12\nlife: [1, 2]\ncolor: ['#ff8800']\n"),
    ("themes/a.yaml", "name: Café Ærø\nextends: light\nsizes:\n  text: 21\n"),
    ("owls/mod.yaml", "format: 1\nid: owls\nname: Café Ærø\n"),
    (
        "map.tmx",
        "<?xml version='1.0' encoding='UTF-8'?>\n<map width='2' height='1' tilewidth='2' tileheight='2'>\n\
         <tileset firstgid='1' tilewidth='2' tileheight='2'><image source='Café Ærø.png'/></tileset>\n\
         <layer name='Café Ærø'><data encoding='csv'>\n1,\n2\n</data></layer>\n</map>\n",
    ),
    (
        "map.tmj",
        "{\"width\": 1, \"height\": 1, \"tilewidth\": 2, \"tileheight\": 2,\n\
         \"layers\": [{\"type\": \"group\", \"name\": \"Café Ærø\"}]}\n",
    ),
    (
        "sheet.json",
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}}],\n\
         \"meta\": {\"image\": \"Café Ærø.png\"}}\n",
    ),
];

type Save = fn(&str) -> Vec<u8>;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

const WAYS: [(&str, Save); 7] = [
    ("a BOM", |text| format!("\u{feff}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("Notepad's Unicode", |text| {
        utf16(&format!("\u{feff}{text}").replace('\n', "\r\n"), u16::to_le_bytes)
    }),
    ("big-endian UTF-16 with no BOM", |text| utf16(text, u16::to_be_bytes)),
    ("spaces after the keys and lines", |text| {
        // In a block of text, they are part of it.
        let spaced = text.replace(": ", ":   ").replace('\n', " \t\n");
        spaced.replace("un \t", "un").replace("deux \t", "deux").into()
    }),
    ("blank lines around it", |text| format!("\n  \n{text}\n\n").into()),
    ("no last line ending", |text| {
        text.strip_suffix("}\n").map_or(text.into(), |it| format!("{it}}}").into())
    }),
];

#[test]
fn each_reads_the_same_however_it_was_saved_or_says_why_not() {
    let desk = Desk::new();
    desk.write("Café Ærø.png", Image::new(4, 2).encode_png().unwrap());
    for (path, text) in FILES {
        let inspect = |bytes: Vec<u8>| {
            desk.write(path, bytes);
            desk.run(&["inspect", path])
        };
        let clean = inspect(text.into());
        assert!(clean.code == Some(0) && clean.err.is_empty(), "{clean:?}");
        for (way, save) in WAYS {
            let outcome = inspect(save(text));
            assert_eq!(outcome.out, clean.out, "{path} with {way}: {}", outcome.err);
        }
        let windows_1252 = text.chars().map(|c| c as u8).collect();
        inspect(windows_1252).fails_with("save the file as UTF-8");
    }
}

#[test]
fn a_no_break_space_is_named_as_the_cause() {
    let desk = Desk::new();
    for (path, text) in [
        ("config.yaml", "audio:\n  voices:~32"),
        ("config.yaml", "audio:\n  ~voices: 32"),
        ("config.yaml", "audio: {voices~: 32}"),
        ("config.yaml", "audio:\n  voices: 32~# many"),
        ("config.yaml", "audio:\n  voices: 32\n~ enabled: true"),
        ("demo.yaml", "events:\n  -~tick: 5\n    key: Enter"),
        ("scenes/a.yaml", "version: 1\nbackground:~gold~# warm"),
        ("themes/a.yaml", "colors: {accent:~gold}"),
        ("map.tmx", "<map width='2'~height='1'/>"),
        ("map.tmj", "{\"width\":~1}"),
        ("sheet.json", "{\"frames\":~[]}"),
    ] {
        desk.write(path, text.replace('~', "\u{a0}"));
        desk.run(&["inspect", path]).fails_with("no-break");
    }
}

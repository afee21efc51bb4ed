//! Paths, layers and streams.

use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use engine_resource::{ResourceError, Resources};
use proptest::prelude::*;
use zip::CompressionMethod::{self, Deflated, Stored};

use crate::{Ship, folder, write};

fn archive(dir: &Path, method: CompressionMethod, files: &[(&str, &str)]) -> PathBuf {
    let location = dir.join(format!("{method}.zip"));
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&location).unwrap());
    for (name, content) in files {
        let options = zip::write::SimpleFileOptions::default().compression_method(method);
        zip.start_file(name, options).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    location
}

/// Runs a check on the same files as a folder and as both kinds of archive.
fn in_every_form(files: &[(&str, &str)], check: impl Fn(Resources)) {
    let (dir, zips) = (folder(files), folder(&[]));
    check(Resources::open(&dir).unwrap());
    for method in [Stored, Deflated] {
        check(Resources::open(archive(zips.path(), method, files)).unwrap());
    }
}

#[test]
fn a_path_can_be_written_in_many_ways() {
    in_every_form(&[("ships/red.yaml", "\u{feff}speed: 3\r\n")], |files| {
        for path in
            ["ships/red.yaml", "ships\\red.yaml", "/ships//./red.yaml", "a/../ships/red.yaml"]
        {
            assert_eq!(files.yaml::<Ship>(path).unwrap().speed, 3);
        }
        assert!(files.text(["ships", "red.yaml"]).unwrap().starts_with("speed"));
        assert!(files.exists("ships") && files.exists("ships/red.yaml") && !files.exists("ship"));
        assert!(matches!(files.read("ships"), Err(ResourceError::NotFound { .. })));
    });
}

#[test]
fn a_wrong_letter_case_fails_everywhere_and_names_the_file() {
    in_every_form(&[("art/hero.png", "")], |files| {
        for path in ["art/Hero.png", "ART/hero.png"] {
            let error = files.read(path).unwrap_err().to_string();
            assert!(error.contains("did you mean `art/hero.png`? Letter case matters"), "{error}");
            assert!(!files.exists(path));
        }
    });
}

#[test]
fn a_missing_file_names_every_layer_and_the_nearest_file() {
    let (base, extra) = (folder(&[("art/hero.png", "")]), folder(&[]));
    let files = Resources::open(&base).unwrap().with_layer(&extra).unwrap();
    for path in ["art/heor.png", "atr/hero.png", "hero.png", "art/hero.aseprite"] {
        let error = files.read(path).unwrap_err().to_string();
        assert!(error.contains("did you mean `art/hero.png`?"), "{error}");
        assert!(files.layers().all(|layer| error.contains(layer.to_str().unwrap())), "{error}");
    }
}

#[test]
fn no_path_leaves_the_root() {
    let dir = folder(&[("secret", "no"), ("data/inner/file", "yes")]);
    let files = Resources::open(dir.path().join("data")).unwrap();
    for path in ["../secret", "inner/../../secret", "..\\secret", "C:\\secret", "inner/C:secret"] {
        assert!(matches!(files.read(path), Err(ResourceError::OutsideRoot { .. })), "{path}");
    }
    assert!(files.read(dir.path().join("secret").to_str().unwrap()).is_err());
    assert!(Resources::open(archive(dir.path(), Stored, &[("../evil", "")])).is_err());

    #[cfg(unix)]
    {
        let link =
            |target, name| std::os::unix::fs::symlink(target, dir.path().join(name)).unwrap();
        link("..", "data/up");
        link("..", "data/inner/loop");
        link("inner/file", "data/alias");
        assert!(matches!(files.read("up/secret"), Err(ResourceError::OutsideRoot { .. })));
        assert_eq!(files.text("alias").unwrap(), "yes");
        assert_eq!(files.list_all("").unwrap(), ["alias", "inner/file"]);
    }
}

#[test]
fn later_layers_hide_and_add_to_earlier_ones() {
    let (base, top) = (folder(&[("a/1", "base"), ("a/2", "base"), ("a/3", "base")]), folder(&[]));
    let zip = archive(top.path(), Deflated, &[("a\\2", "zip"), ("a/3", "zip"), ("a/b/4", "zip")]);
    write(&top, "loose/a/3", "loose");
    let files = Resources::open(&base).unwrap().with_layer(zip).unwrap();
    let files = files.with_layer(top.path().join("loose")).unwrap();

    assert_eq!(["a/1", "a/2", "a/3"].map(|it| files.text(it).unwrap()), ["base", "zip", "loose"]);
    let listing = files.list("a").unwrap();
    let names: Vec<_> = listing.iter().map(|entry| (entry.name(), entry.is_dir())).collect();
    assert_eq!(names, [("1", false), ("2", false), ("3", false), ("b", true)]);
    assert_eq!(files.list_all("").unwrap(), ["a/1", "a/2", "a/3", "a/b/4"]);
}

#[test]
fn a_stream_seeks_within_its_file_on_another_thread() {
    in_every_form(&[("before", "xxxx"), ("song", "0123456789"), ("after", "yyyy")], |files| {
        let mut stream = files.stream("song").unwrap();
        assert_eq!(stream.len(), 10);
        let mut rest_from = move |position| {
            let mut text = String::new();
            stream.seek(position).and_then(|_| stream.read_to_string(&mut text)).ok().map(|_| text)
        };
        let check = move || {
            assert_eq!(rest_from(SeekFrom::End(-3)).unwrap(), "789");
            assert_eq!(rest_from(SeekFrom::Start(12)).unwrap(), "");
            assert_eq!(rest_from(SeekFrom::Current(-4)).unwrap(), "89");
            assert_eq!(rest_from(SeekFrom::Current(-11)), None);
            assert_eq!(rest_from(SeekFrom::Start(0)).unwrap(), "0123456789");
        };
        std::thread::spawn(check).join().unwrap();
    });
}

#[test]
fn a_damaged_archive_gives_errors_and_never_wrong_bytes() {
    let dir = folder(&[]);
    let location = archive(dir.path(), Deflated, &[("a.txt", "some text, some text")]);
    let whole = std::fs::read(&location).unwrap();
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 0x81;
        for bytes in [&flipped[..], &whole[..at]] {
            std::fs::write(&location, bytes).unwrap();
            if let Ok(text) = Resources::open(&location).and_then(|files| files.read("a.txt")) {
                assert_eq!(text, b"some text, some text", "byte {at}");
            }
        }
    }
}

#[test]
fn a_huge_file_is_refused_at_once_and_can_be_streamed() {
    let dir = folder(&[]);
    let size = engine_resource::MAX_FILE_SIZE + 1;
    std::fs::File::create(dir.path().join("film")).unwrap().set_len(size).unwrap();
    let files = Resources::open(&dir).unwrap();
    assert!(matches!(files.read("film"), Err(ResourceError::TooLarge { .. })));
    assert_eq!(files.stream("film").unwrap().len(), size);
}

#[test]
fn no_made_up_path_reads_outside() {
    let dir = folder(&[("s", "outside"), ("data/s", "inside"), ("data/d/s", "inside")]);
    let files = Resources::open(dir.path().join("data")).unwrap();
    let config = ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    proptest!(config, |(path in r"((\.\.|\.|d|data|\x00|)[/\\]){0,6}s")| {
        prop_assert_ne!(files.text(&path).unwrap_or_default(), "outside");
    });
}

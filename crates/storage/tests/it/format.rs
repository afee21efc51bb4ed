//! The files as `docs/storage-format.md` describes them. The fixture must open in every release.

use std::fs;
use std::path::Path;

use engine_storage::{Storage, StorageError};
use tempfile::TempDir;

const AUDIO: &str = "00000000-0000-4000-8000-000000000001";

fn fixture() -> TempDir {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/storage/v1");
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("data")).unwrap();
    fs::copy(source.join("index"), dir.path().join("index")).unwrap();
    for file in fs::read_dir(source.join("data")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), dir.path().join("data").join(file.file_name())).unwrap();
    }
    dir
}

#[test]
fn frozen_format_1_opens_whole_with_its_unfinished_transaction() {
    for keep_index in [true, false] {
        let dir = fixture();
        if !keep_index {
            fs::remove_file(dir.path().join("index")).unwrap();
        }
        let storage = Storage::open(&dir).unwrap();
        let found = crate::contents(&storage);
        let expected = [
            ("gameEngine/audioOptions", &b"volume: 0.5\n"[..]),
            ("players/a%2Fb 宇", b"first frame, second frame"),
            ("slots/1/hero", b"coppers: 300\n"),
        ];
        assert_eq!(found, expected.map(|(path, bytes)| (path.into(), bytes.into())).into());

        let audio = storage.entry("gameEngine/audioOptions").unwrap().unwrap();
        let saved_at = audio.modified().duration_since(std::time::UNIX_EPOCH).unwrap();
        assert_eq!((audio.id().to_string().as_str(), saved_at.as_secs()), (AUDIO, 1_700_000_000));
        assert_eq!(storage.entry("slots/1/hero").unwrap().unwrap().version(), 2);
        storage.restore_previous(audio.id()).unwrap();
        assert_eq!(storage.load_bytes(audio.id()).unwrap().unwrap(), b"volume: 1.0\n");
        assert!(storage.verify().unwrap().is_ok());
    }
}

#[test]
fn an_object_is_an_ordinary_zstd_file() {
    let dir = tempfile::tempdir().unwrap();
    let id = Storage::open(&dir).unwrap().store("a", &[1, 2]).unwrap();
    let file = fs::File::open(dir.path().join(format!("data/{id}"))).unwrap();
    assert_eq!(zstd::decode_all(file).unwrap(), b"- 1\n- 2\n");
}

#[test]
fn an_object_in_a_later_format_is_refused_and_left_untouched() {
    let dir = fixture();
    let file = dir.path().join("data").join(AUDIO);
    let mut bytes = fs::read(&file).unwrap();
    bytes[12] = 2;
    let end = 4 + usize::from(bytes[4]);
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
    fs::write(&file, &bytes).unwrap();

    let (storage, path) = (Storage::open(&dir).unwrap(), "gameEngine/audioOptions");
    let errors = [
        storage.load_bytes(path).err(),
        storage.store(path, &0).err(),
        storage.rename(path, "elsewhere").err(),
        storage.restore_previous(path).err(),
    ];
    for error in errors {
        assert!(matches!(error, Some(StorageError::Newer { found: 2, known: 1, .. })), "{error:?}");
    }
    assert_eq!(fs::read(&file).unwrap(), bytes);
}

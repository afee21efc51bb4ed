//! Other people's files, against values from other decoders.

use std::{collections::HashMap, path::Path};

use serde_json::Value;

use crate::Desk;

type Row = HashMap<String, String>;

fn table(path: &Path) -> Vec<Row> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    lines.map(|cells| header.clone().zip(cells).collect()).collect()
}

/// Inspects every file of `expected.tsv`, compares the `exact` columns, and leaves the rest to `check`.
fn each(folder: &str, exact: &[&str], check: impl Fn(&Path, &Row, &Value)) {
    let Some(corpus) = std::env::var_os("ENGINE_CORPUS") else {
        return println!("skipped: ENGINE_CORPUS is not set");
    };
    let folder = std::path::absolute(Path::new(&corpus).join(folder)).unwrap();
    let (desk, rows) = (Desk::new(), table(&folder.join("expected.tsv")));
    assert!(!rows.is_empty());
    for row in rows {
        let found = desk.run(&["inspect", folder.join(&row["file"]).to_str().unwrap()]).json();
        for column in exact {
            assert_eq!(found[column].to_string(), row[*column], "{column} of {}", row["file"]);
        }
        check(&folder, &row, &found);
    }
}

#[test]
fn images_have_the_expected_pixels() {
    each("images", &["width", "height"], |folder, row, found| {
        let (file, digest) = (&row["file"], found["sha256"].as_str().unwrap());
        if row["sha256_rgba8"] != "-" {
            assert_eq!(digest, row["sha256_rgba8"], "{file}");
        } else if file.ends_with(".png") {
            // There are two usual ways to reduce 16 bits to 8. JPEG decoders differ, so it has no digest.
            let others = table(&folder.join("expected-alt.tsv"));
            let other = others.iter().find(|other| other["file"] == *file).unwrap();
            assert!(other.values().any(|allowed| allowed == digest), "{file}");
        }
    });
}

#[test]
fn sounds_have_the_expected_length_and_loudness() {
    each("audio", &["rate", "channels", "frames"], |_, row, found| {
        let difference = found["rms"].as_f64().unwrap() - row["rms"].parse::<f64>().unwrap();
        assert!(difference.abs() < 1e-4, "{} differs by {difference}", row["file"]);
    });
}

#[test]
fn sheets_have_the_expected_frames_and_animations() {
    each("sprites", &["width", "height", "frames"], |_, row, found| {
        if let Some(tags) = row["note"]
            .strip_suffix(" tags")
            .and_then(|note| note.rsplit(' ').next())
            .filter(|tags| *tags != "0")
        {
            assert_eq!(
                found["animations"].as_array().unwrap().len().to_string(),
                tags,
                "{}",
                row["file"]
            );
        }
    });
}

use std::path::{Path, PathBuf};

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

#[test]
fn the_readmes_first_program_is_the_example_and_has_at_most_20_lines() {
    let hello = read("examples/hello.rs");
    let (_, program) = hello.split_once('\n').unwrap();
    assert!(read("../../README.md").contains(program));
    assert!(program.lines().count() <= 20);
}

#[test]
fn every_page_is_linked_and_has_its_samples_compiled() {
    let (readme, compiled) = (read("../../README.md"), read("src/manual.rs"));
    for page in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")).unwrap()
    {
        let name = page.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") {
            assert!(readme.contains(&format!("(docs/{name})")), "the README lacks {name}");
            let has_samples = read(&format!("../../docs/{name}")).contains("```rust");
            assert!(
                !has_samples || compiled.contains(&format!("\"{name}\"")),
                "src/manual.rs lacks {name}"
            );
        }
    }
}

#[test]
fn the_tutorials_steps_add_up_to_the_example_and_its_test() {
    let (tutorial, example) = (read("../../docs/tutorial.md"), read("examples/breakout.rs"));
    let blocks = tutorial.split("```rust,ignore\n").skip(1);
    let mut steps: Vec<_> = blocks.map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(read("tests/examples/breakout.rs").contains(steps.pop().unwrap()));
    let (program, _) = example.split_once('\n').unwrap().1.split_once("\n#[cfg(test)]").unwrap();
    assert_eq!(steps.join("\n"), program);
}

#[test]
fn the_two_small_games_stay_small() {
    assert!(read("examples/breakout.rs").lines().count() <= 150);
    assert!(read("examples/net_pong.rs").lines().count() <= 200);
}

#[test]
fn every_example_is_in_the_index_with_its_picture() {
    let (index, shots) = (read("../../docs/examples.md"), read("../../xtask/gallery/shots.yaml"));
    let examples = files("crates/engine/examples", "rs");
    for name in examples.iter().map(|file| file.file_stem().unwrap().display()) {
        for link in [format!("/examples/{name}.rs)"), format!("(images/examples/{name}.jpg)")] {
            assert!(index.contains(&link), "docs/examples.md lacks {link}");
        }
        assert!(shots.contains(&format!("\n{name}:")), "xtask/gallery/shots.yaml lacks {name}");
    }
    assert_eq!(files("docs/images/examples", "jpg").len(), examples.len(), "cargo xtask gallery");
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(root().join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    let text = std::fs::read_to_string(page).unwrap();
    text.split("\n```").step_by(2).collect::<Vec<_>>().join("\n")
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let slug = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
    };
    prose(page).lines().any(|line| line.starts_with('#') && slug(line) == anchor)
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let folders = [".", "docs", "assets", "games/platformer", "games/shooter", "games/tactics"];
    let (mut links, mut broken) = (0, Vec::new());
    for page in folders.iter().flat_map(|folder| files(folder, "md")) {
        let outside_code: String = prose(&page).split('`').step_by(2).collect();
        let targets = outside_code.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in targets.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !(file.exists() && (anchor.is_empty() || has_heading(&file, anchor))) {
                broken.push(format!("{}: {link}", page.display()));
            }
            links += 1;
        }
    }
    assert!(links > 100 && broken.is_empty(), "of {links} links: {broken:#?}");
}

#[cfg(all(feature = "headless", feature = "client"))]
#[test]
fn the_page_of_keys_has_every_key_with_its_default_and_no_other() {
    use std::collections::BTreeMap;

    struct NoGame;
    impl engine::core::Module for NoGame {}

    let game = engine::App::new("keys").harness(NoGame).unwrap();
    let mut config = game.cx().launch().config().clone();
    config.section::<engine::replication::rooms::RoomsConfig>().unwrap();
    let mut keys: BTreeMap<String, String> = config.keys().into_iter().collect();
    // A harness changes these three.
    let plain = [("crash.enabled", "true"), ("storage.enabled", "true"), ("net.dir", "null")];
    keys.extend(plain.map(|(key, value)| (key.to_owned(), value.to_owned())));

    let (page, mut faults) = (read("../../docs/config-keys.md"), Vec::new());
    for row in page.lines().filter_map(|line| line.strip_prefix("| `")) {
        let (key, rest) = row.split_once("` |").unwrap();
        // A default in words, and not in backticks, stands for a key that is not set.
        let stated = rest.split('|').next().unwrap().trim();
        let stated = stated.strip_prefix('`').and_then(|it| it.strip_suffix('`')).unwrap_or("null");
        match keys.remove(key) {
            Some(default) if default == stated => {}
            Some(default) => faults.push(format!("{key} is {default} by default")),
            None => faults.push(format!("{key} is no key")),
        }
    }
    faults.extend(keys.iter().map(|(key, default)| format!("{key} is missing ({default})")));
    assert!(faults.is_empty(), "docs/config-keys.md: {faults:#?}");
}

use std::path::Path;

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

//! The parts of the docs that are made from results.

use super::row::{self, Row};
use super::{catalog, chart, table};
use crate::{Result, shell};

/// What the docs show now, so that a run of some rows leaves the others as they are.
const RESULTS: &str = "xtask/peers/results.json";
const PAGE: &str = "docs/performance.md";
const CHART: &str = "docs/images/performance.svg";
const README: &str = "README.md";

const START: &str = "<!-- Made by `cargo xtask bench --docs`. -->\n";
const END: &str = "<!-- End of what it makes. -->";

/// The families that have their tables in `docs/scaling.md`.
const ELSEWHERE: [&str; 2] = ["stress.", "scale."];

pub(super) fn update(mut new: Vec<Row>) -> Result {
    new.retain(|row| !ELSEWHERE.iter().any(|family| row.name.starts_with(family)));
    let results = shell::root().join(RESULTS);
    let rows = merged(if results.exists() { row::read(&results)? } else { Vec::new() }, new);
    let files = [
        (PAGE, filled(PAGE, &table::full(&rows))?),
        (README, filled(README, &table::headlines(&rows))?),
        (CHART, chart::svg(&rows)),
    ];
    for (file, text) in files {
        std::fs::write(shell::root().join(file), text)
            .map_err(|error| format!("cannot write {file}: {error}"))?;
    }
    row::write(&results, &rows)?;
    eprintln!("Wrote {PAGE}, {CHART}, {README} and {RESULTS}.");
    Ok(())
}

/// In the catalogue's order, and within one of its entries in the order of the run.
fn merged(mut rows: Vec<Row>, new: Vec<Row>) -> Vec<Row> {
    for row in new {
        match rows.iter_mut().find(|old| old.name == row.name) {
            Some(old) => *old = row,
            None => rows.push(row),
        }
    }
    rows.sort_by_key(|row| catalog::position(&row.name).unwrap_or(usize::MAX));
    rows
}

/// The file's text, with `made` between the marks.
fn filled(file: &str, made: &str) -> Result<String> {
    let text = std::fs::read_to_string(shell::root().join(file))
        .map_err(|error| format!("cannot read {file}: {error}"))?
        .replace("\r\n", "\n");
    let parts = text.split_once(START).and_then(|(head, rest)| Some((head, rest.split_once(END)?)));
    let (head, (_, tail)) = parts.ok_or_else(|| {
        format!("{file} needs these two lines, to say where the figures go:\n{START}{END}")
    })?;
    Ok(format!("{head}{START}\n{made}\n{END}{tail}"))
}

#[cfg(test)]
mod tests {
    use super::super::row::tests::row;
    use super::{PAGE, README, filled, merged};

    #[test]
    fn a_run_of_some_rows_keeps_the_others() {
        let [mixer, text, newer] = [("mixer", 1.0), ("text", 2.0), ("mixer", 3.0)]
            .map(|(name, ours)| row(name, ours, None));
        assert_eq!(merged(vec![mixer], vec![newer.clone(), text.clone()]), [text, newer]);
    }

    #[test]
    fn the_pages_have_a_place_for_the_figures() {
        for file in [PAGE, README] {
            assert!(filled(file, "FIGURES").is_ok_and(|text| text.contains("FIGURES")), "{file}");
        }
    }
}

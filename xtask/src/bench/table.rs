//! Results as Markdown.

use super::catalog::{self, HEADLINES};
use super::row::{Row, figure};

/// Rows with no peer share a line if their names differ only after a catalogued beginning.
fn family(row: &Row) -> &str {
    let known = catalog::find(&row.name).filter(|_| row.peer.is_none() && row.floor.is_none());
    known.map_or(&row.name, |entry| entry.name)
}

fn marked(row: &Row, text: String) -> String {
    if row.misses() { format!("**{text}**") } else { text }
}

fn line(rows: &[Row]) -> String {
    let (row, name) = (&rows[0], family(&rows[0]));
    let work = catalog::find(name).map_or("", |entry| entry.work);
    let part = |row: &Row| {
        let label = row.name[name.len()..].trim_start_matches('.');
        let value = format!("{} {}", figure(row.ours), row.unit);
        if label.is_empty() { value } else { format!("{label}: {value}") }
    };
    let mut ours = Vec::from_iter(rows.iter().map(part)).join("<br>");
    if row.peer.is_none() {
        ours = marked(row, ours);
    }
    let (peer, theirs) = row.peer.clone().unzip();
    let cells = [
        peer,
        theirs.map(figure),
        row.floor.map(figure),
        row.ratio().map(|ratio| marked(row, figure(ratio))),
        row.target().map(|target| target.to_string()),
    ];
    format!(
        "| `{name}` | {work} | {ours} | {} |\n",
        cells.map(Option::unwrap_or_default).join(" | ")
    )
}

/// Every row, and the machines that they were measured on.
pub(super) fn full(rows: &[Row]) -> String {
    let heading = "| row | work | ours | peer | peer's | floor | ratio | target |\n\
                   |---|---|---|---|--:|--:|--:|--:|\n";
    let lines: String = rows.chunk_by(|a, b| family(a) == family(b)).map(line).collect();
    format!("{heading}{lines}\n{}\n", machines(rows))
}

fn machines(rows: &[Row]) -> String {
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for row in rows {
        let name = format!("`{}`", family(row));
        match groups.iter_mut().find(|(machine, _)| *machine == row.machine) {
            Some((_, names)) => names.push(name),
            None => groups.push((&row.machine, vec![name])),
        }
    }
    groups.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
    let sentence = |(index, (machine, mut names)): (usize, (&str, Vec<String>))| {
        let machine = if machine.is_empty() { "not recorded" } else { machine };
        names.dedup();
        match index {
            0 => format!("Machine: {machine}."),
            _ => format!("For {}: {machine}.", names.join(", ")),
        }
    };
    Vec::from_iter(groups.into_iter().enumerate().map(sentence)).join(" ")
}

/// The README's few.
pub(super) fn headlines(rows: &[Row]) -> String {
    let line = |(name, work): &(&str, &str)| {
        let row = rows.iter().find(|row| row.name == *name)?;
        Some(format!("| {work} | {} | {:.1} |\n", row.peer.as_ref()?.0, row.ratio()?))
    };
    let lines: String = HEADLINES.iter().filter_map(line).collect();
    format!("| work | peer | ratio |\n|---|---|--:|\n{lines}")
}

#[cfg(test)]
mod tests {
    use super::super::row::tests::row;
    use super::{Row, full};

    #[test]
    fn misses_are_bold_and_families_share_a_line() {
        let rows = [
            row("ecs.spawn", 2.0, Some(3.0)),
            row("storage.scale.100", 0.5, None),
            row("storage.scale.10000", 0.6, None),
            Row { machine: "N".into(), ..row("new", 1.0, None) },
        ];
        let table = full(&rows);
        for part in [
            "| 2.00 ms | other | 3.00 |  | **1.50** | 2 |\n| `storage.scale` |",
            "| 100: 0.500 ms<br>10000: 0.600 ms |  |  |  |  |  |\n| `new` |  | 1.00 ms |",
            "Machine: M. For `new`: N.",
        ] {
            assert!(table.contains(part), "{part} is not in {table}");
        }
    }
}

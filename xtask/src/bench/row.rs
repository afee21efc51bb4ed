//! One result, and files of them.

use std::path::Path;

use serde_json::{Value, json};

use super::catalog::{self, Target};
use crate::Result;
use crate::shell::text;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Row {
    pub(super) name: String,
    pub(super) unit: String,
    pub(super) ours: f64,
    pub(super) peer: Option<(String, f64)>,
    pub(super) floor: Option<f64>,
    pub(super) machine: String,
}

impl Row {
    pub(super) fn from_json(row: &Value) -> Option<Self> {
        Some(Self {
            name: row["name"].as_str()?.into(),
            unit: row["unit"].as_str()?.into(),
            ours: row["ours"].as_f64()?,
            peer: row["peer"].as_str().map(String::from).zip(row["peer_value"].as_f64()),
            floor: row["floor"].as_f64(),
            machine: text(&row["machine"]).into(),
        })
    }

    fn to_json(&self) -> Value {
        let (peer, peer_value) = self.peer.clone().unzip();
        json!({
            "name": self.name, "unit": self.unit, "ours": self.ours,
            "peer": peer, "peer_value": peer_value, "ratio": self.ratio(),
            "floor": self.floor, "machine": self.machine,
        })
    }

    /// The peer's cost divided by ours.
    pub(super) fn ratio(&self) -> Option<f64> {
        self.peer.as_ref().map(|(_, theirs)| theirs / self.ours)
    }

    pub(super) fn target(&self) -> Option<Target> {
        catalog::find(&self.name).filter(|entry| entry.name == self.name)?.target
    }

    /// Within 5% of a target counts as reached.
    pub(super) fn misses(&self) -> bool {
        self.target().is_some_and(|target| match target {
            Target::Ratio(least) => self.ratio().is_none_or(|ratio| ratio < least * 0.95),
            Target::AtLeast(least) => self.ours < least * 0.95,
            Target::Under(most) => self.ours > most * 1.05,
        })
    }

    pub(super) fn print_heading() {
        print_line(["name", "ours", "unit", "floor", "peer's", "ratio", "target", "peer"]);
    }

    pub(super) fn print(&self) {
        let (peer, theirs) = self.peer.clone().unzip();
        let [ours, floor, theirs, ratio] = [Some(self.ours), self.floor, theirs, self.ratio()]
            .map(|value| value.map_or("-".into(), figure));
        let target = self.target().map_or("-".into(), |target| target.to_string());
        let peer = peer.unwrap_or_default() + if self.misses() { " (missed)" } else { "" };
        print_line([&self.name, &ours, &self.unit, &floor, &theirs, &ratio, &target, &peer]);
    }
}

fn print_line([name, ours, unit, floor, theirs, ratio, target, peer]: [&str; 8]) {
    println!("{name:<34}{ours:>9} {unit:<7}{floor:>8}{theirs:>9}{ratio:>8}{target:>12}  {peer}");
}

/// Three significant digits, or the whole number with its thousands marked.
pub(super) fn figure(value: f64) -> String {
    if value == 0.0 || !value.is_finite() {
        return value.to_string();
    }
    let decimals = (2.0 - (value.abs() * 1.0005).log10().floor()).clamp(0.0, 6.0) as usize;
    let mut digits = format!("{:.decimals$}", value.abs());
    if decimals == 0 {
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    }
    if value < 0.0 { format!("-{digits}") } else { digits }
}

pub(super) fn read(file: &Path) -> Result<Vec<Row>> {
    let place = file.display();
    let text = std::fs::read_to_string(file).map_err(|e| format!("cannot read {place}: {e}"))?;
    let rows: Vec<Value> = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| format!("{place} is not what `bench --json` writes: {error}"))?;
    let row = |(row, number)| {
        let lacking = || format!("{place}: row {number} needs a `name`, a `unit` and `ours`");
        Row::from_json(row).ok_or_else(|| lacking().into())
    };
    rows.iter().zip(1..).map(row).collect()
}

/// A JSON array, with a row on each line.
pub(super) fn write(file: &Path, rows: &[Row]) -> Result {
    let lines = Vec::from_iter(rows.iter().map(|row| row.to_json().to_string())).join(",\n");
    std::fs::write(file, format!("[\n{lines}\n]\n"))
        .map_err(|error| format!("cannot write {}: {error}", file.display()).into())
}

#[cfg(test)]
pub(super) mod tests {
    use super::{Row, figure};

    pub(crate) fn row(name: &str, ours: f64, theirs: Option<f64>) -> Row {
        let peer = theirs.map(|value| ("other".into(), value));
        Row { name: name.into(), unit: "ms".into(), ours, peer, floor: None, machine: "M".into() }
    }

    #[test]
    fn figures_have_three_digits() {
        let values = [0.024_91, 1.0, 9.999, 45.23, 670.4, 999.7, 2006.0, 123_456.0, 1_234_567.0];
        let expected = "0.0249 1.00 10.0 45.2 670 1,000 2,006 123,456 1,234,567";
        assert_eq!(values.map(figure).join(" "), expected);
    }

    #[test]
    fn a_target_is_missed_by_more_than_a_twentieth() {
        let misses = |name, ours, theirs| row(name, ours, theirs).misses();
        assert!(misses("ecs.spawn", 1.0, Some(1.89)) && !misses("ecs.spawn", 1.0, Some(1.91)));
        assert!(
            misses("net.shooter.rooms", 230.0, None) && !misses("net.shooter.rooms", 900.0, None)
        );
        assert!(
            misses("net.shooter.bytes", 4800.0, None) && !misses("net.shooter.bytes", 9.0, None)
        );
    }

    #[test]
    fn a_row_comes_back_from_json() {
        for row in [row("a", 1.5, Some(3.0)), Row { floor: Some(0.5), ..row("b", 2.0, None) }] {
            assert_eq!(Row::from_json(&row.to_json()), Some(row));
        }
    }
}

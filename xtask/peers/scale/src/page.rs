//! Writing tables into `docs/scaling.md`.

use engine::prelude::*;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/scaling.md");

/// With about three digits.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

/// Replaces the table that follows `<!-- NAME -->`, if the environment asks for that.
pub fn write(name: &str, head: &[String], rows: &[Vec<String>]) -> Result {
    if std::env::var_os("BENCH_WRITE").is_none() {
        return Ok(());
    }
    let (text, marker) = (std::fs::read_to_string(PAGE)?, format!("<!-- {name} -->\n"));
    let lost = || Error::msg(format!("docs/scaling.md has no line <!-- {name} -->"));
    let (before, rest) = text.split_once(&marker).ok_or_else(lost)?;
    let after: String = rest.split_inclusive('\n').skip_while(|it| it.starts_with('|')).collect();
    let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
    let rule = format!("|---|{}\n", "--:|".repeat(head.len() - 1));
    let body: String = rows.iter().map(|row| line(row)).collect();
    Ok(std::fs::write(PAGE, format!("{before}{marker}{}{rule}{body}{after}", line(head)))?)
}

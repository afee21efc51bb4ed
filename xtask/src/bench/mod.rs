//! `cargo xtask bench`: runs the benchmarks in `xtask/peers`, and writes down what they found.

mod catalog;
mod chart;
mod docs;
mod machine;
mod row;
mod run;
mod table;

use self::row::Row;
use crate::Result;

const USAGE: &str = "bench [NAME] [--json FILE] [--docs] [--from FILE]";

#[derive(Debug, Default, PartialEq)]
struct Options<'a> {
    prefix: Option<&'a str>,
    json: Option<&'a str>,
    /// A file that `--json` wrote, to take the rows from in place of a run.
    from: Option<&'a str>,
    docs: bool,
}

impl<'a> Options<'a> {
    fn parse(mut arguments: &[&'a str]) -> Result<Self> {
        let mut options = Self::default();
        loop {
            let taken;
            (taken, options) = match *arguments {
                [] => return Ok(options),
                ["--json", file, ..] => (2, Self { json: Some(file), ..options }),
                ["--from", file, ..] => (2, Self { from: Some(file), ..options }),
                ["--docs", ..] => (1, Self { docs: true, ..options }),
                [name, ..] if options.prefix.is_none() && !name.starts_with('-') => {
                    (1, Self { prefix: Some(name), ..options })
                }
                [other, ..] => {
                    return Err(format!("cannot make sense of `{other}`; usage: {USAGE}").into());
                }
            };
            arguments = &arguments[taken..];
        }
    }
}

pub(crate) fn run(arguments: &[&str]) -> Result {
    let options = Options::parse(arguments)?;
    let prefix = options.prefix.unwrap_or_default();
    let (rows, failed) = match options.from {
        Some(file) => (saved(file, prefix)?, Vec::new()),
        None => run::all(prefix, options.docs)?,
    };
    if let Some(file) = options.json {
        row::write(file.as_ref(), &rows)?;
    }
    if !failed.is_empty() {
        let unwritten = if options.docs { ", so the docs are as they were" } else { "" };
        return Err(format!("{} failed{unwritten}", failed.join(" and ")).into());
    }
    if rows.is_empty() {
        return Err(format!("no row starts with `{prefix}`").into());
    }
    if options.docs { docs::update(rows) } else { Ok(()) }
}

fn saved(file: &str, prefix: &str) -> Result<Vec<Row>> {
    let mut rows = row::read(file.as_ref())?;
    rows.retain(|row| row.name.starts_with(prefix));
    Row::print_heading();
    rows.iter().for_each(Row::print);
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::Options;

    #[test]
    fn options_come_in_any_order() {
        let expected = Options { prefix: Some("ecs"), json: Some("a"), from: None, docs: true };
        for arguments in [["ecs", "--json", "a", "--docs"], ["--docs", "--json", "a", "ecs"]] {
            assert_eq!(Options::parse(&arguments).ok().as_ref(), Some(&expected));
        }
        for arguments in [&["--json"][..], &["ecs", "net"], &["--doc"]] {
            assert!(Options::parse(arguments).is_err());
        }
    }
}

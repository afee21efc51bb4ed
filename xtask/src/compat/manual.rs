//! The config keys and flags in a release's manual are still in today's.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::release::Release;
use crate::Result;
use crate::shell;

type Finder = fn(&str) -> BTreeSet<&str>;

const PAGES: [(&str, Finder); 5] = [
    ("docs/config-keys.md", keys),
    ("docs/running.md", flags),
    ("docs/cli.md", flags),
    ("docs/check.md", flags),
    ("docs/shipping.md", flags),
];

pub(super) fn lost(release: &Release) -> Result<Vec<String>> {
    let mut breaks = Vec::new();
    for (page, find) in PAGES {
        let (then, now) = (read(&release.sources(), page)?, read(shell::root(), page)?);
        let (then, now) = (find(&then), find(&now));
        breaks.extend(then.difference(&now).map(|word| format!("`{word}` is gone from {page}")));
    }
    Ok(breaks)
}

/// A page that is missing lists nothing.
fn read(root: &Path, page: &str) -> Result<String> {
    let path = root.join(page);
    Ok(if path.exists() { fs::read_to_string(path)? } else { String::new() })
}

/// The code in the first column of each table.
fn listed(page: &str) -> impl Iterator<Item = &str> {
    let cells = page.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2))
}

fn keys(page: &str) -> BTreeSet<&str> {
    listed(page).collect()
}

fn flags(page: &str) -> BTreeSet<&str> {
    let words = listed(page).flat_map(|code| code.split([' ', '[', ']']));
    words.filter(|word| word.starts_with(['-', '+'])).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_first_column_counts() {
        let page = "Use `--prose`.\n| key | meaning |\n|---|---|\n| `a.b`, `a.c` | `--other` |\n\
                    | `export FILE [-o CSV] [--long]` | |\n| `--seed N` | `x.y` |\n";
        assert_eq!(Vec::from_iter(super::flags(page)), ["--long", "--seed", "-o"]);
        assert!(super::keys(page).contains("a.c") && !super::keys(page).contains("x.y"));
    }

    #[test]
    fn each_page_lists_something() {
        for (page, find) in super::PAGES {
            assert!(!find(&super::read(crate::shell::root(), page).unwrap()).is_empty(), "{page}");
        }
    }
}

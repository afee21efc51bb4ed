//! What was found, in the order of files and lines.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Error,
    /// The game runs with it, or the tool cannot be sure.
    Warning,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finding {
    file: PathBuf,
    line: Option<u32>,
    level: Level,
    message: String,
}

/// A fault that is met by several ways, as one in a prefab is by each scene, counts once.
#[derive(Default)]
pub(super) struct Findings(BTreeSet<Finding>);

impl Findings {
    pub(super) fn add(
        &mut self,
        level: Level,
        file: &Path,
        line: Option<u32>,
        message: impl Display,
    ) {
        self.0.insert(Finding { file: shown(file), line, level, message: message.to_string() });
    }

    /// An error about `subject`, whose text may start with a place at or below it.
    pub(super) fn add_told(&mut self, subject: &Path, text: &str) {
        let placed = text.split_once(": ").and_then(|(place, message)| {
            let mut parts = place.strip_prefix(&*subject.to_string_lossy())?.split(':');
            let below = parts.next()?.trim_start_matches(['/', '\\']);
            let file = subject.iter().chain(Path::new(below)).collect::<PathBuf>();
            Some((file, parts.next().and_then(|line| line.parse().ok()), message))
        });
        let (file, line, message) = placed.unwrap_or((subject.to_owned(), None, text));
        self.add(Level::Error, &file, line, message);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Finding> {
        self.0.iter()
    }

    pub(super) fn count(&self, level: Level) -> usize {
        self.iter().filter(|finding| finding.level == level).count()
    }
}

/// From the working folder, where an editor or a terminal can follow it.
fn shown(file: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    file.strip_prefix(here).unwrap_or(file).to_owned()
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = if self.level == Level::Error { "error" } else { "warning" };
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {level}: {}", self.file.display(), self.message)
    }
}

//! A loader's error, taken apart. It names each file on the way to the fault, and then the fault:
//!
//! ```text
//! scenes/cave.yaml:3:6: maps/cave.tmx: maps/rock.tsx: line 2: `tilewidth` is missing
//! ```

pub(super) const ANY_COLUMN: u32 = 0;

pub(super) struct Trail {
    /// Never empty; the file that was being loaded comes first.
    pub(super) steps: Vec<Step>,
    pub(super) message: String,
}

pub(super) struct Step {
    pub(super) file: String,
    pub(super) line: Option<u32>,
    pub(super) column: Option<u32>,
}

impl Trail {
    pub(super) fn parse(first: &str, mut error: &str, is_file: impl Fn(&str) -> bool) -> Self {
        let mut steps = vec![Step { file: first.to_owned(), line: None, column: None }];
        while let Some((head, rest)) = error.split_once(": ") {
            let mut parts = head.split(':');
            let name = parts.next().unwrap_or_default();
            let mut numbers = parts.map(|number| number.parse().ok());
            if is_file(name) {
                steps.pop_if(|last| last.file == name && last.line.is_none());
                let (line, column) = (numbers.next().flatten(), numbers.next().flatten());
                steps.push(Step { file: name.to_owned(), line, column });
            } else if let Some(line) = head.strip_prefix("line ").and_then(|it| it.parse().ok()) {
                steps.last_mut().into_iter().for_each(|last| last.line = Some(line));
            } else {
                break;
            }
            error = rest;
        }
        // A fault in a list of reactions is placed at the list, and its item's line comes later.
        if let Some(last) = steps.last_mut().filter(|last| last.column.is_some())
            && let Some((field, rest)) = error.split_once(": line ")
            && let Some((line, problem)) = rest.split_once(": ")
            && let Ok(line) = line.parse()
        {
            if last.line.replace(line) != Some(line) {
                last.column = Some(ANY_COLUMN);
            }
            return Self { steps, message: format!("{field}: {problem}") };
        }
        // That is how JSON's errors end.
        let at_the_end = error.rsplit_once(" at line ").map(|(_, place)| place.split(' ').next());
        if let Some(last) = steps.last_mut().filter(|last| last.line.is_none()) {
            last.line = at_the_end.flatten().and_then(|line| line.parse().ok());
        }
        Self { steps, message: error.to_owned() }
    }

    /// The file, if the fault is that one was not found.
    pub(super) fn missing(&self) -> Option<&str> {
        Some(self.message.strip_prefix('`')?.split_once("` was not found")?.0)
    }
}

/// The first name in backticks.
pub(super) fn subject(message: &str) -> Option<&str> {
    message.split('`').nth(1)
}

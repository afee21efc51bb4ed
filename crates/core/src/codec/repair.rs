//! Slips that make a file invalid YAML, yet leave no doubt about what was meant.

/// `text` with its slips mended, line for line; `None` if it has none.
pub(super) fn repair(text: &str) -> Option<String> {
    let content = || text.lines().filter(|line| !line.trim().is_empty());
    // Where tabs and spaces are mixed, the meaning depends on the editor's tab width.
    let has_only_tabs = !content().any(|line| line.starts_with(' '));
    let is_fenced = content().next().is_some_and(|first| first.starts_with("```"));
    let mut mended = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let rest = if has_only_tabs { line.trim_start_matches('\t') } else { line };
        mended.extend(std::iter::repeat_n("  ", line.len() - rest.len()));
        match rest.split_once(":\u{a0}") {
            _ if is_fenced && line.starts_with("```") => mended.push('\n'),
            Some((key, value)) if is_simple_key(key) => mended.extend([key, ": ", value]),
            _ => mended.push_str(rest),
        }
    }
    (mended != text).then_some(mended)
}

fn is_simple_key(start_of_line: &str) -> bool {
    let key = start_of_line.trim_start_matches([' ', '-']);
    !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
}

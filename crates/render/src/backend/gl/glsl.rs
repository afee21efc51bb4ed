//! The text that goes to a driver's compiler, and the text that comes back.

/// A shader as every driver reads it alike: ASCII with no comments, on the lines that it had.
///
/// GLSL 3.30 has no quotes, backslashes or accents, and drivers differ on whether a comment may.
/// Their logs also quote single bytes of the source, which glow hands over as a `String` unchecked.
pub(super) fn portable(source: &str) -> String {
    let (mut text, mut rest) = (String::from("#version 330 core\n"), source);
    while let Some(next) = rest.chars().next() {
        let length = if rest.starts_with("//") {
            rest.find(['\r', '\n']).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let length = comment.find("*/").map_or(rest.len(), |end| end + 4);
            text.push(' ');
            text.extend(rest[..length].matches('\n'));
            length
        } else {
            text.push(match next {
                '\r' | '\n' | ' '..='~' => next,
                _ if next.is_whitespace() || next == '\u{feff}' => ' ',
                // No token has this, so the driver reports the line.
                _ => '$',
            });
            next.len_utf8()
        };
        rest = &rest[length..];
    }
    text
}

/// The line and the text of the first error in a driver's log.
pub(super) fn first_fault(log: &str) -> (Option<u32>, &str) {
    let is_error = |line: &&str| line.to_ascii_lowercase().contains("error");
    let fault = log.lines().find(is_error).unwrap_or(log).trim();
    let placed = || {
        let rest =
            fault.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
        let (line, rest) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
        Some((Some(line.parse().ok()?), rest.split_once(':')?.1.trim()))
    };
    placed().unwrap_or((None, fault))
}

#[cfg(test)]
mod tests {
    use super::first_fault;

    #[test]
    fn the_line_is_found_in_each_vendors_log() {
        let mesa = "0:2(1): warning: unused\n0:12(5): error: `x' undeclared";
        assert_eq!(first_fault(mesa), (Some(12), "error: `x' undeclared"));
        let nvidia = "0(7) : error C1008: undefined variable";
        assert_eq!(first_fault(nvidia), (Some(7), "error C1008: undefined variable"));
        assert_eq!(first_fault("ERROR: 0:3: 'x' : undeclared"), (Some(3), "'x' : undeclared"));
        assert_eq!(first_fault("error: unresolved"), (None, "error: unresolved"));
    }
}

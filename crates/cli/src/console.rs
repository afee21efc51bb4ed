//! Arguments, input and output that fail with a message where `println!` would panic.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use clap::{Arg, ArgMatches, value_parser};
use engine::core::{Error, Result, codec::Limits};

/// A required path.
pub(crate) fn path_argument(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).help(help).required(true).value_parser(value_parser!(PathBuf))
}

pub(crate) fn path<'a>(matches: &'a ArgMatches, name: &str) -> &'a Path {
    matches.get_one::<PathBuf>(name).map_or(Path::new(""), PathBuf::as_path)
}

pub(crate) fn text<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a str> {
    matches.get_one::<String>(name).map(String::as_str)
}

/// Writes to standard output. A reader that has had enough, such as `head`, is no error.
pub(crate) fn write(bytes: &[u8]) -> Result {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::msg(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn write_lines(lines: impl IntoIterator<Item = impl Display>) -> Result {
    write(lines.into_iter().map(|line| format!("{line}\n")).collect::<String>().as_bytes())
}

/// A line for people, on standard error.
pub(crate) fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A text file, within the codec's size limit.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_limited(File::open(path), &path.display().to_string())
}

pub(crate) fn read_input() -> Result<Vec<u8>> {
    read_limited(Ok(io::stdin()), "standard input")
}

fn read_limited(source: io::Result<impl Read>, name: &str) -> Result<Vec<u8>> {
    let (limit, mut bytes) = (Limits::default().size, Vec::new());
    match source.and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes)) {
        Ok(size) if size <= limit => Ok(bytes),
        Ok(_) => Err(Error::msg(format!("{name} is larger than the limit of {limit} bytes"))),
        Err(error) => Err(Error::msg(format!("cannot read {name}: {error}"))),
    }
}

/// `1 key`, `2 keys`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

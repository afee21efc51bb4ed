//! What the figures were measured on.

use std::env::consts::{ARCH, OS};
use std::process::Command;

use crate::shell;

pub(super) fn describe() -> String {
    let processor = field("/proc/cpuinfo", "model name").unwrap_or_else(|| ARCH.into());
    let flags = field("/proc/cpuinfo", "flags").unwrap_or_default();
    let has = |flag: &str| flags.split(' ').any(|it| it == flag);
    let kind = if has("hypervisor") { "virtual cores" } else { "cores" };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let vectors = [("avx512bw", " with AVX-512"), ("avx2", " with AVX2")];
    let vectors = vectors.into_iter().find(|(flag, _)| has(flag)).map_or("", |(_, name)| name);
    let system = field("/etc/os-release", "PRETTY_NAME").unwrap_or_else(|| OS.into());
    let compiler = shell::output(Command::new("rustc").arg("--version")).unwrap_or_default();
    let version = compiler.split(' ').nth(1).unwrap_or("of an unknown version");
    format!("{processor}, {cores} {kind}{vectors}, {system}, Rust {version}")
}

/// The first value of `key: value` or `KEY="value"` in a file of the system.
fn field(file: &str, key: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(key))?;
    Some(value.trim_matches(['\t', ' ', ':', '=', '"']).to_owned())
}

//! The licence notices of all that a program is built from.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use engine::core::Result;

use super::build::{Build, Built};
use super::project::{Metadata, Package};
use super::{failed, output};
use crate::console;

/// Libraries that offer the GPL as one choice, and are used under the other.
const NOT_CHOSEN: [(&str, &str); 2] =
    [("sdl3-src", "SDL/src/hidapi/LICENSE-gpl3.txt"), ("zstd-sys", "zstd/COPYING")];

/// What a crate carries that its own licence does not tell.
const REMARKS: [(&str, &str); 5] = [
    (
        "notosans",
        "Holds the font Noto Sans, Copyright 2012 Google Inc., under the SIL Open Font License 1.1.",
    ),
    ("ring", "Holds code from BoringSSL and fiat-crypto."),
    ("sdl3-src", "Holds SDL, with HIDAPI, which is used under its BSD licence, and yuv2rgb."),
    (
        "steamworks-sys",
        "Valve's Steam API library is not under this licence, but under the Steamworks SDK Access Agreement.",
    ),
    ("zstd-sys", "Holds Zstandard, which is used under its BSD licence."),
];

pub(super) fn gather(build: &Build, built: &Built) -> Result<String> {
    let mut cargo = build.cargo("metadata");
    cargo.args(["--format-version", "1", "--filter-platform", &build.platform.triple]);
    let Metadata { mut packages, .. } = serde_json::from_str(&output(&mut cargo)?)?;
    packages.retain(|package| built.packages.contains(&package.id) && !is_own(package, build));
    packages.sort_by(|a, b| a.name.cmp(&b.name));

    let mut notices = format!(
        "{} is built with the software below. The numbers refer to the texts after the list.\n\
         Where a licence is only named, its text is at https://spdx.org/licenses/.\n\n\
         The Rust standard library: MIT OR Apache-2.0\n    By the Rust Project Contributors\n",
        build.program
    );
    if build.platform.triple.ends_with("windows-gnu") {
        notices += "The MinGW-w64 runtime: see COPYING.MinGW-w64-runtime.txt at https://www.mingw-w64.org\n";
    }
    // Hundreds of crates have the same few texts.
    let (mut texts, mut numbers) = (Vec::new(), BTreeMap::new());
    for package in &packages {
        let Package { name, version, license, authors, repository, .. } = package;
        let files = licence_files(package)?;
        if license.is_none() && files.is_empty() {
            console::note(format_args!("warning: {name} {version} states no licence"));
        }
        writeln!(
            notices,
            "{name} {version}: {}",
            license.as_deref().unwrap_or("no licence named")
        )?;
        let by =
            (files.is_empty() && !authors.is_empty()).then(|| format!("By {}", authors.join(", ")));
        let remark = REMARKS.iter().find(|(about, _)| about == name).map(|&(_, remark)| remark);
        for line in [by.as_deref(), repository.as_deref(), remark].into_iter().flatten() {
            writeln!(notices, "    {line}")?;
        }
        for (label, file) in files {
            let text = read_licence(&file)?;
            let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let number = *numbers.entry(words).or_insert_with(|| {
                texts.push(text);
                texts.len()
            });
            writeln!(notices, "    [{number}] {label}")?;
        }
    }
    for (number, text) in (1..).zip(texts) {
        writeln!(notices, "\n{:=<80}\n\n{}", format!("== [{number}] "), text.trim_end())?;
    }
    Ok(notices)
}

/// Where Git makes no links, as on Windows, a link is a file that holds its target's path.
fn read_licence(file: &Path) -> Result<String> {
    let read = |file: &Path| -> Result<String> {
        let bytes = fs::read(file).map_err(failed("read", file))?;
        Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
    };
    let text = read(file)?;
    let target = file.with_file_name(&text);
    let is_link = text.starts_with("../") && target.file_name() == file.file_name();
    if is_link && target.is_file() { read(&target) } else { Ok(text) }
}

/// The game, and the unlicensed crates beside it.
fn is_own(package: &Package, build: &Build) -> bool {
    let is_unlicensed = package.license.is_none() && package.license_file.is_none();
    package.id == build.project.package.id || package.source.is_none() && is_unlicensed
}

/// By their paths in the package. Bundled C libraries and fonts have theirs deep inside it.
fn licence_files(package: &Package) -> Result<BTreeMap<String, PathBuf>> {
    let (folder, mut files) = (package.folder(), BTreeMap::new());
    search(folder, "", true, &mut files)?;
    if let Some(file) = &package.license_file {
        files.insert(file.to_string_lossy().into(), folder.join(file));
    }
    // In a repository, the workspace's licence serves its members.
    if files.is_empty() && package.source.as_ref().is_none_or(|it| it.starts_with("git+")) {
        let workspace = folder.ancestors().skip(1).find(|it| it.join("Cargo.toml").is_file());
        workspace.map_or(Ok(()), |workspace| search(workspace, "", false, &mut files))?;
    }
    files.retain(|label, _| !NOT_CHOSEN.contains(&(&*package.name, &**label)));
    Ok(files)
}

fn search(
    folder: &Path,
    prefix: &str,
    is_deep: bool,
    files: &mut BTreeMap<String, PathBuf>,
) -> Result {
    for entry in fs::read_dir(folder).map_err(failed("read", folder))?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let label = format!("{prefix}{name}");
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            let is_unused = ["target", "test", "tests", "examples", "benches"].contains(&&*name);
            if is_deep && !is_unused && !name.starts_with('.') {
                search(&entry.path(), &format!("{label}/"), true, files)?;
            }
        } else if entry.path().is_file() && is_notice(&label.to_lowercase()) {
            files.insert(label, entry.path());
        }
    }
    Ok(())
}

fn is_notice(path: &str) -> bool {
    let starts = ["license", "licence", "unlicense", "copying", "copyright", "notice", "ofl"];
    let is_code = [".rs", ".c", ".h", ".py", ".pl", ".sh", ".toml", ".json"]
        .iter()
        .any(|it| path.ends_with(it));
    let mut name_and_folder = path.rsplit('/').take(2);
    !is_code && name_and_folder.any(|part| starts.iter().any(|start| part.starts_with(start)))
}

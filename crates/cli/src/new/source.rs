//! Where a new game gets the engine from.

use std::fs;
use std::path::{Path, PathBuf};

use engine::core::{Error, Result};
use serde_json::Value;

pub(super) enum EngineSource {
    /// The folder of the package `engine`.
    Path(PathBuf),
    /// A URL, which may end in `?branch=`, `?tag=` or `?rev=`.
    Git(String),
    Registry,
}

impl EngineSource {
    pub(super) fn parse(given: &str) -> Result<Self> {
        if given.contains("://") {
            return Ok(Self::Git(given.trim_start_matches("git+").into()));
        }
        let folder = Path::new(given);
        // Cargo does not take git's short form, `user@host:path`.
        if let Some((host, path)) = given.split_once(':')
            && host.contains('@')
            && !folder.exists()
        {
            return Ok(Self::Git(format!("ssh://{host}/{}", path.trim_start_matches('/'))));
        }
        Self::in_folder(folder).ok_or_else(|| {
            Error::msg(format!(
                "there is no engine in `{given}`; give the folder of its repository, or a git URL \
                 that starts with https://, ssh:// or file://"
            ))
        })
    }

    fn in_folder(folder: &Path) -> Option<Self> {
        let is_facade = |folder: &PathBuf| {
            fs::read_to_string(folder.join("Cargo.toml"))
                .is_ok_and(|text| text.lines().any(|line| line == r#"name = "engine""#))
        };
        let facade = [folder.join("crates/engine"), folder.into()].into_iter().find(is_facade)?;
        facade.canonicalize().ok().map(Self::Path)
    }

    pub(super) fn of_this_tool() -> Result<Self> {
        installed_from().or_else(|| Self::in_folder(own_repository()?)).ok_or_else(|| {
            Error::msg(
                "the sources that this tool was built from are gone; say where the engine is with \
                 --engine GIT_URL or --engine PATH",
            )
        })
    }

    /// The keys of the dependency in `Cargo.toml`.
    pub(super) fn dependency(&self) -> String {
        // A JSON string is also a TOML string.
        let key = |key: &str, value: &str| format!("{key} = {}", Value::from(value));
        match self {
            Self::Path(path) => key("path", path.to_string_lossy().trim_start_matches(r"\\?\")),
            Self::Registry => key("version", env!("CARGO_PKG_VERSION")),
            Self::Git(url) => match url.split_once('?').and_then(|(url, query)| {
                query.split_once('=').map(|(kind, name)| (url, kind, name))
            }) {
                Some((url, kind @ ("branch" | "tag" | "rev"), name)) => {
                    format!("{}, {}", key("git", url), key(kind, &name.replace("%2F", "/")))
                }
                _ => key("git", url),
            },
        }
    }

    /// The engine's `Cargo.lock`, if one is at hand.
    pub(super) fn lock_file(&self) -> Option<Vec<u8>> {
        let repository = match self {
            Self::Path(facade) => facade.ancestors().nth(2)?,
            Self::Git(_) => own_repository()?,
            Self::Registry => Path::new(env!("CARGO_MANIFEST_DIR")),
        };
        fs::read(repository.join("Cargo.lock")).ok()
    }
}

fn own_repository() -> Option<&'static Path> {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2)
}

/// `cargo install` lists what it installed beside its `bin` folder, as `NAME VERSION (SOURCE)`.
fn installed_from() -> Option<EngineSource> {
    let list = std::env::current_exe().ok()?.parent()?.with_file_name(".crates2.json");
    let list: Value = serde_json::from_slice(&fs::read(list).ok()?).ok()?;
    let prefix = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), " (");
    let mut installed = list["installs"].as_object()?.keys();
    let source = installed.find_map(|key| key.strip_prefix(prefix)?.strip_suffix(')'))?;
    match source.split_once('+')? {
        ("git", url) => Some(EngineSource::Git(url.split('#').next()?.into())),
        ("registry" | "sparse", _) => Some(EngineSource::Registry),
        _ => None,
    }
}

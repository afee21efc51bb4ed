//! The game's package, as cargo describes it.

use std::path::{Path, PathBuf};

use engine::core::{Error, Result};
use serde::Deserialize;
use serde_json::Value;

use super::{cargo, output};

#[derive(Deserialize)]
pub(super) struct Metadata {
    pub(super) packages: Vec<Package>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
pub(super) struct Package {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) version: String,
    pub(super) license: Option<String>,
    pub(super) license_file: Option<PathBuf>,
    pub(super) authors: Vec<String>,
    pub(super) repository: Option<String>,
    /// None for a package that is given by its path.
    pub(super) source: Option<String>,
    pub(super) manifest_path: PathBuf,
    default_run: Option<String>,
    targets: Vec<Target>,
    features: Value,
    dependencies: Vec<Value>,
    metadata: Value,
}

impl Package {
    pub(super) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    fn programs(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| target.kind == ["bin"])
    }
}

#[derive(Deserialize)]
pub(super) struct Target {
    pub(super) name: String,
    kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    pub(super) required_features: Vec<String>,
}

/// `[package.metadata.engine.package]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Settings {
    pub(super) icon: Option<PathBuf>,
    pub(super) include: Vec<String>,
    pub(super) steam_app: Option<u32>,
    pub(super) steam_depots: Depots,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Depots {
    pub(super) windows: Option<u32>,
    pub(super) linux: Option<u32>,
    pub(super) macos: Option<u32>,
}

pub(super) struct Project {
    pub(super) package: Package,
    pub(super) folder: PathBuf,
    pub(super) settings: Settings,
    /// For files that the build needs, in cargo's target folder.
    pub(super) scratch: PathBuf,
}

impl Project {
    /// The package of this name in the current workspace, or else the one around the current folder.
    pub(super) fn find(name: Option<&str>) -> Result<Self> {
        let nearest = output(cargo("locate-project").args(["--message-format", "plain"]))
            .map_err(|error| error.context("run this in a game's folder"))?;
        let json = output(cargo("metadata").args(["--no-deps", "--format-version", "1"]))?;
        let Metadata { mut packages, target_directory } = serde_json::from_str(&json)?;
        let is_wanted = |package: &Package| match name {
            Some(name) => package.name == name,
            None => package.manifest_path == Path::new(nearest.trim_end()),
        };
        let Some(index) = packages.iter().position(is_wanted) else {
            let games = packages.iter().filter(|package| package.programs().next().is_some());
            let games: Vec<&str> = games.map(|package| &*package.name).collect();
            return Err(Error::msg(format!(
                "choose a game with -p; there are: {}",
                games.join(", ")
            )));
        };
        let package = packages.swap_remove(index);
        let settings = Option::<Settings>::deserialize(&package.metadata["engine"]["package"]);
        let settings = settings.map_err(|error| {
            let manifest = package.manifest_path.display();
            Error::msg(format!("{manifest}: [package.metadata.engine.package]: {error}"))
        })?;
        Ok(Self {
            folder: package.folder().into(),
            settings: settings.unwrap_or_default(),
            scratch: target_directory.join("engine-package"),
            package,
        })
    }

    pub(super) fn program(&self, given: Option<&str>, is_server: bool) -> Result<&Target> {
        let package = &self.package;
        let main = package.default_run.as_deref().unwrap_or(&package.name);
        let wanted = match (given, is_server) {
            (Some(given), _) => given.into(),
            (None, true) => format!("{main}-server"),
            (None, false) => main.into(),
        };
        let names: Vec<&str> = package.programs().map(|program| &*program.name).collect();
        let only_one = names.len() == 1 && given.is_none() && !is_server;
        package.programs().find(|program| only_one || program.name == wanted).ok_or_else(|| {
            let advice = match &*names {
                [] => "it is only a library".into(),
                names => format!("add one, or choose with --bin from: {}", names.join(", ")),
            };
            Error::msg(format!("{} has no program `{wanted}`; {advice}", package.name))
        })
    }

    pub(super) fn steam_feature(&self) -> Result<&'static str> {
        let is_engine = |it: &Value| it["name"] == "engine" && it["rename"].is_null();
        if self.package.features.get("steam").is_some() {
            Ok("steam")
        } else if self.package.dependencies.iter().any(is_engine) {
            Ok("engine/steam")
        } else {
            Err(Error::msg(format!(
                r#"{} has no feature `steam`; add `steam = ["engine/steam"]` under [features]"#,
                self.package.manifest_path.display()
            )))
        }
    }
}

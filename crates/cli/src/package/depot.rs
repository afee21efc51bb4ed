//! The scripts with which Valve's `steamcmd` uploads a build.

use std::fs;
use std::path::{Path, PathBuf};

use engine::core::{Error, Result};

use super::folder::LIST;
use super::platform::{Platform, System};
use super::project::Project;
use super::{SIGNATURE, failed, not_ours};
use crate::console;

/// Spacewar, Valve's app for trying things out.
const TEST_APP: u32 = 480;

pub(super) struct Depot {
    scripts: PathBuf,
    content: String,
    description: String,
    app: u32,
    id: u32,
    /// This depot and those of the other systems.
    all: [u32; 3],
}

impl Depot {
    pub(super) fn beside(folder: &Path, project: &Project, platform: &Platform) -> Result<Self> {
        let settings = &project.settings;
        let app = settings.steam_app.unwrap_or(TEST_APP);
        let depots = &settings.steam_depots;
        let all = [(depots.windows, 1), (depots.linux, 2), (depots.macos, 3)]
            .map(|(given, offset)| given.unwrap_or(app.saturating_add(offset)));
        let id = match platform.system {
            System::Windows => all[0],
            System::Linux => all[1],
            System::MacOs => all[2],
        };
        let content = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if content.contains(['"', '\\']) || content.eq_ignore_ascii_case("steam-scripts") {
            return Err(Error::msg(format!("a depot's folder cannot be named `{content}`")));
        }
        let description = format!("{} {}", project.package.name, project.package.version);
        let scripts = folder.with_file_name("steam-scripts");
        let depot = Self { scripts, content, description, app, id, all };
        for script in [depot.app_script(), depot.scripts.join(depot_script(id))] {
            if script.exists() && !is_ours(&script) {
                return Err(not_ours(&script));
            }
        }
        Ok(depot)
    }

    fn app_script(&self) -> PathBuf {
        self.scripts.join(format!("app_build_{}.vdf", self.app))
    }

    /// Gives the app's script, which also names the depots of other systems packaged here.
    pub(super) fn write(&self) -> Result<PathBuf> {
        let Self { content, description, app, id, .. } = self;
        fs::create_dir_all(&self.scripts).map_err(failed("make", &self.scripts))?;
        let depot = format!(
            r#""DepotBuild"
{{
	"DepotID" "{id}"
	"FileMapping"
	{{
		"LocalPath" "{content}/*"
		"DepotPath" "."
		"Recursive" "1"
	}}
	"FileExclusion" "{content}/{LIST}"
}}"#
        );
        sign(&self.scripts.join(depot_script(*id)), &depot)?;

        let mut ids = self.all.to_vec();
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|&id| is_ours(&self.scripts.join(depot_script(id))));
        let depots: String =
            ids.iter().map(|&id| format!("\t\t\"{id}\" \"{}\"\n", depot_script(id))).collect();
        let build = format!(
            r#""AppBuild"
{{
	"AppID" "{app}"
	"Desc" "{description}"
	"ContentRoot" "../"
	"BuildOutput" "output/"
	"Depots"
	{{
{depots}	}}
}}"#
        );
        sign(&self.app_script(), &build)?;
        if *app == TEST_APP {
            console::note(format_args!(
                "warning: the scripts name Valve's test app, {TEST_APP}. Before you upload, set \
                 `steam-app` under [package.metadata.engine.package] in Cargo.toml"
            ));
        }
        Ok(self.app_script())
    }
}

fn depot_script(id: u32) -> String {
    format!("depot_build_{id}.vdf")
}

fn is_ours(script: &Path) -> bool {
    fs::read_to_string(script).is_ok_and(|text| text.starts_with(&format!("// {SIGNATURE}")))
}

fn sign(script: &Path, text: &str) -> Result {
    let signed = format!("// {SIGNATURE}, which will replace it.\n{text}\n");
    fs::write(script, signed).map_err(failed("write", script))
}

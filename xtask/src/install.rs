//! Installing the system packages and tools that are missing.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::shell::{self, cargo, succeeds};

/// To build SDL and the sound output, and to run them. SDL drops in silence whatever has no headers.
pub(crate) const CLIENT: &str = "cmake make g++ pkg-config libx11-dev libxext-dev libxcursor-dev \
    libxi-dev libxfixes-dev libxrandr-dev libxss-dev libxtst-dev libgl-dev libegl-dev \
    libwayland-dev libxkbcommon-dev libdecor-0-dev libudev-dev libdbus-1-dev libibus-1.0-dev \
    libasound2-dev libgl1-mesa-dri libegl-mesa0 libfontconfig1";

/// For tests with real windows, keys, fonts and sound servers.
pub(crate) const TESTING: &str = "git xvfb xdotool openbox procps x11-apps x11-utils x11-xkb-utils xclip fontconfig \
    fonts-noto-core fonts-noto-cjk pulseaudio pulseaudio-utils";

/// A tool runs for seconds, and optimising it would take many minutes.
const UNOPTIMISED: [&str; 5] = [
    "--debug",
    "--config=profile.dev.debug=false",
    "--config=profile.dev.incremental=false",
    "--config=profile.dev.package.\"*\".opt-level=0",
    "--config=profile.dev.package.\"*\".debug-assertions=false",
];

const ELSEWHERE: [(&str, &str); 4] = [
    (
        "dnf",
        "sudo dnf install cmake make gcc-c++ pkgconf alsa-lib-devel mesa-libGL-devel \
         mesa-libEGL-devel wayland-devel libxkbcommon-devel libdecor-devel systemd-devel dbus-devel \
         ibus-devel libX{11,ext,cursor,i,fixes,randr,ScrnSaver,tst}-devel",
    ),
    (
        "pacman",
        "sudo pacman -S --needed cmake make gcc pkgconf alsa-lib mesa wayland libxkbcommon libdecor \
         dbus ibus libx{11,ext,cursor,i,fixes,randr,ss,tst}",
    ),
    ("brew", "brew install cmake"),
    ("winget", "winget install Kitware.CMake"),
];

fn exists(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

/// Installs the missing ones of these lists of Debian packages.
pub(crate) fn packages(lists: &[&str]) -> Result {
    if !exists("apt-get") {
        let known = ELSEWHERE.iter().find(|(manager, _)| exists(manager));
        let advice = known.map_or("install CMake and a C++ compiler", |(_, command)| command);
        eprintln!("This system has no apt. If the build fails, run:\n  {advice}");
        return Ok(());
    }
    let wanted = lists.iter().flat_map(|list| list.split_whitespace());
    let missing: Vec<&str> = wanted.filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("Installing with apt: {}", missing.join(" "));
    let is_root = shell::output(Command::new("id").arg("-u"))?.trim() == "0";
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        command
    };
    // One broken source fails the update, while the packages may well come from another.
    if let Err(error) = shell::run(apt().arg("update")) {
        eprintln!("warning: {error}");
    }
    shell::run(apt().args(["install", "--yes", "--no-install-recommends"]).args(missing))
}

fn is_installed(package: &str) -> bool {
    let query = Command::new("dpkg-query").args(["-W", "-f=${db:Status-Status}", package]).output();
    query.is_ok_and(|output| output.stdout.starts_with(b"installed"))
}

/// The command for a cargo plug-in such as `deny`, which is installed under `target/tools` if the
/// system lacks it: ready-built from conda-forge where there is micromamba, else from source.
pub(crate) fn plugin(name: &str, version: &str, target_dir: &Path) -> Result<Command> {
    let (package, prefix) = (format!("cargo-{name}"), target_dir.join("tools").join(name));
    let command = || -> Result<Command> {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let path: Vec<PathBuf> =
            std::env::split_paths(&inherited).chain([prefix.join("bin")]).collect();
        let mut command = cargo(name);
        command.env("PATH", std::env::join_paths(path)?);
        Ok(command)
    };
    if !succeeds(command()?.arg("--version")) {
        eprintln!("Installing {package} into {}", prefix.display());
        let mut conda = Command::new("micromamba");
        conda.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        if !succeeds(conda.arg(&prefix).arg(format!("{package}={version}"))) {
            let install = format!("install --locked {package} --version ~{version} --root");
            shell::run(cargo(&install).arg(&prefix).args(UNOPTIMISED))?;
        }
    }
    command()
}

//! What a Windows program needs: an icon, no console window, and from elsewhere, MinGW.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use engine::core::{Error, Result, digest};
use engine::sprite::Image;
use image::RgbaImage;
use image::imageops::{FilterType, overlay, resize};

use super::build::Build;
use super::project::Project;
use super::{failed, output};

const MINGW_TARGET: &str = "x86_64-pc-windows-gnu";
const TOOLCHAIN_VARIABLE: &str = "CMAKE_TOOLCHAIN_FILE_x86_64_pc_windows_gnu";
const ICON_SIDES: [u32; 5] = [16, 32, 48, 64, 256];
const RT_ICON: u16 = 3;
const RT_GROUP_ICON: u16 = 14;

/// Sets cargo's environment, and gives the arguments for the linker.
pub(super) fn prepare(build: &Build, cargo: &mut Command) -> Result<Vec<String>> {
    let (platform, scratch) = (build.platform, &build.project.scratch);
    let is_msvc = platform.triple.ends_with("-msvc");
    let resources = resource_file(&icon(build.project)?)?;
    // Cargo links again only if an argument changes, so the name follows the content.
    let name = format!("{}-{:016x}.res", platform.processor(), digest(&resources));
    let mut icon = keep(&scratch.join(name), &resources)?;

    if !is_msvc {
        let prefix = match cfg!(windows) {
            true => String::new(),
            false => format!("{}-w64-mingw32-", platform.processor()),
        };
        require(&format!("{prefix}gcc"))?;
        let object = icon.with_extension("o");
        let mut windres = Command::new(format!("{prefix}windres"));
        output(windres.args(["-J", "res", "-O", "coff", "-i"]).arg(&icon).arg("-o").arg(&object))?;
        icon = object;
        if !cfg!(windows)
            && platform.triple == MINGW_TARGET
            && std::env::var_os(TOOLCHAIN_VARIABLE).is_none()
        {
            let toolchain = keep(&scratch.join("mingw.cmake"), include_bytes!("mingw.cmake"))?;
            cargo.env(TOOLCHAIN_VARIABLE, toolchain);
        }
    }
    let subsystem: &[&str] = match (build.is_server, is_msvc) {
        (true, _) => &[],
        (false, true) => &["/SUBSYSTEM:WINDOWS", "/ENTRY:mainCRTStartup"],
        (false, false) => &["-Wl,--subsystem,windows"],
    };
    Ok(subsystem.iter().map(|&it| it.into()).chain([icon.to_string_lossy().into()]).collect())
}

fn require(compiler: &str) -> Result {
    output(Command::new(compiler).arg("--version")).map(drop).map_err(|_| {
        Error::msg(format!(
            "a build for Windows needs MinGW's `{compiler}`. On Debian and Ubuntu: \
             sudo apt install gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32"
        ))
    })
}

/// Writes a file unless it is already so, since a new time would make CMake start over.
fn keep(file: &Path, bytes: &[u8]) -> Result<PathBuf> {
    if !fs::read(file).is_ok_and(|old| old == bytes) {
        let written =
            file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, bytes));
        written.map_err(failed("write", file))?;
    }
    Ok(file.into())
}

/// The game's icon, in the middle of a square.
fn icon(project: &Project) -> Result<RgbaImage> {
    let file =
        project.folder.join(project.settings.icon.as_deref().unwrap_or(Path::new("icon.png")));
    let image = match project.settings.icon.is_some() || file.exists() {
        true => Image::open(file)?,
        false => crate::new::emblem(&project.package.name),
    };
    let (width, height) = (image.width(), image.height());
    let picture = RgbaImage::from_raw(width, height, image.into_pixels()).unwrap_or_default();
    let side = width.max(height);
    let mut square = RgbaImage::new(side, side);
    overlay(&mut square, &picture, i64::from(side - width) / 2, i64::from(side - height) / 2);
    Ok(square)
}

/// A `.res` file: an empty entry, a PNG for each size, and the group that lists them.
fn resource_file(icon: &RgbaImage) -> Result<Vec<u8>> {
    let mut file = entry(0, 0, &[]);
    let mut group = [0, 1, ICON_SIDES.len() as u16].map(u16::to_le_bytes).concat();
    for (id, side) in (1_u16..).zip(ICON_SIDES) {
        // Pixel art stays sharp when it is enlarged.
        let filter = if side >= icon.width() { FilterType::Nearest } else { FilterType::Triangle };
        let pixels = resize(icon, side, side, filter).into_raw();
        let png = Image::from_rgba(side, side, pixels)?.encode_png()?;
        file.extend(entry(RT_ICON, id, &png));
        // Width and height, where 0 is 256; no palette; one plane of 32 bits.
        group.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        group.extend((png.len() as u32).to_le_bytes());
        group.extend(id.to_le_bytes());
    }
    file.extend(entry(RT_GROUP_ICON, 1, &group));
    Ok(file)
}

fn entry(kind: u16, id: u16, data: &[u8]) -> Vec<u8> {
    const HEADER: u32 = 32;
    let mut entry = [data.len() as u32, HEADER].map(u32::to_le_bytes).concat();
    entry.extend([0xffff, kind, 0xffff, id].map(u16::to_le_bytes).concat());
    // No versions or flags, and the neutral language.
    entry.resize(HEADER as usize, 0);
    entry.extend(data);
    entry.resize(entry.len().next_multiple_of(4), 0);
    entry
}

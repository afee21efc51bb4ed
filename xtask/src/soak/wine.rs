//! A Wine prefix of our own, and the means to build for it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::yard::Yard;
use crate::shell::{self, succeeds};
use crate::{Result, install};

pub(super) const TARGET: &str = "x86_64-pc-windows-gnu";

/// Rust's standard library imports this function, which Wine 8 lacks.
const PROCESS_PRNG: &str = "\
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *data, unsigned long long size) {
    return SystemFunction036(data, (unsigned long)size);
}
";

/// Its server ends when this is dropped.
pub(super) struct Wine<'a> {
    yard: &'a Yard,
    prefix: PathBuf,
}

impl<'a> Wine<'a> {
    pub(super) fn start(yard: &'a Yard) -> Result<Self> {
        install::packages(&["gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 wine wine64"])?;
        let wine = Self { yard, prefix: yard.kept.join("wine") };
        let library = wine.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            shell::run(wine.tool("wine")?.args(["wineboot", "--init"]))?;
        }
        if !library.exists() {
            let source = yard.scratch.join("prng.c");
            fs::write(&source, PROCESS_PRNG)?;
            let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
            shell::run(
                compiler.arg("-shared").arg(source).arg("-ladvapi32").arg("-o").arg(library),
            )?;
        }
        Ok(wine)
    }

    fn tool(&self, name: &str) -> Result<Command> {
        let mut command = self.yard.player(name)?;
        command.env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all,err+module");
        // Without these, a new prefix offers to download .NET and a browser.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        Ok(command)
    }

    pub(super) fn player(&self, program: &Path) -> Result<Command> {
        let mut command = self.tool("wine")?;
        command.arg(program);
        Ok(command)
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        if let Ok(mut server) = self.tool("wineserver") {
            succeeds(server.arg("--kill"));
        }
    }
}

/// Makes sure that `command` can build for Windows. Where programs come from conda-forge, which
/// has only the standard library's source, a copy of the toolchain gets that and compiles it.
pub(super) fn provide_target(yard: &Yard, command: &mut Command) -> Result {
    let rustc = |arguments: &[&str]| -> Result<String> {
        Ok(shell::output(Command::new("rustc").args(arguments))?.trim().to_owned())
    };
    if Path::new(&rustc(&["--print", "target-libdir", "--target", TARGET])?).is_dir() {
        return Ok(());
    }
    if !succeeds(Command::new("micromamba").arg("--version")) {
        return shell::run(Command::new("rustup").args(["target", "add", TARGET]));
    }
    let version = rustc(&["--version"])?.split(' ').nth(1).unwrap_or_default().to_owned();
    let toolchain = yard.kept.join("toolchain");
    let is_current = shell::output(Command::new("rustc").arg("--version")).ok()
        == shell::output(Command::new(toolchain.join("bin/rustc")).arg("--version")).ok();
    if !is_current {
        let mut conda = Command::new("micromamba");
        conda.args([
            "create",
            "--yes",
            "--quiet",
            "--no-deps",
            "--channel",
            "conda-forge",
            "--prefix",
        ]);
        shell::run(conda.arg(&toolchain).arg(format!("rust-src={version}")))?;
        let sysroot = PathBuf::from(rustc(&["--print", "sysroot"])?);
        shell::run(
            Command::new("cp")
                .arg("-a")
                .args(["lib", "bin"].map(|it| sysroot.join(it)))
                .arg(&toolchain),
        )?;
    }
    command.env("CARGO", toolchain.join("bin/cargo")).env("RUSTC", toolchain.join("bin/rustc"));
    // Cargo points this at the first toolchain's libraries, which would decide the sysroot.
    command.env_remove("LD_LIBRARY_PATH");
    command.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_STD", "std,panic_unwind");
    Ok(())
}

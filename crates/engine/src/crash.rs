//! Turning a panic into a report and a replay.

use std::any::Any;
use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::fmt::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::SystemTime;

use engine_core::serde::{Deserialize, Serialize};
use engine_core::{
    BlackBox, ConfigSection, CoreError, Cx, LogTail, ModuleId, Result, Runtime, Stage,
};

const REPORT: &str = "report.txt";
const REPLAY: &str = "run.replay";
const PREFIX: &str = "crash-";
/// A server that restarts and crashes again must not fill its disk.
const KEPT_REPORTS: usize = 20;

#[derive(Serialize, Deserialize)]
#[serde(crate = "engine_core::serde")]
pub(crate) struct CrashConfig {
    enabled: bool,
    dir: Option<PathBuf>,
    replay_limit_mib: u32,
    checked: bool,
}

impl Default for CrashConfig {
    fn default() -> Self {
        Self { enabled: true, dir: None, replay_limit_mib: 256, checked: false }
    }
}

impl ConfigSection for CrashConfig {
    const NAME: &'static str = "crash";
}

impl CrashConfig {
    pub(crate) fn black_box(&self) -> Option<BlackBox> {
        let limit = u64::from(self.replay_limit_mib) << 20;
        (self.enabled && limit > 0).then(|| BlackBox::new(limit).checked(self.checked))
    }
}

struct Panic {
    /// With its place in the source.
    message: String,
    backtrace: Option<Backtrace>,
}

thread_local! {
    /// Present while a game runs on this thread, and then holds its latest panic. The hook belongs
    /// to the whole process, so this is what keeps two games apart.
    static WATCH: RefCell<Option<Option<Panic>>> = const { RefCell::new(None) };
}

fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let _ = WATCH.try_with(|watch| {
                if let Some(latest) = watch.borrow_mut().as_mut() {
                    let backtrace = Some(Backtrace::force_capture());
                    *latest = Some(Panic { message: info.to_string(), backtrace });
                }
            });
            earlier(info);
        }));
    });
}

/// Calls `run`. If that panics, writes a report and lets the panic go on. `flags` are those that a
/// replay of this run needs.
pub(crate) fn guard(
    runtime: &mut Runtime,
    flags: &[String],
    run: impl FnOnce(&mut Runtime) -> Result,
) -> Result {
    let config: CrashConfig = runtime.cx_mut().config()?;
    if !config.enabled {
        return run(runtime);
    }
    install_hook();
    let outer = WATCH.replace(Some(None));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| run(runtime)));
    let caught = WATCH.replace(outer).flatten();
    let bare = |message| Panic { message, backtrace: None };
    match outcome {
        Ok(Err(error)) if matches!(error.downcast_ref(), Some(CoreError::JobPanicked { .. })) => {
            report(runtime.cx_mut(), &config, flags, &bare(error.to_string()));
            Err(error)
        }
        Ok(ended) => ended,
        Err(payload) => {
            // A hook that the game set later has taken the place of ours.
            let caught = caught.unwrap_or_else(|| bare(format!("panicked: {}", text(&*payload))));
            report(runtime.cx_mut(), &config, flags, &caught);
            panic::resume_unwind(payload)
        }
    }
}

fn text(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("with no message")
}

fn report(cx: &mut Cx, config: &CrashConfig, flags: &[String], panic: &Panic) {
    if cx.launch().is_replay() {
        return eprintln!("The replay panicked {}.", whereabouts(cx));
    }
    let spare = std::env::temp_dir().join("game-crashes");
    let mut failures = String::new();
    for dir in config.dir.clone().or_else(|| beside_saves(cx)).into_iter().chain([spare]) {
        match write(cx, &dir, flags, panic) {
            Ok(file) => return eprintln!("{failures}A crash report is in {}", file.display()),
            Err(error) => {
                let _ =
                    writeln!(failures, "Cannot write a crash report in {}: {error}", dir.display());
            }
        }
    }
    eprint!("{failures}");
}

#[cfg(feature = "storage")]
fn beside_saves(cx: &mut Cx) -> Option<PathBuf> {
    engine_storage::StorageModule::dir(cx).ok().map(|saves| saves.join("crashes"))
}

#[cfg(not(feature = "storage"))]
fn beside_saves(cx: &mut Cx) -> Option<PathBuf> {
    crate::project::home(cx.launch().project_dir()).map(|home| home.join("crashes"))
}

fn whereabouts(cx: &Cx) -> String {
    let tick = cx.tick();
    let when = match cx.stage() {
        Stage::Start => "during the start-up".to_owned(),
        Stage::FixedUpdate => format!("in tick {tick}"),
        Stage::Stop => format!("during the shut-down, after {tick} ticks"),
        stage => format!("in the stage {stage:?}, after {tick} ticks"),
    };
    match cx.module_name(cx.me()).filter(|_| cx.me() != ModuleId::ROOT) {
        Some(module) => format!("in module `{module}`, {when}"),
        None => when,
    }
}

fn write(cx: &mut Cx, dir: &Path, flags: &[String], panic: &Panic) -> Result<PathBuf> {
    let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
    let folder = new_folder(&std::path::absolute(dir)?, &timestamp(now))?;
    let (file, replay) = (folder.join(REPORT), folder.join(REPLAY));

    let (name, version) = (cx.launch().name(), cx.launch().version());
    let mut text =
        format!("{name} {version} crashed {}.\n\n{}\n\n", whereabouts(cx), panic.message);
    match cx.save_replay(&replay) {
        Ok(()) => {
            let program = std::env::current_exe().unwrap_or_else(|_| cx.launch().name().into());
            let words = [program.display().to_string()].into_iter().chain(flags.iter().cloned());
            let words = words.chain(["--replay".into(), replay.display().to_string()]);
            let command: Vec<String> = words.map(quoted).collect();
            writeln!(text, "To see it again:\n    {}\n", command.join(" "))?;
        }
        Err(error) => writeln!(text, "No replay: {error}\n")?,
    }
    let build = if cfg!(debug_assertions) { "debug" } else { "release" };
    writeln!(text, "engine    {}, {build} build", env!("CARGO_PKG_VERSION"))?;
    writeln!(text, "system    {} {}", std::env::consts::OS, std::env::consts::ARCH)?;
    writeln!(text, "back end  {}", cx.capabilities().backend)?;
    writeln!(text, "seed      {}", cx.launch().seed())?;
    let modules: Vec<&str> = cx.modules().filter_map(|id| cx.module_name(id)).collect();
    writeln!(text, "modules   {}", modules.join(", "))?;
    write!(text, "\nLog:\n{}", LogTail::default().read())?;
    if let Some(backtrace) = &panic.backtrace {
        write!(text, "\nBacktrace:\n{backtrace}")?;
    }
    std::fs::write(&file, text)?;
    remove_oldest(dir);
    Ok(file)
}

fn new_folder(dir: &Path, time: &str) -> std::io::Result<PathBuf> {
    std::fs::create_dir_all(dir)?;
    let mut folder = dir.join(format!("{PREFIX}{time}"));
    for number in 2.. {
        match std::fs::create_dir(&folder) {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
                folder.set_file_name(format!("{PREFIX}{time}-{number:03}"));
            }
            made => return made.map(|()| folder),
        }
    }
    Ok(folder)
}

/// Removes only the files that a report is made of.
fn remove_oldest(dir: &Path) {
    let entries = std::fs::read_dir(dir).into_iter().flatten().flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
    let mut folders: Vec<PathBuf> =
        named.map(|entry| entry.path()).filter(|folder| folder.join(REPORT).is_file()).collect();
    folders.sort();
    for folder in folders.iter().rev().skip(KEPT_REPORTS) {
        let _ = [REPORT, REPLAY].map(|name| std::fs::remove_file(folder.join(name)));
        let _ = std::fs::remove_dir(folder);
    }
}

fn quoted(word: String) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_=.,:/".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\\\""))
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}

/// Seconds since 1970 as `2031-04-09-17h05m59`, in UTC.
fn timestamp(seconds: u64) -> String {
    let is_leap =
        |year: u64| year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400);
    let (mut year, mut month, mut day) = (1970, 0, seconds / 86_400);
    loop {
        let february = 28 + u64::from(is_leap(year));
        let length = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        let Some(later) = day.checked_sub(length) else { break };
        (day, year, month) = (later, year + u64::from(month == 11), (month + 1) % 12);
    }
    let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    format!("{year}-{:02}-{:02}-{hour:02}h{minute:02}m{second:02}", month + 1, day + 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn timestamps_follow_the_calendar() {
        let times = [0, 951_868_799, 4_107_542_400].map(super::timestamp);
        assert_eq!(times, ["1970-01-01-00h00m00", "2000-02-29-23h59m59", "2100-03-01-00h00m00"]);
    }
}

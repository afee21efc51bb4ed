//! Starting a game.

use std::any::TypeId;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use engine_core::{
    AnyModule, Config, Error, Launch, Module, Result, Rng, Runtime, SignalsModule, SystemClock,
};

use crate::crash::{self, CrashConfig};
use crate::flags::{Flags, Shorthand};
use crate::{Harness, project, rewind, subsystems};

/// A game's name, defaults and start-up modules.
///
/// ```no_run
/// # use engine::prelude::*;
/// # struct Game;
/// # impl Module for Game {}
/// # fn main() -> Result {
/// App::new("Caves")
///     .version(env!("CARGO_PKG_VERSION"))
///     .set("render.width", 320)
///     .set("render.height", 180)
///     .run(Game)
/// # }
/// ```
#[must_use]
pub struct App {
    name: String,
    version: String,
    project: Option<PathBuf>,
    config: Config,
    shorthands: Vec<Shorthand>,
    modules: Vec<(TypeId, AnyModule)>,
    arguments: Option<Vec<OsString>>,
    headless: bool,
}

engine_core::opaque_debug!(App);

impl App {
    /// A game with this name, which titles its window and names its folder of saves.
    ///
    /// Call it in the game's own package: in development, `data/` is found beside that
    /// package's `Cargo.toml`.
    #[track_caller]
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            version: "0".into(),
            project: project::find(Path::new(std::panic::Location::caller().file())),
            config: Config::default(),
            shorthands: Vec::new(),
            modules: Vec::new(),
            arguments: None,
            headless: false,
        }
    }

    /// The game's version, for `--version`, recordings and online play.
    pub fn version(self, version: impl Into<String>) -> Self {
        Self { version: version.into(), ..self }
    }

    /// Changes the default of a configuration key. Files, the environment and `--set` still win.
    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.config.set_default(key, &value.to_string());
        self
    }

    /// Looks for the game's data here instead of in `data`, relative to its package or program.
    pub fn data_dir(self, dir: impl AsRef<Path>) -> Self {
        let dir = project::home(self.project.as_deref()).unwrap_or_default().join(dir);
        self.set("resource.dir", dir.display())
    }

    /// Adds the flag `--name VALUE`, which sets a configuration key.
    pub fn flag(
        mut self,
        name: &'static str,
        value: &'static str,
        key: &'static str,
        help: &'static str,
    ) -> Self {
        self.shorthands.push(Shorthand { name, value: Some(value), key, help });
        self
    }

    /// Adds the flag `--name`, which sets a configuration key to `true`.
    pub fn switch(mut self, name: &'static str, key: &'static str, help: &'static str) -> Self {
        self.shorthands.push(Shorthand { name, value: None, key, help });
        self
    }

    /// Adds a start-up module. One of a subsystem's type takes the place of the stock one.
    pub fn with<M: Module>(mut self, module: M) -> Self {
        self.modules.push((TypeId::of::<M>(), module.into()));
        self
    }

    /// Never opens a window or a sound device, as a server does.
    pub fn headless(self) -> Self {
        Self { headless: true, ..self }
    }

    /// Takes these flags instead of the program's command line.
    pub fn args(self, flags: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let program = OsString::from(&self.name);
        Self {
            arguments: Some(
                [program].into_iter().chain(flags.into_iter().map(Into::into)).collect(),
            ),
            ..self
        }
    }

    /// Runs the game until it quits, its window closes or a signal arrives.
    ///
    /// A panic leaves a crash report, and goes on. Seeking backwards in a replay starts the program
    /// afresh, in place of this process.
    pub fn run(mut self, game: impl Module) -> Result {
        let arguments = self.arguments.take().unwrap_or_else(|| std::env::args_os().collect());
        let Some(flags) = Flags::parse(&self.name, &self.version, &self.shorthands, arguments)?
        else {
            return Ok(());
        };
        let beside = project::home(self.project.as_deref()).map(|home| home.join("config.yaml"));
        if let Some(file) = beside.filter(|file| file.is_file() && flags.path("config").is_none()) {
            self.config.load_file(&file)?;
        }
        let text = |text: OsString| text.into_string().ok();
        self.config
            .load_env(std::env::vars_os().filter_map(|(name, value)| text(name).zip(text(value))));

        // Asked now: once the file has been rebuilt, Linux no longer gives its name.
        let program = std::env::current_exe();
        let replay_flags = flags.for_replay(&self.shorthands);
        let mut runtime = self.with(SignalsModule::default()).with(game).build(&flags, true)?;
        #[cfg(feature = "input")]
        if flags.number("ticks").is_none() {
            script::end_with_it(&mut runtime);
        }
        let mut started = false;
        let ended = crash::guard(&mut runtime, &replay_flags, |runtime| {
            runtime.start()?;
            started = true;
            runtime.run(&mut SystemClock::default())
        });
        if !started {
            return ended;
        }
        if let Some(wish) = runtime.cx_mut().rewind_mut().filter(|_| ended.is_ok()).cloned() {
            drop(runtime);
            return rewind::restart(&program?, &wish);
        }
        ended.and(flags.path("report").map_or(Ok(()), |file| write_report(&mut runtime, file)))
    }

    /// Starts the game for a test: headless, with its saves in memory unless `--storage` says
    /// where, and untouched by the command line, the environment and Steam.
    pub fn harness(mut self, game: impl Module) -> Result<Harness> {
        let arguments = self.arguments.take().unwrap_or_else(|| vec![OsString::from(&self.name)]);
        let flags = Flags::parse(&self.name, &self.version, &self.shorthands, arguments)?;
        let flags = flags.ok_or_else(|| Error::msg("--help starts no game"))?;
        flags.apply(&self.shorthands, &mut self.config)?;
        #[cfg(feature = "steam-interface")]
        if self.modules.iter().all(|(id, _)| *id != TypeId::of::<engine_steam::SteamModule>()) {
            self = self.with(engine_steam::SteamModule::absent());
        }
        if flags.storage().is_none() && !self.config.is_set("net.dir") {
            self.config.set_default("net.dir", "''"); // an empty text, where nothing would be null
        }
        let has_folder = self.config.is_set("storage.dir");
        let app = self.headless().set("storage.enabled", has_folder).set("crash.enabled", false);
        let mut harness = Harness(app.with(game).build(&flags, false)?);
        harness.start()?;
        harness.finish_seeking()?;
        Ok(harness)
    }

    fn build(mut self, flags: &Flags, owns_process: bool) -> Result<Runtime> {
        if let Some(file) = flags.path("config") {
            self.config.load_file(file)?;
        }
        flags.apply(&self.shorthands, &mut self.config)?;
        if flags.path("report").is_some() {
            self.config.set_default("loop.profile", "true");
        }
        if let Some(dir) = flags.storage().filter(|_| !self.config.is_set("net.dir")) {
            self.config.set_default("net.dir", &dir.join("net").to_string_lossy());
        }
        subsystems::ignore_absent(&mut self.config);
        let may_resume = owns_process && flags.path("replay").is_some();
        let resumed = may_resume.then(|| rewind::resume(&mut self.config)).flatten();
        let black_box = self.config.section::<CrashConfig>()?.black_box();

        let headless = self.headless || flags.headless() || !cfg!(feature = "window");
        let scripted = self.config.is_set("input.script");
        // Runs with no player repeat unless told otherwise.
        let fresh_seed = || if headless || scripted { 0 } else { Rng::from_entropy().u32().into() };
        let mut launch = Launch::new(self.name)
            .with_version(self.version)
            .with_seed(flags.number("seed").unwrap_or_else(fresh_seed))
            .with_config(self.config)
            .headless(headless)
            .scripted(scripted);
        if let Some(dir) = self.project {
            launch = launch.with_project_dir(dir);
        }
        if let Some(ticks) = flags.number("ticks") {
            launch = launch.stop_after(ticks);
        }
        if let Some(file) = flags.path("record") {
            launch = launch.record(file);
        }
        if let Some(file) = flags.path("replay") {
            launch = launch.replay(file);
        }
        if let Some(tick) = resumed.or(flags.number("seek")) {
            launch = launch.seek(tick);
        }
        if let Some(black_box) = black_box {
            launch = launch.with_black_box(black_box);
        }
        let mut runtime = Runtime::new(launch);
        subsystems::add(&mut runtime, self.modules);
        Ok(runtime)
    }
}

fn write_report(runtime: &mut Runtime, file: &Path) -> Result {
    let json = serde_json::to_string_pretty(&runtime.report())? + "\n";
    std::fs::write(file, json).map_err(|error| {
        Error::from(error).context(format!("cannot write the report {}", file.display()))
    })
}

#[cfg(feature = "input")]
mod script {
    use engine_core::{Cx, Module, ModuleInfo, Result, Runtime, order};
    use engine_input::InputCx;

    /// Ends a headless run with its script, since no player can take over.
    pub(super) fn end_with_it(runtime: &mut Runtime) {
        let launch = runtime.cx().launch();
        if launch.is_headless() && launch.is_scripted() {
            runtime.add(ScriptEnd);
        }
    }

    struct ScriptEnd;

    impl Module for ScriptEnd {
        fn info(&self) -> ModuleInfo {
            ModuleInfo::subsystem("script end").order(order::INPUT + 1).presentation()
        }

        fn begin_frame(&mut self, cx: &mut Cx) -> Result {
            if cx.input_mut().feed().accepts_devices() {
                cx.quit();
            }
            Ok(())
        }
    }
}

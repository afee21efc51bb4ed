//! The context that every hook and handler gets.

use std::any::type_name;
use std::collections::VecDeque;

use crate::callbacks::Callbacks;
use crate::canvas::PainterCalls;
use crate::config::ConfigSection;
use crate::jobs::Jobs;
use crate::journal::Tape;
use crate::module::lifecycle::{Cover, Request};
use crate::module::tree::Tree;
use crate::pump::PumpFn;
use crate::service::Services;
use crate::{
    Capabilities, Command, Console, Journal, Launch, ModuleId, Owner, Painter, Profile, Pump,
    Random, Replay, Report, ReportValue, Result, Rewind, Rng, Service, ServiceTuple, Settings,
    Stage, Time, short_type_name,
};

/// A module's way to everything else: services, time, other modules and the journal.
///
/// Other crates add their accessors, such as `cx.input()`, by extension traits.
pub struct Cx {
    pub(crate) services: Services,
    pub(crate) tree: Tree,
    pub(crate) owner: Owner,
    pub(crate) stage: Stage,
    pub(crate) time: Time,
    pub(crate) launch: Launch,
    pub(crate) requests: VecDeque<Request>,
    /// Modules whose activation a service holds back.
    pub(crate) waiting: Vec<ModuleId>,
    pub(crate) covers: Vec<Cover>,
    pub(crate) modals_made: u64,
    /// Lifecycle callbacks run so far.
    pub(crate) transitions: u64,
    pub(crate) pumps: Vec<(Owner, PumpFn)>,
    pub(crate) painter: Option<PainterCalls>,
    pub(crate) report: Report,
    pub(crate) quitting: bool,
    pub(crate) profile: Profile,
    pub(crate) console: Console,
    pub(crate) replay: Option<Replay>,
    pub(crate) rewind: Option<Rewind>,
    /// Or why there is none.
    pub(crate) black_box: Result<Tape, String>,
    capabilities: Capabilities,
}

crate::opaque_debug!(Cx);

impl Cx {
    pub(crate) fn new(launch: Launch) -> Self {
        let mut services = Services::default();
        services.push(Journal::new(), Owner::ROOT);
        services.push(Random::new(launch.seed()), Owner::ROOT);
        services.push(Settings::new(), Owner::ROOT);
        services.push(Callbacks::default(), Owner::ROOT);
        services.push(Jobs::default(), Owner::ROOT);
        Self {
            services,
            tree: Tree::new(),
            owner: Owner::ROOT,
            stage: Stage::Start,
            time: Time::new(),
            requests: VecDeque::with_capacity(256),
            waiting: Vec::with_capacity(16),
            covers: Vec::new(),
            modals_made: 0,
            transitions: 0,
            pumps: Vec::new(),
            painter: None,
            report: Report::default(),
            quitting: false,
            profile: Profile::new(),
            console: Console::new(),
            replay: None,
            rewind: None,
            black_box: Err("it keeps no black box".into()),
            capabilities: Capabilities::new(launch.is_headless()),
            launch,
        }
    }

    /// Runs a piece of a module, and names both in its error.
    #[inline]
    pub(crate) fn run_as<T>(
        &mut self,
        owner: Owner,
        piece: &str,
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let caller = self.charge(owner.module);
        let result = self.on_behalf_of(owner, run);
        self.charge_again(caller);
        result.map_err(|error| {
            let (module, piece) = (&self.tree[owner.module].name, short_type_name(piece));
            error.context(format!("module `{module}` failed in {piece}"))
        })
    }

    pub(crate) fn release(&mut self, owner: Owner) {
        self.services.release(owner);
        self.console.release(owner);
        self.pumps.retain(|(known, _)| *known != owner);
        for cover in self.covers.iter().filter(|cover| cover.owner == owner) {
            self.requests.push_back(Request::Restore(cover.modal));
        }
    }

    /// The module that is running.
    #[inline]
    pub fn me(&self) -> ModuleId {
        self.owner.module
    }

    /// Who will own what is registered now.
    #[inline]
    pub fn owner(&self) -> Owner {
        self.owner
    }

    /// Runs `register` as another module, which then owns what it registers. The owner must be
    /// current, as one from [`owner_of`](Self::owner_of) is.
    #[inline]
    pub fn on_behalf_of<T>(&mut self, owner: Owner, register: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.owner, owner);
        let value = register(self);
        self.owner = outer;
        value
    }

    /// Which part of the frame is running.
    #[inline]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Seconds to advance by: 1/60 in a tick, and otherwise the real length of the last frame.
    #[inline]
    pub fn dt(&self) -> f32 {
        match self.stage {
            Stage::Start | Stage::FixedUpdate => Time::TICK,
            _ => self.time.frame_dt(),
        }
    }

    /// How far the picture is from the previous tick to the latest, from 0 to 1.
    #[inline]
    pub fn alpha(&self) -> f32 {
        self.time.alpha()
    }

    /// How many ticks are finished; in a tick, that is its number, from 0.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.time.ticks()
    }

    /// The loop's counters and speed.
    #[inline]
    pub fn time(&self) -> &Time {
        &self.time
    }

    /// To pause, slow down or cap the loop.
    pub fn time_mut(&mut self) -> &mut Time {
        &mut self.time
    }

    /// Ends the run after this frame, shutting down in order.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Whether the run has been asked to end.
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Which game this is, and how it was started.
    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// Says that the run talks to other machines: it keeps to the real clock even when headless
    /// or scripted, and never waits for loads or jobs.
    pub fn set_online(&mut self, online: bool) {
        self.launch.online = online;
    }

    /// What this run can do.
    pub fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    /// For the subsystem that knows.
    pub fn capabilities_mut(&mut self) -> &mut Capabilities {
        &mut self.capabilities
    }

    /// Reads a section of the configuration. Read yours in a start-up module's `load`: after
    /// that, keys of sections that nobody has read are an error.
    pub fn config<T: ConfigSection>(&mut self) -> Result<T> {
        Ok(self.launch.config.section()?)
    }

    /// The player's settings.
    pub fn settings_mut(&mut self) -> &mut Settings {
        self.stock_mut()
    }

    /// Adds a figure to the run's report, or replaces it.
    pub fn report(&mut self, key: &'static str, value: impl Into<ReportValue>) {
        self.report.set(key, value.into());
    }

    /// The simulation's random stream of this name.
    pub fn rng(&mut self, stream: &'static str) -> &mut Rng {
        self.stock_mut::<Random>().stream(stream)
    }

    /// The door between the outside and the simulation.
    pub fn journal(&self) -> &Journal {
        self.stock()
    }

    /// The same, to let something in.
    pub fn journal_mut(&mut self) -> &mut Journal {
        self.stock_mut()
    }

    /// Sends a command to the simulation. It arrives at the next tick, and is recorded.
    pub fn submit<C: Command>(&mut self, command: &C) {
        self.journal_mut().submit(command);
    }

    /// Runs `job` on another thread. Its result arrives as a command at a later tick, unless this
    /// module has gone by then. A replay has the result already, and skips the work.
    pub fn start_job<C: Command>(&mut self, job: impl FnOnce() -> C + Send + 'static) {
        if !self.launch.is_replay() {
            self.stock_mut::<Jobs>().start(job);
        }
    }

    /// Adds a function that runs at the start of each tick and after each stage's hooks, and can
    /// enter modules. This is how events reach their handlers.
    pub fn add_pump(&mut self, pump: fn(&mut Pump) -> Result) {
        self.pumps.push((self.owner, pump));
    }

    /// Names the service that moves into the [`Canvas`](crate::Canvas) while modules draw.
    pub fn set_painter<P: Painter>(&mut self) {
        self.painter = Some(PainterCalls::of::<P>());
    }
}

/// # Services
impl Cx {
    /// Offers a service to every module, for as long as this one keeps it.
    pub fn provide<S: Service>(&mut self, service: S) -> Result {
        self.services.insert(service, self.owner)
    }

    /// A service, or an error that lists those that exist.
    #[inline]
    pub fn service<S: Service>(&self) -> Result<&S> {
        self.services.get().ok_or_else(|| self.services.missing(type_name::<S>()))
    }

    /// The same, to change it.
    #[inline]
    pub fn service_mut<S: Service>(&mut self) -> Result<&mut S> {
        self.services::<(&mut S,)>().map(|(service,)| service)
    }

    /// A service that may be absent.
    #[inline]
    pub fn try_service<S: Service>(&self) -> Option<&S> {
        self.services.get()
    }

    /// The same, to change it.
    #[inline]
    pub fn try_service_mut<S: Service>(&mut self) -> Option<&mut S> {
        self.services.get_mut(self.owner)
    }

    /// Several services at once: `cx.services::<(&mut World, &Input)>()?`.
    #[inline]
    pub fn services<'a, T: ServiceTuple<'a>>(&'a mut self) -> Result<T> {
        T::borrow(&mut self.services, self.owner)
    }

    /// A service that is always there, for writing accessors such as `cx.audio()`.
    ///
    /// # Panics
    /// If its module was never added, which `App` rules out for the engine's own.
    #[inline]
    #[track_caller]
    pub fn stock<S: Service>(&self) -> &S {
        match self.service() {
            Ok(service) => service,
            Err(error) => panic!("{error}"),
        }
    }

    /// The same, to change it.
    ///
    /// # Panics
    /// As [`stock`](Self::stock).
    #[inline]
    #[track_caller]
    pub fn stock_mut<S: Service>(&mut self) -> &mut S {
        match self.service_mut() {
            Ok(service) => service,
            Err(error) => panic!("{error}"),
        }
    }

    /// How many things are registered just now, by service. Equal counts before and after a
    /// module's life show that it left nothing behind.
    pub fn registrations(&self) -> Vec<(String, usize)> {
        let own = [
            ("modules", self.tree.ordered.len()),
            ("pumps", self.pumps.len()),
            ("modals", self.covers.len()),
            ("console", self.console.registrations()),
        ];
        let services =
            self.services.iter().map(|(name, _, service)| (name, service.registrations()));
        own.into_iter()
            .chain(services)
            .map(|(name, count)| (short_type_name(name), count))
            .collect()
    }
}

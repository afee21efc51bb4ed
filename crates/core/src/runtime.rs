//! The loop: start-up, frames and shut-down.

use std::any::Any;
use std::time::{Duration, Instant};

use crate::callbacks::Callbacks;
use crate::jobs::Jobs;
use crate::journal::{Header, Player, Recorder, Tape};
use crate::loop_config::LoopConfig;
use crate::module::lifecycle::Lifecycle;
use crate::module::{Hook, Instances};
use crate::report::FrameStats;
use crate::{
    AnyModule, Canvas, Clock, CoreError, Cx, Error, Journal, Launch, Module, ModuleId, Owner, Pump,
    Random, Report, ReportValue, Result, Stage, StateHash, Time, allocator, console,
};

/// Rounds of handlers and lifecycle changes in one stage beyond which they are taken to be endless.
const MAX_ROUNDS: usize = 1000;
/// How often a seek shows how far it has come.
const SEEK_PICTURE_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    New,
    Running,
    Stopped,
}

/// Runs modules. Several can run in one process; each stays on the thread that made it.
///
/// When a call fails, the modules are shut down in order before it returns.
pub struct Runtime {
    instances: Instances,
    cx: Cx,
    phase: Phase,
    state: StateHash,
    /// The hash from before the modules were shut down.
    final_hash: u64,
    recorder: Option<Recorder>,
    player: Option<Player>,
    stats: FrameStats,
    /// When a seek last drew.
    drawn_at: Option<Instant>,
}

crate::opaque_debug!(Runtime);

impl Runtime {
    /// A runtime with no modules yet.
    pub fn new(launch: Launch) -> Self {
        Self {
            instances: Instances::default(),
            cx: Cx::new(launch),
            phase: Phase::New,
            state: StateHash::new(),
            final_hash: 0,
            recorder: None,
            player: None,
            stats: FrameStats::new(),
            drawn_at: None,
        }
    }

    /// Adds a top-level module. After the start, it loads in the next frame.
    pub fn add(&mut self, module: impl Into<AnyModule>) -> ModuleId {
        self.cx.add_module(module)
    }

    /// The context, as code outside any module sees it.
    pub fn cx(&self) -> &Cx {
        &self.cx
    }

    /// The same, to change things between frames.
    pub fn cx_mut(&mut self) -> &mut Cx {
        &mut self.cx
    }

    /// The first loaded module of this type.
    pub fn module<M: Module>(&self) -> Option<&M> {
        (self.instances.get(self.cx.find::<M>()?)? as &dyn Any).downcast_ref()
    }

    /// The same, to change it.
    pub fn module_mut<M: Module>(&mut self) -> Option<&mut M> {
        (self.instances.get_mut(self.cx.find::<M>()?)? as &mut dyn Any).downcast_mut()
    }

    /// Whether it has started, and has not been asked to end.
    pub fn is_running(&self) -> bool {
        self.phase == Phase::Running && !self.cx.quitting
    }

    /// Takes back a request to end, for a loop of your own that decides when the run is over. It
    /// does nothing after the shut-down.
    pub fn keep_running(&mut self) {
        self.cx.quitting &= self.phase != Phase::Running;
    }

    /// Loads every module, then activates them. The first frame does this if nobody has.
    pub fn start(&mut self) -> Result {
        if self.phase != Phase::New {
            return Ok(());
        }
        self.phase = Phase::Running;
        let started = self.start_up();
        self.stop_on_error(started)
    }

    /// Runs one frame of exactly one step.
    pub fn step(&mut self) -> Result {
        self.start()?;
        self.cx.time.advance_one();
        self.measured_frame()
    }

    /// Runs one frame, with the ticks that `elapsed` since the last one makes due.
    pub fn frame(&mut self, elapsed: Duration) -> Result {
        self.start()?;
        self.cx.time.advance(elapsed);
        self.measured_frame()
    }

    /// Starts, runs frames until the run is asked to end, and shuts down.
    pub fn run(&mut self, clock: &mut impl Clock) -> Result {
        self.start()?;
        let second = Duration::from_secs(1);
        let (mut last, mut due) = (clock.now(), clock.now());
        while self.is_running() {
            let now = clock.now();
            let elapsed = now - std::mem::replace(&mut last, now);
            if self.cx.launch.is_simulated() || self.cx.time.seek_target().is_some() {
                // Rounded up, so that frames never fall short of their ticks.
                let rate = u64::from(self.cx.time.simulated_rate);
                let end_of = |frame: u64| (frame * second.as_nanos() as u64).div_ceil(rate);
                let frame = self.cx.time.frames;
                self.frame(Duration::from_nanos(end_of(frame + 1) - end_of(frame)))?;
                continue;
            }
            self.frame(elapsed)?;
            let headless_cap = self.cx.launch.is_headless().then_some(Time::RATE);
            if let Some(cap) = self.cx.time.frame_cap().or(headless_cap) {
                // Deadlines follow each other, so that oversleeping does not lower the rate.
                let now = clock.now();
                due = (due + second / cap).max(now);
                clock.sleep(due - now);
            }
        }
        self.shutdown()
    }

    /// Deactivates and unloads every module in reverse, and finishes the recording.
    pub fn shutdown(&mut self) -> Result {
        if self.phase == Phase::Stopped {
            return Ok(());
        }
        self.final_hash = self.state_hash();
        self.phase = Phase::Stopped;
        let recorded = self.finish_recording();
        let closed = self.cx.journal_mut().close();
        self.cx.stage = Stage::Stop;
        self.cx.owner = Owner::ROOT;
        Lifecycle::new(&mut self.instances, &mut self.cx).stop().and(recorded).and(closed)
    }

    /// The hash of the simulation's state; after the shut-down, of its last state.
    pub fn state_hash(&mut self) -> u64 {
        if self.phase == Phase::Stopped {
            return self.final_hash;
        }
        self.state.reset();
        for (name, owner, service) in self.cx.services.iter() {
            if !owner.is_presentation() {
                self.state.source = name;
                service.state(&mut self.state);
            }
        }
        for id in self.cx.modules().filter(|&id| !self.cx.tree[id].info.presentation) {
            if let Some(module) = self.instances.get(id) {
                self.state.source = self.cx.tree[id].type_name;
                module.declare(&mut self.state);
            }
        }
        self.state.finish()
    }

    /// The run's figures so far. Modules add theirs as they unload.
    pub fn report(&mut self) -> Report {
        let mut report = Report::default();
        report.set("ticks", self.cx.time.ticks.into());
        report.set("seed", self.cx.launch.seed.into());
        report.set("state_hash", format!("{:016x}", self.state_hash()).into());
        report.set("backend", self.cx.capabilities().backend.into());
        report.set("frames", self.cx.time.frames.into());
        report.set("frame_ms", ReportValue::Group(self.stats.frame_ms()));
        report.set("draw_calls", 0u64.into());
        report.set("steady_frames", self.stats.steady_frames.into());
        let allocations = allocator::is_counting_allocations().then_some(self.stats.allocations);
        report.set("allocations", allocations.map_or(ReportValue::Unknown, Into::into));
        if self.cx.profile.frames() > 0 {
            report.set("modules", ReportValue::Group(self.cx.profile.report()));
        }
        report.extend(&self.cx.report);
        report
    }

    fn start_up(&mut self) -> Result {
        LoopConfig::apply(&mut self.cx)?;
        self.open_recordings()?;
        self.cx.journal_mut().open_start_up();
        if !self.fetch_recorded_tick()? {
            return Err(Error::msg("the recording ends before the game had started"));
        }
        Lifecycle::new(&mut self.instances, &mut self.cx).start()?;
        self.settle()?;
        self.cx.launch.config.check_unknown()?;
        self.close_tick()?;
        self.cx.stage = Stage::EndFrame;
        self.cx.quitting |= self.cx.launch.tick_limit == Some(0);
        self.cx.launch.seek.map_or(Ok(()), |tick| self.cx.seek(tick))
    }

    fn open_recordings(&mut self) -> Result {
        let launch = &mut self.cx.launch;
        if let Some(path) = &launch.replay {
            let player = Player::open(path, &launch.name)?;
            if let Some(versions) = player.other_version(&launch.version) {
                tracing::warn!("the replay may differ from its recording: {versions}");
            }
            launch.seed = player.header.seed;
            self.player = Some(player);
            self.cx.replay = Player::survey(path);
            self.cx.black_box = Err("it is a replay".into());
        }
        let (game, version) = (launch.name.clone(), launch.version.clone());
        let header = Header { game, version, seed: launch.seed };
        if let Some(options) = launch.black_box.filter(|_| self.player.is_none()) {
            self.cx.black_box = Tape::start(options, header.clone())
                .map_err(|error| error.to_string())
                .inspect_err(|reason| tracing::warn!("a crash will leave no replay: {reason}"));
        }
        if let Some(path) = &launch.record {
            let same = |replay: &std::path::PathBuf| {
                replay.canonicalize().ok() == path.canonicalize().ok()
            };
            if launch.replay.as_ref().is_some_and(same) {
                return Err(Error::msg(
                    "cannot record over the file that is replayed; name another",
                ));
            }
            self.recorder = Some(Recorder::create(path, header)?);
        }
        let (seed, recording) = (launch.seed, self.recorder.is_some() || self.cx.black_box.is_ok());
        let (journal, random) = self.cx.services::<(&mut Journal, &mut Random)>()?;
        journal.replaying = self.player.is_some();
        journal.recording = recording;
        if journal.replaying {
            *random = Random::new(seed);
        }
        Ok(())
    }

    fn finish_recording(&mut self) -> Result {
        self.recorder.take().map_or(Ok(()), |recorder| Ok(recorder.finish(self.cx.journal())?))
    }

    fn stop_on_error(&mut self, mut result: Result) -> Result {
        if let (Err(error), Some(player)) = (&mut result, &self.player) {
            player.explain(error, &self.cx.launch.version);
        }
        if result.is_err()
            && let Err(error) = self.shutdown()
        {
            tracing::error!("{error}");
        }
        result
    }

    fn measured_frame(&mut self) -> Result {
        if self.phase == Phase::Stopped {
            return Err(Error::msg("the runtime has shut down, and runs no more frames"));
        }
        let (began, allocations) = (Instant::now(), allocator::allocations());
        self.cx.profile.begin_frame(&self.cx.tree);
        let result = self.run_frame();
        self.cx.profile.end_frame(self.cx.time.is_steady());
        if self.cx.time.is_steady() {
            self.stats.steady_frames += 1;
            self.stats.allocations += allocator::allocations() - allocations;
        }
        self.stats.add(began.elapsed());
        self.cx.time.frames += 1;
        self.stop_on_error(result)
    }

    fn run_frame(&mut self) -> Result {
        Lifecycle::retry_waiting(&mut self.cx, true);
        self.run_stage(Stage::BeginFrame, Hook::BeginFrame)?;
        while self.cx.time.steps_due > 0 && !self.cx.quitting {
            self.cx.time.steps_due -= 1;
            let time = &self.cx.time;
            if !(if self.player.is_some() { time.holds_this_frame() } else { time.is_paused() }) {
                self.tick()?;
            }
            self.cx.time.finish_step();
            self.cx.quitting |= self.cx.launch.tick_limit == Some(self.cx.time.steps);
        }
        self.run_stage(Stage::Update, Hook::Update)?;
        if self.is_picture_due() {
            self.draw();
        }
        self.run_stage(Stage::EndFrame, Hook::EndFrame)
    }

    fn is_picture_due(&mut self) -> bool {
        if self.cx.time.seek_target().is_none() || self.cx.quitting {
            return true;
        }
        self.drawn_at.is_none_or(|at| at.elapsed() >= SEEK_PICTURE_INTERVAL)
    }

    fn tick(&mut self) -> Result {
        if !self.fetch_recorded_tick()? {
            self.cx.quit();
            return Ok(());
        }
        self.cx.stage = Stage::FixedUpdate;
        let (tick, wait) = (self.cx.tick(), self.cx.launch.waits_for_work());
        let (journal, jobs) = self.cx.services::<(&mut Journal, &mut Jobs)>()?;
        journal.open_tick(tick);
        jobs.deliver(journal, wait)?;
        Lifecycle::retry_waiting(&mut self.cx, false);
        self.pump()?;
        console::run_journalled(&mut Pump { instances: &mut self.instances, cx: &mut self.cx });
        self.run_stage(Stage::FixedUpdate, Hook::FixedUpdate)?;
        self.close_tick()?;
        self.cx.time.ticks += 1;
        Ok(())
    }

    /// False when a replay has no tick left.
    fn fetch_recorded_tick(&mut self) -> Result<bool> {
        let Some(player) = &mut self.player else { return Ok(true) };
        Ok(player.advance(self.cx.tick(), self.cx.journal_mut())?)
    }

    fn close_tick(&mut self) -> Result {
        let hashed = self.recorder.is_some()
            || self.player.as_ref().is_some_and(Player::checks)
            || self.cx.black_box.as_ref().is_ok_and(Tape::is_checked);
        if hashed {
            self.state_hash();
        }
        let state = hashed.then_some(&self.state);
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(self.cx.journal(), state)?;
        }
        if let Ok(tape) = &mut self.cx.black_box
            && let Some(journal) = self.cx.services.get()
            && let Err(reason) = tape.tick(journal, state)
        {
            tracing::info!("from here on, a crash leaves no replay: {reason}");
            self.cx.black_box = Err(reason);
        }
        self.cx.journal_mut().close()?;
        let check = |player: &Player| player.check(self.cx.tick(), &self.state);
        Ok(self.player.as_ref().map_or(Ok(()), check)?)
    }

    fn run_stage(&mut self, stage: Stage, hook: Hook) -> Result {
        self.cx.stage = stage;
        self.cx.tree.refresh();
        for place in 0..self.cx.tree.schedule[hook as usize].len() {
            let id = self.cx.tree.schedule[hook as usize][place];
            if let Some(module) = self.instances.get_mut(id) {
                let owner = self.cx.tree.owner(id, true);
                self.cx.run_as(owner, hook.name(), |cx| module.hook(hook, cx))?;
            }
        }
        let mut pump = Pump { instances: &mut self.instances, cx: &mut self.cx };
        Callbacks::run_due(&mut pump)?;
        if stage == Stage::BeginFrame {
            console::run_typed(&mut pump);
        }
        self.settle()
    }

    /// Handles events and lifecycle requests until neither is left, so that nothing of one stage
    /// spills into the next, whose kind depends on the frame rate.
    fn settle(&mut self) -> Result {
        for _ in 0..MAX_ROUNDS {
            self.pump()?;
            if self.cx.requests.is_empty()
                || !Lifecycle::new(&mut self.instances, &mut self.cx).apply()?
            {
                return Ok(());
            }
        }
        let last = self.cx.modules().last().and_then(|id| self.cx.module_name(id));
        Err(CoreError::EndlessLifecycle { id: last.unwrap_or_default().to_owned() }.into())
    }

    fn pump(&mut self) -> Result {
        for index in 0..self.cx.pumps.len() {
            let (owner, pump) = self.cx.pumps[index];
            let core = self.cx.charge(owner.module);
            self.cx
                .on_behalf_of(owner, |cx| pump(&mut Pump { instances: &mut self.instances, cx }))?;
            self.cx.charge_again(core);
        }
        Ok(())
    }

    fn draw(&mut self) {
        let cx = &mut self.cx;
        cx.stage = Stage::Draw;
        cx.tree.refresh();
        let painter =
            cx.painter.and_then(|calls| Some((calls, cx.services.position(calls.type_id)?)));
        let mut canvas = Canvas::default();
        let renderer = painter.map_or(ModuleId::ROOT, |(_, slot)| cx.services.provider(slot));
        let core = cx.charge(renderer);
        if let Some((calls, slot)) = painter {
            canvas.painter = cx.services.slots[slot].take().map(|service| service as Box<dyn Any>);
            (calls.begin)(&mut canvas, cx);
        }
        for place in 0..cx.tree.schedule[Hook::Draw as usize].len() {
            let id = cx.tree.schedule[Hook::Draw as usize][place];
            cx.owner = cx.tree.owner(id, true);
            if let Some((calls, _)) = painter {
                (calls.begin_module)(&mut canvas, cx, id);
            }
            if let Some(module) = self.instances.get(id) {
                let renderer = cx.charge(id);
                module.paint(cx, &mut canvas);
                cx.charge_again(renderer);
            }
        }
        cx.owner = Owner::ROOT;
        if let Some((calls, slot)) = painter {
            cx.services.slots[slot] = (calls.end)(canvas, cx);
        }
        cx.charge_again(core);
        self.drawn_at = cx.time.seek_target().map(|_| Instant::now());
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        // After a panic no module is fit to run, but the recording is what reproduces it.
        let ended =
            if std::thread::panicking() { self.finish_recording() } else { self.shutdown() };
        if let Err(error) = ended {
            tracing::error!("{error}");
        }
    }
}

//! One run of a game under the monkey, and its replay.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use engine::Harness;
use engine::core::ManualClock;
use engine::platform::{ManualEvents, PlatformEvent, PlatformModule};
use engine::prelude::*;
use engine::render::RenderModule;
use engine::render::backend::SoftwareBackend;

use crate::guide::Guide;
use crate::hands::Hands;
use crate::{Subject, confined};

/// Every frame is drawn into batches; one in so many is also turned into pixels.
const FRAMES_PER_PICTURE: u64 = 600;
/// The rasteriser keeps room for its largest picture, so a late giant would look like a leak. This
/// one is taken first, and none is larger.
const LARGEST_PICTURE: UVec2 = UVec2::new(4000, 1080);

/// What a run did, and where it went.
#[derive(Default)]
pub(crate) struct Outing {
    pub(crate) ticks: u64,
    pub(crate) hash: u64,
    frames: u64,
    frames_in_play: u64,
    pub(crate) places: BTreeMap<String, u64>,
    deeds: BTreeMap<&'static str, u64>,
    progress: (&'static str, u64),
    leads: u64,
    quits: u64,
    /// The live bytes at each weighing.
    pub(crate) weights: Vec<usize>,
}

impl Outing {
    /// Plays for this many ticks, and records them. The heap is weighed at even intervals.
    pub(crate) fn play<S: Subject>(
        seed: u64,
        ticks: u64,
        weighings: u64,
        recording: &Path,
    ) -> Self {
        let (saves, events) = (tempfile::tempdir().unwrap(), ManualEvents::default());
        let seed_flag = format!("--seed={seed}");
        let flags: [&OsStr; 5] = [
            seed_flag.as_ref(),
            "--storage".as_ref(),
            saves.path().as_ref(),
            "--record".as_ref(),
            recording.as_ref(),
        ];
        let app = confined::<S>(&flags).with(PlatformModule::with_source(events.clone()));
        // With more threads, how much room they keep depends on which of them drew what.
        let app = app.with(RenderModule::with_backend(|_| Ok(SoftwareBackend::with_threads(1))));
        let (mut game, mut subject) = (S::start(app).unwrap(), S::default());
        assert!(game.cx().try_service::<engine::net::Net>().is_none_or(|it| !it.config().enabled));

        let mut rng = Rng::new(seed);
        let mut hands = Hands::new(rng.fork(), events.clone(), S::KEYS);
        if weighings > 0 {
            events.push(PlatformEvent::resized(LARGEST_PICTURE, 1.0, 1.0));
            game.step().unwrap();
            game.screenshot().unwrap();
            hands.restore_size();
        }
        let mut guide = Guide::new(rng.fork());
        let mut outing = Self { progress: (S::PROGRESS, 0), ..Self::default() };
        let mut progress = None;
        while game.cx().tick() < ticks || guide.weights.len() < weighings as usize {
            assert!(outing.frames < ticks * 4, "the game stands still\n{outing}");
            let is_playing = outing.note::<S>(game.cx());
            let weighings_due = weighings.min(game.cx().tick() * weighings / ticks);
            let is_led = guide.is_leading(is_playing, weighings_due as usize);
            if is_led {
                guide.lead(&mut subject, game.cx_mut(), &mut hands);
            } else {
                hands.act(!is_playing);
            }
            subject.serve(game.cx_mut(), is_led);
            outing.run_frame(&mut game, &mut rng);

            let now = S::progress(game.cx()).filter(|_| is_playing && !is_led);
            if let Some((before, now)) = std::mem::replace(&mut progress, now).zip(now) {
                outing.progress.1 += u64::from(now.saturating_sub(before));
            }
        }
        game.shutdown().unwrap();
        (outing.leads, outing.weights) = (guide.leads, guide.weights);
        Self { ticks: game.cx().tick(), hash: game.state_hash(), deeds: hands.deeds, ..outing }
    }

    /// Counts a frame, and says whether it is one of play.
    fn note<S: Subject>(&mut self, cx: &Cx) -> bool {
        let (place, is_covered) = (S::place(cx), cx.ui().is_modal());
        let is_playing = S::PLAY.contains(&place) && !is_covered;
        let name = if is_covered { format!("{place} (menu)") } else { place.into() };
        *self.places.entry(name).or_default() += 1;
        self.frames += 1;
        self.frames_in_play += u64::from(is_playing);
        is_playing
    }

    fn run_frame(&mut self, game: &mut Harness, rng: &mut Rng) {
        // Now and then a frame has no tick, or several.
        let ran = match rng.chance(0.05) {
            true => game.frame(Duration::from_millis(rng.range(0..60))),
            false => game.step(),
        };
        ran.unwrap_or_else(|error| panic!("at tick {}: {error}\n{self}", game.cx().tick()));
        if !game.is_running() {
            self.quits += 1;
            game.keep_running();
        }
        let fits = game.cx().window().size().cmple(LARGEST_PICTURE).all();
        if self.frames.is_multiple_of(FRAMES_PER_PICTURE) && fits {
            game.screenshot().unwrap();
        }
    }

    /// Fails if the run proves little.
    pub(crate) fn check_coverage(&self) {
        assert!(self.frames_in_play * 2 >= self.frames, "too little play\n{self}");
        assert!(self.progress.1 > 0, "the input did not reach the rules\n{self}");
        assert!(self.deeds.values().all(|&count| count > 0), "some input never came\n{self}");
    }

    /// The replay itself compares the state at each tick; this sees that it got to the end.
    pub(crate) fn check_replay<S: Subject>(&self, recording: &Path) {
        let flags =
            ["--set=render.enabled=false".as_ref(), "--replay".as_ref(), recording.as_ref()];
        let mut game = S::start(confined::<S>(&flags)).unwrap();
        game.run(&mut ManualClock::default()).unwrap();
        assert_eq!((game.cx().tick(), game.state_hash()), (self.ticks, self.hash));
    }
}

impl fmt::Display for Outing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { frames, leads, quits, progress: (unit, progress), .. } = self;
        let share = |part: u64| part as f64 * 100.0 / *frames as f64;
        writeln!(f, "  {frames} frames, {:.0}% of them in play", share(self.frames_in_play))?;
        writeln!(
            f,
            "  {progress} {unit}; led into play {leads} times; chose to quit {quits} times"
        )?;
        let places = self.places.iter().map(|(name, &part)| format!("{name} {:.1}%", share(part)));
        writeln!(f, "  places: {}", places.collect::<Vec<_>>().join(", "))?;
        let deeds = self.deeds.iter().map(|(name, count)| format!("{count} {name}"));
        write!(f, "  input: {}", deeds.collect::<Vec<_>>().join(", "))
    }
}

/// Fifteen seconds under the monkey, and its replay: too short to judge memory by.
pub fn play_briefly<S: Subject>(seed: u64) {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("monkey.replay");
    let outing = Outing::play::<S>(seed, 15 * u64::from(Time::RATE), 0, &recording);
    println!("{outing}");
    outing.check_coverage();
    outing.check_replay::<S>(&recording);
}

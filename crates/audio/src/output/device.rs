//! The sound card, through cpal. A thread of its own opens, watches and reopens it, so the game
//! never waits for it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, SampleFormat, StreamConfig};
use crossbeam::atomic::AtomicCell;
use engine_core::{Error, Result};

use super::{FrameClock, Output, driver_log, render_in_parts, samples};
use crate::error::check_range;
use crate::{AudioError, Mixer};

const POLL: Duration = Duration::from_millis(25);
/// How often to look for a device, or for a new default one.
const LOOK_AGAIN: Duration = Duration::from_secs(1);
/// A device that asks for nothing this long is reopened. A sleeping one can take 2 s to start.
const STALL: Duration = Duration::from_secs(4);
/// Time for the last ramps to leave the device.
const DRAIN: Duration = Duration::from_millis(40);
/// How long shut-down waits for a driver that hangs.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

struct Shared {
    /// Whoever renders swaps the mixer out and back in, which needs no lock.
    mixer: AtomicCell<Option<Box<Mixer>>>,
    is_open: AtomicBool,
}

impl Shared {
    /// `None` if another thread has it.
    fn with_mixer<T>(&self, work: impl FnOnce(&mut Mixer) -> T) -> Option<T> {
        let mut mixer = self.mixer.take()?;
        let result = work(&mut mixer);
        self.mixer.store(Some(mixer));
        Some(result)
    }
}

/// Plays on the system's default device, and follows it when it changes.
///
/// While there is none, voices keep time in silence after one warning.
pub struct DeviceOutput {
    shared: Arc<Shared>,
    /// Dropped to end the thread.
    running: Option<Sender<()>>,
    /// Disconnects when the thread has ended.
    closed: Receiver<()>,
}

engine_core::opaque_debug!(DeviceOutput);

impl DeviceOutput {
    /// Returns at once; the device opens in the background. `buffer` is the frames to ask it for
    /// at a time.
    pub fn start(mut mixer: Mixer, buffer: u32) -> Result<Self, AudioError> {
        check_range("audio.buffer", buffer, 64..=16_384)?;
        mixer.stream_in_background()?;
        let mixer = AtomicCell::new(Some(Box::new(mixer)));
        let shared = Arc::new(Shared { mixer, is_open: AtomicBool::new(false) });
        let ((running, stop), (closing, closed)) = (mpsc::channel(), mpsc::channel());
        let keeper = Keeper { shared: shared.clone(), buffer, stop, _closing: closing };
        let log = tracing::dispatcher::get_default(Clone::clone);
        let run = move || tracing::dispatcher::with_default(&log, || keeper.run());
        let thread = std::thread::Builder::new().name("audio-device".into());
        thread.spawn(run).map_err(AudioError::Thread)?;
        Ok(Self { shared, running: Some(running), closed })
    }
}

impl Output for DeviceOutput {
    fn is_audible(&self) -> bool {
        self.shared.is_open.load(Relaxed)
    }

    fn finish(&mut self) -> Result {
        self.running = None;
        let _timed_out = self.closed.recv_timeout(CLOSE_TIMEOUT);
        Ok(())
    }
}

/// What a stream's callbacks tell the keeper.
#[derive(Default)]
struct Health {
    calls: AtomicU32,
    is_over: AtomicBool,
}

struct Connection {
    _stream: cpal::Stream,
    host: cpal::Host,
    device: Option<cpal::DeviceId>,
    health: Arc<Health>,
}

struct Keeper {
    shared: Arc<Shared>,
    buffer: u32,
    stop: Receiver<()>,
    _closing: Sender<()>,
}

impl Keeper {
    fn run(self) {
        driver_log::silence();
        let mut has_warned = false;
        loop {
            let began = Instant::now();
            match self.connect() {
                Ok(connection) => {
                    has_warned = false;
                    self.shared.is_open.store(true, Relaxed);
                    let goes_on = self.watch(&connection);
                    connection.health.is_over.store(true, Relaxed);
                    self.shared.is_open.store(false, Relaxed);
                    if !goes_on {
                        return;
                    }
                }
                Err(_) if has_warned => {}
                Err(error) => {
                    has_warned = true;
                    tracing::warn!(
                        "no sound device, so playing silently until one appears: {error}"
                    );
                }
            }
            if !self.keep_time(began + LOOK_AGAIN) {
                return;
            }
        }
    }

    /// False if the output is closing.
    fn sleep(&self) -> bool {
        self.stop.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout)
    }

    /// Plays to nobody, so that no sounds pile up for the next device. False if closing.
    fn keep_time(&self, until: Instant) -> bool {
        let mut clock = FrameClock::new(self.shared.with_mixer(|mixer| mixer.rate()).unwrap_or(0));
        let mut now = Instant::now();
        while now < until {
            if !self.sleep() {
                return false;
            }
            let before = std::mem::replace(&mut now, Instant::now());
            let frames = clock.advance((now - before).min(LOOK_AGAIN));
            self.shared.with_mixer(|mixer| render_in_parts(mixer, frames, |_| {}));
        }
        true
    }

    /// Returns when the device has failed or is no longer the default. False if closing.
    fn watch(&self, connection: &Connection) -> bool {
        let (mut calls, mut called, mut looked) = (0, Instant::now(), Instant::now());
        while self.sleep() {
            let now = connection.health.calls.load(Relaxed);
            if std::mem::replace(&mut calls, now) != now {
                called = Instant::now();
            }
            if connection.health.is_over.load(Relaxed) || called.elapsed() > STALL {
                return true;
            }
            if looked.elapsed() > LOOK_AGAIN {
                looked = Instant::now();
                let default = connection.host.default_output_device();
                if default.and_then(|device| device.id().ok()) != connection.device {
                    return true;
                }
            }
        }
        std::thread::sleep(DRAIN);
        false
    }

    fn connect(&self) -> Result<Connection> {
        // cpal panics when ALSA's configuration is unreadable, unless the host is asked for by name.
        let mut hosts = cpal::available_hosts().into_iter();
        let host = hosts.find_map(|id| cpal::host_from_id(id).ok());
        let host = host.ok_or_else(|| Error::msg("the system has no sound service"))?;
        let device =
            host.default_output_device().ok_or_else(|| Error::msg("none is plugged in"))?;
        let default = device.default_output_config()?;
        let set_rate = self.shared.with_mixer(|mixer| mixer.set_rate(default.sample_rate()));
        set_rate.ok_or_else(|| Error::msg("the last one has not let go"))??;

        let health = Arc::new(Health::default());
        let build = |format, buffer_size| {
            self.build(&device, StreamConfig { buffer_size, ..default.config() }, format, &health)
        };
        let stream = build(SampleFormat::F32, BufferSize::Fixed(self.buffer))
            .or_else(|_| build(default.sample_format(), BufferSize::Fixed(self.buffer)))
            .or_else(|_| build(default.sample_format(), BufferSize::Default))?;
        stream.play()?;
        let id = device.id().ok();
        tracing::debug!("sound plays on {id:?} at {} Hz", default.sample_rate());
        Ok(Connection { _stream: stream, host, device: id, health })
    }

    fn build(
        &self,
        device: &cpal::Device,
        config: StreamConfig,
        format: SampleFormat,
        health: &Arc<Health>,
    ) -> Result<cpal::Stream> {
        let write = samples::writer(format)
            .ok_or_else(|| Error::msg(format!("it takes only {format} samples")))?;
        let (shared, beat, alarm) = (self.shared.clone(), health.clone(), health.clone());
        let channels = usize::from(config.channels).max(1);
        let fill = move |output: &mut cpal::Data, _: &cpal::OutputCallbackInfo| {
            if beat.calls.fetch_add(1, Relaxed) == 0 {
                driver_log::silence();
            }
            let is_played = !beat.is_over.load(Relaxed)
                && shared.with_mixer(|mixer| write(Some(mixer), output, channels)).is_some();
            if !is_played {
                write(None, output, channels);
            }
        };
        let fail = move |error: cpal::Error| {
            use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            if !matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied) {
                alarm.is_over.store(true, Relaxed);
            }
        };
        Ok(device.build_output_stream_raw(config, format, fill, fail, Some(STALL))?)
    }
}

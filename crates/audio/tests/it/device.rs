//! What really leaves cpal. Each test runs itself again in a process whose only sound devices
//! are those that it sets up.
#![cfg(target_os = "linux")]

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use engine_audio::{AudioCx, AudioModule, Music, Play};
use engine_core::{Launch, Runtime};

use crate::signal::*;

const SANDBOX: &str = "ENGINE_AUDIO_TEST_FOLDER";
const PATIENCE: Duration = Duration::from_secs(60);

/// Runs `body` in the other process, and here gives the lines of its standard error.
fn isolated(name: &str, alsa: &str, body: fn(&Path)) -> Option<Vec<String>> {
    if let Some(folder) = std::env::var_os(SANDBOX) {
        let log = tracing_subscriber::fmt().with_max_level(tracing::Level::WARN);
        log.with_writer(std::io::stderr).init();
        body(&PathBuf::from(folder));
        return None;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    std::fs::write(path.join("alsa.conf"), alsa.replace("FOLDER", path.to_str().unwrap())).unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("device::{name}"), "--nocapture"])
        .env_clear()
        .envs([SANDBOX, "HOME", "XDG_RUNTIME_DIR"].map(|key| (key, path)))
        .envs(
            ["PATH", "LD_LIBRARY_PATH"].map(|key| (key, std::env::var_os(key).unwrap_or_default())),
        )
        .env("ALSA_CONFIG_PATH", path.join("alsa.conf"))
        .env("PULSE_SERVER", format!("unix:{}/pulse.socket", path.display()))
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:")
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"));
    Some(errors.lines().map(String::from).collect())
}

fn start(launch: Launch) -> Runtime {
    let mut runtime = Runtime::new(launch);
    runtime.add(AudioModule::default());
    runtime.start().unwrap();
    runtime
}

#[track_caller]
fn run_until(runtime: &mut Runtime, mut is_done: impl FnMut(&mut Runtime) -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_done(runtime) {
        assert!(Instant::now() < deadline, "timed out");
        runtime.step().unwrap();
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn floats(bytes: &[u8]) -> Vec<[f32; 2]> {
    let samples: Vec<f32> = bytes.as_chunks().0.iter().map(|&x| f32::from_le_bytes(x)).collect();
    samples.as_chunks().0.to_vec()
}

/// The capture is a pipe, whose reader sets the pace that the null device lacks.
const CAPTURE: &str =
    r#"pcm.!default { type file; slave.pcm { type null }; file "FOLDER/capture"; format raw }"#;

#[test]
fn the_device_gets_exactly_the_mix() {
    let log = isolated("the_device_gets_exactly_the_mix", CAPTURE, |folder| {
        let capture = folder.join("capture");
        assert!(Command::new("mkfifo").arg(&capture).status().unwrap().success());
        let mut pipe = std::fs::File::options().read(true).write(true).open(capture).unwrap();
        let mut runtime = start(Launch::new("test"));
        runtime.cx_mut().audio().play(Play::new(&tone(440.0, 0.5)).pan(0.75).looping());
        runtime.step().unwrap();
        run_until(&mut runtime, |runtime| runtime.cx().capabilities().sound);

        let (mut heard, mut buffer) = (Vec::new(), [0; 4096]);
        while heard.len() < 24_000 {
            pipe.read_exact(&mut buffer).unwrap();
            let is_before_start = heard.is_empty();
            heard.extend(
                floats(&buffer).into_iter().skip_while(|&f| is_before_start && f == [0.0; 2]),
            );
        }
        let expected = sine(440.0, RATE, 24_001, 0.5);
        assert!(heard.iter().zip(&expected[1..]).all(|(&frame, &x)| frame == [x / 2.0, x]));
        std::thread::spawn(move || std::io::copy(&mut pipe, &mut std::io::sink()));
        runtime.shutdown().unwrap();
    });
    assert_eq!(log.unwrap_or_default(), [""; 0]);
}

#[test]
fn headless_opens_no_device() {
    let log = isolated("headless_opens_no_device", "", |_| {
        let mut runtime = start(Launch::new("test").headless(true));
        runtime.step().unwrap();
        let threads = std::fs::read_dir("/proc/self/task").unwrap();
        let mut names =
            threads.map(|task| std::fs::read(task.unwrap().path().join("comm")).unwrap());
        assert!(!names.any(|name| name.starts_with(b"audio")));
        runtime.shutdown().unwrap();
    });
    assert_eq!(log.unwrap_or_default(), [""; 0]);
}

#[test]
fn with_no_card_there_is_one_warning_and_voices_still_end() {
    let name = "with_no_card_there_is_one_warning_and_voices_still_end";
    let body: fn(&Path) = |_| {
        let mut runtime = start(Launch::new("test"));
        // Long enough for a second try at the device.
        let voice = runtime.cx_mut().audio().play(&level(0.5, 60_000));
        run_until(&mut runtime, |runtime| !runtime.cx_mut().audio().is_playing(voice));
        assert!(!runtime.cx().capabilities().sound);
        runtime.shutdown().unwrap();
    };
    for alsa in ["", "a broken { configuration"] {
        let Some(log) = isolated(name, alsa, body) else { return };
        assert!(matches!(&log[..], [line] if line.contains("no sound device")), "{log:?}");
    }
}

/// Ends the process when the test does, even by a panic.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn pulseaudio(folder: &Path) -> Process {
    let socket = folder.join("pulse.socket");
    let server = Command::new("pulseaudio")
        .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"])
        .args(["--realtime=no", "--high-priority=no"])
        .args(["-L", "module-null-sink sink_name=first rate=48000 norewinds=1"])
        .args(["-L", "module-null-sink sink_name=second rate=44100 norewinds=1"])
        .args([
            "-L",
            &format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()),
        ])
        .stderr(Stdio::null())
        .spawn();
    Process(server.expect("this test needs the packages pulseaudio and pulseaudio-utils"))
}

/// Waits for a stretch of 440 Hz from a sink. A busy machine may break it up now and then.
fn hear(runtime: &mut Runtime, folder: &Path, sink: &str) {
    let path = folder.join("recording");
    let recorder = Command::new("parec")
        .args(["--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=20"])
        .arg(format!("--device={sink}.monitor"))
        .stdout(std::fs::File::create(&path).unwrap())
        .stderr(Stdio::null())
        .spawn();
    let _recorder = Process(recorder.unwrap());
    run_until(runtime, |_| {
        let bytes = std::fs::read(&path).unwrap();
        let recent = &bytes[bytes.len().saturating_sub(8 * 1000) / 8 * 8..];
        let left: Vec<f32> = floats(recent).iter().map(|frame| frame[0]).collect();
        let is_steady = left.len() >= 1000 && left.chunks_exact(120).all(|part| peak(part) > 0.45);
        is_steady && (frequency(&left, RATE) - 440.0).abs() < 0.5
    });
}

#[test]
fn playback_follows_devices_that_come_change_and_go() {
    let log = isolated("playback_follows_devices_that_come_change_and_go", "", |folder| {
        let is_audible = |runtime: &mut Runtime| runtime.cx().capabilities().sound;
        let mut runtime = start(Launch::new("test").set("audio.buffer", "2048"));
        let music = Music::decode(&wav(RATE, 1, &sine(440.0, RATE, 4800, 0.5)), "tone").unwrap();
        let voice = runtime.cx_mut().audio().play(Play::new(&music).looping());
        let wait_in_silence = |runtime: &mut Runtime| {
            let pause = runtime.cx_mut().audio().play(&level(0.0, 60_000));
            run_until(runtime, |runtime| !runtime.cx_mut().audio().is_playing(pause));
        };
        wait_in_silence(&mut runtime);

        let server = pulseaudio(folder);
        run_until(&mut runtime, is_audible);
        hear(&mut runtime, folder, "first");
        assert!(
            Command::new("pactl").args(["set-default-sink", "second"]).status().unwrap().success()
        );
        hear(&mut runtime, folder, "second");

        drop(server);
        run_until(&mut runtime, |runtime| !is_audible(runtime));
        wait_in_silence(&mut runtime);
        let _server = pulseaudio(folder);
        run_until(&mut runtime, is_audible);
        hear(&mut runtime, folder, "first");
        assert!(runtime.cx_mut().audio().is_playing(voice));
        runtime.shutdown().unwrap();
    });
    // One for each time without a device.
    let Some(log) = log else { return };
    assert!(log.len() == 2 && log.iter().all(|line| line.contains("no sound device")), "{log:?}");
}

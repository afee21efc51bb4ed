//! What a developer waits for: the README's program, and its like in macroquad and Bevy, which
//! are in `programs/`. Each has its engine's usual features for a 2D game, and Cargo's own profiles.
//!
//! - `wait.build.dev.cold`, `wait.build.release.cold`: into an empty folder, sources downloaded.
//! - `wait.build.dev.again`: after a change to the program; the median of five.
//! - `wait.build.release.size`: the executable, stripped.
//!
//! Times are processor seconds, which depend little on the number of cores or on what else runs.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use harness::{Row, median};

const PEERS: [&str; 2] = ["macroquad", "bevy"];

struct Program {
    source: PathBuf,
    target: PathBuf,
}

impl Program {
    fn new(name: &str) -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(name);
        let target = std::env::temp_dir().join(format!("bench-{}-{name}", std::process::id()));
        run(Command::new("cargo").args(["fetch", "--quiet"]).current_dir(&source));
        Self { source, target }
    }

    fn build(&self, profile: &str) -> f64 {
        let before = seconds_of_children();
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--quiet", "--profile", profile, "--target-dir"]).arg(&self.target);
        run(cargo.current_dir(&self.source));
        seconds_of_children() - before
    }

    fn rebuild(&self) -> f64 {
        let main = File::options().write(true).open(self.source.join("src/main.rs"));
        main.and_then(|main| main.set_modified(SystemTime::now())).expect("it can be touched");
        self.build("dev")
    }

    fn megabytes(&self) -> f64 {
        let executable = self.target.join("release/hello");
        run(Command::new("strip").arg(&executable));
        executable.metadata().expect("it was built").len() as f64 / 1e6
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Err(error) = std::fs::remove_dir_all(&self.target) {
            eprintln!("cannot remove {}: {error}", self.target.display());
        }
    }
}

pub fn rows() {
    compare("dev", [("cold", "CPU s"), ("again", "CPU s")], |program| {
        [program.build("dev"), median((0..5).map(|_| program.rebuild()).collect())]
    });
    compare("release", [("cold", "CPU s"), ("size", "MB")], |program| {
        [program.build("release"), program.megabytes()]
    });
}

fn compare(profile: &str, figures: [(&str, &str); 2], measure: impl Fn(&Program) -> [f64; 2]) {
    let family = format!("wait.build.{profile}");
    let named = std::env::args().nth(1).filter(|prefix| prefix.starts_with("wait.build"));
    if !named.is_some_and(|prefix| family.starts_with(&prefix)) {
        return;
    }
    let peers = PEERS.map(|peer| (peer, measure(&Program::new(peer))));
    let ours = measure(&Program::new("engine"));
    for (peer, theirs) in peers {
        for (index, (figure, unit)) in figures.into_iter().enumerate() {
            let (name, peer) = (&format!("{family}.{figure}.{peer}"), Some((peer, theirs[index])));
            Row { name, unit, ours: ours[index], peer, floor: None }.print();
        }
    }
}

fn run(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
}

/// The user and system time of the processes that this one has waited for, and of theirs.
fn seconds_of_children() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("this needs Linux");
    let (_, after_name) = stat.rsplit_once(") ").expect("the name is in brackets");
    let hundredths = after_name.split(' ').skip(13).take(2).map(|it| it.parse::<f64>());
    hundredths.sum::<Result<f64, _>>().expect("they are numbers") / 100.0
}

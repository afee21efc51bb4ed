//! Noticing that an asset's files have changed.
//!
//! A thread compares sizes and times. Unlike the systems' notifications, that behaves alike for
//! editors that save by renaming, for network drives, and for a file that appears in a higher layer.

use std::collections::HashMap;
use std::time::{Duration, Instant};
use std::{io, thread};

use crossbeam::channel::{Receiver, RecvTimeoutError, Sender, unbounded};

use crate::resources::Resources;
use crate::source::{Files, Key};

const INTERVAL: Duration = Duration::from_millis(150);

pub(crate) struct Watcher {
    orders: Sender<(Key, Files)>,
    changed: Receiver<Key>,
}

struct Watched {
    files: Files,
    /// A change was seen, and is reported once the files have rested for one interval.
    disturbed: bool,
}

impl Watcher {
    pub(crate) fn start(resources: Resources) -> io::Result<Self> {
        let (orders, incoming) = unbounded();
        let (outgoing, changed) = unbounded();
        let builder = thread::Builder::new().name("asset watcher".into());
        builder.spawn(move || watch(&resources, &incoming, &outgoing))?;
        Ok(Self { orders, changed })
    }

    /// Replaces the files that are watched for an asset.
    pub(crate) fn watch(&self, key: Key, files: Files) {
        let _ = self.orders.send((key, files));
    }

    pub(crate) fn poll(&self) -> Option<Key> {
        self.changed.try_recv().ok()
    }
}

fn watch(resources: &Resources, orders: &Receiver<(Key, Files)>, changed: &Sender<Key>) {
    let mut assets: HashMap<Key, Watched> = HashMap::new();
    loop {
        let next_look = Instant::now() + INTERVAL;
        loop {
            match orders.recv_deadline(next_look) {
                Ok((key, files)) if files.is_empty() => assets.remove(&key),
                Ok((key, files)) => assets.insert(key, Watched { files, disturbed: false }),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            };
        }
        for (key, asset) in &mut assets {
            let mut moving = false;
            for (path, stamp) in &mut asset.files {
                let now = resources.stamp(path);
                moving |= std::mem::replace(stamp, now) != now;
            }
            if std::mem::replace(&mut asset.disturbed, moving) && !moving {
                let _ = changed.send(*key);
            }
        }
    }
}

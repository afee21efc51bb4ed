//! Telling the mixer and the streamer what has changed. What finds a ring full stays unsent,
//! and goes with a later update.

use engine_resource::{Asset, Assets, Handle, Status};

use super::Audio;
use super::play::Source;
use super::voices::blocks;
use crate::mixer::message::{Command, Start};
use crate::mixer::{Feed, Timeline};
use crate::streamer::Order;

impl Audio {
    pub(super) fn collect_ended(&mut self) {
        while let Ok((slot, feed)) = self.link.ended.pop() {
            if let Feed::Stream(stream) = feed {
                self.vacant_streams.push(stream);
                let close = Order { stream, epoch: 0, music: None, from: 0, looping: false };
                // If the ring is full, the file is freed when the stream is next used.
                let _sent = self.link.orders.push(close);
            }
            self.vacate(slot);
        }
    }

    pub(super) fn send(&mut self, assets: Option<&Assets>) {
        for (index, strip) in self.buses.iter_mut().enumerate() {
            let mut controls = strip.controls();
            if self.skipping {
                controls.gain = 0.0;
            }
            if strip.sent != Some(controls) {
                if self.link.commands.push(Command::Bus(index, controls)).is_err() {
                    return;
                }
                strip.sent = Some(controls);
            }
        }
        for index in 0..self.slots.len() {
            if self.slots[index].is_some() && self.is_ready(index, assets) {
                self.send_voice(index);
            }
        }
    }

    /// Looks up a voice's handle, and drops the voice if it will never start.
    fn is_ready(&mut self, index: usize, assets: Option<&Assets>) -> bool {
        let Some(slot) = self.slots[index].as_mut().filter(|slot| slot.sent.is_none()) else {
            return true;
        };
        let found = match slot.play.source {
            _ if slot.stop.is_some() => Err(Status::Failed),
            Source::SoundHandle(handle) => {
                find(assets, handle, &mut self.warned).map(Source::Sound)
            }
            Source::MusicHandle(handle) => {
                find(assets, handle, &mut self.warned).map(Source::Music)
            }
            Source::Sound(_) | Source::Music(_) => return true,
        };
        match found {
            Ok(source) => {
                slot.play.source = source;
                return true;
            }
            Err(Status::Loading) => {}
            Err(_) => self.vacate(index),
        }
        false
    }

    fn send_voice(&mut self, index: usize) {
        let Some(slot) = &mut self.slots[index] else { return };
        let controls = slot.controls(&self.listener, self.serial + 1);
        if slot.sent == Some(controls) || self.link.commands.is_full() {
            return;
        }
        let (feed, timeline) = match &slot.play.source {
            Source::Sound(sound) => (Feed::Memory(sound.clone()), sound.0.timeline),
            Source::Music(music) if self.link.orders.is_abandoned() => {
                (Feed::Clock, Timeline::of(&music.0.format))
            }
            Source::Music(music) => {
                slot.stream = slot.stream.or_else(|| self.vacant_streams.pop());
                let (Some(stream), timeline) = (slot.stream, Timeline::of(&music.0.format)) else {
                    return;
                };
                let (epoch, looping) = (controls.epoch, controls.looping);
                if slot.sent.is_none_or(|sent| (sent.epoch, sent.looping) != (epoch, looping)) {
                    let from = timeline.find(controls.from, looping) >> 32;
                    let order = Order { stream, epoch, music: Some(music.clone()), from, looping };
                    if self.link.orders.push(order).is_err() {
                        if slot.sent.is_none() {
                            self.vacant_streams.extend(slot.stream.take());
                        }
                        return;
                    }
                }
                (Feed::Stream(stream), timeline)
            }
            Source::SoundHandle(_) | Source::MusicHandle(_) => return,
        };
        let command = if slot.sent.is_some() {
            Command::Voice(index, controls)
        } else {
            let (serial, fade_in) = (slot.voice.serial, blocks(slot.play.fade_in));
            Command::Start(
                index,
                Start { serial, feed, timeline, controls, fade_in, cue: slot.cue },
            )
        };
        let _has_room = self.link.commands.push(command);
        (slot.sent, slot.seeks, slot.duration) = (Some(controls), false, timeline.seconds());
        self.serial += 1;
    }
}

fn find<T: Asset + Clone>(
    assets: Option<&Assets>,
    handle: Handle<T>,
    warned: &mut Vec<u64>,
) -> Result<T, Status> {
    if let Some(asset) = assets.and_then(|assets| assets.get(handle)) {
        return Ok(asset.clone());
    }
    let status = assets.map_or(Status::Absent, |assets| assets.status(handle));
    let is_news = !warned.contains(&handle.id()) && warned.len() < warned.capacity();
    if status == Status::Absent && !handle.is_none() && is_news {
        warned.push(handle.id());
        tracing::warn!("cannot play {handle:?}: no module has it loaded; call `cx.load` first");
    }
    Err(status)
}

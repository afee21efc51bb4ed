//! Following which assets of one type come, change and go.

use crate::assets::{Assets, Slot};
use crate::handle::Handle;
use crate::source::Asset;

/// What happened to an asset since the last [`AssetTracker::poll`].
#[derive(Debug, PartialEq, Eq)]
pub enum Change<T> {
    /// It has become ready.
    Added(Handle<T>, Slot),
    /// It was reloaded, replaced or modified.
    Changed(Handle<T>, Slot),
    /// It is gone from this slot.
    Freed(Handle<T>, Slot),
}

/// Keeps something else, such as a set of textures, in step with the assets of one type.
#[derive(Debug)]
pub struct AssetTracker<T> {
    seen: Vec<Option<(Handle<T>, Slot)>>,
    revision: u64,
}

impl<T> Default for AssetTracker<T> {
    fn default() -> Self {
        Self { seen: Vec::new(), revision: 0 }
    }
}

impl<T: Asset> AssetTracker<T> {
    /// Reports each difference from the last call, the freed assets first.
    ///
    /// When nothing has changed, this is one comparison.
    pub fn poll(&mut self, assets: &Assets, mut report: impl FnMut(Change<T>)) {
        if std::mem::replace(&mut self.revision, assets.revision()) == assets.revision() {
            return;
        }
        for seen in &mut self.seen {
            let is_gone = |(handle, slot): &mut (Handle<T>, Slot)| {
                assets.slot(*handle).is_none_or(|now| now.index != slot.index)
            };
            if let Some((handle, slot)) = seen.take_if(is_gone) {
                report(Change::Freed(handle, slot));
            }
        }
        for (handle, _) in assets.iter::<T>() {
            let Some(slot) = assets.slot(handle) else { continue };
            let index = slot.index as usize;
            if self.seen.len() <= index {
                self.seen.resize(index + 1, None);
            }
            match self.seen[index].replace((handle, slot)) {
                None => report(Change::Added(handle, slot)),
                Some((_, before)) if before != slot => report(Change::Changed(handle, slot)),
                Some(_) => {}
            }
        }
    }
}

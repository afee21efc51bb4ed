//! Retained drawing: objects that stay on the screen until they are changed.

use std::any::Any;
use std::hash::{BuildHasher, Hash};

use engine_sprite::Camera;
use foldhash::HashMap;
use foldhash::quality::FixedState;
use glam::Vec2;

use crate::{Draw, Renderer};

/// An object of a [`WorkingSet`]: a type of the game's own, or a closure `|g: &mut Renderer| ..`.
pub trait Drawable: Clone + 'static {
    /// Draws it, with any of the calls of [`Draw`]. This runs only when the set is rebuilt.
    fn draw(&self, g: &mut Renderer);
}

impl<F: Fn(&mut Renderer) + Clone + 'static> Drawable for F {
    fn draw(&self, g: &mut Renderer) {
        self(g);
    }
}

pub(crate) fn hash_of(key: impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

/// The objects of one type. A slot keeps its object after removal, so that its memory is used again.
struct Pool<T> {
    staged: Vec<T>,
    shown: Vec<T>,
    free: Vec<usize>,
}

trait AnyPool: Any {
    fn free(&mut self, slot: usize);
    fn commit(&mut self);
    fn draw(&self, slot: usize, g: &mut Renderer);
}

impl<T: Drawable> AnyPool for Pool<T> {
    fn free(&mut self, slot: usize) {
        self.free.push(slot);
    }

    fn commit(&mut self) {
        self.shown.clone_from(&self.staged);
    }

    fn draw(&self, slot: usize, g: &mut Renderer) {
        self.shown[slot].draw(g);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// When its key was first put.
    sequence: u64,
    pool: usize,
    slot: usize,
}

/// A module's keyed objects: `cx.working_set()`.
///
/// Changes show together, at [`commit`](Self::commit). Between commits the set costs no rebuilding
/// and no upload. It is drawn just before the module's `draw` hook, in the order in which the keys
/// were first put; not while the module is hidden; and it is emptied when the module is
/// deactivated.
#[derive(Default)]
pub struct WorkingSet {
    pools: Vec<Box<dyn AnyPool>>,
    staged: HashMap<u64, Place>,
    shown: Vec<Place>,
    sequence: u64,
    revision: u64,
    changed: bool,
    camera: Option<Camera>,
    overlay: bool,
}

engine_core::opaque_debug!(WorkingSet);

impl WorkingSet {
    /// Adds an object, or replaces the one with this key, which may be any hashable value.
    pub fn put<T: Drawable>(&mut self, key: impl Hash, object: T) {
        let (key, pool) = (hash_of(key), self.pool_index::<T>());
        self.sequence += 1;
        let old = self.staged.get(&key).copied();
        if let Some(old) = old {
            self.pools[old.pool].free(old.slot);
        }
        let Some(Pool { staged, free, .. }) = self.pool_mut::<T>(pool) else { return };
        let slot = free.pop().unwrap_or(staged.len());
        match staged.get_mut(slot) {
            Some(place) => *place = object,
            None => {
                staged.push(object);
                free.reserve(staged.len());
            }
        }
        let sequence = old.map_or(self.sequence, |old| old.sequence);
        self.staged.insert(key, Place { sequence, pool, slot });
        self.changed = true;
    }

    /// The object with this key, if it is a `T`. Changes that are not yet committed count.
    pub fn get<T: Drawable>(&self, key: impl Hash) -> Option<&T> {
        let place = self.staged.get(&hash_of(key))?;
        let pool: &dyn Any = &*self.pools[place.pool];
        pool.downcast_ref::<Pool<T>>()?.staged.get(place.slot)
    }

    /// The same, to change in place.
    pub fn get_mut<T: Drawable>(&mut self, key: impl Hash) -> Option<&mut T> {
        let place = *self.staged.get(&hash_of(key))?;
        self.changed = true;
        self.pool_mut::<T>(place.pool)?.staged.get_mut(place.slot)
    }

    /// Takes out the object with this key. Returns whether there was one.
    pub fn remove(&mut self, key: impl Hash) -> bool {
        let Some(place) = self.staged.remove(&hash_of(key)) else { return false };
        self.pools[place.pool].free(place.slot);
        self.changed = true;
        true
    }

    /// Takes out every object.
    pub fn clear(&mut self) {
        self.changed |= !self.staged.is_empty();
        self.staged.drain().for_each(|(_, place)| self.pools[place.pool].free(place.slot));
    }

    /// Shows all changes since the last commit, and keeps the objects for more.
    pub fn commit(&mut self) {
        if std::mem::take(&mut self.changed) {
            self.pools.iter_mut().for_each(|pool| pool.commit());
            self.shown.clear();
            self.shown.extend(self.staged.values());
            self.shown.sort_unstable();
            self.revision += 1;
        }
    }

    /// Shows all changes, and starts the next set empty. What is shown stays until the next commit.
    pub fn commit_and_clear(&mut self) {
        self.commit();
        self.clear();
    }

    /// How many objects there are, with the changes that are not yet committed.
    pub fn len(&self) -> usize {
        self.staged.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.staged.is_empty()
    }

    /// Shows the set through a camera, at once. Panning and turning it rebuild nothing.
    pub fn set_camera(&mut self, camera: impl Into<Option<Camera>>) {
        self.camera = camera.into();
    }

    /// Puts the set on the overlay, at once: see [`Draw::set_overlay`].
    pub fn set_overlay(&mut self, overlay: bool) {
        self.overlay = overlay;
    }

    pub(crate) fn registrations(&self) -> usize {
        self.staged.len().max(self.shown.len())
    }

    pub(crate) fn draw(&self, g: &mut Renderer) {
        if self.shown.is_empty() {
            return;
        }
        g.set_overlay(self.overlay);
        g.recorder.pen_mut().set_camera(self.camera.as_ref());
        g.cached(std::any::TypeId::of::<Self>(), self.revision, Vec2::ZERO, |g| {
            for place in &self.shown {
                g.scope(|g| self.pools[place.pool].draw(place.slot, g));
            }
        });
    }

    fn pool_index<T: Drawable>(&mut self) -> usize {
        self.pools.iter().position(|pool| (&**pool as &dyn Any).is::<Pool<T>>()).unwrap_or_else(
            || {
                self.pools.push(Box::new(Pool::<T> {
                    staged: Vec::new(),
                    shown: Vec::new(),
                    free: Vec::new(),
                }));
                self.pools.len() - 1
            },
        )
    }

    fn pool_mut<T: Drawable>(&mut self, index: usize) -> Option<&mut Pool<T>> {
        (&mut *self.pools[index] as &mut dyn Any).downcast_mut()
    }
}

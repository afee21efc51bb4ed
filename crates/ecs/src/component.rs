//! What can be attached to an entity.

use std::ops::{Deref, DerefMut};

use engine_core::{Digester, codec};
use serde::Serialize;

/// Data that an entity can carry: any type that is `Clone + Serialize + Send + 'static`.
///
/// The world copies components for a snapshot and serialises them for its hash, so none can be
/// forgotten. Wrap other types in [`Transient`]. This trait is never implemented by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a component",
    note = "add `#[derive(Clone, Serialize)]`, or wrap it in `Transient` to leave it out of snapshots and the hash"
)]
pub trait Component: Sized + Send + 'static {
    /// Whether snapshots and the hash cover it.
    #[doc(hidden)]
    const SIMULATED: bool;

    /// Whether a removed value may stay in its slot, which lets values lie side by side.
    #[doc(hidden)]
    const PLAIN: bool = Self::SIMULATED && !std::mem::needs_drop::<Self>();

    #[doc(hidden)]
    fn pad_column(_values: &mut Vec<Self>, _len: usize, _filler: &Self) {}

    #[doc(hidden)]
    fn copy_column(_from: &[Self], _to: &mut Vec<Self>) {}

    #[doc(hidden)]
    fn copy_slot(_from: Option<&Self>, _to: &mut Option<Self>) {}

    #[doc(hidden)]
    fn digest_component(_value: &Self, _digester: &mut Digester) {}

    #[doc(hidden)]
    fn describe_component(_value: &Self) -> Option<String> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<T: Clone + Serialize + Send + 'static> Component for T {
    const SIMULATED: bool = true;

    fn pad_column(values: &mut Vec<Self>, len: usize, filler: &Self) {
        values.resize(len, filler.clone());
    }

    fn copy_column(from: &[Self], to: &mut Vec<Self>) {
        to.clear();
        to.extend_from_slice(from);
    }

    #[inline]
    fn copy_slot(from: Option<&Self>, to: &mut Option<Self>) {
        match (from, to) {
            (Some(from), Some(to)) => to.clone_from(from),
            (from, to) => *to = from.cloned(),
        }
    }

    #[inline]
    fn digest_component(value: &Self, digester: &mut Digester) {
        digester.add(value);
    }

    fn describe_component(value: &Self) -> Option<String> {
        codec::to_yaml(value).ok()
    }
}

/// Makes a component or singleton of any `Send` type, and leaves it out of snapshots and the
/// hash: for caches and cosmetic state, on which the simulation must not depend.
///
/// A restore leaves it as it is on the entities that survive. An entity that a restore brings
/// back comes without it.
#[derive(Debug, Default)]
pub struct Transient<T>(pub T);

impl<T: Send + 'static> Component for Transient<T> {
    const SIMULATED: bool = false;
}

impl<T> Deref for Transient<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Transient<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// A type's name without its module path; generic arguments keep theirs.
pub(crate) fn short_name<T>() -> &'static str {
    let name = std::any::type_name::<T>();
    let head = &name[..name.find(['<', '(', '[']).unwrap_or(name.len())];
    &name[head.rfind("::").map_or(0, |at| at + 2)..]
}

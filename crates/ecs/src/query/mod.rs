//! Queries: which entities to visit, and what to take from each.
//!
//! A query goes page by page. It ANDs its parts' masks, then walks each part's slice forward,
//! splitting off one element at a time. That yields `&mut` to several columns in safe Rust, and a
//! full stretch of a page becomes a plain loop over slices.

mod columns;
mod iter;
mod loans;
mod parts;

pub use columns::{ColumnMut, ColumnRef};
pub use iter::QueryIter;
use iter::Run;
pub(crate) use loans::{Loans, Wants};
pub use parts::{With, Without};

use crate::World;
use crate::mask::Mask;

/// What to take from each entity: one of these parts, or a tuple of them.
///
/// | part | matches | yields |
/// |---|---|---|
/// | `&T`, `&mut T` | entities with a `T` | the component |
/// | [`Entity`](crate::Entity) | all | the id |
/// | `Option<Q>` | all | `Q`'s item, where it matches |
/// | [`With<T>`], [`Without<T>`] | entities with, or without, a `T` | `()` |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    note = "a query is `&T`, `&mut T`, `Entity`, `Option<..>`, `With<T>`, `Without<T>` or a tuple of them"
)]
pub trait Query {
    /// What it yields for one entity.
    type Item<'w>;

    /// What [`World::columns`] gives for it.
    type Columns<'w>;

    /// What is left of the page being visited.
    #[doc(hidden)]
    type Cursor<'w>;

    #[doc(hidden)]
    fn want_columns(wants: &mut Wants);

    /// Takes its columns in the order in which it wanted them.
    #[doc(hidden)]
    fn borrow_columns<'w>(loans: &mut Loans<'w>) -> Self::Columns<'w>;

    /// Splits off the page with this number, the next in turn, and narrows `matches` to its own.
    #[doc(hidden)]
    fn open_page<'w>(
        columns: &mut Self::Columns<'w>,
        number: usize,
        matches: &mut Mask,
    ) -> Self::Cursor<'w>;

    /// Passes over `skip` slots and takes the next, which is `slot` and matches.
    #[doc(hidden)]
    fn next_item<'w>(cursor: &mut Self::Cursor<'w>, slot: usize, skip: usize) -> Self::Item<'w>;

    /// Splits off the next slots.
    #[doc(hidden)]
    fn split_run<'w>(cursor: &mut Self::Cursor<'w>, run: Run) -> Self::Cursor<'w>;

    /// The item of a living entity.
    #[doc(hidden)]
    fn item_at<'w>(columns: Self::Columns<'w>, index: usize) -> Option<Self::Item<'w>>;
}

/// A [`Query`] with no `&mut` in it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a read-only query",
    note = "for `&mut` parts use `World::query`"
)]
pub trait ReadQuery: Query {
    #[doc(hidden)]
    fn share_columns(world: &World) -> Self::Columns<'_>;
}

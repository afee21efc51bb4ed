//! The parts that a query is made of.

use std::marker::PhantomData;
use std::mem::take;
use std::num::NonZeroU32;

use super::{ColumnMut, ColumnRef, Loans, Query, ReadQuery, Run, Wants};
use crate::entity::Entities;
use crate::mask::{Mask, PAGE};
use crate::{Component, Entity, World, for_each_tuple};

const MARKED: &str = "a mask marks only slots that hold a value";

impl<T: Component> Query for &T {
    type Item<'w> = &'w T;
    type Columns<'w> = ColumnRef<'w, T>;
    type Cursor<'w> = (&'w [T], &'w [Option<T>]);

    #[inline]
    fn want_columns(wants: &mut Wants) {
        wants.add::<T>(false);
    }

    #[inline]
    fn borrow_columns<'w>(loans: &mut Loans<'w>) -> Self::Columns<'w> {
        loans.shared()
    }

    #[inline]
    fn open_page<'w>(
        column: &mut Self::Columns<'w>,
        number: usize,
        matches: &mut Mask,
    ) -> Self::Cursor<'w> {
        let Some(page) = column.pages.get(number) else {
            *matches = Mask::EMPTY;
            return (&[], &[]);
        };
        matches.keep(&page.mask);
        (&page.plain, &page.dropped)
    }

    #[inline]
    fn next_item<'w>((plain, dropped): &mut Self::Cursor<'w>, _: usize, skip: usize) -> &'w T {
        if T::PLAIN { split(plain, skip) } else { split(dropped, skip).as_ref().expect(MARKED) }
    }

    #[inline]
    fn split_run<'w>((plain, dropped): &mut Self::Cursor<'w>, run: Run) -> Self::Cursor<'w> {
        if T::PLAIN { (run.split(plain), &[]) } else { (&[], run.split(dropped)) }
    }

    #[inline]
    fn item_at<'w>(column: Self::Columns<'w>, index: usize) -> Option<Self::Item<'w>> {
        column.at(index)
    }
}

impl<T: Component> ReadQuery for &T {
    #[inline]
    fn share_columns(world: &World) -> Self::Columns<'_> {
        ColumnRef { pages: world.pages(), entities: &world.entities }
    }
}

impl<T: Component> Query for &mut T {
    type Item<'w> = &'w mut T;
    type Columns<'w> = ColumnMut<'w, T>;
    type Cursor<'w> = (&'w mut [T], &'w mut [Option<T>]);

    #[inline]
    fn want_columns(wants: &mut Wants) {
        wants.add::<T>(true);
    }

    #[inline]
    fn borrow_columns<'w>(loans: &mut Loans<'w>) -> Self::Columns<'w> {
        loans.mutable()
    }

    #[inline]
    fn open_page<'w>(
        column: &mut Self::Columns<'w>,
        _: usize,
        matches: &mut Mask,
    ) -> Self::Cursor<'w> {
        let Some(page) = column.pages.split_off_first_mut() else {
            *matches = Mask::EMPTY;
            return (&mut [], &mut []);
        };
        matches.keep(&page.mask);
        (&mut page.plain, &mut page.dropped)
    }

    #[inline]
    fn next_item<'w>((plain, dropped): &mut Self::Cursor<'w>, _: usize, skip: usize) -> &'w mut T {
        if T::PLAIN {
            split_mut(plain, skip)
        } else {
            split_mut(dropped, skip).as_mut().expect(MARKED)
        }
    }

    #[inline]
    fn split_run<'w>((plain, dropped): &mut Self::Cursor<'w>, run: Run) -> Self::Cursor<'w> {
        if T::PLAIN { (run.split_mut(plain), &mut []) } else { (&mut [], run.split_mut(dropped)) }
    }

    #[inline]
    fn item_at<'w>(column: Self::Columns<'w>, index: usize) -> Option<Self::Item<'w>> {
        column.pages.get_mut(index / PAGE)?.get_mut(index % PAGE)
    }
}

#[inline]
fn split<'w, T>(slice: &mut &'w [T], skip: usize) -> &'w T {
    let item = &slice[skip];
    *slice = &slice[skip + 1..];
    item
}

#[inline]
fn split_mut<'w, T>(slice: &mut &'w mut [T], skip: usize) -> &'w mut T {
    let (item, rest) = take(slice)[skip..].split_first_mut().expect(MARKED);
    *slice = rest;
    item
}

impl Query for Entity {
    type Item<'w> = Entity;
    type Columns<'w> = &'w Entities;
    /// The page's first index, and the generations that are left.
    type Cursor<'w> = (usize, &'w [NonZeroU32]);

    #[inline]
    fn want_columns(_: &mut Wants) {}

    #[inline]
    fn borrow_columns<'w>(loans: &mut Loans<'w>) -> Self::Columns<'w> {
        loans.entities
    }

    #[inline]
    fn open_page<'w>(
        entities: &mut Self::Columns<'w>,
        number: usize,
        _: &mut Mask,
    ) -> Self::Cursor<'w> {
        (number * PAGE, entities.generations.get(number * PAGE..).unwrap_or_default())
    }

    #[inline]
    fn next_item<'w>(
        (first, generations): &mut Self::Cursor<'w>,
        slot: usize,
        skip: usize,
    ) -> Self::Item<'w> {
        Entity::new(*first + slot, *split(generations, skip))
    }

    #[inline]
    fn split_run<'w>((first, generations): &mut Self::Cursor<'w>, run: Run) -> Self::Cursor<'w> {
        (*first, run.split(generations))
    }

    #[inline]
    fn item_at<'w>(entities: Self::Columns<'w>, index: usize) -> Option<Self::Item<'w>> {
        entities.at(index)
    }
}

impl ReadQuery for Entity {
    #[inline]
    fn share_columns(world: &World) -> Self::Columns<'_> {
        &world.entities
    }
}

impl<Q: Query> Query for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    type Columns<'w> = Q::Columns<'w>;
    /// The inner cursor, the slot that it stands at, and its matches.
    type Cursor<'w> = (Q::Cursor<'w>, usize, Mask);

    #[inline]
    fn want_columns(wants: &mut Wants) {
        Q::want_columns(wants);
    }

    #[inline]
    fn borrow_columns<'w>(loans: &mut Loans<'w>) -> Self::Columns<'w> {
        Q::borrow_columns(loans)
    }

    #[inline]
    fn open_page<'w>(
        columns: &mut Self::Columns<'w>,
        number: usize,
        _: &mut Mask,
    ) -> Self::Cursor<'w> {
        let mut matches = Mask::FULL;
        (Q::open_page(columns, number, &mut matches), 0, matches)
    }

    #[inline]
    fn next_item<'w>(
        (cursor, at, matches): &mut Self::Cursor<'w>,
        slot: usize,
        _: usize,
    ) -> Self::Item<'w> {
        matches.has(slot).then(|| {
            let skip = slot - *at;
            *at = slot + 1;
            Q::next_item(cursor, slot, skip)
        })
    }

    #[inline]
    fn split_run<'w>((cursor, at, matches): &mut Self::Cursor<'w>, run: Run) -> Self::Cursor<'w> {
        let start = std::mem::replace(at, run.end);
        (Q::split_run(cursor, Run { start, end: run.end, full: false }), start, *matches)
    }

    #[inline]
    fn item_at<'w>(columns: Self::Columns<'w>, index: usize) -> Option<Self::Item<'w>> {
        Some(Q::item_at(columns, index))
    }
}

impl<Q: ReadQuery> ReadQuery for Option<Q> {
    #[inline]
    fn share_columns(world: &World) -> Self::Columns<'_> {
        Q::share_columns(world)
    }
}

/// A query part that matches the entities that have a `T`, and yields `()`.
pub struct With<T>(PhantomData<T>);

engine_core::opaque_debug!([T] With<T>);

/// A query part that matches the entities that lack a `T`, and yields `()`.
pub struct Without<T>(PhantomData<T>);

engine_core::opaque_debug!([T] Without<T>);

macro_rules! filter {
    ($Filter:ident, $narrow:ident, $present:literal) => {
        impl<T: Component> Query for $Filter<T> {
            type Item<'w> = ();
            type Columns<'w> = ColumnRef<'w, T>;
            type Cursor<'w> = ();

            #[inline]
            fn want_columns(wants: &mut Wants) {
                wants.add::<T>(false);
            }

            #[inline]
            fn borrow_columns<'w>(loans: &mut Loans<'w>) -> Self::Columns<'w> {
                loans.shared()
            }

            #[inline]
            fn open_page<'w>(
                column: &mut Self::Columns<'w>,
                number: usize,
                matches: &mut Mask,
            ) -> Self::Cursor<'w> {
                matches.$narrow(column.pages.get(number).map_or(&Mask::EMPTY, |page| &page.mask));
            }

            #[inline]
            fn next_item<'w>((): &mut Self::Cursor<'w>, _: usize, _: usize) -> Self::Item<'w> {}

            #[inline]
            fn split_run<'w>((): &mut Self::Cursor<'w>, _: Run) -> Self::Cursor<'w> {}

            #[inline]
            fn item_at<'w>(column: Self::Columns<'w>, index: usize) -> Option<Self::Item<'w>> {
                (column.at(index).is_some() == $present).then_some(())
            }
        }

        impl<T: Component> ReadQuery for $Filter<T> {
            #[inline]
            fn share_columns(world: &World) -> Self::Columns<'_> {
                <&T>::share_columns(world)
            }
        }
    };
}
filter!(With, keep, true);
filter!(Without, exclude, false);

macro_rules! tuple {
    ($($Part:ident $part:ident),*) => {
        impl<$($Part: Query),*> Query for ($($Part,)*) {
            type Item<'w> = ($($Part::Item<'w>,)*);
            type Columns<'w> = ($($Part::Columns<'w>,)*);
            type Cursor<'w> = ($($Part::Cursor<'w>,)*);

            #[inline]
            fn want_columns(wants: &mut Wants) {
                $($Part::want_columns(wants);)*
            }

            #[inline]
            fn borrow_columns<'w>(loans: &mut Loans<'w>) -> Self::Columns<'w> {
                ($($Part::borrow_columns(loans),)*)
            }

            #[inline(always)]
            fn open_page<'w>(($($part,)*): &mut Self::Columns<'w>, number: usize, matches: &mut Mask) -> Self::Cursor<'w> {
                ($($Part::open_page($part, number, matches),)*)
            }

            #[inline]
            fn next_item<'w>(($($part,)*): &mut Self::Cursor<'w>, slot: usize, skip: usize) -> Self::Item<'w> {
                ($($Part::next_item($part, slot, skip),)*)
            }

            #[inline]
            fn split_run<'w>(($($part,)*): &mut Self::Cursor<'w>, run: Run) -> Self::Cursor<'w> {
                ($($Part::split_run($part, run),)*)
            }

            #[inline]
            fn item_at<'w>(($($part,)*): Self::Columns<'w>, index: usize) -> Option<Self::Item<'w>> {
                Some(($($Part::item_at($part, index)?,)*))
            }
        }

        impl<$($Part: ReadQuery),*> ReadQuery for ($($Part,)*) {
            #[inline]
            fn share_columns(world: &World) -> Self::Columns<'_> {
                ($($Part::share_columns(world),)*)
            }
        }
    };
}
for_each_tuple!(tuple);

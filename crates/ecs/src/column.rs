//! All components of one type, indexed by entity.

use std::any::Any;

use engine_core::Digester;

use crate::component::short_name;
use crate::entity::reserve_total;
use crate::mask::PAGE;
use crate::page::Page;
use crate::{Component, ComponentView};

pub(crate) struct Column<T> {
    name: &'static str,
    pub(crate) pages: Vec<Page<T>>,
}

impl<T: Component> Column<T> {
    pub(crate) fn boxed(capacity: usize) -> Box<dyn AnyColumn> {
        let mut column = Self { name: short_name::<T>(), pages: Vec::new() };
        debug_assert!(
            !column.name.starts_with('('),
            "the tuple {} is used as one component: add several with `insert_all`, and do not nest bundles",
            column.name
        );
        column.reserve(capacity);
        Box::new(column)
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize, value: T) {
        match self.pages.get_mut(index / PAGE) {
            Some(page) => page.insert(index % PAGE, value),
            None => self.insert_beyond(index, value),
        }
    }

    #[cold]
    fn insert_beyond(&mut self, index: usize, value: T) {
        self.grow(index / PAGE + 1);
        self.pages[index / PAGE].insert(index % PAGE, value);
    }

    #[inline]
    pub(crate) fn take(&mut self, index: usize) -> Option<T> {
        self.pages.get_mut(index / PAGE)?.take(index % PAGE)
    }

    #[cold]
    fn grow(&mut self, pages: usize) {
        self.pages.resize_with(pages.max(self.pages.len()), Page::new);
    }
}

/// What the world does with a column without knowing its type.
pub(crate) trait AnyColumn: Any + Send {
    fn name(&self) -> &'static str;
    fn is_simulated(&self) -> bool;
    fn new_like(&self, capacity: usize) -> Box<dyn AnyColumn>;
    fn reserve(&mut self, capacity: usize);
    fn discard(&mut self, index: usize);
    fn retain(&mut self, keep: &dyn Fn(usize) -> bool);
    /// `None` stands for an empty column.
    fn copy_from(&mut self, source: Option<&dyn AnyColumn>);
    /// `None` if there is nothing to hash, so that an unused type and an unknown one hash alike.
    fn digest(&self) -> Option<u64>;
    fn view(&self, index: usize) -> Option<ComponentView<'_>>;
}

impl dyn AnyColumn {
    #[inline]
    pub(crate) fn typed<T: Component>(&self) -> &Column<T> {
        (self as &dyn Any).downcast_ref().expect("a column is filed under its own type")
    }

    #[inline]
    pub(crate) fn typed_mut<T: Component>(&mut self) -> &mut Column<T> {
        (self as &mut dyn Any).downcast_mut().expect("a column is filed under its own type")
    }
}

impl<T: Component> AnyColumn for Column<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn is_simulated(&self) -> bool {
        T::SIMULATED
    }

    fn new_like(&self, capacity: usize) -> Box<dyn AnyColumn> {
        Self::boxed(capacity)
    }

    fn reserve(&mut self, capacity: usize) {
        let pages = capacity.div_ceil(PAGE);
        reserve_total(&mut self.pages, pages);
        self.grow(pages);
        self.pages[..pages].iter_mut().for_each(Page::allocate);
    }

    fn discard(&mut self, index: usize) {
        self.take(index);
    }

    fn retain(&mut self, keep: &dyn Fn(usize) -> bool) {
        for (number, page) in self.pages.iter_mut().enumerate() {
            for slot in page.mask.slots().filter(|slot| !keep(number * PAGE + slot)) {
                page.take(slot);
            }
        }
    }

    fn copy_from(&mut self, source: Option<&dyn AnyColumn>) {
        let source = source.map_or(&[][..], |source| &source.typed::<T>().pages);
        if self.pages.len() < source.len() {
            self.grow(source.len());
        }
        let (copied, beyond) = self.pages.split_at_mut(source.len());
        copied.iter_mut().zip(source).for_each(|(page, source)| page.copy_from(source));
        beyond.iter_mut().for_each(Page::clear);
    }

    fn digest(&self) -> Option<u64> {
        if !T::SIMULATED {
            return None;
        }
        let mut digester = None;
        for (number, page) in self.pages.iter().enumerate() {
            for slot in page.mask.slots() {
                let digester = digester.get_or_insert_with(Digester::new);
                digester.add_u64((number * PAGE + slot) as u64);
                T::digest_component(page.get(slot)?, digester);
            }
        }
        digester.map(|digester| digester.finish())
    }

    fn view(&self, index: usize) -> Option<ComponentView<'_>> {
        Some(ComponentView::new(self.name, self.pages.get(index / PAGE)?.get(index % PAGE)?))
    }
}

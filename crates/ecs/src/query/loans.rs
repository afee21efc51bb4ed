//! Lends several columns of one list at once.

use std::any::{TypeId, type_name};

use super::{ColumnMut, ColumnRef, Query};
use crate::Component;
use crate::column::AnyColumn;
use crate::entity::Entities;
use crate::registry::Registry;

const MAX_PARTS: usize = 24;

/// The columns that a query asks for.
pub struct Wants<'a> {
    registry: &'a Registry<dyn AnyColumn>,
    list: [Want; MAX_PARTS],
    len: usize,
}

#[derive(Clone, Copy)]
struct Want {
    id: TypeId,
    /// `None` if the world has never seen the type.
    column: Option<usize>,
    mutable: bool,
    part: u8,
}

impl Wants<'_> {
    #[inline]
    pub(crate) fn add<T: Component>(&mut self, mutable: bool) {
        let id = TypeId::of::<T>();
        assert!(self.len < MAX_PARTS, "a query can name at most {MAX_PARTS} components");
        // Checked by type, so that a faulty query fails at once and not when it first matches.
        assert!(
            !self.list[..self.len].iter().any(|want| want.id == id && (mutable || want.mutable)),
            "a query names `{}` twice, once of them as `&mut`",
            type_name::<T>()
        );
        let column = self.registry.position(id);
        self.list[self.len] = Want { id, column, mutable, part: self.len as u8 };
        self.len += 1;
    }
}

enum Loan<'w> {
    Absent,
    Shared(&'w dyn AnyColumn),
    Mutable(&'w mut dyn AnyColumn),
}

/// The columns that a query asked for, in its order.
pub struct Loans<'w> {
    pub(crate) entities: &'w Entities,
    list: [Loan<'w>; MAX_PARTS],
    next: usize,
}

impl<'w> Loans<'w> {
    #[inline]
    pub(crate) fn new<Q: Query>(
        registry: &'w mut Registry<dyn AnyColumn>,
        entities: &'w Entities,
    ) -> Self {
        let unused = Want { id: TypeId::of::<()>(), column: None, mutable: false, part: 0 };
        let mut wants = Wants { registry, list: [unused; MAX_PARTS], len: 0 };
        Q::want_columns(&mut wants);
        let Wants { mut list, len, .. } = wants;
        let mut loans = Self { entities, list: [const { Loan::Absent }; MAX_PARTS], next: 0 };
        loans.lend(&mut list[..len], &mut registry.items);
        loans
    }

    /// Walks the columns once, front to back, so that no two loans can overlap.
    fn lend(&mut self, wants: &mut [Want], columns: &'w mut [Box<dyn AnyColumn>]) {
        wants.sort_unstable_by_key(|want| want.column);
        let mut columns = columns.iter_mut();
        let mut passed = 0;
        for group in wants.chunk_by(|a, b| a.column == b.column) {
            let Some(position) = group[0].column else { continue };
            let Some(column) = columns.nth(position - passed) else { continue };
            passed = position + 1;
            if group[0].mutable {
                self.list[usize::from(group[0].part)] = Loan::Mutable(&mut **column);
            } else {
                let column: &'w dyn AnyColumn = &**column;
                for want in group {
                    self.list[usize::from(want.part)] = Loan::Shared(column);
                }
            }
        }
    }

    #[inline]
    fn take(&mut self) -> Loan<'w> {
        self.next += 1;
        std::mem::replace(&mut self.list[self.next - 1], Loan::Absent)
    }

    #[inline]
    pub(crate) fn shared<T: Component>(&mut self) -> ColumnRef<'w, T> {
        let pages = match self.take() {
            Loan::Shared(column) => &column.typed().pages[..],
            _ => &[],
        };
        ColumnRef { pages, entities: self.entities }
    }

    #[inline]
    pub(crate) fn mutable<T: Component>(&mut self) -> ColumnMut<'w, T> {
        let pages = match self.take() {
            Loan::Mutable(column) => &mut column.typed_mut().pages[..],
            _ => &mut [],
        };
        ColumnMut { pages, entities: self.entities }
    }
}

//! A dense two-dimensional array.

use std::ops::{Index, IndexMut};

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::{IRect, Topology};

/// One value for each cell of a rectangle whose top left cell is (0, 0), stored row by row.
///
/// `matrix[cell]` panics outside it, as a slice does; [`get`](Self::get) does not.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked<T>")]
pub struct Matrix<T> {
    size: IVec2,
    values: Vec<T>,
}

#[derive(Deserialize)]
struct Unchecked<T> {
    size: IVec2,
    values: Vec<T>,
}

impl<T> TryFrom<Unchecked<T>> for Matrix<T> {
    type Error = String;

    fn try_from(Unchecked { size, values }: Unchecked<T>) -> Result<Self, String> {
        let count = values.len();
        Self::from_vec(size, values).ok_or_else(|| {
            format!("{count} values do not fill a matrix of {} by {}", size.x, size.y)
        })
    }
}

impl<T> Matrix<T> {
    /// With the same value in every cell. A negative size counts as zero.
    pub fn new(size: IVec2, value: T) -> Self
    where
        T: Clone,
    {
        let size = size.max(IVec2::ZERO);
        Self { size, values: vec![value; size.x as usize * size.y as usize] }
    }

    /// With a value made for each cell, row by row.
    pub fn from_fn(size: IVec2, value: impl FnMut(IVec2) -> T) -> Self {
        let size = size.max(IVec2::ZERO);
        Self { size, values: IRect::from_min_max(IVec2::ZERO, size).cells().map(value).collect() }
    }

    /// From values row by row; `None` unless there is exactly one for each cell.
    pub fn from_vec(size: IVec2, values: Vec<T>) -> Option<Self> {
        let cells = IRect::from_min_max(IVec2::ZERO, size).area();
        (size.min_element() >= 0 && cells == values.len() as u64).then_some(Self { size, values })
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.size.x
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.size.y
    }

    /// The cells that it has.
    pub fn bounds(&self) -> IRect {
        IRect::from_min_max(IVec2::ZERO, self.size)
    }

    /// Whether it has this cell.
    pub fn contains(&self, cell: IVec2) -> bool {
        self.bounds().contains(cell)
    }

    fn offset(&self, cell: IVec2) -> Option<usize> {
        self.contains(cell).then(|| cell.y as usize * self.size.x as usize + cell.x as usize)
    }

    /// The value in a cell; `None` outside.
    pub fn get(&self, cell: IVec2) -> Option<&T> {
        self.offset(cell).map(|at| &self.values[at])
    }

    /// The value in a cell, to change it; `None` outside.
    pub fn get_mut(&mut self, cell: IVec2) -> Option<&mut T> {
        self.offset(cell).map(|at| &mut self.values[at])
    }

    /// Replaces a cell's value and gives the old one; outside, does nothing and gives `None`.
    pub fn set(&mut self, cell: IVec2, value: T) -> Option<T> {
        self.get_mut(cell).map(|old| std::mem::replace(old, value))
    }

    /// All values, row by row.
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// All values, row by row, to change them.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks_exact(self.size.x.max(1) as usize)
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &T)> {
        self.bounds().cells().zip(&self.values)
    }

    /// Every cell with its value, row by row, to change them.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (IVec2, &mut T)> {
        self.bounds().cells().zip(&mut self.values)
    }

    /// The neighbours of a cell that are in the matrix, with their values.
    pub fn neighbors(&self, cell: IVec2, topology: Topology) -> impl Iterator<Item = (IVec2, &T)> {
        topology.neighbors(cell).filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// A matrix of the same size, with each value converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Matrix<U> {
        Matrix { size: self.size, values: self.values.iter().map(convert).collect() }
    }

    /// Swaps left and right.
    pub fn flip_x(&mut self) {
        self.values.chunks_exact_mut(self.size.x.max(1) as usize).for_each(<[T]>::reverse);
    }

    /// Swaps top and bottom.
    pub fn flip_y(&mut self) {
        self.values.reverse();
        self.flip_x();
    }
}

impl<T: Clone> Matrix<T> {
    /// Puts a value in every cell.
    pub fn fill(&mut self, value: T) {
        self.values.fill(value);
    }

    /// Puts a value in every cell of `area` that is in the matrix.
    pub fn fill_rect(&mut self, area: IRect, value: T) {
        for cell in area.intersection(self.bounds()).unwrap_or_default().cells() {
            self[cell] = value.clone();
        }
    }

    /// Changes the size. Values keep their cells, and new cells get `value`.
    pub fn resize(&mut self, size: IVec2, value: T) {
        *self = Self::from_fn(size, |cell| self.get(cell).unwrap_or(&value).clone());
    }

    /// A copy turned clockwise by quarter turns; a negative number turns it the other way.
    #[must_use]
    pub fn rotated(&self, quarter_turns: i32) -> Self {
        let (last, turns) = (self.size - 1, quarter_turns.rem_euclid(4));
        let size = if turns % 2 == 0 { self.size } else { ivec2(self.size.y, self.size.x) };
        Self::from_fn(size, |cell| {
            let source = match turns {
                0 => cell,
                1 => ivec2(cell.y, last.y - cell.x),
                2 => last - cell,
                _ => ivec2(last.x - cell.y, cell.x),
            };
            self[source].clone()
        })
    }
}

impl<T> Default for Matrix<T> {
    fn default() -> Self {
        Self { size: IVec2::ZERO, values: Vec::new() }
    }
}

impl<T: Clone> Clone for Matrix<T> {
    fn clone(&self) -> Self {
        Self { size: self.size, values: self.values.clone() }
    }

    /// Reuses the memory, so that a snapshot need not allocate.
    fn clone_from(&mut self, source: &Self) {
        self.size = source.size;
        self.values.clone_from(&source.values);
    }
}

impl<T> Index<IVec2> for Matrix<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, cell: IVec2) -> &T {
        let Some(value) = self.get(cell) else { outside(cell, self.size) };
        value
    }
}

impl<T> IndexMut<IVec2> for Matrix<T> {
    #[track_caller]
    fn index_mut(&mut self, cell: IVec2) -> &mut T {
        let size = self.size;
        let Some(value) = self.get_mut(cell) else { outside(cell, size) };
        value
    }
}

#[cold]
#[track_caller]
fn outside(cell: IVec2, size: IVec2) -> ! {
    panic!("cell {cell} is outside a matrix of size {size}; `get` returns an Option instead")
}

//! Tables and lists, which ask only for the rows in view.

use std::cmp::Ordering;
use std::fmt::Display;

use engine_core::Color;
use engine_spatial::Rect;

use crate::element::length;
use crate::metrics::{BAR, Metrics};
use crate::node::{Id, Kind, Node, Role, State};
use crate::settle::Walk;
use crate::tree::overwrite;
use crate::{Element, Ui};

/// How many rows out of view are checked in a frame for being out of order.
const SWEEP: usize = 512;
/// The most that a column asks for on account of its cells, in ems.
const WIDEST: f32 = 16.0;

#[derive(Default)]
pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) width: f32,
    stale: bool,
}

#[derive(Default)]
pub(crate) struct Column {
    pub(crate) title: Cell,
    /// Of the rows from [`Rows::first`] on.
    pub(crate) cells: Vec<Cell>,
    pub(crate) options: ColumnOptions,
    applied: ColumnOptions,
    /// The width that it asks for. It only grows, so that scrolling does not shake the table.
    natural: f32,
    /// The width of its title.
    least: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ColumnOptions {
    weight: Option<f32>,
    pub(crate) align_end: bool,
    pub(crate) rich: bool,
}

#[derive(Default)]
pub(crate) struct Rows {
    pub(crate) columns: Vec<Column>,
    pub(crate) count: usize,
    pub(crate) has_header: bool,
    /// The column, and whether it runs downwards.
    pub(crate) sort: Option<(usize, bool)>,
    /// The game's index of each line; empty while unsorted.
    order: Vec<usize>,
    /// A new order waits here for the next frame, since earlier columns were filled by the old.
    next_order: Vec<usize>,
    has_next: bool,
    unsorted: bool,
    sweep: usize,
    revision: u64,
    /// The lines that have cells.
    pub(crate) first: usize,
    pub(crate) filled: usize,
    pub(crate) colors: Vec<Option<Color>>,
    pub(crate) selected: Option<usize>,
    pub(crate) selected_line: Option<usize>,
    pub(crate) hovered_line: Option<usize>,
    /// Whether the player moved the selection.
    picked: bool,
    /// Whether the selection has to be scrolled into view.
    lost: bool,
    repaint: bool,
}

impl Rows {
    pub(crate) fn header_height(&self, metrics: &Metrics) -> f32 {
        if self.has_header { metrics.row_height() } else { 0.0 }
    }

    pub(crate) fn natural_width(&self) -> f32 {
        self.columns.iter().map(|column| column.natural).sum::<f32>() + BAR
    }

    fn row_of(&self, line: usize) -> usize {
        self.order.get(line).copied().unwrap_or(line)
    }

    pub(crate) fn pick(&mut self, line: usize) {
        if let Some(last) = self.count.checked_sub(1) {
            let line = line.min(last);
            (self.selected, self.selected_line) = (Some(self.row_of(line)), Some(line));
            (self.picked, self.lost, self.repaint) = (true, true, true);
        }
    }

    /// Sorts by a column, or the other way if it does so already.
    pub(crate) fn sort_by(&mut self, column: usize) {
        self.sort = Some((column, self.sort == Some((column, false))));
        (self.unsorted, self.repaint) = (true, true);
    }

    /// Each column's distance from the start, and its width.
    pub(crate) fn spans(&self, width: f32) -> impl Iterator<Item = (f32, f32)> {
        let weight = |column: &Column| column.options.weight.unwrap_or(1.0);
        let sum = |of: &dyn Fn(&Column) -> f32| self.columns.iter().map(of).sum::<f32>().max(0.01);
        let (room, weights) = ((width - BAR).max(0.0), sum(&weight));
        let (natural, least) = (sum(&|column| column.natural), sum(&|column| column.least));
        self.columns.iter().scan(0.0, move |start, column| {
            let width = if room >= natural {
                column.natural + (room - natural) * weight(column) / weights
            } else if room >= least {
                column.least + (column.natural - column.least) * (room - least) / (natural - least)
            } else {
                column.least * room / least
            };
            *start += width;
            Some((*start - width, width))
        })
    }

    /// Takes in the game's row count and selection. Says whether the player changed the latter.
    fn begin(&mut self, count: usize, selected: &mut Option<usize>) -> bool {
        let mut reordered = std::mem::take(&mut self.has_next);
        if reordered {
            std::mem::swap(&mut self.order, &mut self.next_order);
        }
        if count != self.count {
            if !self.order.is_empty() {
                self.order.retain(|&row| row < count);
                self.order.extend(self.order.len()..count);
            }
            (self.count, self.unsorted, reordered) = (count, true, true);
        }
        let wanted = if std::mem::take(&mut self.picked) { self.selected } else { *selected };
        let wanted = wanted.filter(|&row| row < count);
        let moved = std::mem::replace(&mut self.selected, wanted) != wanted;
        if moved || reordered {
            let line = |row| self.order.iter().position(|&it| it == row).unwrap_or(row);
            self.selected_line = wanted.map(line);
            self.lost |= moved;
            self.repaint = true;
        }
        std::mem::replace(selected, wanted) != wanted
    }

    fn keep_sorted<K: PartialOrd>(&mut self, descending: bool, key: impl Fn(usize) -> K) -> bool {
        let compare = |a: usize, b: usize| {
            let (x, y) = (key(a), key(b));
            // What does not compare with itself, as NaN, goes last.
            let odd = |key: &K| key.partial_cmp(key).is_none();
            let order = x.partial_cmp(&y).map(|it| if descending { it.reverse() } else { it });
            order.unwrap_or_else(|| odd(&x).cmp(&odd(&y))).then(a.cmp(&b))
        };
        let in_order = |from: usize, lines: usize| {
            let mut lines = from.max(1)..(from + lines + 1).min(self.count);
            lines.all(|it| compare(self.row_of(it - 1), self.row_of(it)) == Ordering::Less)
        };
        let sorts =
            self.unsorted || !in_order(self.first, self.filled) || !in_order(self.sweep, SWEEP);
        self.sweep = if self.sweep + SWEEP < self.count { self.sweep + SWEEP } else { 0 };
        if sorts {
            // From the present order, since this sort is quick on what is nearly sorted.
            self.next_order.clone_from(&self.order);
            self.next_order.extend(self.order.len()..self.count);
            self.next_order.sort_by(|&a, &b| compare(a, b));
            (self.has_next, self.unsorted) = (true, false);
        }
        sorts
    }
}

impl Node {
    /// Where a table shows a line.
    pub(crate) fn line_rect(&self, line: usize, metrics: &Metrics) -> Rect {
        let (header, first) =
            self.rows().map_or((0.0, 0), |rows| (rows.header_height(metrics), rows.first));
        let top = 1.0 + header + (line as f32 - first as f32) * metrics.row_height();
        Rect::new(self.rect.min.x, self.rect.min.y + top, self.rect.width(), metrics.row_height())
    }

    pub(crate) fn line_at(&self, y: f32, metrics: &Metrics) -> Option<usize> {
        let rows = self.rows()?;
        let below = (y - self.line_rect(rows.first, metrics).min.y) / metrics.row_height();
        Some(rows.first + below as usize).filter(|&line| below >= 0.0 && line < rows.count)
    }
}

/// A table that waits for its columns. Each is a function from a row's index to its cell.
#[derive(Debug)]
#[must_use = "end it with `show`"]
pub struct Table<'a> {
    ui: &'a mut Ui,
    id: Id,
    columns: usize,
}

/// # Tables
impl Ui {
    /// A table of `count` rows, one of which may be selected. The player sorts it by a click on a
    /// header, or by Space or the pad's West button; indexes stay the game's own.
    #[track_caller]
    pub fn table(&mut self, selected: &mut Option<usize>, count: usize) -> Table<'_> {
        let id = self.add(Kind::Table);
        let (node, metrics) = (&mut self.nodes[id], &self.metrics);
        if node.rows().is_none() {
            node.state = State::Rows(Box::default());
        }
        let Node { state: State::Rows(rows), scroll, signals, rect, applied, .. } = node else {
            return Table { ui: self, id, columns: 0 };
        };
        let at_end = applied.look.follow_end && scroll.offset >= scroll.range() - 0.5;
        signals.changed = rows.begin(count, selected);
        let height = rect.height() - rows.header_height(metrics);
        scroll.view = (height / metrics.row_height()).floor().max(1.0);
        scroll.extent = count as f32;
        scroll.go_to(if at_end { f32::MAX } else { scroll.offset });
        if height > 0.0
            && std::mem::take(&mut rows.lost)
            && let Some(line) = rows.selected_line
        {
            scroll.show(line as f32, line as f32 + 1.0);
        }
        // Its height may change after this, so it gets cells for as many as the screen could show.
        let first = (scroll.offset.round() as usize).min(count);
        let filled = (count - first).min((metrics.screen.y / metrics.row_height()) as usize + 1);
        rows.repaint |= (rows.first, rows.filled) != (first, filled);
        (rows.first, rows.filled, rows.has_header) = (first, filled, true);
        Table { ui: self, id, columns: 0 }
    }

    /// A list of `count` lines, one of which may be selected.
    #[track_caller]
    pub fn list<V: Display>(
        &mut self,
        selected: &mut Option<usize>,
        count: usize,
        line: impl Fn(usize) -> V,
    ) -> Element<'_> {
        let table = self.table(selected, count).column_by("", line, |_| ());
        table.change(|rows| rows.has_header = false).show()
    }
}

impl<'a> Table<'a> {
    /// A column that sorts by the values that it shows.
    pub fn column<V: Display + PartialOrd>(
        self,
        title: impl Display,
        cell: impl Fn(usize) -> V,
    ) -> Self {
        self.column_by(title, &cell, &cell)
    }

    /// A column that shows one thing and sorts by another.
    pub fn column_by<V: Display, K: PartialOrd>(
        mut self,
        title: impl Display,
        cell: impl Fn(usize) -> V,
        key: impl Fn(usize) -> K,
    ) -> Self {
        use std::fmt::Write;
        let Ui { nodes, scratch, stirred, .. } = &mut *self.ui;
        let Some(rows) = nodes[self.id].rows_mut() else { return self };
        let index = self.columns;
        self.columns += 1;
        if rows.columns.len() <= index {
            rows.columns.push(Column::default());
        }
        let mut fill = |cell: &mut Cell, text: &dyn Display| {
            scratch.clear();
            let _ = write!(scratch, "{text}");
            // A cell shows one line, and no more of it than could fit.
            let end = scratch.find(['\n', '\r']).unwrap_or(scratch.len());
            let end = scratch.floor_char_boundary(end.min(1024));
            if end < scratch.len() {
                scratch.replace_range(end.., " …");
            }
            cell.stale |= overwrite(&mut cell.text, scratch);
        };
        let column = &mut rows.columns[index];
        column.options = ColumnOptions::default();
        fill(&mut column.title, &title);
        if column.cells.len() < rows.filled {
            column.cells.resize_with(rows.filled, Cell::default);
        }
        for (line, kept) in (rows.first..).zip(&mut column.cells[..rows.filled]) {
            fill(kept, &cell(rows.order.get(line).copied().unwrap_or(line)));
        }
        if let Some((_, descending)) = rows.sort.filter(|(column, _)| *column == index) {
            *stirred |= rows.keep_sorted(descending, key);
        }
        self
    }

    /// The last column's share of the spare width; by default 1. A column with a weight does not
    /// widen for its cells.
    pub fn weight(self, weight: f32) -> Self {
        self.last(|options| options.weight = Some(length(weight)))
    }

    /// Puts the last column's cells at its end, as for numbers.
    pub fn align_end(self) -> Self {
        self.last(|options| options.align_end = true)
    }

    /// Reads tags in the last column's cells.
    pub fn rich(self) -> Self {
        self.last(|options| options.rich = true)
    }

    /// The colour of each row's text.
    pub fn row_color(self, color: impl Fn(usize) -> Option<Color>) -> Self {
        self.change(|rows| {
            rows.colors.resize(rows.filled.max(rows.colors.len()), None);
            for place in 0..rows.filled {
                let new = color(rows.row_of(rows.first + place));
                rows.repaint |= std::mem::replace(&mut rows.colors[place], new) != new;
            }
        })
    }

    /// How it is sorted until the player chooses: by which column from 0, and whether downwards.
    pub fn sorted_by(self, column: usize, descending: bool) -> Self {
        self.ui.stirred |= self.ui.nodes[self.id].fresh;
        self.change(|rows| {
            if rows.sort.is_none() {
                (rows.sort, rows.unsorted) = (Some((column, descending)), true);
            }
        })
    }

    /// Sorts it again at once when this number changes. Otherwise a change out of view is found by
    /// a check of 512 rows a frame.
    pub fn revision(self, revision: u64) -> Self {
        self.change(|rows| {
            rows.unsorted |= std::mem::replace(&mut rows.revision, revision) != revision;
        })
    }

    /// Ends the columns. The element has [`changed`](Element::changed) with the selection, and is
    /// [`clicked`](Element::clicked) by Enter, the pad's South button or a double click.
    pub fn show(self) -> Element<'a> {
        let columns = self.columns;
        let Self { ui, id, .. } = self.change(|rows| {
            rows.repaint |= rows.columns.len() != columns;
            rows.columns.truncate(columns);
        });
        Element::new(ui, id)
    }

    fn change(self, change: impl FnOnce(&mut Rows)) -> Self {
        self.ui.nodes[self.id].rows_mut().map(change);
        self
    }

    fn last(self, change: impl FnOnce(&mut ColumnOptions)) -> Self {
        let last = self.columns.wrapping_sub(1);
        self.change(|rows| rows.columns.get_mut(last).map_or((), |it| change(&mut it.options)))
    }
}

impl Ui {
    /// Measures the cells that changed, and says whether the table has to be drawn again.
    pub(crate) fn measure_table(&mut self, id: Id, walk: &mut Walk) -> bool {
        let (node, metrics) = (&mut self.nodes[id], &self.metrics);
        let flex = node.flex;
        let Some(rows) = node.rows_mut() else { return false };
        let (mut repaint, before) = (std::mem::take(&mut rows.repaint), rows.natural_width());
        for column in &mut rows.columns {
            let anew = std::mem::replace(&mut column.applied, column.options) != column.options;
            let anew = anew || walk.restyle || column.title.stale;
            let mut measure = |cell: &mut Cell, style| {
                if std::mem::take(&mut cell.stale) || anew {
                    cell.width = walk.typesetter.measure(&cell.text, &style).size.x;
                    repaint = true;
                }
                cell.width
            };
            let title = measure(&mut column.title, metrics.style(Role::Small).bold());
            column.least = title + metrics.mark() * 0.7 + 2.0 * metrics.inset();
            let mut style = metrics.style(Role::Body);
            style.markup = column.options.rich;
            let widest = column.cells.iter_mut().map(|it| measure(it, style)).fold(0.0, f32::max);
            let widest = widest.min(metrics.em() * WIDEST) + 2.0 * metrics.inset();
            let wanted = if column.options.weight.is_some() { 0.0 } else { widest };
            column.natural = wanted.max(column.least).max(if anew { 0.0 } else { column.natural });
        }
        if rows.natural_width() != before {
            let _ = self.flex.mark_dirty(flex);
        }
        repaint
    }
}

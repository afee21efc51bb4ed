//! Editing text: the caret, the selection, undo, and an input method's unfinished text.

use std::collections::VecDeque;
use std::ops::Range;

use engine_render::text::{Caret, CaretMove, TextLayout, TextStyle, Typesetter};
use engine_spatial::Rect;
use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use crate::layout::wrap_width;
use crate::metrics::Metrics;
use crate::node::{Node, State};

/// The most that a player can put in a field.
const MAX_BYTES: usize = 100_000;
const UNDO_STEPS: usize = 100;
const DOT: &str = "•";

struct Snapshot {
    text: String,
    caret: Caret,
    anchor: usize,
}

/// Indexes count in `text`. The layout is of what is shown, which has dots for a password, and the
/// unfinished text at the caret.
#[derive(Default)]
pub(crate) struct Editor {
    text: String,
    caret: Caret,
    /// The other end of the selection.
    anchor: usize,
    pub(crate) multiline: bool,
    password: bool,
    max_length: Option<usize>,
    composition: String,
    composition_caret: usize,
    undo: VecDeque<Snapshot>,
    redo: Vec<Snapshot>,
    /// Whether more typing joins the last step of undo.
    typing: bool,
    /// Whether the game has yet to get the player's change.
    edited: bool,
    layout: Option<TextLayout>,
    style: Option<(TextStyle, u64)>,
    stale: bool,
    caret_moved: bool,
    /// How far one line is scrolled sideways.
    shift: f32,
    /// Where the layout is drawn, in points.
    pub(crate) origin: Vec2,
}

impl Editor {
    pub(crate) fn new(multiline: bool) -> Self {
        Self { multiline, stale: true, ..Self::default() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn layout(&self) -> Option<&TextLayout> {
        self.layout.as_ref()
    }

    /// Hands the player's change to the game, or takes the game's. Says whether it was the former.
    pub(crate) fn exchange(&mut self, text: &mut String) -> bool {
        let edited = std::mem::take(&mut self.edited);
        if *text == self.text {
            return false;
        }
        if edited {
            text.clone_from(&self.text);
        } else {
            self.text.clone_from(text);
            self.undo.clear();
            self.redo.clear();
            self.select(text.len()..text.len());
            self.stale = true;
        }
        edited
    }

    pub(crate) fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret.index())..self.anchor.max(self.caret.index())
    }

    /// What may go to the clipboard.
    pub(crate) fn selected_text(&self) -> Option<&str> {
        self.text.get(self.selection()).filter(|text| !text.is_empty() && !self.password)
    }

    pub(crate) fn select(&mut self, range: Range<usize>) {
        self.anchor = self.text.floor_char_boundary(range.start);
        self.put_caret(Caret::at(range.end), true);
    }

    fn put_caret(&mut self, caret: Caret, extend: bool) {
        let index = self.text.floor_char_boundary(caret.index());
        self.caret = if index == caret.index() { caret } else { Caret::at(index) };
        self.anchor = if extend { self.anchor } else { index };
        (self.typing, self.caret_moved) = (false, true);
    }

    pub(crate) fn jump(&mut self, index: usize, extend: bool) {
        self.put_caret(Caret::at(index), extend);
    }

    /// Says whether the caret went anywhere.
    pub(crate) fn step(&mut self, step: CaretMove, extend: bool, fonts: &mut Typesetter) -> bool {
        self.refresh(fonts);
        let Some(layout) = &self.layout else { return false };
        let (before, selection) = (self.shown_caret(), self.selection());
        let mut after = layout.moved(before, step);
        if matches!(step, CaretMove::Up | CaretMove::Down)
            && layout.caret_rect(after).min.y == layout.caret_rect(before).min.y
            && !extend
        {
            return false;
        }
        if !extend && !selection.is_empty() && matches!(step, CaretMove::Left | CaretMove::Right) {
            let to_start = (step == CaretMove::Left) != layout.metrics().right_to_left;
            after =
                self.to_shown(Caret::at(if to_start { selection.start } else { selection.end }));
        }
        self.put_caret(self.caret_of_shown(after), extend);
        true
    }

    /// A click or a drag at a point on the screen.
    pub(crate) fn point(&mut self, at: Vec2, clicks: u8, extend: bool, fonts: &mut Typesetter) {
        self.refresh(fonts);
        let Some(layout) = self.layout.as_ref().filter(|_| self.composition.is_empty()) else {
            return;
        };
        match clicks {
            2 if !self.password => self.select(layout.word_at(at - self.origin)),
            2.. => self.select(0..self.text.len()),
            _ => self.put_caret(self.caret_of_shown(layout.hit(at - self.origin)), extend),
        }
    }

    /// Types or pastes over the selection, as much as there is room for.
    pub(crate) fn insert(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n");
        let text = if self.multiline { &text } else { text.trim_end_matches(['\n', '\r']) };
        let mut clean: String = text
            .chars()
            .filter_map(|c| match c {
                '\n' | '\r' if self.multiline => Some('\n'),
                '\n' | '\r' | '\t' => Some(' '),
                c => (!c.is_control() && c != '\u{feff}').then_some(c),
            })
            .collect();
        let range = self.selection();
        let (before, after) = (&self.text[..range.start], &self.text[range.end..]);
        let room = MAX_BYTES.saturating_sub(before.len() + after.len());
        // An accent joins the grapheme before it, so count the whole and not the parts.
        let graphemes = self
            .max_length
            .map_or(usize::MAX, |most| most.saturating_sub(after.graphemes(true).count()));
        let joined = format!("{before}{clean}");
        let ends = joined.grapheme_indices(true).map(|(at, it)| at + it.len()).take(graphemes);
        let end = ends.take_while(|end| *end <= before.len() + room).last().unwrap_or(0);
        clean.truncate(end.saturating_sub(before.len()));
        if !clean.is_empty() {
            let joins = clean.chars().count() == 1 && !clean.starts_with(char::is_whitespace);
            self.typing &= joins;
            self.replace(range, &clean);
            self.typing = clean.chars().count() == 1;
        }
    }

    /// Deletes the selection, or else a grapheme or a word on one side of the caret.
    pub(crate) fn delete(&mut self, forwards: bool, word: bool) {
        let mut range = self.selection();
        if range.is_empty() {
            let (before, after) = self.text.split_at(range.start);
            match (forwards, word && !self.password) {
                (true, false) => range.end += after.graphemes(true).next().map_or(0, str::len),
                (false, false) => {
                    range.start -= before.graphemes(true).next_back().map_or(0, str::len);
                }
                (true, true) => {
                    let next = after.unicode_word_indices().next();
                    range.end += next.map_or(after.len(), |(at, word)| at + word.len());
                }
                (false, true) => {
                    range.start = before.unicode_word_indices().next_back().map_or(0, |(at, _)| at);
                }
            }
        }
        if !range.is_empty() {
            self.typing = false;
            self.replace(range, "");
        }
    }

    fn replace(&mut self, range: Range<usize>, text: &str) {
        if !self.typing {
            if self.undo.len() == UNDO_STEPS {
                self.undo.pop_front();
            }
            let Self { caret, anchor, .. } = *self;
            self.undo.push_back(Snapshot { text: self.text.clone(), caret, anchor });
        }
        self.redo.clear();
        self.text.replace_range(range.clone(), text);
        self.jump(range.start + text.len(), false);
        (self.edited, self.stale) = (true, true);
    }

    /// Undoes or redoes one step, and says whether there was one.
    pub(crate) fn travel(&mut self, forwards: bool) -> bool {
        let Some(then) = (if forwards { self.redo.pop() } else { self.undo.pop_back() }) else {
            return false;
        };
        let text = std::mem::replace(&mut self.text, then.text);
        let now = Snapshot { text, caret: self.caret, anchor: self.anchor };
        if forwards {
            self.undo.push_back(now)
        } else {
            self.redo.push(now)
        }
        self.anchor = then.anchor;
        self.put_caret(then.caret, true);
        (self.edited, self.stale) = (true, true);
        true
    }

    pub(crate) fn compose(&mut self, text: &str, caret: usize) {
        if !self.password && (self.composition != text || self.composition_caret != caret) {
            self.composition.replace_range(.., text);
            self.composition_caret = caret;
            (self.stale, self.caret_moved) = (true, true);
        }
    }

    pub(crate) fn is_composing(&self) -> bool {
        !self.composition.is_empty()
    }

    /// In the layout: the selection, or the unfinished text.
    pub(crate) fn marked(&self) -> Range<usize> {
        let Range { start, end } = self.selection();
        match self.is_composing() {
            true => start..start + self.composition.len(),
            false => self.to_shown(Caret::at(start)).index()..self.to_shown(Caret::at(end)).index(),
        }
    }

    /// On the screen.
    pub(crate) fn caret_rect(&self) -> Option<Rect> {
        Some(self.layout.as_ref()?.caret_rect(self.shown_caret()).translate(self.origin))
    }

    fn shown_caret(&self) -> Caret {
        match self.is_composing() {
            true => Caret::at(self.selection().start + self.composition_caret),
            false => self.to_shown(self.caret),
        }
    }

    fn to_shown(&self, caret: Caret) -> Caret {
        let dots = || self.text[..caret.index()].graphemes(true).count();
        if self.password { Caret::at(dots() * DOT.len()) } else { caret }
    }

    fn caret_of_shown(&self, caret: Caret) -> Caret {
        if !self.password {
            return caret;
        }
        let grapheme = self.text.grapheme_indices(true).nth(caret.index() / DOT.len());
        Caret::at(grapheme.map_or(self.text.len(), |(at, _)| at))
    }

    fn refresh(&mut self, typesetter: &mut Typesetter) {
        let Some((style, _)) = self.style.filter(|_| self.stale) else { return };
        let mut shown = match self.password {
            true => DOT.repeat(self.text.graphemes(true).count()),
            false if self.multiline => self.text.clone(),
            false => self.text.replace(['\n', '\r'], " "),
        };
        if self.is_composing() {
            shown.replace_range(self.selection(), &self.composition);
        }
        self.layout = Some(typesetter.layout(&shown, &style));
        (self.stale, self.caret_moved) = (false, true);
    }
}

impl Node {
    /// Lays a field's text out in its box, with the caret in view. Says whether anything changed.
    pub(crate) fn fit_editor(
        &mut self,
        focused: bool,
        metrics: &Metrics,
        typesetter: &mut Typesetter,
    ) -> bool {
        let (area, mut style) = (metrics.field_box(self), metrics.text_style(self));
        let Self { state: State::Editor(editor), scroll, applied, .. } = self else { return false };
        if !focused {
            editor.compose("", 0);
        }
        style.markup = false;
        style.wrap = editor.multiline.then(|| wrap_width(area.width()));
        let style = Some((style, metrics.text_revision));
        editor.stale |= editor.style != style || editor.password != applied.look.password;
        (editor.style, editor.password) = (style, applied.look.password);
        editor.max_length = applied.look.max_length;
        editor.refresh(typesetter);
        let moved = std::mem::take(&mut editor.caret_moved);
        let Some(layout) = &editor.layout else { return moved };
        let (text, caret) = (layout.metrics(), layout.caret_rect(editor.shown_caret()));
        let at_right = if layout.text().is_empty() { self.mirrored } else { text.right_to_left };
        let offset = if editor.multiline {
            (scroll.view, scroll.extent) = (area.height(), text.size.y - 4.0);
            scroll.go_to(scroll.offset);
            if moved && focused {
                scroll.show(caret.min.y, caret.max.y);
            }
            vec2(
                if at_right && layout.text().is_empty() { area.width() } else { 0.0 },
                -scroll.offset,
            )
        } else {
            let excess = text.size.x - area.width();
            let shift = match focused {
                _ if excess <= 0.0 && (at_right || self.mirrored) => excess,
                _ if excess <= 0.0 => 0.0,
                true => editor
                    .shift
                    .min(excess)
                    .max(0.0)
                    .max(caret.min.x - area.width())
                    .min(caret.min.x),
                false => f32::from(at_right) * excess,
            };
            editor.shift = shift;
            vec2(-shift, (area.height() - text.size.y) / 2.0)
        };
        let origin = area.min + offset;
        std::mem::replace(&mut editor.origin, origin) != origin || moved
    }
}

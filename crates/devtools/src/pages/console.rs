//! The console: the log, commands and their replies.

use engine_core::LogTail;
use engine_core::prelude::*;
use engine_input::{Key, Modifiers};
use engine_spatial::Rect;

use super::List;
use crate::brush::{AMBER, BLUE, BODY, Brush, MUTED, NOTE, RED, ROW, Scroll, TEXT, WELL};
use crate::field::Field;
use crate::overlay::Action;

const KEPT_LINES: usize = 1000;
const KEPT_COMMANDS: usize = 100;
const MAX_LINE_BYTES: usize = 1000;
/// Where the part of a line after a tab begins.
const SECOND_COLUMN: f32 = 190.0;

pub(crate) struct ConsolePage {
    pub(crate) field: Field,
    lines: RingBuffer<(String, Color)>,
    log: LogTail,
    history: RingBuffer<String>,
    /// How far back in the history the field is.
    recalled: usize,
    /// How many of the latest lines are scrolled out of sight.
    pub(crate) scroll: Scroll,
}

impl ConsolePage {
    pub(crate) fn new() -> Self {
        Self {
            field: Field::default(),
            lines: RingBuffer::new(KEPT_LINES),
            log: LogTail::default(),
            history: RingBuffer::new(KEPT_COMMANDS),
            recalled: 0,
            scroll: Scroll::default(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.lines.clear();
    }

    fn add(&mut self, line: &str, color: Color) {
        self.lines.push((line[..line.floor_char_boundary(MAX_LINE_BYTES)].into(), color));
        // Somebody who has scrolled back keeps their place.
        self.scroll.by((self.scroll.0.get() > 0).into());
    }

    pub(crate) fn collect(&mut self, cx: &mut Cx) {
        for line in self.log.read().lines().map(str::trim_start) {
            let color = match line.split(' ').next() {
                Some("ERROR") => RED,
                Some("WARN") => AMBER,
                _ => MUTED,
            };
            self.add(line, color);
        }
        while let Some(reply) = cx.console_mut().take_reply() {
            self.add(&reply.text, if reply.is_error { RED } else { TEXT });
        }
    }

    pub(crate) fn press(&mut self, cx: &mut Cx, key: Key, modifiers: Modifiers) {
        match key {
            Key::Enter | Key::NumpadEnter => self.submit(cx),
            Key::Up => self.recall(self.recalled + 1),
            Key::Down => self.recall(self.recalled.saturating_sub(1)),
            Key::PageUp => self.scroll.by(10),
            Key::PageDown => self.scroll.by(-10),
            Key::Tab => self.complete(cx),
            _ => self.field.press(cx, key, modifiers),
        }
    }

    fn submit(&mut self, cx: &mut Cx) {
        let line = self.field.text().trim().to_owned();
        self.recall(0);
        self.scroll.0.set(0);
        if !line.is_empty() {
            self.add(&format!("> {line}"), BLUE);
            cx.console_mut().run(&line);
            if self.history.last() != Some(&line) {
                self.history.push(line);
            }
        }
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back.min(self.history.len());
        let line = self.history.get(self.history.len() - self.recalled);
        self.field.set(line.map_or("", String::as_str));
    }

    /// Completes a command's name, or the key of `set` or `get`, as far as it is certain.
    fn complete(&mut self, cx: &Cx) {
        let typed = self.field.text().trim_start().to_lowercase();
        let (before, mut words): (&str, Vec<String>) = match typed.split_once(' ') {
            None => {
                let names =
                    cx.console().commands().filter_map(|(usage, _)| usage.split(' ').next());
                ("", names.map(String::from).collect())
            }
            Some(("set" | "get", _)) => {
                (&typed[..4], cx.launch().config().keys().into_iter().map(|(key, _)| key).collect())
            }
            Some(_) => return,
        };
        words.retain(|word| word.starts_with(typed[before.len()..].trim_start()));
        words.sort();
        words.dedup();
        match words.as_slice() {
            [] => {}
            [only] => self.field.set(&format!("{before}{only} ")),
            [first, .., last] => {
                let shared = first.chars().zip(last.chars()).take_while(|(a, b)| a == b);
                self.field.set(&before.chars().chain(shared.map(|(a, _)| a)).collect::<String>());
                self.add(&words.join("    "), MUTED);
            }
        }
    }

    pub(crate) fn draw(&self, b: &mut Brush, mut rest: Rect) {
        let entry = Rect::new(rest.min.x, rest.max.y - 26.0, rest.width(), 26.0);
        self.field.draw(b, entry, "Type help, or press Tab to complete", true);
        rest.max.y -= 32.0;
        b.plate(rest, WELL);
        b.area(rest, Action::Scroll(List::Console));
        let mut room = rest.expand(-8.0);
        let skipped = self.scroll.0.get().min(self.lines.len().saturating_sub(1));
        self.scroll.0.set(skipped);
        if skipped > 0 {
            room.max.y -= ROW;
            b.text(format_args!("{skipped} more below"), room.max, NOTE.top_right());
        }
        for (line, color) in self.lines.iter().rev().skip(skipped) {
            let (first, text) =
                line.split_once('\t').map_or((None, &line[..]), |(a, b)| (Some(a), b));
            let x = if first.is_some() { SECOND_COLUMN } else { 0.0 };
            let style =
                BODY.color(if first.is_some() { MUTED } else { *color }).wrap(room.width() - x);
            room.max.y -= b.measure(text, style).y;
            if room.max.y < room.min.y {
                break;
            }
            let at = vec2(room.min.x, room.max.y);
            b.text(text, at + Vec2::X * x, style);
            if let Some(first) = first {
                b.fitted(first, at, SECOND_COLUMN - 8.0, BODY.color(*color));
            }
        }
    }
}

//! What the system tells a window, and where that comes from.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use engine_core::glam::UVec2;
use engine_input::{InputEvent, Key};

/// One thing that the system reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlatformEvent<'a> {
    /// Something happened on a device. Positions are in the desktop's units, from the window's
    /// top left corner.
    Input(InputEvent),
    /// The input method's unfinished text, and the characters of it that are being edited.
    Composition(&'a str, Range<usize>),
    /// What a key types in the layout that is now in use.
    KeySymbol(Key, Option<char>),
    /// The window has a new size or scale.
    #[non_exhaustive]
    Resized {
        /// Its size in pixels.
        pixels: UVec2,
        /// Pixels to one unit of the desktop: 2 on a Retina screen, always 1 on Windows and X11.
        density: f32,
        /// How much the system enlarges text and controls on this monitor.
        display_scale: f32,
    },
    /// The window went out of sight, or came back.
    Minimized(bool),
    /// The player wants to close the window.
    CloseRequested,
    /// A file was dropped on the window.
    FileDropped(&'a Path),
    /// A monitor came or went, or the window moved to another.
    MonitorsChanged,
}

impl PlatformEvent<'_> {
    /// A [`Resized`](Self::Resized) event.
    pub const fn resized(pixels: UVec2, density: f32, display_scale: f32) -> Self {
        Self::Resized { pixels, density, display_scale }
    }
}

/// Where a [`Window`](crate::Window)'s events come from: the system, or a test's stand-in.
pub trait EventSource: 'static {
    /// Hands over every event that is waiting, in order.
    fn poll(&mut self, handle: &mut dyn FnMut(PlatformEvent<'_>));

    /// Sleeps until there is an event, or `timeout` is over.
    fn wait(&mut self, timeout: Duration);
}

/// An [`EventSource`] that a test fills by hand. Its clones share one queue.
#[derive(Clone, Debug, Default)]
pub struct ManualEvents(Rc<RefCell<Shared>>);

#[derive(Debug, Default)]
struct Shared {
    waiting: VecDeque<PlatformEvent<'static>>,
    slept: Duration,
}

impl ManualEvents {
    /// Queues an event for the next frame.
    pub fn push(&self, event: PlatformEvent<'static>) {
        self.0.borrow_mut().waiting.push_back(event);
    }

    /// How long the window has asked to sleep in all. This source never really does.
    pub fn slept(&self) -> Duration {
        self.0.borrow().slept
    }
}

impl EventSource for ManualEvents {
    fn poll(&mut self, handle: &mut dyn FnMut(PlatformEvent<'_>)) {
        std::iter::from_fn(|| self.0.borrow_mut().waiting.pop_front()).for_each(handle);
    }

    fn wait(&mut self, timeout: Duration) {
        let mut shared = self.0.borrow_mut();
        if shared.waiting.is_empty() {
            shared.slept += timeout;
        }
    }
}

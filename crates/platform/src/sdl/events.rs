//! Translates the events of the window, the keyboard and the mouse.

use std::ptr::null_mut;
use std::rc::Rc;
use std::time::Duration;

use engine_core::glam::Vec2;
use engine_input::{InputEvent, Key, Modifiers, MouseButton};
use sdl3::sys::everything::*;

use super::window::metrics;
use super::{Video, path, text};
use crate::{EventSource, PlatformEvent};

/// The gamepads' events lie between these two ranges, and are left for [`Pads`](super::Pads).
const RANGES: [(u32, u32); 2] =
    [(0, SDL_EVENT_JOYSTICK_AXIS_MOTION.0 - 1), (SDL_EVENT_FINGER_DOWN.0, SDL_EVENT_LAST.0)];

pub(crate) struct SystemEvents {
    _video: Rc<Video>,
    layout_sent: bool,
}

impl SystemEvents {
    pub(crate) fn new(video: Rc<Video>) -> Self {
        Self { _video: video, layout_sent: false }
    }
}

impl EventSource for SystemEvents {
    fn poll(&mut self, handle: &mut dyn FnMut(PlatformEvent<'_>)) {
        // SAFETY: video is running. Each event comes straight from SDL, and its strings last until
        // the next pump, which the window's `handle` never starts.
        unsafe {
            SDL_PumpEvents();
            if !std::mem::replace(&mut self.layout_sent, true) {
                send_layout(handle);
            }
            let mut event = SDL_Event::default();
            for (first, last) in RANGES {
                while SDL_PeepEvents(&mut event, 1, SDL_GETEVENT, first, last) > 0 {
                    translate(&event, handle);
                }
            }
        }
    }

    fn wait(&mut self, timeout: Duration) {
        let millis = i32::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(i32::MAX);
        // SAFETY: video is running; given null, SDL leaves the event in its queue.
        unsafe { SDL_WaitEventTimeout(null_mut(), millis) };
    }
}

/// # Safety
/// Video is running on this thread.
unsafe fn send_layout(handle: &mut dyn FnMut(PlatformEvent<'_>)) {
    let types = |key: &&Key| {
        key.us_symbol().is_some() || matches!(key, Key::IntlBackslash | Key::IntlRo | Key::IntlYen)
    };
    for &key in Key::ALL.iter().filter(types) {
        // SAFETY: the caller's promise.
        let code =
            unsafe { SDL_GetKeyFromScancode(SDL_Scancode(key.code().into()), SDL_KMOD_NONE, true) };
        let symbol = char::from_u32(code.0).filter(|c| !c.is_control() && !c.is_whitespace());
        handle(PlatformEvent::KeySymbol(key, symbol));
    }
}

/// # Safety
/// SDL gave this event, on this thread, and has not pumped since.
unsafe fn translate(event: &SDL_Event, handle: &mut dyn FnMut(PlatformEvent<'_>)) {
    use PlatformEvent::Input;
    // SAFETY: the event's type says which member of the union is filled in; the rest is the
    // caller's promise.
    unsafe {
        match SDL_EventType(event.r#type) {
            SDL_EVENT_KEY_DOWN | SDL_EVENT_KEY_UP => {
                let SDL_KeyboardEvent { scancode, down, repeat, r#mod, .. } = event.key;
                if let Some(key) = u8::try_from(scancode.0).ok().and_then(Key::from_code) {
                    handle(Input(InputEvent::key_with(key, down, repeat, modifiers(r#mod))));
                }
            }
            SDL_EVENT_TEXT_INPUT => {
                text(event.text.text).chars().for_each(|c| handle(Input(InputEvent::Text(c))));
            }
            SDL_EVENT_TEXT_EDITING => {
                let unfinished = text(event.edit.text);
                let start = usize::try_from(event.edit.start).unwrap_or(unfinished.len());
                let end = start + usize::try_from(event.edit.length).unwrap_or(0);
                handle(PlatformEvent::Composition(unfinished, start..end));
            }
            SDL_EVENT_KEYMAP_CHANGED => send_layout(handle),
            SDL_EVENT_MOUSE_MOTION => {
                handle(Input(InputEvent::Pointer(Vec2::new(event.motion.x, event.motion.y))));
            }
            SDL_EVENT_MOUSE_BUTTON_DOWN | SDL_EVENT_MOUSE_BUTTON_UP => {
                let SDL_MouseButtonEvent { button, down, clicks, x, y, .. } = event.button;
                if let Some(button) = mouse_button(button) {
                    handle(Input(InputEvent::mouse(button, down, Vec2::new(x, y), clicks)));
                }
            }
            SDL_EVENT_MOUSE_WHEEL => {
                handle(Input(InputEvent::Wheel(Vec2::new(event.wheel.x, -event.wheel.y))));
            }
            SDL_EVENT_QUIT => handle(PlatformEvent::CloseRequested),
            SDL_EVENT_DROP_FILE => handle(PlatformEvent::FileDropped(path(event.drop.data))),
            SDL_EVENT_DISPLAY_ADDED
            | SDL_EVENT_DISPLAY_REMOVED
            | SDL_EVENT_DISPLAY_CURRENT_MODE_CHANGED => handle(PlatformEvent::MonitorsChanged),
            kind if (SDL_EVENT_WINDOW_FIRST.0..=SDL_EVENT_WINDOW_LAST.0).contains(&kind.0) => {
                // A window that was replaced still has events on their way.
                let window = SDL_GetWindowFromID(event.window.windowID);
                if !window.is_null() {
                    window_event(kind, window).into_iter().for_each(handle);
                }
            }
            _ => {}
        }
    }
}

/// # Safety
/// The window is alive.
unsafe fn window_event(
    kind: SDL_EventType,
    window: *mut SDL_Window,
) -> Option<PlatformEvent<'static>> {
    Some(match kind {
        SDL_EVENT_WINDOW_RESIZED
        | SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED
        | SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED => {
            // SAFETY: the caller's promise.
            let (pixels, density, display_scale) = unsafe { metrics(window) };
            PlatformEvent::Resized { pixels, density, display_scale }
        }
        SDL_EVENT_WINDOW_MINIMIZED
        | SDL_EVENT_WINDOW_OCCLUDED
        | SDL_EVENT_WINDOW_RESTORED
        | SDL_EVENT_WINDOW_MAXIMIZED
        | SDL_EVENT_WINDOW_SHOWN
        | SDL_EVENT_WINDOW_EXPOSED => {
            // SAFETY: the caller's promise.
            let flags = unsafe { SDL_GetWindowFlags(window) };
            let unseen = SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED;
            PlatformEvent::Minimized(flags & unseen != SDL_WindowFlags(0))
        }
        SDL_EVENT_WINDOW_FOCUS_GAINED => PlatformEvent::Input(InputEvent::Focus(true)),
        SDL_EVENT_WINDOW_FOCUS_LOST => PlatformEvent::Input(InputEvent::Focus(false)),
        SDL_EVENT_WINDOW_MOUSE_LEAVE => PlatformEvent::Input(InputEvent::PointerLeft),
        SDL_EVENT_WINDOW_DISPLAY_CHANGED => PlatformEvent::MonitorsChanged,
        SDL_EVENT_WINDOW_CLOSE_REQUESTED => PlatformEvent::CloseRequested,
        _ => return None,
    })
}

fn modifiers(held: SDL_Keymod) -> Modifiers {
    let all = [
        (SDL_KMOD_CTRL, Modifiers::CTRL),
        (SDL_KMOD_ALT, Modifiers::ALT),
        (SDL_KMOD_SHIFT, Modifiers::SHIFT),
        (SDL_KMOD_GUI, Modifiers::SUPER),
    ];
    let down = all.into_iter().filter(|(mask, _)| held.0 & mask.0 != 0);
    down.fold(Modifiers::NONE, |set, (_, modifier)| set | modifier)
}

fn mouse_button(button: u8) -> Option<MouseButton> {
    Some(match i32::from(button) {
        SDL_BUTTON_LEFT => MouseButton::Left,
        SDL_BUTTON_MIDDLE => MouseButton::Middle,
        SDL_BUTTON_RIGHT => MouseButton::Right,
        SDL_BUTTON_X1 => MouseButton::Back,
        SDL_BUTTON_X2 => MouseButton::Forward,
        _ => return None,
    })
}

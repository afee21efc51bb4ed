//! Gamepads: plugging, buttons, axes and rumble.

use engine_input::{InputEvent, MAX_PADS, PadAxis, PadButton, PadId, PadKind, Rumble};
use sdl3::sys::everything::*;

use super::{Subsystem, System, take_list};
use crate::PlatformError;

pub(crate) struct Pads {
    slots: [Option<(SDL_JoystickID, *mut SDL_Gamepad)>; MAX_PADS],
    /// A headless run must not notice the pads on a developer's desk.
    takes_real: bool,
    _subsystem: Subsystem,
}

impl Pads {
    pub(crate) fn start(takes_real: bool) -> Result<Self, PlatformError> {
        let subsystem = System::acquire()?.start(SDL_INIT_GAMEPAD, "use gamepads")?;
        Ok(Self { slots: [None; MAX_PADS], takes_real, _subsystem: subsystem })
    }

    pub(crate) fn poll(&mut self, handle: &mut dyn FnMut(InputEvent)) {
        let (first, last) = (SDL_EVENT_JOYSTICK_AXIS_MOTION.0, SDL_EVENT_FINGER_DOWN.0 - 1);
        let (mut event, mut has_new_room) = (SDL_Event::default(), false);
        // SAFETY: the subsystem is running, each event comes straight from SDL, and the list of
        // pads is an SDL allocation.
        unsafe {
            if !self.takes_real {
                // With no display, nobody else pumps.
                SDL_UpdateGamepads();
            }
            while SDL_PeepEvents(&mut event, 1, SDL_GETEVENT, first, last) > 0 {
                has_new_room |= event.r#type == SDL_EVENT_GAMEPAD_REMOVED.0;
                self.translate(&event).into_iter().for_each(&mut *handle);
            }
            if has_new_room {
                // SDL announces a pad once, even if there was no slot for it then.
                let open = |id: &SDL_JoystickID| self.open(*id).into_iter().for_each(&mut *handle);
                take_list(|count| SDL_GetGamepads(count), open);
            }
        }
    }

    /// # Safety
    /// SDL gave this event.
    unsafe fn translate(&mut self, event: &SDL_Event) -> Option<InputEvent> {
        // SAFETY: the event's type says which member of the union is filled in.
        unsafe {
            match SDL_EventType(event.r#type) {
                SDL_EVENT_GAMEPAD_ADDED => self.open(event.gdevice.which),
                SDL_EVENT_GAMEPAD_REMOVED => {
                    let pad = self.find(event.gdevice.which)?;
                    self.close(pad.index());
                    Some(InputEvent::PadDisconnected(pad))
                }
                SDL_EVENT_GAMEPAD_BUTTON_DOWN | SDL_EVENT_GAMEPAD_BUTTON_UP => {
                    let SDL_GamepadButtonEvent { which, button, down, .. } = event.gbutton;
                    let (pad, button) = (self.find(which)?, PadButton::from_code(button)?);
                    Some(InputEvent::pad_button(pad, button, down))
                }
                SDL_EVENT_GAMEPAD_AXIS_MOTION => {
                    let SDL_GamepadAxisEvent { which, axis, value, .. } = event.gaxis;
                    let value = (f32::from(value) / f32::from(i16::MAX)).max(-1.0);
                    let (pad, axis) = (self.find(which)?, PadAxis::from_code(axis)?);
                    Some(InputEvent::pad_axis(pad, axis, value))
                }
                _ => None,
            }
        }
    }

    fn find(&self, id: SDL_JoystickID) -> Option<PadId> {
        PadId::new(self.slots.iter().position(|slot| slot.is_some_and(|(known, _)| known == id))?)
    }

    fn open(&mut self, id: SDL_JoystickID) -> Option<InputEvent> {
        let free =
            self.slots.iter().position(Option::is_none).filter(|_| self.find(id).is_none())?;
        // SAFETY: the subsystem is running; SDL answers null for a pad that has gone again.
        let kind = unsafe {
            let wanted = self.takes_real || SDL_IsJoystickVirtual(id);
            let raw = wanted.then(|| SDL_OpenGamepad(id)).filter(|raw| !raw.is_null())?;
            self.slots[free] = Some((id, raw));
            match SDL_GetGamepadButtonLabel(raw, SDL_GAMEPAD_BUTTON_SOUTH) {
                SDL_GAMEPAD_BUTTON_LABEL_CROSS => PadKind::PlayStation,
                SDL_GAMEPAD_BUTTON_LABEL_B => PadKind::Nintendo,
                _ => PadKind::Xbox,
            }
        };
        Some(InputEvent::PadConnected(PadId::new(free)?, kind))
    }

    fn close(&mut self, slot: usize) {
        if let Some((_, raw)) = self.slots[slot].take() {
            // SAFETY: the pad was opened here, and is closed once.
            unsafe { SDL_CloseGamepad(raw) };
        }
    }

    /// A pad with no motors ignores this.
    pub(crate) fn rumble(&self, pad: PadId, rumble: Rumble) {
        let Some((_, raw)) = self.slots[pad.index()] else { return };
        let millis = (rumble.seconds * 1000.0) as u32;
        // SDL takes a length of 0 to mean for ever.
        let motor = |strength: f32| if millis == 0 { 0 } else { (strength * 65535.0) as u16 };
        // SAFETY: the pad is open.
        unsafe { SDL_RumbleGamepad(raw, motor(rumble.low), motor(rumble.high), millis) };
    }
}

impl Drop for Pads {
    fn drop(&mut self) {
        (0..MAX_PADS).for_each(|slot| self.close(slot));
    }
}

//! A gamepad that a test holds.

use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use engine_core::glam::Vec2;
use engine_input::{PadAxis, PadButton, PadKind, Stick};
use sdl3::sys::everything::*;

use super::{Pads, Subsystem, System, check};
use crate::{PlatformError, Window};

const BUTTONS: u16 = PadButton::Touchpad.code() as u16 + 1;
const AXES: u16 = PadAxis::ALL.len() as u16;

/// A gamepad for tests, which takes the same way through SDL as a real one, in a headless run too.
/// Dropping it unplugs it.
pub struct VirtualPad {
    id: SDL_JoystickID,
    raw: *mut SDL_Joystick,
    motors: Arc<AtomicU32>,
    _subsystem: Subsystem,
}

engine_core::opaque_debug!(VirtualPad);

impl VirtualPad {
    /// Plugs a pad in. The game notices it in the next frame.
    pub fn plug_in(window: &mut Window, kind: PadKind) -> Result<Self, PlatformError> {
        let system = System::acquire()?;
        // A test's window seldom has the focus.
        system.hint(c"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", c"1");
        if window.pads.is_none() {
            window.pads = Some(Pads::start(window.video.is_some())?);
        }
        let subsystem = system.start(SDL_INIT_GAMEPAD, "use gamepads")?;
        // SDL knows a pad's family by its USB ids: a DualShock 4, a Switch Pro, an Xbox 360 pad.
        let (vendor_id, product_id) = match kind {
            PadKind::PlayStation => (0x054c, 0x05c4),
            PadKind::Nintendo => (0x057e, 0x2009),
            _ => (0x045e, 0x028e),
        };
        let motors = Arc::new(AtomicU32::new(0));
        let description = SDL_VirtualJoystickDesc {
            r#type: SDL_JOYSTICK_TYPE_GAMEPAD.0 as u16,
            vendor_id,
            product_id,
            naxes: AXES,
            nbuttons: BUTTONS,
            name: c"Virtual pad".as_ptr(),
            userdata: Arc::as_ptr(&motors).cast_mut().cast(),
            Rumble: Some(note_rumble),
            ..SDL_VirtualJoystickDesc::new()
        };
        // SAFETY: the subsystem is running, and `motors` lasts until the pad is detached.
        let (id, raw) = unsafe {
            let id = SDL_AttachVirtualJoystick(&description);
            (id, SDL_OpenJoystick(id))
        };
        let pad = Self { id, raw, motors, _subsystem: subsystem };
        check(!raw.is_null(), "plug in a virtual gamepad")?;
        Ok(pad)
    }

    /// Holds a button or trigger down.
    pub fn press(&self, button: PadButton) {
        self.set_button(button, true);
    }

    /// Lets go of a button or trigger.
    pub fn release(&self, button: PadButton) {
        self.set_button(button, false);
    }

    /// Presses and releases between two frames.
    pub fn tap(&self, button: PadButton) {
        self.press(button);
        self.release(button);
    }

    /// Holds a stick at a position.
    pub fn set_stick(&self, stick: Stick, position: Vec2) {
        let [x, y] = stick.axes();
        self.set_axis(x, position.x);
        self.set_axis(y, position.y);
    }

    /// Moves one axis: a stick's from -1 to 1, a trigger's from 0 to 1.
    pub fn set_axis(&self, axis: PadAxis, value: f32) {
        let is_trigger = matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger);
        let travel = if is_trigger { value * 2.0 - 1.0 } else { value };
        // SAFETY: the joystick is open.
        unsafe {
            SDL_SetJoystickVirtualAxis(self.raw, axis.code().into(), (travel * 32768.0) as i16);
            SDL_UpdateJoysticks();
        }
    }

    /// How strongly the heavy and the light motor run, from 0 to 1.
    pub fn motors(&self) -> (f32, f32) {
        let both = self.motors.load(Ordering::Relaxed);
        ((both >> 16) as f32 / 65535.0, (both & 0xffff) as f32 / 65535.0)
    }

    fn set_button(&self, button: PadButton, down: bool) {
        match button {
            PadButton::LeftTrigger => self.set_axis(PadAxis::LeftTrigger, down.into()),
            PadButton::RightTrigger => self.set_axis(PadAxis::RightTrigger, down.into()),
            // SAFETY: the joystick is open.
            _ => unsafe {
                SDL_SetJoystickVirtualButton(self.raw, button.code().into(), down);
                SDL_UpdateJoysticks();
            },
        }
    }
}

impl Drop for VirtualPad {
    fn drop(&mut self) {
        // SAFETY: both were made in `plug_in`; SDL refuses a null joystick or an unknown id.
        unsafe {
            SDL_CloseJoystick(self.raw);
            SDL_DetachVirtualJoystick(self.id);
        }
    }
}

/// # Safety
/// `motors` points to a live `AtomicU32`.
unsafe extern "C" fn note_rumble(motors: *mut c_void, low: u16, high: u16) -> bool {
    // SAFETY: the caller's promise; `plug_in` gave SDL that pointer.
    let motors = unsafe { &*motors.cast::<AtomicU32>() };
    motors.store(u32::from(low) << 16 | u32::from(high), Ordering::Relaxed);
    true
}

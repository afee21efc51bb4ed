//! Pixels that go to the system: frames, icons and cursors.

use engine_core::glam::UVec2;

use crate::PlatformError;

/// RGBA rows from the top down, known to fit their size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture<'a> {
    rgba: &'a [u8],
    size: UVec2,
}

impl<'a> Picture<'a> {
    pub(crate) fn new(rgba: &'a [u8], size: UVec2) -> Result<Self, PlatformError> {
        let fits = size.min_element() > 0
            && size.max_element() <= 1 << 16
            && u64::from(size.x) * u64::from(size.y) * 4 == rgba.len() as u64;
        let error = PlatformError::BadPicture { width: size.x, height: size.y, bytes: rgba.len() };
        if fits { Ok(Self { rgba, size }) } else { Err(error) }
    }

    pub(crate) fn rgba(self) -> &'a [u8] {
        self.rgba
    }

    pub(crate) fn size(self) -> UVec2 {
        self.size
    }
}

/// The look of the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    /// The system's arrow.
    #[default]
    Arrow,
    /// None at all.
    Hidden,
    /// The I-beam over text.
    Text,
    /// The hand over a link.
    Hand,
    /// A crosshair.
    Crosshair,
    /// The hourglass.
    Wait,
    /// Arrows to all sides.
    Move,
    /// A barred circle.
    NotAllowed,
    /// Arrows to the left and right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
    /// Arrows to the top left and bottom right.
    ResizeFalling,
    /// Arrows to the bottom left and top right.
    ResizeRising,
    /// A picture from [`Window::add_cursor`](crate::Window::add_cursor).
    Custom(CursorId),
}

/// A cursor that a game added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CursorId(pub(crate) u32);

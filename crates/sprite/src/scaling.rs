use engine_spatial::{IRect, Rect};
use glam::{Affine2, Mat2, UVec2, Vec2};
use serde::{Deserialize, Serialize};

/// How a game's reference resolution is put into a window of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scaling {
    /// As large as fits, with bars on two sides.
    #[default]
    Fit,
    /// As large as fits, and the game sees more where the bars would be.
    Expand,
    /// Drawn at the reference size, then enlarged by a whole number. A window smaller than the
    /// reference gets a reduced picture rather than a cropped one.
    PixelPerfect,
}

/// Where the reference resolution lies in a window: the way from window pixels to screen units.
///
/// No value is ever NaN, infinite or a zero scale, whatever the sizes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenFit {
    scaling: Scaling,
    reference: UVec2,
    window: UVec2,
    scale: f32,
    offset: Vec2,
    viewport: IRect,
}

impl ScreenFit {
    /// Fits `reference` into a window of `window` pixels.
    pub fn new(scaling: Scaling, reference: UVec2, window: UVec2) -> Self {
        let reference = reference.max(UVec2::ONE);
        // A minimised window is laid out as the reference, so that nothing jumps or divides by 0.
        let room = if window.min_element() == 0 { reference } else { window };
        let whole = (room / reference).min_element();
        let scale = match scaling {
            Scaling::PixelPerfect if whole > 0 => whole as f32,
            _ => (room.as_vec2() / reference.as_vec2()).min_element(),
        };
        let picture = (reference.as_vec2() * scale).round().as_uvec2().clamp(UVec2::ONE, room);
        let offset = (room - picture) / 2;
        let (min, max) = match scaling {
            Scaling::Expand => (UVec2::ZERO, room),
            _ => (offset, offset + picture),
        };
        let viewport = IRect { min: min.as_ivec2(), max: max.as_ivec2() };
        Self { scaling, reference, window, scale, offset: offset.as_vec2(), viewport }
    }

    /// The rule in use.
    pub fn scaling(&self) -> Scaling {
        self.scaling
    }

    /// The reference resolution.
    pub fn reference(&self) -> UVec2 {
        self.reference
    }

    /// The window's size in pixels.
    pub fn window(&self) -> UVec2 {
        self.window
    }

    /// Whether the window has no pixels, so that there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.window.min_element() == 0
    }

    /// Window pixels for each screen unit.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The window pixel at which the screen's (0, 0) lies; always whole.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }

    /// The window's pixels that show the picture. The rest are bars.
    pub fn viewport(&self) -> IRect {
        self.viewport
    }

    /// What can be seen, in screen units. It is the reference rectangle, except that
    /// [`Scaling::Expand`] adds to it evenly on two sides, so that `min` can be negative.
    pub fn visible(&self) -> Rect {
        match self.scaling {
            Scaling::Expand => Rect {
                min: self.window_to_screen(Vec2::ZERO),
                max: self.window_to_screen(self.viewport.max.as_vec2()),
            },
            _ => Rect { min: Vec2::ZERO, max: self.reference.as_vec2() },
        }
    }

    /// The size in pixels at which the picture is drawn: the reference for
    /// [`Scaling::PixelPerfect`], else the viewport's.
    pub fn canvas_size(&self) -> UVec2 {
        match self.scaling {
            Scaling::PixelPerfect => self.reference,
            _ => (self.viewport.max - self.viewport.min).as_uvec2(),
        }
    }

    /// The transform from screen units to window pixels.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_diagonal(Vec2::splat(self.scale)), self.offset)
    }

    /// The screen point under a window pixel.
    pub fn window_to_screen(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.offset) / self.scale
    }

    /// The window pixel of a screen point.
    pub fn screen_to_window(&self, point: Vec2) -> Vec2 {
        point * self.scale + self.offset
    }
}

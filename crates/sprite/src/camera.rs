use engine_spatial::Rect;
use glam::{Affine2, Mat2, Vec2};
use serde::{Deserialize, Serialize};

/// A view of the world: where it looks, how near, how turned, and on which part of the screen.
///
/// The methods take `screen`, the visible screen in reference units (see
/// [`ScreenFit::visible`](crate::ScreenFit::visible)), so that a camera is the same plain data in
/// any window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world at the centre of the viewport.
    pub position: Vec2,
    /// Screen units for each unit of the world: 2 shows everything twice as large.
    pub zoom: f32,
    /// How far the camera is turned clockwise, in radians. The picture turns the other way.
    pub rotation: f32,
    /// The part of the screen that it fills, in fractions: (0, 0) to (1, 1) is all of it.
    pub viewport: Rect,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Vec2::ZERO)
    }
}

impl Camera {
    /// The left half of the screen, as a viewport.
    pub const LEFT: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(0.5, 1.0) };
    /// The right half of the screen, as a viewport.
    pub const RIGHT: Rect = Rect { min: Vec2::new(0.5, 0.0), max: Vec2::ONE };
    /// The top half of the screen, as a viewport.
    pub const TOP: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(1.0, 0.5) };
    /// The bottom half of the screen, as a viewport.
    pub const BOTTOM: Rect = Rect { min: Vec2::new(0.0, 0.5), max: Vec2::ONE };

    /// A camera over the whole screen that looks at `position`.
    pub const fn new(position: Vec2) -> Self {
        let viewport = Rect { min: Vec2::ZERO, max: Vec2::ONE };
        Self { position, zoom: 1.0, rotation: 0.0, viewport }
    }

    /// The same camera with this zoom.
    #[must_use]
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// The same camera with this rotation.
    #[must_use]
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The same camera on this part of the screen, in fractions.
    #[must_use]
    pub const fn viewport(self, viewport: Rect) -> Self {
        Self { viewport, ..self }
    }

    /// The viewport in screen units.
    pub fn screen_viewport(&self, screen: Rect) -> Rect {
        let at = |fraction: Vec2| screen.min + fraction * screen.size();
        Rect { min: at(self.viewport.min), max: at(self.viewport.max) }
    }

    /// The transform from the world to the screen.
    pub fn transform(&self, screen: Rect) -> Affine2 {
        let matrix = Mat2::from_angle(-self.rotation) * self.usable_zoom();
        let center = self.screen_viewport(screen).center();
        Affine2::from_mat2_translation(matrix, center - matrix * self.position)
    }

    /// Where a point of the world appears on the screen.
    pub fn world_to_screen(&self, point: Vec2, screen: Rect) -> Vec2 {
        let turned = Vec2::from_angle(-self.rotation).rotate(point - self.position);
        self.screen_viewport(screen).center() + turned * self.usable_zoom()
    }

    /// The point of the world under a point of the screen, such as the pointer.
    pub fn screen_to_world(&self, point: Vec2, screen: Rect) -> Vec2 {
        self.position + self.to_world_offset(point - self.screen_viewport(screen).center())
    }

    /// The smallest rectangle of the world that holds all that the camera sees.
    pub fn visible_world(&self, screen: Rect) -> Rect {
        let half = self.half_extent(screen);
        Rect { min: self.position - half, max: self.position + half }
    }

    /// Drags the picture by `delta` screen units, as a hand would.
    pub fn pan(&mut self, delta: Vec2) {
        self.position -= self.to_world_offset(delta);
    }

    /// Multiplies the zoom by `factor`, keeping what is under the screen's `point` in place.
    pub fn zoom_at(&mut self, factor: f32, point: Vec2, screen: Rect) {
        let before = self.screen_to_world(point, screen);
        self.zoom *= factor;
        self.zoom = self.usable_zoom();
        self.position += before - self.screen_to_world(point, screen);
    }

    /// Moves the camera so that it sees nothing outside `bounds`. Along an axis where the bounds
    /// are smaller than the view, it centres them.
    pub fn keep_inside(&mut self, bounds: Rect, screen: Rect) {
        let slack = (bounds.size() / 2.0 - self.half_extent(screen)).max(Vec2::ZERO);
        self.position = self.position.max(bounds.center() - slack).min(bounds.center() + slack);
    }

    /// The camera a fraction `t` of the way to `other`, turning the short way round.
    #[must_use]
    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        use std::f32::consts::{PI, TAU};
        let turn = (other.rotation - self.rotation + PI).rem_euclid(TAU) - PI;
        Self {
            position: self.position + (other.position - self.position) * t,
            zoom: self.zoom + (other.zoom - self.zoom) * t,
            rotation: self.rotation + turn * t,
            viewport: other.viewport,
        }
    }

    fn to_world_offset(self, offset: Vec2) -> Vec2 {
        Vec2::from_angle(self.rotation).rotate(offset) / self.usable_zoom()
    }

    fn half_extent(&self, screen: Rect) -> Vec2 {
        let half = self.screen_viewport(screen).size() / 2.0;
        let other = Vec2::new(half.x, -half.y);
        self.to_world_offset(half).abs().max(self.to_world_offset(other).abs())
    }

    /// A zoom of zero or NaN would spread NaN through everything that is converted.
    fn usable_zoom(&self) -> f32 {
        if self.zoom.is_nan() { 1.0 } else { self.zoom.clamp(1e-6, 1e6) }
    }
}

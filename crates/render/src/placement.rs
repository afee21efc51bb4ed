//! The options that the builders of draws share.

use crate::{Blend, Filter};

/// What one draw sets for itself, in place of the pen's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    pub(crate) layer: Option<i32>,
    pub(crate) sort_y: Option<f32>,
    pub(crate) blend: Option<Blend>,
    pub(crate) filter: Option<Filter>,
}

/// The options that every draw has, for a builder with a field `placement`.
macro_rules! placement_options {
    () => {
        /// Draws it on this layer, whatever the current one is. Higher is nearer.
        #[inline]
        pub fn layer(mut self, layer: i32) -> Self {
            self.placement.layer = Some(layer);
            self
        }

        /// Sorts it within its layer by `y`, usually that of its feet. Greater is nearer.
        #[inline]
        pub fn sort_y(mut self, y: f32) -> Self {
            self.placement.sort_y = Some(y);
            self
        }

        /// Blends it in this way, whatever the current one is.
        #[inline]
        pub fn blend(mut self, blend: $crate::Blend) -> Self {
            self.placement.blend = Some(blend);
            self
        }
    };
}

/// The options of a draw that shows an image, for a builder with `placement` and `color`.
macro_rules! image_options {
    () => {
        /// Multiplies the image's colours.
        #[inline]
        pub fn tint(mut self, tint: engine_core::Color) -> Self {
            self.tint = tint;
            self
        }

        /// From 0, invisible, to 1.
        #[inline]
        pub fn opacity(mut self, opacity: f32) -> Self {
            self.opacity = Some(opacity);
            self
        }

        /// Shows only this rectangle of the image's pixels. Nothing outside it bleeds in.
        #[inline]
        pub fn source(mut self, source: engine_spatial::IRect) -> Self {
            self.picture = self.picture.part(source);
            self
        }

        /// Samples it in this way, whatever the current one is.
        #[inline]
        pub fn filter(mut self, filter: $crate::Filter) -> Self {
            self.placement.filter = Some(filter);
            self
        }

        #[inline]
        fn color(&self) -> engine_core::Color {
            self.opacity.map_or(self.tint, |opacity| $crate::paint::faded(self.tint, opacity))
        }
    };
}

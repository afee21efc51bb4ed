//! `min` and `max` for the simulation.

/// Of two zeros, `f32::min` and `f32::max` may give either, and the choice follows the optimiser.
/// These give the positive one, so that every build has the same bits.
#[doc(hidden)]
pub trait Bounded {
    /// The greater of the two; a NaN loses.
    fn at_least(self, least: f32) -> f32;
    /// The lesser of the two; a NaN loses.
    fn at_most(self, most: f32) -> f32;
}

#[allow(clippy::disallowed_methods, reason = "adding zero settles the sign")]
impl Bounded for f32 {
    #[inline(always)]
    fn at_least(self, least: f32) -> f32 {
        self.max(least) + 0.0
    }

    #[inline(always)]
    fn at_most(self, most: f32) -> f32 {
        self.min(most) + 0.0
    }
}

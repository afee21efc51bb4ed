//! Colours, pictures, and the shapes of ships.

use engine::glam::Affine2;
use engine::prelude::*;

use crate::rules::{Class, Side};

pub(super) const INK: Color = Color::hex(0x070a14);
pub(super) const CYAN: Color = Color::hex(0x5fd8ff);
pub(super) const GOLD: Color = Color::hex(0xffcf5c);
pub(super) const RED: Color = Color::hex(0xff5f56);
pub(super) const GREEN: Color = Color::hex(0x7df0a8);

pub(super) fn side_color(side: Side) -> Color {
    if side == Side::Fleet { CYAN } else { RED }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Art {
    pub(super) clouds: Handle<Image>,
    pub(super) planet: Handle<Image>,
    glow: Handle<Image>,
    pub(super) harbor: Handle<Music>,
}

impl Service for Art {}

/// Half of a shape that is the same on both sides, from bow to stern, with the bow to the right.
type Half = &'static [(i8, i8)];

/// The hull, the painted part, the deck on top, and how far from the keel each engine is.
#[rustfmt::skip]
fn design(class: Class) -> (Half, Half, Half, &'static [i8]) {
    match class {
        Class::Corvette => (
            &[(30, 0), (10, 7), (-4, 8), (-22, 24), (-27, 23), (-18, 7), (-22, 5), (-22, 0)],
            &[(-5, 9), (-22, 24), (-27, 23), (-19, 9)],
            &[(18, 0), (4, 4), (-16, 3), (-16, 0)], &[0]),
        Class::Frigate => (
            &[(38, 0), (24, 8), (2, 10), (0, 14), (12, 16), (12, 20), (-26, 21), (-32, 14), (-32, 0)],
            &[(12, 16), (12, 20), (-26, 21), (-30, 16)],
            &[(24, 0), (14, 5), (-18, 8), (-26, 5), (-26, 0)], &[-8, 8]),
        Class::Lancer => (
            &[(8, 0), (8, 2), (45, 2), (38, 6), (-2, 7), (-12, 19), (-24, 19), (-32, 8), (-32, 0)],
            &[(-5, 10), (-12, 19), (-24, 19), (-30, 10)],
            &[(4, 0), (-4, 6), (-24, 6), (-27, 0)], &[0]),
        Class::Cruiser => (
            &[(40, 0), (38, 10), (26, 20), (16, 20), (13, 15), (2, 15), (-4, 26), (-28, 26), (-35, 18), (-35, 0)],
            &[(36, 9), (26, 20), (16, 20), (13, 15), (20, 9)],
            &[(30, 0), (24, 6), (-4, 8), (-10, 16), (-28, 14), (-28, 0)], &[-14, 0, 14]),
        Class::Tender => (
            &[(14, 0), (14, 8), (20, 13), (32, 9), (28, 18), (12, 22), (-12, 20), (-26, 10), (-26, 0)],
            &[(20, 13), (32, 9), (28, 18), (12, 22), (6, 16)],
            &[(8, 0), (4, 9), (-10, 12), (-19, 6), (-19, 0)], &[-5, 5]),
        Class::Freighter => (
            &[(40, 0), (36, 8), (24, 9), (22, 4), (-28, 4), (-29, 12), (-38, 12), (-38, 0)],
            &[(19, 5), (19, 21), (6, 21), (6, 6), (4, 6), (4, 21), (-9, 21), (-9, 6), (-11, 6), (-11, 21), (-25, 21), (-25, 5)],
            &[(36, 0), (33, 5), (26, 5), (26, 0)], &[-6, 6]),
        Class::Dreadnought => (
            &[(30, 0), (32, 6), (52, 9), (34, 19), (12, 21), (18, 29), (-6, 31), (-34, 38), (-30, 26), (-42, 20), (-42, 0)],
            &[(12, 21), (18, 29), (-6, 31), (-34, 38), (-30, 26), (-10, 23)],
            &[(24, 0), (16, 10), (-12, 12), (-22, 18), (-35, 13), (-35, 0)], &[-15, -5, 5, 15]),
    }
}

fn turrets(class: Class) -> &'static [(i8, i8)] {
    match class {
        Class::Frigate => &[(-12, 0)],
        Class::Cruiser => &[(2, 0), (-19, -9), (-19, 9)],
        Class::Dreadnought => &[(-6, 0), (-26, -9), (-26, 9), (0, -17), (0, 17)],
        _ => &[],
    }
}

impl Art {
    pub(super) fn load(cx: &mut Cx) -> Result<Self> {
        Ok(Self {
            clouds: cx.load("images/clouds.png")?,
            planet: cx.load("images/planet.png")?,
            glow: cx.load("images/glow.png")?,
            harbor: cx.load("music/harbor.ogg")?,
        })
    }

    pub(super) fn light(&self, g: &mut impl Draw, at: Vec2, size: Vec2, color: Color) {
        g.sprite(self.glow, at).size(size).tint(color).blend(Blend::Add);
    }

    /// A ship of about 80 units, placed by a transform.
    pub(super) fn ship(&self, g: &mut impl Draw, class: Class, side: Side, place: Affine2) {
        let (hull, paint, deck, engines) = design(class);
        let [light, dark, accent, flame] = match side {
            Side::Fleet => [0xdde6f2, 0x8797b4, 0x2b9be8, 0x5fd8ff],
            Side::Raiders => [0xb8a0a0, 0x63505e, 0xf0463c, 0xff9a4a],
        }
        .map(Color::hex);
        let stern = hull.last().map_or(0.0, |&(x, _)| f32::from(x));
        let seam = 1.0 / place.x_axis.length().max(1.0).sqrt();
        g.scope(|g| {
            g.transform(place);
            for &y in engines {
                let at = vec2(stern, y.into());
                self.light(g, at - vec2(4.0, 0.0), vec2(52.0, 26.0), flame);
                g.ellipse(at, vec2(7.0, 2.4), flame.lerp(Color::WHITE, 0.7));
            }
            for (half, shift) in [(hull, 0.0), (paint, 0.0), (deck, 0.22)] {
                for flank in [-1.0, 1.0] {
                    // The light comes from above, whichever way the ship is turned.
                    let shade = 0.5 + 0.5 * flank * place.y_axis.normalize_or_zero().y;
                    let color = match half == paint {
                        true => accent.lerp(INK, shade * 0.35),
                        false => light.lerp(dark, shade).lerp(Color::WHITE, shift),
                    };
                    let mut points = [Vec2::ZERO; 12];
                    for (point, &(x, y)) in points.iter_mut().zip(half) {
                        *point = vec2(x.into(), f32::from(y) * flank);
                    }
                    g.polygon(&points[..half.len()], color);
                    g.polyline(&points[..half.len()], seam, INK.with_alpha(0.55));
                }
            }
            for &(x, y) in turrets(class) {
                let at = vec2(x.into(), y.into());
                for barrel in [-1.2, 1.2].map(|aside| at + Vec2::Y * aside) {
                    g.line(barrel, barrel + Vec2::X * 10.0, 1.3, dark.lerp(INK, 0.7));
                }
                g.circle(at, 3.9, dark.lerp(INK, 0.7));
                g.circle(at - 0.3, 3.0, light.lerp(dark, 0.4));
            }
            let bridge = vec2(deck.first().map_or(0.0, |&(x, _)| f32::from(x)) - 9.0, 0.0);
            g.ellipse(bridge, vec2(4.5, 2.6), INK);
            g.ellipse(bridge, vec2(3.3, 1.6), flame);
        });
    }
}

/// A ship's picture, as a control.
#[derive(PartialEq)]
pub(super) struct Portrait {
    art: Art,
    class: Class,
    side: Side,
    height: f32,
}

impl Portrait {
    pub(super) fn new(cx: &Cx, class: Class, side: Side, height: f32) -> Self {
        Self { art: *cx.stock(), class, side, height }
    }
}

impl Widget for Portrait {
    fn size(&self) -> Vec2 {
        vec2(1.5, 1.0) * self.height
    }

    fn draw(&self, g: &mut Renderer, look: &WidgetLook) {
        let scale = (look.rect.size() / vec2(120.0, 80.0)).min_element();
        let scale = vec2(if look.mirrored { -scale } else { scale }, scale);
        g.rect(look.rect, Color::hex(0x0d1426)).rounded(6.0);
        let place = Affine2::from_scale_angle_translation(scale, 0.0, look.rect.center());
        self.art.ship(g, self.class, self.side, place);
    }
}

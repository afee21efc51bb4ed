//! The pictures, and the colours that go with them.

use engine::prelude::*;

pub(super) const INK: Color = Color::hex(0x0b0a1c);
pub(super) const PALE: Color = Color::hex(0xc3d0e8);
pub(super) const DIM: Color = Color::hex(0x8291b5);
pub(super) const CYAN: Color = Color::hex(0x7df3ff);
pub(super) const GOLD: Color = Color::hex(0xffcf3f);
pub(super) const EMBER: Color = Color::hex(0xff8a2e);
pub(super) const RED: Color = Color::hex(0xff3b5c);
pub(super) const GREEN: Color = Color::hex(0x8dff7a);
/// The colour of each seat's ship.
pub(super) const CREW: [Color; 4] =
    [Color::hex(0x3fb0f5), Color::hex(0xff6a5c), Color::hex(0x5bd45f), Color::hex(0xffcf3f)];

macro_rules! art {
    ($($sheet:ident)*; $($image:ident)*) => {
        pub(super) struct Art {
            $(pub(super) $sheet: Handle<SpriteSheet>,)*
            $(pub(super) $image: Handle<Image>,)*
        }

        impl Art {
            pub(super) fn load(cx: &mut Cx) -> Result<Self> {
                Ok(Self {
                    $($sheet: cx.load(concat!("sheets/", stringify!($sheet), ".yaml"))?,)*
                    $($image: cx.load(concat!("images/", stringify!($image), ".png"))?,)*
                })
            }
        }
    };
}

art! {
    ship flame dart gunner mine hunter carrier beam orb pickup boss bolt missile;
    glow nebula planet stars_far stars_near ridge_far ridge_near
}

impl Service for Art {}

/// Seconds of play, smooth between ticks, and still during a pause.
pub(super) fn clock(cx: &Cx) -> f32 {
    ((cx.tick() % 216_000) as f32 + cx.alpha()) * Time::TICK
}

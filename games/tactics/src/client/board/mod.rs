//! The board. What stands still is in working sets, and is built again only when it changes.

mod chart;
mod effects;
mod helm;
mod marks;
mod tokens;

use engine::prelude::*;
use engine::spatial::{Hex, HexLayout};

pub(super) use self::chart::{Chart, Swatch};
pub(super) use self::effects::Effects;
pub(super) use self::helm::{Feedback, Helm};
pub(super) use self::tokens::Tokens;
use crate::rules::{COLUMNS, ROWS, STAGGER, ShipId};

const HEX: Vec2 = vec2(104.0, 112.0);
const LAYOUT: HexLayout = HexLayout::new(HEX, STAGGER);
/// Seconds from a shot to its hit.
const FLIGHT: f32 = 0.26;

fn center(cell: IVec2) -> Vec2 {
    LAYOUT.center(Hex::from_cell(cell, STAGGER))
}

/// The corners of a hex around a point, drawn in to a share of its size.
fn hexagon(at: Vec2, share: f32) -> [Vec2; 6] {
    LAYOUT.corners(Hex::default()).map(|corner| at + corner * share)
}

/// Where the board is on the screen, and where the player is on the board.
#[derive(Default)]
pub struct View {
    camera: Camera,
    screen: Rect,
    cursor: IVec2,
    selected: Option<ShipId>,
}

impl Service for View {}

impl View {
    /// The hex that the player points at.
    pub fn cursor(&self) -> IVec2 {
        self.cursor
    }

    /// The ship that the player is commanding.
    pub fn selected(&self) -> Option<ShipId> {
        self.selected
    }

    /// The middle of a hex, in reference units.
    pub fn to_screen(&self, cell: IVec2) -> Vec2 {
        (center(cell) - self.camera.position) * self.camera.zoom + self.screen.center()
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        let world = (point - self.screen.center()) / self.camera.zoom + self.camera.position;
        LAYOUT.hex_at(world).cell(STAGGER)
    }

    /// Fits the board between the bars, whose heights depend on the language and the text size.
    pub(super) fn fit(&mut self, screen: Rect, top: f32, bottom: f32) {
        let (top, bottom) = if top < bottom { (top, bottom) } else { (60.0, 900.0) };
        let size = HEX * vec2(COLUMNS as f32 + 0.5, ROWS as f32 * 0.75 + 0.25);
        let room = vec2(screen.width(), bottom - top) - 72.0;
        self.screen = screen;
        self.camera.zoom = (room / size).min_element().max(0.2);
        let lift = screen.center().y - (top + bottom) / 2.0;
        self.camera.position = (size - HEX) / 2.0 + Vec2::Y * lift / self.camera.zoom;
    }
}

/// Shows the calling module's working set where the board is.
fn follow_view(cx: &mut Cx) {
    let camera = cx.stock::<View>().camera;
    cx.working_set().set_camera(camera);
}

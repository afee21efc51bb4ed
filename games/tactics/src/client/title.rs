//! The first and the last screen, with the fleet passing a planet.

use engine::glam::Affine2;
use engine::prelude::*;

use super::art::{Art, CYAN};
use super::{Go, slots, words};
use crate::rules::{Campaign, Class, Side};

/// Each ship's place and size, from the furthest.
const PARADE: [(Class, f32, f32, f32); 5] = [
    (Class::Corvette, 1680.0, 210.0, 1.1),
    (Class::Lancer, 1060.0, 270.0, 1.6),
    (Class::Frigate, 1090.0, 830.0, 2.2),
    (Class::Corvette, 1640.0, 700.0, 1.9),
    (Class::Cruiser, 1340.0, 500.0, 4.0),
];

pub(super) enum Title {
    Menu,
    Ending,
}

impl Module for Title {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        match self {
            Self::Menu => cx.add_child(
                MainMenu::new("title")
                    .subtitle("tagline")
                    .resume(slots())
                    .command("ui.new_game", Go::NewCampaign)
                    .load(slots())
                    .options(OptionsMenu::new())
                    .item("ui.credits", |cx| {
                        cx.add_child(Confirmation::notice("credits").title("ui.credits"));
                        Ok(())
                    })
                    .quit()
                    .anchor(Anchor::Start)
                    .bare(),
            ),
            Self::Ending => cx.open_ui(ending),
        };
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let art = cx.stock::<Art>();
        if words::is_right_to_left(cx) {
            g.transform(Affine2::from_scale_angle_translation(
                vec2(-1.0, 1.0),
                0.0,
                Vec2::X * 1920.0,
            ));
        }
        let (planet, radius) = (vec2(1560.0, 860.0), 470.0);
        art.light(g, planet - 110.0, Vec2::splat(radius * 4.2), CYAN.with_alpha(0.55));
        g.sprite(art.planet, planet).size(Vec2::splat(radius * 2.0));
        g.circle(planet, radius + 2.0, Color::hex(0x1d4468)).outline(5.0);

        let time = if cx.ui().reduced_motion() { 0.0 } else { cx.time().elapsed().as_secs_f32() };
        for (class, x, y, scale) in PARADE {
            let at = vec2(x, y) + Vec2::from_angle(time * 0.5 + x) * vec2(5.0, 3.0) * scale;
            let place = Affine2::from_scale_angle_translation(Vec2::splat(scale), -0.22, at);
            art.ship(g, class, Side::Fleet, place);
        }
    }
}

fn ending(cx: &mut Cx, ui: &mut Ui) -> Result {
    ui.menu(cx.tr("ending")).anchor(Anchor::Start).width(520.0).dim(false).show(|ui| {
        ui.label(cx.tr("ending.story"));
        ui.card(|ui| {
            for (number, crew) in cx.stock::<Campaign>().crews.iter().enumerate() {
                ui.row(|ui| {
                    ui.label(words::crew(cx, number)).grow();
                    ui.label(cx.tr("kills").with("n", crew.kills)).muted();
                });
            }
        });
        if ui.button(cx.tr("ui.main_menu")).primary().clicked() {
            cx.submit(&Go::Title);
        }
    });
    Ok(())
}

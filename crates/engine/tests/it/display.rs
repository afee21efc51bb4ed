//! The window, the renderer and the interface together.

use engine::input::InputEvent;
use engine::platform::{ManualEvents, PlatformEvent, PlatformModule};
use engine::prelude::*;

struct Menu(u32);

impl Module for Menu {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(|menu, _, ui| {
            ui.menu("").anchor(Anchor::End).show(|ui| {
                ui.button("Stay").autofocus();
                menu.0 += u32::from(ui.button("Go").danger().clicked());
            });
            Ok(())
        });
        Ok(())
    }
}

#[test]
fn a_click_on_the_middle_of_a_button_as_it_is_drawn_hits_it_at_any_display_scale() {
    let events = ManualEvents::default();
    let app = App::new("scales").with(PlatformModule::with_source(events.clone()));
    let mut game = app.harness(Menu(0)).unwrap();
    for (clicks, density) in (1..).zip([1.25, 1.5, 2.0]) {
        let pixels = (vec2(480.0, 320.0) * density).as_uvec2();
        events.push(PlatformEvent::resized(pixels, density, density));
        let away = InputEvent::mouse(MouseButton::Left, false, Vec2::ZERO, 1);
        events.push(PlatformEvent::Input(away));
        game.tap(Key::Up).unwrap();
        game.ticks(30).unwrap();

        let (picture, red) = (game.screenshot().unwrap(), game.cx().ui().theme().colors.danger);
        let is_red = |at: &IVec2| {
            let pixel = picture.pixel(at.x as u32, at.y as u32).unwrap();
            pixel.into_iter().zip(red.to_array()).all(|(seen, wanted)| seen.abs_diff(wanted) < 24)
        };
        let all = engine::spatial::IRect::from_min_size(IVec2::ZERO, picture.size().as_ivec2());
        let position =
            Rect::around(all.cells().filter(is_red).map(|at| at.as_vec2())).center() / density;
        for down in [true, false] {
            let click = InputEvent::mouse(MouseButton::Left, down, position, 1);
            events.push(PlatformEvent::Input(click));
            game.ticks(2).unwrap();
        }
        assert_eq!(game.module::<Menu>().unwrap().0, clicks, "{position} at {density}");
    }
}

use engine_core::{Color, Error};
use engine_i18n::I18nCx;
use engine_input::{Key, MouseButton, PadButton};
use engine_render::{Draw, RenderCx, Renderer};
use engine_ui::prelude::*;
use glam::{Vec2, vec2};

use crate::support::Game;

#[test]
fn a_button_is_pressed_by_mouse_keyboard_and_pad_but_not_while_disabled() {
    let mut game = Game::new((0, true), |(count, enabled), _, ui| {
        ui.menu("").show(|ui| *count += u32::from(ui.button("Go").enabled(*enabled).clicked()));
    });
    game.click("Go").unwrap();
    game.tap(Key::Enter).unwrap();
    game.tap(Key::Space).unwrap();
    game.tap(PadButton::South).unwrap();
    assert_eq!(game.state().0, 4);

    let at = game.rect("Go").center();
    game.feed().point(at).press(MouseButton::Left).point(Vec2::ZERO).release(MouseButton::Left);
    game.settle().unwrap();
    game.state().1 = false;
    game.settle().unwrap();
    game.feed().click(at).tap(Key::Enter);
    game.settle().unwrap();
    assert_eq!(game.state().0, 4);
    assert_eq!(game.click("Go").unwrap_err().to_string(), "\"Go\" is disabled");
    assert!(game.click("Stop").unwrap_err().to_string().contains("[\"Go\"]"));
}

#[test]
fn choices_write_their_values() {
    let mut game =
        Game::new((false, false, 'a', 'a', 'a'), |(tick, switch, radio, list, tab), _, ui| {
            ui.menu("").show(|ui| {
                ui.tabs(tab, [('a', "Tab A"), ('b', "Tab B"), ('c', "Tab C")]);
                ui.toggle("Tick", tick);
                ui.switch("Switch", switch);
                ui.radios(radio, [('a', "Radio A"), ('b', "Radio B")]);
                ui.dropdown("List", list, [('a', "Item A"), ('b', "Item B"), ('c', "Item C")]);
            });
        });
    for text in ["Tick", "Switch", "Radio B", "Tab C"] {
        game.click(text).unwrap();
    }
    game.choose("List", "Item B").unwrap();
    assert_eq!(*game.state(), (true, true, 'b', 'b', 'c'));
    assert_eq!(game.control("List").unwrap().value, "Item B");
    assert!(!game.shows("Item A"));

    assert_eq!(game.go(PadButton::South), "Item B");
    assert_eq!(game.go(PadButton::Down), "Item C");
    assert_eq!(game.go(PadButton::South), "List");
    game.tap(PadButton::RightShoulder).unwrap();
    assert_eq!(*game.state(), (true, true, 'b', 'c', 'a'));
    game.navigate_to("Tab B").unwrap();
    assert_eq!((game.state().4, game.focused().unwrap()), ('b', "Tab B".into()));
}

#[test]
fn a_slider_steps_drags_and_stays_in_its_range() {
    let mut game = Game::new((0.5_f32, 3_u8, f32::NAN), |(volume, lives, odd), _, ui| {
        ui.menu("").show(|ui| {
            ui.slider("Volume", volume, 0.0..=1.0);
            ui.slider("Lives", lives, 1..=8).step(2.0);
            ui.slider("Odd", odd, 1.0..=1.0);
        });
    });
    game.tap(Key::Right).unwrap();
    assert_eq!(game.state().0, 0.55);
    game.feed().press(PadButton::Left);
    game.frames(100);
    game.feed().release(PadButton::Left).tap(Key::Down).tap(Key::Right);
    game.settle().unwrap();
    assert_eq!((game.state().0, game.state().1), (0.0, 5));
    let at = game.rect("Lives").center();
    game.feed().point(at).press(MouseButton::Left).point(at + 5000.0).release(MouseButton::Left);
    game.click("Odd").unwrap();
    assert_eq!(game.state().1, 8);
}

#[test]
fn a_colour_is_picked_by_slider_or_code_and_keeps_its_alpha() {
    let mut game = Game::new(Color::rgba(255, 0, 0, 7), |color, _, ui| {
        ui.menu("").show(|ui| {
            ui.color_picker("Hull", color);
        });
    });
    game.tap(PadButton::South).unwrap();
    (0..24).for_each(|_| game.tap(PadButton::Right).unwrap());
    assert_eq!(*game.state(), Color::rgba(0, 255, 0, 7));
    game.fill("#00ff00", "#12zz").unwrap();
    assert_eq!(*game.state(), Color::rgba(0, 255, 0, 7));
    game.fill("#12zz", "3366CC").unwrap();
    assert_eq!(game.go(Key::Enter), "Hull");
    assert_eq!(*game.state(), Color::rgba(0x33, 0x66, 0xcc, 7));
}

#[test]
fn menus_open_nest_and_close_on_a_choice() {
    let mut game = Game::new(Vec::new(), |log, _, ui| {
        ui.menu("").show(|ui| {
            ui.button("File").menu(|ui| {
                ui.item("Recent")
                    .menu(|ui| log.extend(ui.item("a.sav").clicked().then_some("open")));
            });
            ui.button("Ship")
                .context_menu(|ui| log.extend(ui.item("Scrap").clicked().then_some("scrap")));
        });
    });
    game.choose("File", "Recent").unwrap();
    assert_eq!(game.go(Key::Left), "Recent");
    assert_eq!(game.go(Key::Right), "a.sav");
    assert_eq!(game.go(Key::Enter), "File");
    game.right_click("Ship").unwrap();
    game.click("Scrap").unwrap();
    assert_eq!(game.go(PadButton::North), "Scrap");
    game.feed().click(vec2(5.0, 5.0));
    game.settle().unwrap();
    assert_eq!(*game.state(), ["open", "scrap"]);
    assert_eq!(game.texts(), ["File", "Ship"]);
}

#[test]
fn things_are_carried_by_mouse_or_pad_to_a_target_of_their_type() {
    let mut game = Game::new(Vec::new(), |hold, _, ui| {
        ui.menu("").show(|ui| {
            ui.button("Laser").draggable(7_u32);
            assert_eq!(ui.label("Crew").dropped::<String>(), None);
            hold.extend(
                ui.card(|ui| {
                    ui.label("Hold");
                })
                .dropped::<u32>(),
            );
        });
    });
    game.drag("Laser", "Crew").unwrap();
    assert_eq!(*game.state(), [0_u32; 0]);
    game.drag("Laser", "Hold").unwrap();
    game.tap(PadButton::West).unwrap();
    assert_eq!(game.go(PadButton::Down), "Hold");
    assert_eq!(game.go(PadButton::South), "Laser");
    assert_eq!(*game.state(), [7, 7]);
}

#[test]
fn a_tooltip_waits_and_a_prompt_follows_the_device() {
    let mut game = Game::new((), |(), _, ui| {
        ui.menu("").show(|ui| {
            ui.button("Plain");
            ui.button("Fire").tooltip("Costs a turn");
            ui.prompt(Prompt::Accept, "Select");
        });
    });
    game.hover("Fire").unwrap();
    assert!(!game.shows("Costs a turn") && game.shows("Enter"));
    game.frames(35);
    assert!(game.shows("Costs a turn"));
    game.tap(PadButton::Left).unwrap();
    assert!(!game.shows("Costs a turn") && game.shows("A"));
}

#[test]
fn a_language_switch_retexts_and_mirrors_at_once() {
    let mut game = Game::new((), |(), cx, ui| {
        ui.panel(Anchor::TopStart).show(|ui| {
            ui.row(|ui| {
                ui.button(cx.tr("play"));
                ui.button(cx.tr("quit"));
            });
        });
    });
    assert!(game.rect("Play").max.x < game.rect("Quit").min.x && game.rect("Play").min.x < 100.0);
    game.cx_mut().i18n_mut().set_language("ar").unwrap();
    game.frames(1);
    assert!(game.rect("العب").min.x > game.rect("خروج").max.x && game.rect("العب").max.x > 1820.0);
}

#[test]
fn a_grid_has_equal_columns_and_spans() {
    let game = Game::new((), |(), _, ui| {
        ui.menu("").width(600.0).show(|ui| {
            ui.grid(3, |ui| {
                ["a", "bbbb", "cc"].into_iter().for_each(|text| {
                    ui.button(text);
                });
                ui.button("wide").span(2);
            });
        });
    });
    let [a, b, c, wide] = ["a", "bbbb", "cc", "wide"].map(|text| game.rect(text));
    assert!((a.width() - b.width()).abs() < 0.1 && a.min.y == c.min.y);
    assert!(wide.min.x == a.min.x && (wide.max.x - b.max.x).abs() < 0.1 && wide.min.y > a.max.y);
}

#[test]
fn a_game_adds_a_control_of_its_own() {
    #[derive(PartialEq)]
    struct Lamp(u8);
    impl Widget for Lamp {
        fn size(&self) -> Vec2 {
            Vec2::splat(100.0)
        }
        fn draw(&self, g: &mut Renderer, look: &WidgetLook) {
            g.rect(look.rect, Color::rgb(self.0, 0, 0));
        }
    }
    let settings = [("render.enabled", "true"), ("ui.reduced_motion", "true")];
    let mut game = Game::with(&settings, 100_u8, |red, _, ui| {
        ui.menu("").show(|ui| {
            *red += 10 * ui.widget(Lamp(*red)).align_self(Align::Center).steps() as u8;
        });
    });
    game.tap(PadButton::Right).unwrap();
    let picture = game.cx_mut().renderer_mut().screenshot().unwrap();
    assert_eq!(picture.pixel(640, 360), Some([110, 0, 0, 255]));
}

#[test]
fn an_error_in_a_nested_closure_ends_the_frame_with_the_modules_name() {
    let mut game = Game::new(false, |fails, _, ui| {
        ui.row(|_| if *fails { Err(Error::msg("disk full")) } else { Ok(()) });
    });
    *game.state() = true;
    let error = game.step().unwrap_err().to_string();
    assert!(error.contains("disk full") && error.contains("its screen"), "{error}");
}

#[test]
fn an_image_keeps_its_proportions() {
    use engine_resource::ResourceCx;
    let settings = [("render.enabled", "true"), ("ui.reduced_motion", "true")];
    let mut game = Game::with(&settings, None, |image, cx, ui| {
        let wide = || engine_sprite::Image::filled(4, 2, [0, 255, 0, 255]);
        let image = *image.get_or_insert_with(|| cx.assets_mut().insert("wide", wide()));
        ui.panel(Anchor::Center).bare().show(|ui| {
            ui.image(image, Vec2::splat(100.0));
        });
    });
    let picture = game.cx_mut().renderer_mut().screenshot().unwrap();
    let green = [(688, 383), (688, 387), (692, 383)].map(|(x, y)| picture.pixel(x, y).unwrap()[1]);
    assert_eq!(green, [255, 0, 0]);
}

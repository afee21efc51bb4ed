use engine_input::{Key, MouseButton, PadButton};
use engine_platform::WindowCx;
use engine_render::RenderCx;
use engine_ui::prelude::*;
use glam::{Vec2, vec2};

use crate::support::{Game, Screen};

fn drag<S: 'static>(game: &mut Game<S>, from: Vec2, to: Vec2) {
    game.feed().point(from).press(MouseButton::Left).point(to).release(MouseButton::Left);
    game.settle().unwrap();
}

#[test]
fn a_window_is_dragged_and_kept_on_the_screen() {
    let mut game = Game::new((), |(), _, ui| {
        ui.window("Ship").show(|ui| {
            ui.button("Fire");
        })
    });
    let title = game.rect("Ship").center();
    drag(&mut game, title, title + vec2(200.0, 90.0));
    let moved = game.rect("Ship").center();
    assert!(moved.distance(title + vec2(200.0, 90.0)) < 0.1);
    drag(&mut game, moved, vec2(9000.0, 9000.0));
    let screen = game.cx().renderer().fit().visible();
    assert!(screen.contains_rect(game.rect("Fire")) && game.rect("Fire").max.x > 1850.0);

    let before = game.rect("Fire");
    let options = game.cx().window().options().clone().with_ui_scale(2.0);
    game.cx_mut().window_mut().set_options(options);
    game.settle().unwrap();
    assert!(screen.contains_rect(game.rect("Fire")));
    assert!((game.rect("Fire").height() / before.height() - 2.0).abs() < 0.01);
}

#[test]
fn a_click_raises_a_window_with_its_children_and_closing_it_unloads_them() {
    let mut game = Game::new(true, |first, cx, ui| {
        if std::mem::take(first) {
            cx.open_ui(|_, ui| {
                ui.window("Child").anchor(Anchor::Top).show(|_| ());
                Ok(())
            });
        }
        ui.window("Parent").closable().show(|ui| {
            ui.button("Go");
        });
    });
    game.cx_mut().open_ui(|_, ui| {
        ui.window("Other").anchor(Anchor::End).show(|_| ());
        Ok(())
    });
    game.settle().unwrap();
    assert_eq!(game.texts(), ["Parent", "Go", "Child", "Other"]);
    game.click("Parent").unwrap();
    assert_eq!(game.texts(), ["Other", "Parent", "Go", "Child"]);
    game.tap(PadButton::East).unwrap();
    assert_eq!(game.texts(), ["Other"]);
    assert!(game.module::<Screen<bool>>().is_none());
}

#[test]
fn a_modal_covers_what_opens_later_and_hands_the_focus_back() {
    let mut game = Game::new(false, |asking, _, ui| {
        ui.menu("").show(|ui| {
            ui.button("Play");
            *asking |= ui.button("Quit").clicked();
        });
        ui.window("Sure?").modal().open(asking).show(|ui| {
            ui.button("Yes");
            ui.button("No").autofocus();
        });
    });
    game.cx_mut().time_mut().set_paused(true);
    game.click("Quit").unwrap();
    game.cx_mut().open_ui(|_, ui| {
        ui.window("News").anchor(Anchor::Top).show(|ui| {
            ui.button("Read");
        });
        Ok(())
    });
    assert_eq!(
        [Key::Up, Key::Up, Key::Tab, Key::F6].map(|key| game.go(key)),
        ["Yes", "No", "Yes", "Yes"]
    );
    assert!(game.click("Read").is_err() && game.click("Play").is_err());
    assert_eq!(game.go(Key::Escape), "Quit");
}

#[test]
fn a_hidden_module_shows_nothing_and_comes_back_as_it_was() {
    let mut game = Game::new((), |(), _, ui| {
        ui.menu("").show(|ui| {
            ui.button("One");
            ui.button("Two");
        });
    });
    game.tap(Key::Down).unwrap();
    let id = game.cx().find::<Screen<()>>().unwrap();
    game.cx_mut().hide(id);
    game.settle().unwrap();
    assert!(game.texts().is_empty() && !game.cx().ui().is_modal());
    game.cx_mut().show(id);
    game.settle().unwrap();
    assert_eq!(game.focused().unwrap(), "Two");
}

#[test]
fn a_menu_too_tall_for_the_screen_scrolls() {
    let mut game = Game::new(0, |chosen, _, ui| {
        ui.menu("Levels").show(|ui| {
            (0..60).for_each(|n| {
                if ui.button(n).clicked() {
                    *chosen = n
                }
            })
        });
    });
    assert!(game.rect("Levels").min.y > 0.0 && game.rect("59").min.y > 1080.0);
    game.feed().point(vec2(960.0, 540.0)).wheel(vec2(0.0, 100.0));
    game.settle().unwrap();
    assert!(game.rect("59").max.y < 1080.0);
    game.click("3").unwrap();
    assert_eq!((*game.state(), game.problems()), (3, vec![]));
}

#[test]
fn odd_lengths_and_a_window_of_no_size_do_no_harm() {
    let mut game = Game::new((), |(), _, ui| {
        ui.window("Odd").width(f32::NAN).at(Vec2::INFINITY).show(|ui| {
            ui.grid(0, |ui| ui.space(-4.0)).gap(f32::INFINITY);
            ui.tabs(&mut 0, [(0, ""); 0]);
            ui.table(&mut Some(9), 0).show();
            ui.progress("", f32::NAN).height(-1.0);
        });
        ui.window("Fine").anchor(Anchor::End).show(|ui| {
            ui.button("Go");
        });
    });
    let before = game.rect("Go");
    for size in [glam::uvec2(0, 0), glam::uvec2(800, 0), glam::uvec2(1280, 720)] {
        game.cx_mut().renderer_mut().resize(size);
        for key in [Key::F6, Key::Down, Key::Space, Key::End, Key::Enter] {
            game.tap(key).unwrap();
        }
        game.tap(PadButton::RightShoulder).unwrap();
    }
    assert_eq!(game.rect("Go"), before);
}

use engine_core::{Cx, Module, Result};
use engine_input::{InputCx, Key, MouseButton, PadButton, Stick};
use engine_ui::prelude::*;
use glam::{Vec2, vec2};

use crate::support::Game;

#[test]
fn it_moves_by_direction_and_by_tab_and_skips_what_is_disabled() {
    let mut game = Game::new((), |(), _, ui| {
        ui.menu("").show(|ui| {
            ui.grid(3, |ui| {
                for text in ["a", "b", "c", "d", "e", "f", "g", "h", "i"] {
                    ui.button(text).enabled(text != "e");
                }
            });
        });
    });
    let keys = [Key::Right, Key::Down, Key::Down, Key::Tab, Key::Left, Key::Up];
    assert_eq!(keys.map(|key| game.go(key)), ["b", "h", "b", "c", "b", "h"]);
    game.chord(Key::LeftShift, Key::Tab).unwrap();
    assert_eq!(game.focused().unwrap(), "g");
    game.feed().stick(Stick::Left, vec2(0.1, -0.9)).stick(Stick::Left, vec2(0.2, -1.0));
    game.settle().unwrap();
    assert_eq!(game.focused().unwrap(), "d");
}

#[test]
fn it_scrolls_into_view_and_goes_through_an_area_before_leaving_it() {
    let mut game = Game::new(engine_spatial::Rect::ZERO, |area, _, ui| {
        ui.menu("").show(|ui| {
            *area = ui
                .scroll(|ui| {
                    (0..20).for_each(|n| {
                        ui.button(n);
                    })
                })
                .height(150.0)
                .rect();
            ui.button("Back");
        });
    });
    for n in 1..20 {
        assert_eq!(game.go(PadButton::Down), n.to_string());
        let rect = game.rect(&n.to_string());
        assert!(game.state().contains_rect(rect), "{n}");
    }
    assert_eq!(game.go(PadButton::Down), "Back");
    assert_eq!(game.go(PadButton::Down), "0");
}

#[test]
fn it_stays_with_a_keyed_control_and_goes_next_door_when_that_is_removed() {
    let mut game = Game::new(vec!["a", "b", "c", "d"], |names, _, ui| {
        ui.window("").anchor(Anchor::Top).show(|ui| {
            names.iter().for_each(|name| {
                ui.keyed(name, |ui| {
                    ui.button(name);
                })
            });
        });
    });
    game.navigate_to("c").unwrap();
    game.state().reverse();
    game.settle().unwrap();
    assert_eq!(game.focused().unwrap(), "c");
    game.state().remove(1);
    game.settle().unwrap();
    assert_eq!(game.focused().unwrap(), "b");
}

#[test]
fn a_long_list_keeps_its_controls_through_any_shuffle() {
    let mut game = Game::new((0..80).collect::<Vec<u32>>(), |numbers, _, ui| {
        ui.window("").show(|ui| {
            for number in numbers.iter() {
                // Pairs share a key, and are told apart by their turn.
                ui.keyed(number / 2, |ui| _ = ui.button(number));
            }
        });
    });
    game.navigate_to("3").unwrap();
    let nodes = |game: &Game<Vec<u32>>| game.cx().ui().stats().nodes;
    let frame = nodes(&game) - 80;
    let changes: [fn(&mut Vec<u32>); 4] = [
        |numbers| numbers.sort_by_key(|number| 99 - number / 2),
        |numbers| numbers.retain(|number| number / 2 % 4 != 3),
        |numbers| drop(numbers.splice(..20, 100..150)),
        |numbers| numbers.rotate_left(10),
    ];
    for change in changes {
        change(game.state());
        game.settle().unwrap();
        let names: Vec<String> = game.state().iter().map(u32::to_string).collect();
        assert_eq!((game.texts(), nodes(&game)), (names.clone(), frame + names.len()));
        assert!(game.rect(&names[0]).max.y <= game.rect(&names[1]).min.y);
        assert_eq!(game.focused().unwrap(), "3");
    }
}

#[test]
fn a_log_follows_its_end_until_the_player_scrolls_back() {
    let mut game = Game::new((30, engine_spatial::Rect::ZERO), |(lines, area), _, ui| {
        ui.window("Log").show(|ui| {
            *area = ui
                .scroll(|ui| {
                    (0..*lines).for_each(|n| {
                        ui.label(n);
                    })
                })
                .height(120.0)
                .follow_end()
                .rect();
        });
    });
    game.state().0 = 40;
    game.settle().unwrap();
    let last = game.rect("39");
    assert!(game.state().1.contains_rect(last));
    game.tap(PadButton::Up).unwrap();
    let kept = game.rect("38");
    game.state().0 = 50;
    game.settle().unwrap();
    assert!(game.rect("39").min.y > last.min.y && game.rect("38") == kept);
}

#[derive(Default)]
struct World {
    clicks: u32,
    walked: Vec2,
}

impl Module for World {
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.clicks += u32::from(cx.input().pressed(MouseButton::Left));
        self.walked += cx.input().direction();
        Ok(())
    }
}

#[test]
fn what_the_interface_takes_does_not_reach_the_ticks() {
    let mut game = Game::new(false, |modal, _, ui| {
        ui.panel(Anchor::Top).show(|ui| *modal |= ui.button("Pause").clicked());
        ui.menu("Paused").open(modal).show(|ui| {
            ui.button("Options");
        });
    });
    game.add(World::default());
    game.settle().unwrap();
    let seen =
        |game: &Game<bool>| game.module::<World>().map(|it| (it.clicks, it.walked.x)).unwrap();
    let play = |game: &mut Game<bool>| {
        game.feed().tap(Key::Right);
        game.settle().unwrap();
        game.feed().click(vec2(10.0, 900.0));
        game.settle().unwrap();
    };
    play(&mut game);
    assert_eq!(seen(&game), (1, 1.0));
    game.click("Pause").unwrap();
    play(&mut game);
    assert_eq!(game.go(Key::Tab), "Options");
    assert_eq!(game.go(PadButton::Back), "Options");
    assert!(game.click("Pause").is_err());
    assert_eq!(seen(&game), (1, 1.0));

    game.tap(Key::Escape).unwrap();
    assert_eq!(game.go(PadButton::Back), "Pause");
    game.tap(PadButton::Right).unwrap();
    assert_eq!(game.go(PadButton::East), "");
    play(&mut game);
    assert_eq!(seen(&game), (2, 2.0));
}

#[test]
fn sideways_it_crosses_a_gap_in_its_own_row() {
    let mut game = Game::new((), |(), _, ui| {
        ui.menu("").width(800.0).show(|ui| {
            ui.grid(4, |ui| {
                (0..4).for_each(|n| {
                    ui.button(n);
                })
            });
            ui.row(|ui| {
                ui.button("Reset").autofocus();
                ui.spacer();
                ui.button("Back");
            });
        });
    });
    assert_eq!(game.go(PadButton::Right), "Back");
    assert_eq!(game.cx().ui().focused(), Some("Back"));
}

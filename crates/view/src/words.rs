//! Text and menus.

use engine_core::{Canvas, Color};
use engine_ecs::Transform;
use engine_i18n::Translations;
use engine_render::{
    Draw,
    text::{DrawText, TextAlign, TextStyle},
};
use engine_scene::{Menu, Text};
use glam::Vec2;

use crate::pass::{Pass, Placed};

/// How far outside the view a text's entity may be, and the text still be drawn.
const MARGIN: f32 = 1024.0;

pub(crate) fn draw(pass: &mut Pass, g: &mut Canvas) {
    for (placed, text, menu) in pass.world.read::<(Placed, &Text, Option<&Menu>)>() {
        let Some(place) = pass.place(placed).filter(|_| text.visible) else { continue };
        let Some(menu) = menu else {
            write(pass, g, text, &text.text, place, text.color);
            continue;
        };
        for (index, item) in menu.items.iter().enumerate() {
            let color = match index {
                _ if menu.is_locked(index) => text.color * Color::WHITE.with_alpha(0.35),
                _ if index == menu.selected => menu.highlight,
                _ => text.color,
            };
            let position = place.transform_point(menu.place(index));
            write(pass, g, text, &item.text, Transform { position, ..place }, color);
        }
    }
}

fn write(pass: &Pass, g: &mut Canvas, text: &Text, words: &str, place: Transform, color: Color) {
    if words.is_empty() || !pass.visible.expand(MARGIN).contains(place.position) {
        return;
    }
    let fade = Color { a: color.a, ..Color::WHITE };
    let mut style = TextStyle::new().color(color).anchor(text.anchor);
    style.font = text.font.as_ref().map_or(style.font, |path| pass.view.font(path));
    (style.size, style.bold, style.wrap) = (text.size, text.bold, text.wrap);
    style.outline = text.outline.map(|color| (1.0, color * fade));
    style.shadow = text.shadow.map(|color| (Vec2::Y, color * fade));
    style.align = match text.anchor.x {
        ..0.25 => TextAlign::Start,
        0.75.. => TextAlign::End,
        _ => TextAlign::Center,
    };
    let translations = pass.cx.try_service::<Translations>().filter(|it| it.get(words).is_some());
    g.scope(|g| {
        g.set_layer(pass.layer(text.layer));
        g.transform(place.to_affine());
        match (translations, words.split_once("{0}")) {
            (Some(known), _) => g.text(known.text(words).arg(text.value), Vec2::ZERO).style(&style),
            (None, Some((before, after))) => {
                g.text(format_args!("{before}{}{after}", text.value), Vec2::ZERO).style(&style)
            }
            (None, None) => g.text(words, Vec2::ZERO).style(&style),
        };
    });
}

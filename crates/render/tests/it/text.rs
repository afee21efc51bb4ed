//! Text, judged by its pixels and by its measures. The tests of other scripts need the system
//! packages fonts-noto-core and fonts-noto-cjk.

mod caches;
mod carets;
mod fonts;
mod shaping;

use engine_core::Color;
use engine_render::text::{DrawText, Escaped, Font, TextAlign, TextStyle};
use engine_render::{Draw, Renderer};
use engine_resource::Handle;
use engine_spatial::IRect;
use engine_sprite::{Image, Scaling};
use glam::{Affine2, IVec2, Vec2, uvec2, vec2};

use crate::support::{check_agreement, on_both, shot as picture};

const AT: Vec2 = vec2(10.0, 10.0);
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn renderer() -> Renderer {
    Renderer::software(uvec2(240, 100))
}

fn shown(g: &mut Renderer, text: &str, style: TextStyle) -> Image {
    picture(g, |g| drop(g.text(text, AT).style(&style)))
}

fn sized(size: f32) -> TextStyle {
    TextStyle::new().size(size)
}

/// The rectangle around the pixels that pass the test.
fn area(image: &Image, test: impl Fn([u8; 4]) -> bool) -> Option<IRect> {
    let all = IRect::from_min_size(IVec2::ZERO, image.size().as_ivec2());
    let hits = all.cells().filter(|at| test(image.pixel(at.x as u32, at.y as u32).unwrap()));
    hits.map(|at| IRect::new(at.x, at.y, 1, 1)).reduce(IRect::union)
}

fn ink(image: &Image) -> IRect {
    area(image, |pixel| pixel != BLACK).unwrap()
}

fn count(image: &Image, test: impl Fn([u8; 4]) -> bool) -> usize {
    image.pixels().as_chunks().0.iter().filter(|pixel| test(**pixel)).count()
}

/// The ink's rows, with `#` for white, `o` for red and `?` for any other colour.
fn dots(image: &Image) -> String {
    let image = image.crop(ink(image));
    let dot = |pixel: &[u8; 4]| match *pixel {
        BLACK => '.',
        [255, 255, 255, 255] => '#',
        [255, 0, 0, 255] => 'o',
        _ => '?',
    };
    let rows = image.pixels().as_chunks().0.chunks(image.width() as usize);
    rows.map(|row| row.iter().map(dot).collect::<String>()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_letter_lands_where_its_font_says() {
    // Noto Sans: an ascent of 1.069 em, a descent of 0.293 and capitals of 0.714.
    let image = shown(&mut renderer(), "H", sized(60.0));
    let baseline = (10.0_f32 + 60.0 * (1.069 + (1.3 - 1.362) / 2.0)).round() as i32;
    assert_eq!((ink(&image).max.y, ink(&image).height()), (baseline, 43));
}

#[test]
fn grey_text_reads_back_as_that_grey() {
    for image in on_both(240, 100, |g| shown(g, "H", sized(60.0).color(Color::GRAY))) {
        assert!(count(&image, |pixel| pixel == [128, 128, 128, 255]) > 300);
        assert_eq!(count(&image, |pixel| pixel[0] > 128), 0);
    }
}

#[test]
fn the_back_ends_agree() {
    check_agreement(&on_both(240, 100, |g| {
        picture(g, |g| {
            g.clear(Color::hex(0x304060));
            g.text("Small 123 سلام 日本語", vec2(3.3, 2.7))
                .size(13.0)
                .color(Color::GOLD.with_alpha(0.6));
            g.text("Edge", vec2(5.0, 20.0))
                .size(44.0)
                .outline(2.0, Color::RED)
                .shadow(AT, Color::BLACK);
            g.transform(Affine2::from_scale_angle_translation(
                vec2(1.3, 1.1),
                0.4,
                vec2(130.0, 20.0),
            ));
            g.text("Turned", Vec2::ZERO).size(24.0);
        })
    }));
}

#[test]
fn enlarged_text_is_rasterised_anew_and_not_stretched() {
    let mut g = renderer();
    let zoomed = picture(&mut g, |g| {
        g.transform(Affine2::from_scale(Vec2::splat(5.0)));
        g.text("Sharp", AT / 5.0).size(12.0);
    });
    assert_eq!(zoomed, shown(&mut g, "Sharp", sized(60.0)));
}

#[test]
fn a_pixel_perfect_canvas_gets_the_pixel_font_with_no_grey() {
    let mut g = Renderer::software(uvec2(320, 180));
    g.set_scaling(Scaling::PixelPerfect, uvec2(320, 180));
    let image = picture(&mut g, |g| drop(g.text("Hi1", vec2(3.3, 7.6))));
    let rows = "#...#.#...#.. #...#....##.. #...#.#...#.. #####.#...#.. \
                #...#.#...#.. #...#.#...#.. #...#.#..###.";
    assert_eq!(dots(&image), rows.replace(". ", " ").trim_end_matches('.'));
    assert_eq!(ink(&image).min, IVec2::new(3, 11));
    let outlined = shown(&mut g, "-", TextStyle::new().outline(1.0, Color::RED));
    assert_eq!(dots(&outlined), "ooooo o###o ooooo");
    let shadowed = shown(&mut g, "-", TextStyle::new().shadow(Vec2::ONE, Color::RED));
    assert_eq!(dots(&shadowed), "###. .ooo");
    assert!(!dots(&shown(&mut g, "Привет", sized(13.0).font(Font::SANS))).contains('?'));
}

#[test]
fn anchors_and_alignment_place_the_box_and_its_lines() {
    let mut g = renderer();
    let style = sized(10.0).font(Font::PIXEL);
    let mut left = |style: TextStyle| {
        let image = picture(&mut g, |g| {
            drop(g.text("AAAA\n[color=red]AA", vec2(100.0, 50.0)).style(&style.markup()))
        });
        (ink(&image).min.x, area(&image, |pixel| pixel == [255, 0, 0, 255]).unwrap().min.to_array())
    };
    // A letter is 6 wide with its gap, a line is 13 tall, and capitals start 3 below its top.
    assert_eq!(left(style), (100, [100, 66]));
    assert_eq!(left(style.centered()), (88, [94, 53]));
    assert_eq!(left(style.top_right()), (76, [88, 66]));
    assert_eq!(left(style.wrap(100.0).align(TextAlign::End)), (176, [188, 66]));
    assert_eq!(left(style.line_height(2.1)), (100, [100, 78]));
}

#[test]
fn a_smooth_outline_surrounds_the_letters() {
    let mut g = renderer();
    let plain = ink(&shown(&mut g, "H", sized(60.0)));
    let outlined = shown(&mut g, "H", sized(60.0).outline(3.0, Color::RED));
    assert_eq!(ink(&outlined), plain.expand(3));
    assert_eq!(area(&outlined, |pixel| pixel[1] > 0), Some(plain));
}

#[test]
fn tags_are_read_only_when_asked_for_and_never_in_escaped_text() {
    let mut g = renderer();
    let (style, name) = (sized(16.0), "[b]x[/b] [[ [color=red]y");
    let literal = shown(&mut g, name, style);
    assert_eq!(count(&literal, |[r, g, ..]| r != g), 0);
    assert_eq!(shown(&mut g, &Escaped(name).to_string(), style.markup()), literal);
    assert_eq!(shown(&mut g, "[B]x 12[/b]", style.markup()), shown(&mut g, "x 12", style.bold()));
    for slip in ["[/b] a[", "[color=teel]a", "[icon=none]", "[color=#12]", "[]"] {
        assert_eq!(g.typesetter().layout(slip, &style.markup()).text(), slip);
    }
}

#[test]
fn colours_nest_and_icons_take_their_room() {
    let mut g = renderer();
    let coin = Handle::of("coin.png");
    g.set_image(coin, &Image::filled(2, 2, Color::RED.to_array())).unwrap();
    g.typesetter().set_icon("coin", coin, vec2(0.4, 0.1));
    g.typesetter().set_color("plain", Color::WHITE);
    let style = sized(10.0).font(Font::PIXEL).markup();
    let nested = "[color=#f00]-[color=plain]-[/color]-[/color]-";
    assert_eq!(dots(&shown(&mut g, nested, style)), "ooo.###.ooo.###");
    assert_eq!(dots(&shown(&mut g, "-[icon=coin]-", style)), "###.oooo###");
    assert_eq!(g.typesetter().measure("-[icon=coin]-", &style).size.round(), vec2(12.0, 13.0));
}

#[test]
fn senseless_options_draw_something_or_nothing() {
    let mut g = Renderer::software(uvec2(16, 16));
    g.set_glyph_cache(64, 2);
    for value in [0.0, -5.0, 1e-9, 1e9, f32::NAN, f32::INFINITY] {
        let (style, pair) = (sized(12.0), Vec2::splat(value));
        for style in [
            sized(value),
            style.wrap(value),
            style.line_height(value),
            style.anchor(pair),
            style.outline(value, Color::RED),
            style.shadow(pair, Color::RED),
        ] {
            shown(&mut g, "a 12\n\0\t\r\nb\u{FFFC}", style);
            assert!(g.typesetter().measure("a 12", &style).size.is_finite());
        }
        picture(&mut g, |g| drop(g.text("a", pair)));
    }
}

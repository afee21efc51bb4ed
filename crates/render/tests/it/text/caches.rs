use engine_core::{Color, allocations};
use engine_render::Draw;
use engine_render::text::{DrawText, Font, Typesetter};
use glam::{Vec2, uvec2, vec2};

use super::{AT, ink, picture, renderer, shown, sized};

#[test]
fn a_new_number_is_no_new_layout_no_new_glyph_and_no_allocation() {
    let mut g = renderer();
    let frame = |g: &mut engine_render::Renderer, n: i64| {
        let (digit, fraction) = (char::from_u32(0x660 + (n % 10) as u32).unwrap(), n as f64 / 7.0);
        g.begin_frame();
        g.text(format_args!("Score: {n} points"), AT).size(17.0).outline(1.0, Color::RED);
        g.text(format_args!("{:.1} m/s", 50.0 - fraction), vec2(120.3, 50.0)).size(15.0).centered();
        g.text(format_args!("残り{n}秒"), AT).size(12.0).wrap(220.0);
        g.text(format_args!("النقاط: {digit}{digit} من {n}"), AT).size(12.0);
        g.text(format_args!("[color=#{:06x}]{n}[/color] HP", n % 0xFFFFFF), AT).markup();
        g.typesetter().measure(format_args!("Score: {n} points"), &sized(n as f32));
        g.end_frame().unwrap();
    };
    frame(&mut g, 0);
    let (stats, before) = (g.text_stats(), allocations());
    assert!(before > 0, "the counting allocator is not installed");
    (1..400).for_each(|n| frame(&mut g, n * n * n * n));
    assert_eq!((allocations() - before, g.text_stats()), (0, stats));
}

fn page_of_ideographs(page: u32) -> String {
    (0..100).map(|index| char::from_u32(0x4E00 + page * 100 + index).unwrap()).collect()
}

#[test]
fn a_small_glyph_cache_pages_through_5000_ideographs() {
    let [mut small, mut large] =
        [(); 2].map(|()| engine_render::Renderer::software(uvec2(170, 150)));
    small.set_glyph_cache(256, 1);
    for page in 0..50 {
        let text = page_of_ideographs(page);
        let draw = |g: &mut engine_render::Renderer| {
            g.cached("title", 0, Vec2::ZERO, |g| drop(g.text("Title", Vec2::ZERO).size(12.0)));
            g.text(&text, vec2(0.0, 14.0)).size(14.0).wrap(168.0).line_height(1.0);
        };
        assert!(picture(&mut small, draw) == picture(&mut large, draw), "page {page}");
        assert!(small.text_stats().page_bytes <= 3 * 256 * 256 * 4, "{:?}", small.text_stats());
        assert_eq!(small.typesetter().measure(&text, &sized(14.0)).missing_glyphs, 0);
    }
    assert!(large.text_stats().glyphs_rasterised >= 5000);
}

#[test]
fn one_frame_may_need_more_glyphs_or_larger_ones_than_the_cache_holds() {
    let (mut small, mut large) = (renderer(), renderer());
    small.set_glyph_cache(64, 1);
    let (text, style) = ("abcdefghijklmnopqrstuvwxyz", sized(28.0).wrap(220.0));
    let expected = shown(&mut large, text, style);
    (0..3).for_each(|_| assert_eq!(shown(&mut small, text, style), expected));
    let settled = small.text_stats();
    assert_eq!((shown(&mut small, text, style), small.text_stats()), (expected, settled));

    let [reduced, whole] = [small, large].map(|mut g| ink(&shown(&mut g, "W", sized(60.0))));
    assert!(whole.expand(3).contains_rect(reduced) && reduced.contains_rect(whole.expand(-1)));
}

#[test]
fn layouts_that_are_not_used_again_are_dropped() {
    let mut g = renderer();
    let padding = "a".repeat(60_000);
    for round in 0..12 {
        g.begin_frame();
        g.typesetter().measure(format_args!("{}{padding}", (b'a' + round) as char), &sized(10.0));
    }
    assert!(g.text_stats().layouts < 10, "{:?}", g.text_stats());
    let endless = " ".repeat(Typesetter::MAX_TEXT_BYTES + 1);
    assert_eq!(
        g.typesetter().layout(endless, &sized(10.0)).text().len(),
        Typesetter::MAX_TEXT_BYTES
    );
}

#[test]
fn a_cached_batch_follows_a_change_of_font() {
    let mut g = renderer();
    let draw = |g: &mut engine_render::Renderer| {
        g.cached("label", 0, Vec2::ZERO, |g| drop(g.text("Label", AT).size(20.0)));
    };
    assert_eq!(picture(&mut g, draw), shown(&mut g, "Label", sized(20.0)));
    picture(&mut g, draw);
    g.typesetter().set_default_font(Font::PIXEL);
    assert_eq!(picture(&mut g, draw), shown(&mut g, "Label", sized(20.0).font(Font::PIXEL)));
}

#[test]
fn a_label_drawn_again_and_again_follows_every_change() {
    let mut g = renderer();
    let style = sized(18.0).outline(1.0, Color::RED).anchor(vec2(0.1, 0.1));
    let styles = [style, style.italic(), style.shadow(AT, Color::BLUE), style.color(Color::GOLD)];
    for font in [Font::SANS, Font::PIXEL] {
        g.typesetter().set_default_font(font);
        for style in styles {
            let mut fresh = renderer();
            let expected = shown(&mut fresh, "Level 3", style.font(font));
            for step in 0..3 {
                picture(&mut g, |g| drop(g.text("Level 3", AT * step as f32 * 2.3).style(&style)));
            }
            assert_eq!(shown(&mut g, "Level 3", style), expected);
            g.set_glyph_cache(128, 1);
            assert_eq!(shown(&mut g, "Level 3", style), expected);
        }
    }
}

#[test]
fn a_glyph_past_an_em_of_1024_is_magnified_from_that_size() {
    let mut g = engine_render::Renderer::software(uvec2(600, 1800));
    for (size, rasterised) in [(960.0, 1), (1024.0, 2), (1025.0, 2), (1100.0, 2), (1500.0, 2)] {
        let height = ink(&shown(&mut g, "I", sized(size))).height() as f32;
        // The capitals of Noto Sans are 0.714 em high.
        assert!((height - 0.714 * size).abs() <= 4.0, "{height} high at {size}");
        assert_eq!(g.text_stats().glyphs_rasterised, rasterised, "at {size}");
    }
}

#[test]
fn an_outline_past_63_pixels_keeps_its_width() {
    let mut g = engine_render::Renderer::software(uvec2(400, 450));
    let mut outlined = |width: f32| {
        let style = sized(100.0).outline(width, Color::RED);
        ink(&picture(&mut g, |g| drop(g.text("I", Vec2::splat(150.0)).style(&style))))
    };
    let letter = outlined(0.0);
    for width in [63, 64, 126] {
        let found = outlined(width as f32);
        let [least, most] = [-3, 4].map(|slack| letter.expand(width + slack));
        assert!(found.contains_rect(least) && most.contains_rect(found), "{found:?} at {width}");
    }
}

#[test]
fn more_labels_than_the_4096_that_keep_their_quads_are_all_drawn() {
    let mut g = engine_render::Renderer::software(uvec2(1000, 1000));
    let draw = |g: &mut engine_render::Renderer| {
        for index in 0..4200 {
            let at = vec2((index % 50 * 20) as f32, (index / 50 * 11) as f32);
            g.text(index, at).size(8.0);
        }
    };
    let first = picture(&mut g, draw);
    assert!(ink(&first).max.y > 83 * 11);
    (0..3).for_each(|frame| assert!(picture(&mut g, draw) == first, "frame {frame}"));
}

#[test]
fn a_glyph_page_is_a_power_of_two_from_64_to_8192() {
    for (asked, side) in [(63, 64), (65, 128), (8193, 8192)] {
        let mut g = renderer();
        g.set_glyph_cache(asked, 1);
        // Too tall for the modest page that comes first.
        shown(&mut g, "|", sized(1024.0));
        assert_eq!(g.text_stats().page_bytes, side * side * 4, "asked for {asked}");
    }
}

#[test]
fn a_removed_font_is_freed() {
    const PADDING: usize = 8 << 20;
    let (mut g, mut assets) = (renderer(), engine_resource::Assets::default());
    let handle = assets.insert("heavy", Font::from_bytes(notosans::REGULAR_TTF).unwrap());
    let heavy = [notosans::REGULAR_TTF, &vec![0; PADDING]].concat();
    g.typesetter().set_font(handle, Font::from_bytes(heavy).unwrap());
    shown(&mut g, "Heavy", sized(20.0).font(handle));
    let before = engine_core::allocated_bytes();
    g.typesetter().remove_font(handle);
    shown(&mut g, "Light", sized(20.0));
    let freed = before - engine_core::allocated_bytes();
    assert!(freed > PADDING as i64 * 3 / 4, "{freed} bytes");
}

use engine_render::text::{DrawText, TextDirection, Typesetter};
use proptest::prelude::*;

use super::{AT, ink, picture, renderer, shown, sized};

fn width(text: &str) -> f32 {
    Typesetter::new().measure(text, &sized(100.0)).size.x
}

/// The text of each line.
fn lines(text: &str, wrap: f32) -> Vec<String> {
    let layout = Typesetter::new().layout(text, &sized(10.0).wrap(wrap));
    let mut lines = vec![String::new(); layout.metrics().lines];
    for (index, character) in text.char_indices() {
        let middle = layout.caret_rect(engine_render::text::Caret::at(index)).center().y;
        lines[(middle / 13.0) as usize].push(character);
    }
    lines
}

#[test]
fn pairs_are_kerned_and_ligatures_formed() {
    assert!(width("AV") < width("A") + width("V") - 1.0);
    let mut g = renderer();
    // The built-in font has no ligatures.
    let serif = sized(40.0).font(g.typesetter().system_font("Noto Serif").unwrap());
    assert_eq!(shown(&mut g, "fi", serif), shown(&mut g, "\u{FB01}", serif));
}

#[test]
fn spacing_accents_take_room_and_combining_ones_do_not() {
    for character in ('!'..='~').chain("¨´¸ʼˆ˜΄".chars()) {
        assert!(width(&format!("x{character}x")) > width("xx") + 5.0, "{character}");
    }
    assert_eq!(width("q\u{301}"), width("q"));
}

#[test]
fn arabic_joins_and_starts_at_the_right() {
    let mut g = renderer();
    let style = sized(30.0).wrap(200.0);
    let metrics = g.typesetter().measure("سلام", &style);
    assert!(metrics.right_to_left && metrics.missing_glyphs == 0, "{metrics:?}");
    // The same word in the code points of its joined forms.
    let image = shown(&mut g, "سلام", style);
    assert_eq!(ink(&image), ink(&shown(&mut g, "\u{FEB3}\u{FEFC}\u{FEE1}", style)));
    assert!((205..=210).contains(&ink(&image).max.x), "{:?}", ink(&image));
    let forced = style.direction(TextDirection::LeftToRight);
    assert!(ink(&shown(&mut g, "سلام", forced)).min.x < 15);
}

#[test]
fn lines_break_at_spaces_between_ideographs_and_inside_a_long_word() {
    assert_eq!(lines("one two three", 45.0), ["one two ", "three"]);
    assert_eq!(lines("mmmmmm", 30.0), ["mmm", "mmm"]);
    // No line may start with a full stop.
    assert_eq!(lines("今日は晴。明日", 41.0), ["今日は", "晴。明日"]);
    let count = |text| Typesetter::new().measure(text, &sized(10.0)).lines;
    assert_eq!(["", "a\r\nb", "a\nb\n"].map(count), [1, 2, 3]);
}

#[test]
fn the_range_of_widths_is_the_longest_word_and_the_whole_line() {
    let (mut typesetter, style) = (Typesetter::new(), sized(100.0));
    let (min, max) = typesetter.width_range("a 1000000 word", &style);
    assert!((min - width("1000000")).abs() < 0.01 && (max - width("a 1000000 word")).abs() < 0.01);
    let mut lines = |wrap| typesetter.measure("a 1000000 word", &style.wrap(wrap)).lines;
    assert_eq!([lines(max), lines(max - 1.0), lines(min)], [1, 2, 3]);
}

#[test]
fn a_counter_looks_like_the_same_text_shaped_whole() {
    let mut g = renderer();
    for text in [
        "Score: 1,200 pts",
        "-3.5 / 12:05",
        "النقاط: 1200 من 35",
        "النقاط ١٢٬٣٤٥ نقطة",
        "残り120秒",
    ] {
        for style in [sized(20.0), sized(20.0).wrap(90.0)] {
            let layout = g.typesetter().layout(text, &style);
            let whole = picture(&mut g, |g| drop(g.text_layout(&layout, AT)));
            let counter = shown(&mut g, text, style);
            // What follows a number may be moved by up to half a pixel.
            let pairs = whole.pixels().iter().zip(counter.pixels());
            let worst = pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap();
            assert!(worst <= 200, "{text} {:?}: {worst}", style.wrap);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn measuring_agrees_with_a_whole_layout(
        text in r"(a|word| |\n|7|12\.5|-|,|é|\u{301}|\[|\]|\[b\]|\[/b\]|\[color=red\]|\u{200D}){0,12}",
        wrap in prop::option::of(1f32..150.0),
    ) {
        let mut style = sized(20.0).markup();
        style.wrap = wrap;
        let mut typesetter = Typesetter::new();
        typesetter.set_system_fonts(false);
        let (quick, whole) = (typesetter.measure(&text, &style), typesetter.layout(&text, &style).metrics());
        prop_assert!(quick.size.abs_diff_eq(whole.size, 1.0), "{quick:?} {whole:?}");
    }
}

use engine_render::text::{Caret, CaretMove, Font, TextAlign, TextLayout, Typesetter};
use engine_spatial::Rect;
use glam::vec2;

use super::sized;

/// Capitals are 6 wide, a space is 3, and a line is 13 tall.
fn pixel_layout(text: &str) -> TextLayout {
    Typesetter::new().layout(text, &sized(10.0).font(Font::PIXEL).wrap(30.0))
}

fn rounded(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.width(), rect.height()].map(f32::round)
}

fn selection(layout: &TextLayout, range: std::ops::Range<usize>) -> Vec<[f32; 4]> {
    let mut rects = Vec::new();
    layout.selection(range, |rect| rects.push(rounded(rect)));
    rects
}

#[test]
fn clicks_carets_and_selections_agree_across_wrapped_lines() {
    let layout = pixel_layout("ABC DEF");
    let hit = |x, y| layout.hit(vec2(x, y)).index();
    assert_eq!(
        [hit(-9.0, 5.0), hit(8.0, 5.0), hit(10.0, 5.0), hit(7.0, 20.0), hit(99.0, 99.0)],
        [0, 1, 2, 5, 7]
    );
    assert_eq!(rounded(layout.caret_rect(Caret::at(5))), [6.0, 13.0, 0.0, 13.0]);
    assert_eq!(selection(&layout, 1..6), [[6.0, 0.0, 15.0, 13.0], [0.0, 13.0, 12.0, 13.0]]);
    assert_eq!(layout.word_at(vec2(8.0, 20.0)), 4..7);
    let moved = |from, step| layout.moved(Caret::at(from), step).index();
    let steps = [CaretMove::Up, CaretMove::LineStart, CaretMove::LineEnd, CaretMove::WordLeft];
    assert_eq!(steps.map(|step| moved(6, step)), [2, 4, 7, 4]);
    assert_eq!(layout.caret_rect(Caret::at(999)), layout.caret_rect(Caret::at(7)));
}

#[test]
fn a_caret_steps_over_whole_graphemes() {
    let graphemes = ["e\u{301}", "f", "i", "👨‍👩‍👧", "🇯🇵", "\r\n", "x"];
    let layout = Typesetter::new().layout(graphemes.concat(), &sized(20.0));
    let mut caret = Caret::at(0);
    for grapheme in graphemes {
        let next = layout.moved(caret, CaretMove::Right);
        assert_eq!(&layout.text()[caret.index()..next.index()], grapheme);
        assert_eq!(layout.moved(next, CaretMove::Left).index(), caret.index());
        assert_eq!(
            layout.caret_rect(Caret::at(next.index() - 1)),
            layout.caret_rect(Caret::at(caret.index()))
        );
        caret = next;
    }
}

#[test]
fn right_to_left_text_runs_leftward_and_splits_a_selection() {
    let layout = Typesetter::new().layout("אבג abc", &sized(20.0));
    let x = |index| layout.caret_rect(Caret::at(index)).min.x;
    assert!((x(0) - layout.metrics().size.x).abs() < 0.01 && x(2) < x(0) && x(9) > x(8));
    assert_eq!(layout.moved(Caret::at(0), CaretMove::Left).index(), 2);
    assert_eq!(selection(&layout, 2..8).len(), 2);
}

#[test]
fn an_empty_text_has_a_caret() {
    let layout = Typesetter::new().layout("", &sized(10.0).wrap(40.0).align(TextAlign::Center));
    assert_eq!(rounded(layout.caret_rect(layout.hit(vec2(3.0, 3.0)))), [20.0, 0.0, 0.0, 13.0]);
    assert_eq!(layout.moved(Caret::at(0), CaretMove::Right).index(), 0);
    assert!(selection(&layout, 0..5).is_empty() && layout.word_at(vec2(1.0, 1.0)).is_empty());
    assert_eq!(rounded(pixel_layout("A\n").caret_rect(Caret::at(2))), [0.0, 13.0, 0.0, 13.0]);
}

//! The colour picker.

use std::fmt::{Display, Write};

use engine_core::Color;
use glam::{Vec3, vec2, vec3};

use crate::node::{Kind, State};
use crate::{Element, Ui};

/// What a colour alone does not say: the hue of a grey, and a half-typed code.
#[derive(Default)]
pub(crate) struct Picker {
    color: Option<Color>,
    hsv: Vec3,
    code: String,
}

/// Hue, saturation and value each run from 0 to 1.
pub(crate) fn hsv_to_color(hsv: Vec3) -> Color {
    Color::hsv(hsv.x, hsv.y, hsv.z)
}

fn hsv_of(color: Color) -> Vec3 {
    let rgb = vec3(color.r.into(), color.g.into(), color.b.into()) / 255.0;
    let (most, chroma) = (rgb.max_element(), rgb.max_element() - rgb.min_element());
    if chroma == 0.0 {
        return vec3(0.0, 0.0, most);
    }
    let top = rgb.max_position();
    let sector = top as f32 * 2.0 + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
    vec3(sector.rem_euclid(6.0) / 6.0, chroma / most, most)
}

fn parse(code: &str) -> Option<Color> {
    let digits = code.trim().trim_start_matches('#');
    let whole = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| whole).map(Color::hex)
}

impl Picker {
    fn show(&mut self, color: Color) {
        self.color = Some(color);
        self.code.clear();
        let _ = write!(self.code, "#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
    }

    fn controls(&mut self, ui: &mut Ui, color: &mut Color) {
        let (before, shades) = (self.hsv, ui.add(Kind::Shades));
        if let Some(at) = ui.nodes[shades].signals.pointer {
            (self.hsv.y, self.hsv.z) = (at.x, 1.0 - at.y);
        }
        ui.slider("H", &mut self.hsv.x, 0.0..=1.0).step(1.0 / 72.0).look(|it| it.rainbow = true);
        ui.slider("S", &mut self.hsv.y, 0.0..=1.0);
        ui.slider("V", &mut self.hsv.z, 0.0..=1.0);
        if self.hsv != before {
            *color = Color { a: color.a, ..hsv_to_color(self.hsv) };
            self.show(*color);
        }
        let valid = parse(&self.code).is_some();
        let field = ui.field("", &mut self.code).max_length(9);
        let field = if valid { field } else { field.danger() };
        let (typed, done) = (field.changed(), field.submitted());
        if let Some(new) = parse(&self.code).filter(|_| typed) {
            *color = Color { a: color.a, ..new };
            (self.color, self.hsv) = (Some(*color), hsv_of(new));
        }
        ui.item_chosen = done;
        let look = &mut ui.nodes[shades].spec.look;
        (look.value, look.point) = (self.hsv.x, vec2(self.hsv.y, 1.0 - self.hsv.z));
    }
}

/// # Colours
impl Ui {
    /// A swatch that opens a square of shades, three sliders and a field for the hex code. The
    /// colour's alpha is left as it is.
    #[track_caller]
    pub fn color_picker(&mut self, label: impl Display, color: &mut Color) -> Element<'_> {
        let (id, before) = (self.add_labelled(label, Kind::Swatch), *color);
        let node = &mut self.nodes[id];
        if node.menu_open || node.signals.clicked {
            if node.picker().is_none() {
                node.state = State::Picker(Box::default());
            }
            let mut picker = node.picker_mut().map(std::mem::take).unwrap_or_default();
            if picker.color != Some(before) || !node.menu_open {
                picker.hsv = hsv_of(before);
                picker.show(before);
            }
            self.nodes[id].menu_open = self.popup_under(id, (), None, |ui| {
                ui.column(|ui| picker.controls(ui, color)).padding(8.0).gap(4.0).left_to_right();
            });
            if let Some(kept) = self.nodes[id].picker_mut() {
                *kept = picker;
            }
        }
        self.nodes[id].signals.changed = *color != before;
        Element::new(self, id).color(*color)
    }
}

//! The icons and colours that markup can name.

use engine_core::Color;
use foldhash::HashMap;
use glam::Vec2;

use crate::Picture;

#[derive(Clone, Copy)]
pub(super) struct Icon {
    pub(super) picture: Picture,
    /// In ems.
    pub(super) size: Vec2,
}

#[derive(Default)]
pub(super) struct Names {
    pub(super) icons: HashMap<String, Icon>,
    pub(super) colors: HashMap<String, Color>,
}

impl Names {
    pub(super) fn icon(&self, name: &str) -> Option<Icon> {
        self.icons.get(name).copied()
    }

    pub(super) fn color(&self, name: &str) -> Option<Color> {
        if let Some(digits) = name.strip_prefix('#') {
            // Checked first, since the parser's error allocates.
            let is_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
            return (is_hex && matches!(digits.len(), 3 | 6 | 8)).then(|| name.parse().ok())?;
        }
        self.colors.get(name).copied().or_else(|| Color::named(name))
    }
}

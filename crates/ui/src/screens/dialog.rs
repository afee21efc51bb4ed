//! The parts that the screens have in common.

use std::fmt::Display;

use engine_core::Cx;
use engine_i18n::I18nCx;

use crate::{Align, Ui};

pub(super) const DIALOG_WIDTH: f32 = 560.0;
const BUTTON_WIDTH: f32 = 140.0;

/// A question in front of a screen. The texts of its buttons are keys.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) yes: &'a str,
    /// Without it, there is only something to acknowledge.
    pub(super) no: Option<&'a str>,
    /// Marks the yes, and starts on the no.
    pub(super) danger: bool,
}

impl<'a> Question<'a> {
    pub(super) const NOTICE: Self = Self { yes: "ui.ok", no: None, danger: false };

    pub(super) const fn offering(yes: &'a str) -> Self {
        Self { yes, no: Some("ui.cancel"), danger: false }
    }

    pub(super) const fn risking(yes: &'a str) -> Self {
        Self { danger: true, ..Self::offering(yes) }
    }

    /// Shows it for this frame, and gives the answer once there is one.
    #[track_caller]
    pub(super) fn ask(
        self,
        cx: &Cx,
        ui: &mut Ui,
        title: impl Display,
        message: impl Display,
    ) -> Option<bool> {
        let mut answer = None;
        ui.menu(title).width(DIALOG_WIDTH).show(|ui| {
            ui.label(message).centered();
            ui.space(8.0);
            ui.buttons(|ui| {
                let yes = ui.button(cx.tr(self.yes)).min_width(BUTTON_WIDTH);
                if (if self.danger { yes.danger() } else { yes.primary() }).clicked() {
                    answer = Some(true);
                }
                if let Some(no) = self.no {
                    let no = ui.button(cx.tr(no)).min_width(BUTTON_WIDTH);
                    if (if self.danger { no.autofocus() } else { no }).clicked() {
                        answer = Some(false);
                    }
                }
            })
            .justify(Align::Center);
            if ui.back() {
                answer = Some(self.no.is_none());
            }
        });
        answer
    }
}

/// The foot of a large screen: its own buttons, and the way back.
pub(super) fn footer(cx: &mut Cx, ui: &mut Ui, extra: impl FnOnce(&mut Cx, &mut Ui)) {
    ui.separator();
    ui.row(|ui| {
        extra(cx, ui);
        ui.spacer();
        if ui.button(cx.tr("ui.back")).min_width(BUTTON_WIDTH).clicked() {
            ui.close();
        }
    });
    if ui.back() {
        ui.close();
    }
}

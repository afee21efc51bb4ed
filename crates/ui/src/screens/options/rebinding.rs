//! Changing one binding: waiting for a press, and settling what it clashes with.

use engine_core::{Cx, Result};
use engine_i18n::I18nCx;
use engine_input::{Action, Binding, Conflict, InputCx, Rebinding, SavedBindings};

use super::labels::action_name;
use crate::{
    Ui,
    screens::{
        dialog::{DIALOG_WIDTH, Question},
        texts::KeyBuffer,
    },
};

/// Every press is taken as the answer, so waiting is the way out that all devices have.
const PATIENCE: f32 = 6.0;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) player: usize,
    pub(super) action: Action,
    pub(super) pad: bool,
    pub(super) old: Option<Binding>,
}

#[derive(Clone)]
enum Step {
    Listening { seconds_left: f32 },
    Removing(Binding),
    Clashing(Binding, Vec<Conflict>),
}

#[derive(Clone)]
pub(super) struct Rebind {
    cell: Cell,
    before: SavedBindings,
    step: Step,
}

impl Rebind {
    pub(super) fn start(cx: &mut Cx, cell: Cell) -> Self {
        let before = cx.input().saved_bindings().clone();
        cx.input_mut().listen(cell.player, cell.action, cell.old);
        Self { cell, before, step: Step::Listening { seconds_left: PATIENCE } }
    }

    pub(super) fn undo(&self, cx: &mut Cx) -> Result {
        cx.input_mut().stop_listening();
        Ok(cx.input_mut().restore_bindings(self.before.clone())?)
    }

    /// Runs one frame, and says whether there are more.
    pub(super) fn go_on(&mut self, cx: &mut Cx, ui: &mut Ui, key: &mut KeyBuffer) -> Result<bool> {
        if matches!(self.step, Step::Listening { .. }) && !self.listen(cx)? {
            return Ok(false);
        }
        match &self.step {
            Step::Listening { seconds_left } => {
                self.prompt(cx, ui, key, *seconds_left);
                Ok(true)
            }
            Step::Removing(binding) => Ok(self.ask_to_remove(cx, ui, key, *binding)),
            Step::Clashing(binding, conflicts) => self.settle(cx, ui, key, *binding, conflicts),
        }
    }

    fn listen(&mut self, cx: &mut Cx) -> Result<bool> {
        match (cx.input().rebinding(), &mut self.step) {
            (Rebinding::Waiting { .. }, Step::Listening { seconds_left })
                if *seconds_left > 0.0 =>
            {
                *seconds_left -= cx.dt();
                return Ok(true);
            }
            // A press on the other kind of device cancels.
            (Rebinding::Bound { binding, conflicts, .. }, _)
                if binding.control().is_pad() == self.cell.pad =>
            {
                self.step = match self.cell.old {
                    Some(old) if old == *binding => Step::Removing(old),
                    _ if conflicts.is_empty() => return Ok(false),
                    _ => Step::Clashing(*binding, conflicts.clone()),
                };
                return Ok(true);
            }
            _ => {}
        }
        self.undo(cx)?;
        Ok(false)
    }

    fn prompt(&self, cx: &Cx, ui: &mut Ui, key: &mut KeyBuffer, seconds_left: f32) {
        let Cell { action, pad, old, .. } = self.cell;
        ui.menu(action_name(cx, key, action)).width(DIALOG_WIDTH).show(|ui| {
            let request = if pad { "ui.controls.press_pad" } else { "ui.controls.press_key" };
            ui.label(cx.tr(request)).centered();
            if let Some(old) = old {
                let old = cx.input().label(old);
                ui.note(cx.tr("ui.controls.remove_hint").arg(&old)).centered();
            }
            ui.note(cx.tr("ui.controls.waiting").arg(seconds_left.ceil() as u32)).centered();
        });
    }

    fn ask_to_remove(&self, cx: &mut Cx, ui: &mut Ui, key: &mut KeyBuffer, old: Binding) -> bool {
        let Cell { player, action, .. } = self.cell;
        let answer = {
            let name = cx.input().label(old);
            let message = cx.tr("ui.controls.remove_ask").arg(&name);
            let title = action_name(cx, key, action);
            Question::risking("ui.controls.remove").ask(cx, ui, title, message)
        };
        if answer == Some(true) {
            cx.input_mut().rebind(player, action, Some(old), None);
        }
        answer.is_none()
    }

    fn settle(
        &self,
        cx: &mut Cx,
        ui: &mut Ui,
        key: &mut KeyBuffer,
        binding: Binding,
        conflicts: &[Conflict],
    ) -> Result<bool> {
        let is_fixed = |conflict: &Conflict| {
            cx.input().actions().any(|it| it.action() == conflict.action && !it.is_rebindable())
        };
        let can_take = !conflicts.iter().any(is_fixed);
        let (mut takes, mut shares, mut cancels) = (false, false, false);
        ui.menu(action_name(cx, key, self.cell.action)).width(DIALOG_WIDTH).show(|ui| {
            let name = cx.input().label(binding);
            ui.label(cx.tr("ui.controls.conflict").arg(&name)).centered();
            for conflict in conflicts {
                ui.label(action_name(cx, key, conflict.action)).bold().centered();
                if conflict.player != self.cell.player {
                    ui.note(cx.tr("ui.controls.player").arg(conflict.player + 1)).centered();
                }
            }
            ui.space(8.0);
            takes = can_take && ui.button(cx.tr("ui.controls.take")).primary().clicked();
            shares = ui.button(cx.tr("ui.controls.share")).clicked();
            cancels = ui.button(cx.tr("ui.cancel")).clicked() || ui.back();
        });
        for conflict in conflicts.iter().filter(|_| takes) {
            cx.input_mut().rebind(conflict.player, conflict.action, Some(conflict.binding), None);
        }
        if cancels {
            self.undo(cx)?;
        }
        Ok(!(takes || shares || cancels))
    }
}

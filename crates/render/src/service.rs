//! The renderer in a running game: it follows the assets and the window, and cleans up after modules.

use std::mem::take;

use engine_core::{Cx, ModuleId, Owner, Painter, Service};
use engine_resource::{AssetTracker, Assets, Change, Handle, Status};
use engine_sprite::Image;

use crate::window::Output;
use crate::{RenderError, Renderer, Shader, WorkingSet};

struct OwnedSet {
    owner: Owner,
    set: WorkingSet,
    /// Its module's place in the order of drawing, if it is shown.
    rank: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Hosting {
    pub(crate) output: Output,
    images: AssetTracker<Image>,
    shaders: AssetTracker<Shader>,
    borrower: Option<Owner>,
    sets: Vec<OwnedSet>,
    /// How many of the sets this frame has drawn.
    sets_drawn: usize,
    /// Images that were drawn without being loaded, and have been warned of.
    reported: Vec<u64>,
    base_layers: Vec<(ModuleId, i32)>,
}

impl Renderer {
    /// Takes in the images, shaders and fonts that have come, changed or gone. A game's renderer
    /// does this before each frame.
    ///
    /// An image that is too large, or a shader that has never compiled, is an error. A shader that
    /// breaks when it is edited is only logged, and keeps its last good form.
    pub fn sync(&mut self, assets: &Assets) -> Result<(), RenderError> {
        let mut outcome = Ok(());
        let (mut images, mut shaders) =
            (take(&mut self.hosting.images), take(&mut self.hosting.shaders));
        images.poll(assets, |change| match change {
            Change::Freed(handle, _) => self.remove_image(handle),
            Change::Added(handle, _) | Change::Changed(handle, _) => {
                if let Some(image) = assets.get(handle)
                    && let Err(error) =
                        self.set_named_image(handle, assets.path(handle).unwrap_or_default(), image)
                {
                    outcome = Err(error);
                }
            }
        });
        shaders.poll(assets, |change| match change {
            Change::Freed(handle, _) => self.remove_shader(handle),
            Change::Added(handle, _) | Change::Changed(handle, _) => {
                match assets.get(handle).map(|shader| self.compile_shader(handle, shader)) {
                    Some(Err(error)) if self.has_shader(handle) => tracing::error!("{error}"),
                    Some(Err(error)) => outcome = Err(error),
                    _ => {}
                }
            }
        });
        (self.hosting.images, self.hosting.shaders) = (images, shaders);
        self.text.sync(assets);
        self.sheets.sync(assets);
        outcome
    }

    /// Says where the layers of these modules and their sub-modules count from, in place of 0, so
    /// that all that one draws lies over all that another does. It replaces the last call's list.
    #[doc(hidden)]
    pub fn set_base_layers(&mut self, bases: impl IntoIterator<Item = (ModuleId, i32)>) {
        self.hosting.base_layers.clear();
        self.hosting.base_layers.extend(bases);
    }

    fn turn_to(&mut self, cx: &Cx, module: ModuleId) {
        self.module = Some(module);
        self.reset_pen();
        let base = std::iter::successors(Some(module), |&id| cx.parent(id))
            .find_map(|id| self.hosting.base_layers.iter().find(|base| base.0 == id));
        if let Some(&(_, base)) = base {
            let pen = self.recorder.pen_mut();
            (pen.base_layer, pen.layer) = (base, base);
        }
    }

    /// The working set of the module that borrowed the renderer.
    pub(crate) fn working_set(&mut self) -> &mut WorkingSet {
        let (owner, sets) = (self.hosting.borrower.unwrap_or(Owner::ROOT), &mut self.hosting.sets);
        let index =
            sets.iter().position(|it| it.owner.module() == owner.module()).unwrap_or_else(|| {
                sets.push(OwnedSet { owner, set: WorkingSet::default(), rank: None });
                sets.len() - 1
            });
        &mut sets[index].set
    }

    /// Draws the working sets of the modules up to this place in the order.
    fn draw_sets(&mut self, cx: &Cx, up_to: u32) {
        let sets = take(&mut self.hosting.sets);
        for OwnedSet { owner, set, rank } in &sets[self.hosting.sets_drawn..] {
            if rank.is_some_and(|rank| rank > up_to) {
                break;
            }
            self.hosting.sets_drawn += 1;
            if rank.is_some() {
                self.turn_to(cx, owner.module());
                set.draw(self);
            }
        }
        self.hosting.sets = sets;
    }

    fn warn_of_missing_image(&mut self, assets: &Assets) {
        let Some(key) = self.recorder.atlas.missed.take() else { return };
        let (handle, reported) = (Handle::<Image>::from_id(key), &mut self.hosting.reported);
        let absent = !handle.is_none() && assets.status(handle) == Status::Absent;
        if absent && reported.len() < 16 && !reported.contains(&key) {
            reported.push(key);
            tracing::warn!(
                "an image was drawn that is not loaded ({key:#x}): load it in the module that \
                 draws it, or, if it is a target, draw into it first"
            );
        }
    }

    fn note(&mut self, outcome: Result<(), RenderError>) {
        self.fault = self.fault.take().or(outcome.err());
    }
}

impl Service for Renderer {
    fn borrowed_by(&mut self, owner: Owner) {
        self.hosting.borrower = Some(owner);
    }

    fn release(&mut self, owner: Owner) {
        let module = owner.module();
        self.hosting.sets.retain(|set| set.owner.module() != module);
        self.cache.release(module);
        self.release_targets(module);
    }

    fn registrations(&self) -> usize {
        let objects: usize = self.hosting.sets.iter().map(|it| it.set.registrations()).sum();
        objects + self.targets.len() + self.cache.len()
    }
}

impl Painter for Renderer {
    fn begin(&mut self, cx: &Cx) {
        if let Some(size) = Output::window_size(cx) {
            self.resize(size);
        }
        Output::map_pointer(cx, self.fit());
        if let Some(assets) = cx.try_service() {
            let outcome = self.sync(assets);
            self.note(outcome);
        }
        self.begin_frame();
        for OwnedSet { owner, rank, .. } in &mut self.hosting.sets {
            *rank = match *owner {
                Owner::ROOT => Some(0),
                owner => cx.rank(owner.module()).filter(|_| cx.is_shown(owner.module())),
            };
        }
        self.hosting.sets.sort_unstable_by_key(|set| set.rank);
        self.hosting.sets_drawn = 0;
    }

    fn begin_module(&mut self, cx: &Cx, module: ModuleId) {
        self.draw_sets(cx, cx.rank(module).unwrap_or(0));
        self.turn_to(cx, module);
    }

    fn end(&mut self, cx: &Cx) {
        self.draw_sets(cx, u32::MAX);
        self.module = None;
        if let Some(assets) = cx.try_service() {
            self.warn_of_missing_image(assets);
        }
        let output = take(&mut self.hosting.output);
        let outcome = self.end_frame().and_then(|()| output.show(cx, self));
        self.hosting.output = output;
        self.note(outcome);
    }
}

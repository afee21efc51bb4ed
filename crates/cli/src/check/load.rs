//! Running one of the engine's loaders on a file, again and again, until it has told every fault.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;

use engine::core::{Error, Result, codec::Node};
use engine::glam::UVec2;
use engine::resource::{Asset, Assets};
use engine::sprite::Image;

use super::catalog::{Catalog, Kind, is_yaml};
use super::findings::{Findings, Level};
use super::mend::{Cut, Mender};
use super::names::{Names, Sort};
use super::trail::{Step, Trail, subject};
use super::{paths, walk};

/// How often one file is loaded, and so about how many of its faults are listed.
const MAX_ROUNDS: usize = 200;

pub(super) struct Loader<'a> {
    pub(super) catalog: &'a Catalog,
    findings: &'a mut Findings,
    mender: Mender,
    /// Images are decoded once; after that only their size matters.
    sizes: Arc<BTreeMap<String, UVec2>>,
    /// The files that did not load as they are.
    faulty: BTreeSet<String>,
    /// The paths that were reported as not found.
    missing: BTreeSet<String>,
    /// The scene files from which something that brings prefabs was cut.
    pub(super) short_of_prefabs: BTreeSet<String>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(catalog: &'a Catalog, findings: &'a mut Findings) -> Result<Self> {
        let (sizes, faulty, missing, short_of_prefabs) = Default::default();
        let mender = Mender::over(&catalog.files)?;
        Ok(Self { catalog, findings, mender, sizes, faulty, missing, short_of_prefabs })
    }

    /// A fault in another layer's file is told when that layer is checked.
    pub(super) fn report(
        &mut self,
        level: Level,
        file: &str,
        line: Option<u32>,
        what: impl Display,
    ) {
        if self.catalog.is_own(file) {
            self.findings.add(level, &self.catalog.location(file), line, what);
        }
    }

    pub(super) fn report_at(&mut self, node: &Node, fault: Option<(Level, String)>) {
        if let Some((level, message)) = fault {
            self.report(level, node.file(), walk::line(node), message);
        }
    }

    pub(super) fn report_missing(&mut self, file: &str, line: Option<u32>, path: &str) {
        self.missing.insert(path.to_owned());
        self.report(Level::Error, file, line, self.catalog.not_found(path));
    }

    /// Checks a name that a file gives.
    pub(super) fn name(&mut self, names: &Names, sort: Sort, node: &Node) {
        self.report_at(node, walk::text(node).and_then(|name| names.fault(sort, name.trim())));
    }

    pub(super) fn is_faulty(&self, path: &str) -> bool {
        self.faulty.contains(path)
    }

    pub(super) fn image(&mut self, path: &str) {
        if let Some(image) = self.asset::<Image>(path) {
            Arc::make_mut(&mut self.sizes).insert(path.to_owned(), image.size());
        }
    }

    pub(super) fn syntax(&mut self, path: &str) {
        if self.catalog.yaml(path).is_none() {
            self.load(path, |assets| Ok(Node::parse(&assets.resources().read(path)?, path)?));
        }
    }

    pub(super) fn asset<T: Asset>(&mut self, path: &str) -> Option<Arc<T>> {
        self.load(path, |assets| share(assets, path))
    }

    /// Loads an asset with no word about its faults.
    pub(super) fn peek<T: Asset>(&self, path: &str) -> Option<Arc<T>> {
        share(self.assets(), path).ok()
    }

    fn assets(&self) -> Assets {
        let mut assets = Assets::new(self.mender.files.clone());
        for extension in ["png", "jpg", "jpeg"] {
            let sizes = Arc::clone(&self.sizes);
            assets.add_loader(extension, move |file| match sizes.get(file.path()) {
                Some(size) => Ok(Image::new(size.x, size.y)),
                None => Image::load(file),
            });
        }
        assets
    }

    /// Gives what `read` makes of the file without its faulty parts, if those can be cut out.
    pub(super) fn load<T>(&mut self, path: &str, read: impl Fn(Assets) -> Result<T>) -> Option<T> {
        self.load_excusing(path, read, |_, _| false)
    }

    /// The same, keeping quiet about the faults that `is_excused` picks by their message.
    pub(super) fn load_excusing<T>(
        &mut self,
        path: &str,
        read: impl Fn(Assets) -> Result<T>,
        is_excused: impl Fn(&Self, &str) -> bool,
    ) -> Option<T> {
        for _ in 0..MAX_ROUNDS {
            let error = match read(self.assets()) {
                Ok(value) => return Some(value),
                Err(error) => error.to_string(),
            };
            let trail = Trail::parse(path, &error, |name| self.catalog.kind(name).is_some());
            let is_quiet = is_excused(self, &trail.message);
            let goes_on = self.handle(path, trail, is_quiet);
            self.faulty.insert(path.to_owned());
            if !goes_on {
                return None;
            }
        }
        self.report(Level::Error, path, None, "it has more faults than are listed");
        None
    }

    /// Reports one fault and cuts it out. False if the file cannot be read any further.
    fn handle(&mut self, path: &str, mut trail: Trail, mut is_quiet: bool) -> bool {
        let missing = trail.missing().map(str::to_owned);
        let mut target = missing.clone();
        let had_its_turn = |step: &Step| {
            step.file != path && self.catalog.kind(&step.file).is_some_and(|it| it < Kind::Scene)
        };
        let other = trail.steps.iter().position(had_its_turn).filter(|index| *index > 0);
        if let Some(step) = other.and_then(|index| trail.steps.drain(index..).next()) {
            is_quiet |= self.is_faulty(&step.file);
            trail.message = format!("`{}` cannot be used here: {}", step.file, trail.message);
            target = Some(step.file);
        }

        let mut is_told = is_quiet;
        for step in trail.steps.iter().rev() {
            let cuts = self.cuts(step, target.as_deref(), &trail.message);
            let cut = cuts.first();
            if !std::mem::replace(&mut is_told, true) && !self.is_echo(step, cut, &trail.message) {
                let file = cut.map_or(&step.file, |cut| &cut.file);
                let line = step.line.or(cut.and_then(|cut| cut.line));
                match missing.as_deref().filter(|_| other.is_none()) {
                    Some(missing) => self.report_missing(file, line, missing),
                    // Of several mentions of a file, the loader does not say which is wrong.
                    None if cuts.len() > 1 => self.report(Level::Error, file, None, &trail.message),
                    None => self.report(Level::Error, file, line, &trail.message),
                }
            }
            let is_handle = step.column.is_none();
            if cuts.iter().filter(|cut| self.cut(cut, is_handle)).take(1).count() > 0 {
                // The other mentions of a file that cannot be used would each be blamed in turn.
                while other.is_some()
                    && is_handle
                    && let Some(cut) = self.cuts(step, target.as_deref(), "").first()
                    && self.cut(cut, true)
                {}
                return true;
            }
            self.faulty.insert(step.file.clone());
            target = Some(step.file.clone());
        }
        false
    }

    /// The value that a step points at; or, if it has no place, those that name `target`.
    fn cuts(&self, step: &Step, target: Option<&str>, message: &str) -> Vec<Cut> {
        if !is_yaml(&step.file) {
            return Vec::new();
        }
        if let Some(place) = step.line.zip(step.column) {
            return self.mender.at(&step.file, place, message).into_iter().collect();
        }
        let Some(target) = target else { return Vec::new() };
        let naming = |file: &str| {
            let names_it = |text: &str| paths::readings(file, text).any(|path| path == target);
            self.mender.find(file, |spot| walk::text(spot.value).is_some_and(names_it))
        };
        // A scene also loads what the scenes that it extends name.
        let is_scene = self.catalog.kind(&step.file) == Some(Kind::Scene);
        let files = self.catalog.of_kind(Kind::Scene).filter(|_| is_scene);
        let mut found = [&*step.file].into_iter().chain(files).map(naming);
        found.find(|cuts| !cuts.is_empty()).unwrap_or_default()
    }

    /// Whether a fault has been told already, or comes of cutting out another.
    fn is_echo(&self, step: &Step, cut: Option<&Cut>, message: &str) -> bool {
        match cut {
            Some(cut) => self.mender.has_harmed(cut),
            None if subject(message).is_some_and(|path| self.missing.contains(path)) => true,
            None => step.line.is_none() && self.is_faulty(&step.file),
        }
    }

    fn cut(&mut self, cut: &Cut, is_handle: bool) -> bool {
        let is_scene = self.catalog.kind(&cut.file) == Some(Kind::Scene);
        let brings_prefabs = match cut.route.first().map(|key| key.to_lowercase()).as_deref() {
            Some("include" | "extends") => true,
            Some("prefabs") => cut.route.len() <= 2,
            Some("entities" | "on" | "map" | "modules") | None => false,
            // It may be a slip for one of the three.
            Some(_) => cut.route.len() == 1,
        };
        if brings_prefabs {
            self.short_of_prefabs.insert(cut.file.clone());
        }
        is_handle && is_scene && self.mender.empty(cut) || self.mender.remove(cut)
    }
}

fn share<T: Asset>(mut assets: Assets, path: &str) -> Result<Arc<T>> {
    let handle = assets.load_now(path)?;
    assets.share(handle).ok_or_else(|| Error::msg("it did not load"))
}

//! Scenes and prefabs: what their loader refuses, and the names that it leaves to the running game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use engine::core::{codec::Node, codec::same_name, nearest};
use engine::scene::Outline;
use engine::sprite::SpriteSheet;
use engine::tilemap::TileMap;

use super::catalog::{Catalog, Kind};
use super::findings::Level;
use super::load::Loader;
use super::maps::ObjectLines;
use super::names::{Names, Sort};
use super::paths::handle_path;
use super::walk::{self, entries, field, many};

/// The stock components that hold reactions. A game's own may mean anything by `play` or `push`.
const REACTIVE: [&str; 5] = ["on_touch", "timer", "tween", "menu", "platform_player"];

pub(super) fn check(loader: &mut Loader, names: &Names) {
    let catalog = loader.catalog;
    let all = || catalog.of_kind(Kind::Scene);
    let bases: BTreeSet<String> = all().filter_map(|path| base_of(catalog, path)).collect();
    let mut paths: Vec<&str> = all().filter(|path| catalog.is_own(path)).collect();
    // A base may count on prefabs of the scenes that extend it, so they have to see it whole.
    paths.sort_by_key(|path| bases.contains(*path));
    let mut scenes = Scenes { loader, names, sheets: BTreeMap::new() };
    for path in paths {
        let is_excused = |loader: &Loader, message: &str| {
            let Some((_, name)) = message.split_once("there is no prefab `") else { return false };
            let name = name.split('`').next().unwrap_or_default();
            bases.contains(path) && names.all(Sort::Prefab).any(|it| same_name(it, name))
                || family(catalog, path).iter().any(|it| loader.short_of_prefabs.contains(it))
        };
        let read = |assets| Outline::read(assets, path);
        if let Some(mut outline) = scenes.loader.load_excusing(path, read, is_excused) {
            outline.rejected.retain(|(_, reason)| !is_excused(scenes.loader, reason));
            scenes.check(&outline);
        }
    }
}

fn base_of(catalog: &Catalog, path: &str) -> Option<String> {
    let name = walk::text(field(catalog.yaml(path)?, "extends")?)?;
    let paths = ["yaml", "yml"].map(|extension| format!("scenes/{name}.{extension}"));
    paths.into_iter().find(|path| catalog.kind(path).is_some())
}

/// A file, and all that it extends and includes.
fn family(catalog: &Catalog, path: &str) -> BTreeSet<String> {
    let (mut found, mut unread) = (BTreeSet::new(), vec![path.to_owned()]);
    while let Some(path) = unread.pop() {
        if found.insert(path.clone()) {
            let includes = many(catalog.yaml(&path).and_then(|root| field(root, "include"))).iter();
            unread.extend(includes.filter_map(|it| handle_path(&path, walk::text(it)?)));
            unread.extend(base_of(catalog, &path));
        }
    }
    found
}

struct Scenes<'a, 'b> {
    loader: &'a mut Loader<'b>,
    names: &'a Names<'a>,
    sheets: BTreeMap<String, Option<Arc<SpriteSheet>>>,
}

/// Each fault with the value at fault. What a map's object has set has no file.
type Faults = Vec<(Node, Level, String)>;

impl Scenes<'_, '_> {
    fn check(&mut self, outline: &Outline) {
        let mut faults = Faults::new();
        for module in many(field(&outline.settings, "modules")) {
            self.name(Sort::Module, module, &mut faults);
        }
        for (_, action, reactions) in entries(field(&outline.settings, "on")) {
            self.name(Sort::Action, action, &mut faults);
            self.reactions(reactions, None, &mut faults);
        }
        let mut of_objects: Vec<_> =
            outline.rejected.iter().map(|(id, why)| (*id, Level::Error, why.clone())).collect();
        for (name, node) in outline.prefabs.iter().chain(&outline.entities) {
            self.entity(node, &mut faults);
            let object = name.rsplit_once('#').and_then(|(_, id)| id.parse().ok());
            for (_, level, message) in faults.extract_if(.., |(node, ..)| node.file().is_empty()) {
                of_objects.extend(object.map(|id| (id, level, message)));
            }
        }
        for (node, level, message) in faults {
            self.loader.report_at(&node, Some((level, message)));
        }
        if !of_objects.is_empty() {
            self.blame_objects(&outline.settings, of_objects);
        }
    }

    fn blame_objects(&mut self, settings: &Node, faults: Vec<(u32, Level, String)>) {
        let Some(file) = field(settings, "map").and_then(|map| field(map, "file")) else { return };
        let Some(path) = walk::text(file).and_then(|it| handle_path(file.file(), it)) else {
            return;
        };
        let map = self.loader.peek::<TileMap>(&path);
        let lines = ObjectLines::of(self.loader.catalog, &path);
        for (id, level, message) in faults {
            let line = map.as_ref().and_then(|map| lines.line(map.object_by_id(id)?));
            let message = format!("object {id}: {message}");
            match self.loader.catalog.is_own(&path) {
                true => self.loader.report(level, &path, line, message),
                false => self.loader.report_at(file, Some((level, format!("{path}: {message}")))),
            }
        }
    }

    fn name(&self, sort: Sort, node: &Node, faults: &mut Faults) {
        let fault = walk::text(node).and_then(|name| self.names.fault(sort, name));
        faults.extend(fault.map(|(level, message)| (node.clone(), level, message)));
    }

    fn entity(&mut self, node: &Node, faults: &mut Faults) {
        let part = |component: &str, key: &str| field(field(node, component)?, key);
        let sheet = part("sprite", "sheet").and_then(|path| self.sheet(path));
        let sheet = sheet.as_ref().map(|(path, sheet)| (&**path, &**sheet));
        for (name, key, value) in entries(Some(node)) {
            self.name(Sort::Component, key, faults);
            if REACTIVE.contains(&name) {
                self.reactions(value, sheet, faults);
            }
        }
        let items = many(part("menu", "items")).iter().filter_map(|item| field(item, "text"));
        for words in items.chain(part("text", "text")) {
            let fault = walk::text(words).and_then(|words| self.names.fault_in_words(words));
            faults.extend(fault.map(|(level, message)| (words.clone(), level, message)));
        }
        if let Some((path, sheet)) = sheet {
            faults.extend(part("animation", "clip").and_then(|it| unknown_clip(it, path, sheet)));
            // An animator passes over a clip that is not there, which may be meant.
            let chosen =
                entries(field(node, "animator")).filter(|it| !same_name(it.0, "faces_left"));
            let lacking = chosen.filter_map(|(.., clip)| unknown_clip(clip, path, sheet));
            faults.extend(lacking.map(|(node, _, message)| (node, Level::Warning, message)));
            let count = sheet.frames().len();
            if let Some(frame) = part("sprite", "frame")
                && frame.read::<usize>().is_ok_and(|index| index >= count)
            {
                let message =
                    format!("there is no frame {frame}; `{path}` has {count}, counted from 0");
                faults.push((frame.clone(), Level::Error, message));
            }
        }
        entries(field(node, "children")).for_each(|(.., child)| self.entity(child, faults));
    }

    fn reactions(&self, node: &Node, sheet: Option<(&str, &SpriteSheet)>, faults: &mut Faults) {
        walk::each(node, &mut |spot| {
            let written = spot.value.tag().or(spot.key.and_then(Node::as_str)).unwrap_or_default();
            match &*written.to_lowercase() {
                "switch" | "push" => self.name(Sort::Scene, spot.value, faults),
                "spawn" => self.name(Sort::Prefab, spot.value, faults),
                "play" => faults.extend(sheet.and_then(|it| unknown_clip(spot.value, it.0, it.1))),
                _ => {}
            }
        });
    }

    /// A sheet with its path, unless it has faults of its own.
    fn sheet(&mut self, written: &Node) -> Option<(String, Arc<SpriteSheet>)> {
        let path = handle_path(written.file(), walk::text(written)?)?;
        let load = || self.loader.peek(&path).filter(|_| !self.loader.is_faulty(&path));
        let sheet = self.sheets.entry(path.clone()).or_insert_with(load).clone()?;
        Some((path, sheet))
    }
}

fn unknown_clip(node: &Node, path: &str, sheet: &SpriteSheet) -> Option<(Node, Level, String)> {
    let name = walk::text(node).filter(|name| sheet.clip(name).is_none())?;
    let known: Vec<&str> = sheet.clips().iter().map(|clip| clip.name()).collect();
    let advice = match nearest(name, known.iter().copied()) {
        Some(near) => format!("; did you mean `{near}`?"),
        None if known.is_empty() => String::new(),
        None => format!("; it has {}", known.join(", ")),
    };
    Some((node.clone(), Level::Error, format!("`{path}` has no animation `{name}`{advice}")))
}

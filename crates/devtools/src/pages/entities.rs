//! The inspector: a list of the world's entities, and the components of one.

use std::fmt;

use engine_core::prelude::*;
use engine_ecs::{ComponentView, Entity, World, WorldCx};
use engine_spatial::Rect;

use super::List;
use crate::brush::{BLUE, BODY, Brush, HOVER, NOTE, RAISED, ROW, Scroll, WELL, cut};
use crate::field::Field;
use crate::overlay::Action;

/// Of one component; a tile map has far more than anybody reads.
const MAX_LINES: usize = 300;
/// How many entities are searched in a frame, on average.
const SEARCH_RATE: usize = 2000;

enum Line {
    Heading(&'static str),
    Yaml(String),
}

#[derive(Default)]
pub(crate) struct EntitiesPage {
    pub(crate) filter: Field,
    pub(crate) is_filtering: bool,
    /// The filter that `listed` passed, and in which frame.
    searched: Option<(String, u64)>,
    listed: Vec<Entity>,
    /// None stands for the singletons.
    selected: Option<Entity>,
    /// The index to select once there is a world to look at.
    wanted: Option<u32>,
    lines: Vec<Line>,
    pub(crate) list_scroll: Scroll,
    pub(crate) detail_scroll: Scroll,
}

/// What a component called `Name` says, as that of scenes does.
fn name(world: &World, entity: Entity) -> Option<String> {
    let mut yaml = world.inspect(entity).find(|view| view.name() == "Name")?.to_yaml()?;
    yaml.truncate(yaml.trim_end().len());
    Some(yaml)
}

fn contains(text: &str, part: &str) -> bool {
    text.as_bytes().windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}

struct Components<'a>(&'a World, Entity);

impl fmt::Display for Components<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // The latest types are the game's own, which say most.
        let mut names = [""; 32];
        let views = self.0.inspect(self.1).filter(|view| view.name() != "Name");
        names.iter_mut().zip(views).for_each(|(name, view)| *name = view.name());
        names
            .iter()
            .rev()
            .filter(|name| !name.is_empty())
            .try_for_each(|name| write!(f, "{name}  "))
    }
}

impl EntitiesPage {
    pub(crate) fn new(wanted: Option<u32>) -> Self {
        Self { wanted, ..Self::default() }
    }

    pub(crate) fn select(&mut self, entity: Option<Entity>) {
        (self.selected, self.wanted) = (entity, None);
        self.detail_scroll.0.set(0);
    }

    pub(crate) fn select_index(&mut self, cx: &Cx, index: u32) -> bool {
        let found = cx.world().entities().enumerate().find(|(_, entity)| entity.index() == index);
        let Some((place, entity)) = found else { return false };
        self.select(Some(entity));
        self.filter.set("");
        self.list_scroll.0.set(place.saturating_sub(2));
        true
    }

    pub(crate) fn selected_index(&self) -> Option<u32> {
        self.selected.map(Entity::index).or(self.wanted)
    }

    pub(crate) fn refresh(&mut self, cx: &Cx) {
        if let Some(index) = self.wanted {
            self.select_index(cx, index);
        }
        let world = cx.world();
        self.search(world, cx.time().frames());
        self.lines.clear();
        let Some(entity) = self.selected else {
            return world.inspect_singletons().for_each(|view| self.describe(view));
        };
        for view in world.inspect(entity) {
            self.describe(view);
        }
    }

    fn search(&mut self, world: &World, frame: u64) {
        let (filter, interval) = (self.filter.text(), (world.len() / SEARCH_RATE).min(60) as u64);
        if self.searched.as_ref().is_some_and(|(last, at)| last == filter && frame <= at + interval)
        {
            return;
        }
        self.searched = Some((filter.to_owned(), frame));
        let has = |entity: Entity, word: &str| {
            word.parse() == Ok(entity.index())
                || world.inspect(entity).any(|view| contains(view.name(), word))
                || name(world, entity).is_some_and(|name| contains(&name, word))
        };
        let passes = |&entity: &Entity| filter.split_whitespace().all(|word| has(entity, word));
        self.listed.clear();
        self.listed.extend(world.entities().filter(passes));
    }

    fn describe(&mut self, view: ComponentView) {
        self.lines.push(Line::Heading(view.name()));
        let yaml = view.to_yaml().unwrap_or_else(|| "(has no YAML form)".into());
        let mut lines = yaml.lines().filter(|line| *line != "null" || yaml.lines().count() > 1);
        for line in lines.by_ref().take(MAX_LINES) {
            let item = line.trim_start().strip_prefix("- ").filter(|it| it.parse::<f64>().is_ok());
            // A list of numbers, such as a vector, reads better on one line.
            match (item, self.lines.last_mut()) {
                (Some(item), Some(Line::Yaml(last))) if last.ends_with(':') => {
                    last.extend([" [", item, "]"]);
                }
                (Some(item), Some(Line::Yaml(last))) if last.ends_with(']') => {
                    last.pop();
                    last.extend([", ", item, "]"]);
                }
                (Some(item), Some(Line::Heading(_))) => {
                    self.lines.push(Line::Yaml(format!("[{item}]")))
                }
                _ => self.lines.push(Line::Yaml(line.into())),
            }
        }
        if lines.next().is_some() {
            self.lines.push(Line::Yaml(format!("(and {} more lines)", lines.count() + 1)));
        }
    }

    pub(crate) fn draw(&self, cx: &Cx, b: &mut Brush, mut rest: Rect) {
        let (world, mut row) = (cx.world(), cut(&mut rest, 26.0));
        let count = format_args!("{} of {}", self.listed.len(), world.len());
        b.text(count, vec2(row.max.x, row.min.y + 4.0), NOTE.top_right());
        row.max.x -= 110.0;
        b.area(row, Action::Filter);
        self.filter.draw(b, row, "Filter by component, name or index", self.is_filtering);
        cut(&mut rest, 6.0);
        let height = (rest.height() * 0.36 / ROW).floor() * ROW;
        self.draw_list(world, b, cut(&mut rest, height));
        cut(&mut rest, 8.0);

        b.plate(rest, WELL);
        let mut rest = rest.expand(-6.0);
        let title = cut(&mut rest, ROW + 4.0).min + Vec2::X * 2.0;
        match self.selected {
            Some(it) if world.contains(it) => {
                b.text(format_args!("Entity {it}"), title, BODY.bold());
                let owner = world.owner(it).and_then(|owner| cx.module_name(owner.module()));
                let owner = format_args!("belongs to {}", owner.unwrap_or("no module"));
                b.fitted(owner, vec2(rest.max.x - 2.0, title.y), 260.0, NOTE.top_right());
            }
            Some(it) => b.text(format_args!("Entity {it} has gone"), title, NOTE),
            None => b.text("Singletons", title, BODY.bold()),
        }
        self.draw_components(b, rest);
    }

    fn draw_list(&self, world: &World, b: &mut Brush, rect: Rect) {
        let scroll = (&self.list_scroll, Action::Scroll(List::Entities));
        b.list(rect, scroll, self.listed.len() + 1, |b, index, row| {
            let entity = index.checked_sub(1).map(|index| self.listed[index]);
            let is_hovered = b.area(row, Action::Select(entity));
            if entity == self.selected || is_hovered {
                b.plate(row, if entity == self.selected { HOVER } else { RAISED });
            }
            let mut at = row.min + Vec2::X * 6.0;
            let Some(entity) = entity else { return b.text("Singletons", at, BODY) };
            at.x += b.fitted(entity, at, 110.0, BODY.color(BLUE)).max(40.0).round() + 8.0;
            if let Some(name) = name(world, entity) {
                at.x += b.fitted(name, at, 140.0, BODY).round() + 10.0;
            }
            b.fitted(Components(world, entity), at, row.max.x - at.x - 4.0, NOTE);
        });
    }

    fn draw_components(&self, b: &mut Brush, rect: Rect) {
        let scroll = (&self.detail_scroll, Action::Scroll(List::Components));
        b.list(rect, scroll, self.lines.len(), |b, index, row| match &self.lines[index] {
            Line::Heading(name) => {
                b.fitted(name, row.min + Vec2::X * 2.0, row.width(), BODY.color(BLUE).bold());
            }
            Line::Yaml(line) => {
                let text = line.trim_start();
                let mut at = row.min + Vec2::X * (14.0 + (line.len() - text.len()) as f32 * 6.0);
                let (key, value) =
                    text.split_once(": ").or(text.strip_suffix(':').zip(Some(""))).unzip();
                if let Some(key) = key {
                    let width = b.fitted(key, at, row.max.x - at.x, NOTE);
                    at.x = (at.x + width + 10.0).max(row.min.x + 140.0).round();
                }
                b.fitted(value.unwrap_or(text), at, row.max.x - at.x, BODY);
            }
        });
    }
}

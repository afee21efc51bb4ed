//! From the description of an entity to a [`Prefab`].

use std::{cell::Cell, collections::BTreeMap, sync::Arc};

use engine_core::codec::{CodecError, Node, same_name};
use engine_ecs::Transform;
use glam::Vec2;
use serde::de::DeserializeOwned;

use crate::{
    Label, List, Name, Prefab, SceneError,
    behaviours::Drift,
    family::MAX_GENERATIONS,
    prefab::Piece,
    registry::{Kind, find},
};

type Result<T> = std::result::Result<T, CodecError>;

/// The keys of an entity that are not components.
pub(super) const OWN_KEYS: [&str; 10] = [
    "prefab",
    "name",
    "position",
    "rotation",
    "scale",
    "screen",
    "keep",
    "children",
    "properties",
    "without",
];

/// The most entities in one prefab, its descendants included.
const MAX_FAMILY: usize = 4096;
/// The most children in one file. A few lines can ask for thousands, and do so again and again.
const MAX_CHILDREN: usize = 65_536;

pub(crate) struct Compiler<'a> {
    pub(crate) kinds: &'a [Kind],
    /// The prefabs as they are written.
    pub(crate) written: BTreeMap<String, Node>,
    /// Takes unknown keys for the game's own components, which a tool cannot know.
    pub(crate) lenient: bool,
    family: Cell<usize>,
    children: Cell<usize>,
}

pub(crate) fn entry(key: &str, value: Node) -> Node {
    let key = Node::text(key).placed_at(&value);
    Node::map([(key.clone(), value)]).placed_at(&key)
}

fn field<T: DeserializeOwned>(node: &Node, key: &str) -> Result<Option<T>> {
    node.get(key).map(|it| it.read_strict().map_err(|error| error.inside(key))).transpose()
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(kinds: &'a [Kind], lenient: bool) -> Self {
        Self {
            kinds,
            written: BTreeMap::new(),
            lenient,
            family: Cell::new(0),
            children: Cell::new(0),
        }
    }

    pub(crate) fn is_key(&self, key: &str) -> bool {
        find(self.kinds, key).is_some() || OWN_KEYS.iter().any(|own| same_name(own, key))
    }

    /// `name` is the entity's, unless the description gives one.
    pub(crate) fn compile(&self, node: &Node, name: Option<&str>) -> Result<Prefab> {
        self.family.set(0);
        self.compile_within(node, name, false, 0)
    }

    /// Spells every key in one way and writes short forms out, so that descriptions can be merged.
    pub(crate) fn normalise(&self, node: &Node) -> Result<Node> {
        if node.as_str().is_some() && !node.is_null() {
            return Ok(entry("prefab", node.clone()));
        }
        let mut entries: Vec<(Node, Node)> = Vec::new();
        for (key, value) in node.entries()? {
            let written: String = key.read()?;
            let own = OWN_KEYS.into_iter().find(|own| same_name(own, &written));
            let (name, value) = match (own, find(self.kinds, &written)) {
                (Some("children"), _) => ("children", self.normalise_all(value)?),
                (Some(own), _) => (own, value.clone()),
                (None, Some(kind)) => {
                    let lone = value.as_str().filter(|_| !value.is_null());
                    let short = lone.and_then(kind.short);
                    (kind.name, short.map_or_else(|| value.clone(), |it| entry(it, value.clone())))
                }
                (None, None) if self.lenient => (&*written, value.clone()),
                (None, None) => {
                    let known = self.kinds.iter().map(|kind| kind.name).chain(OWN_KEYS);
                    return Err(key.error(SceneError::unknown("component", &written, known)));
                }
            };
            if entries.iter().any(|(other, _)| other.as_str() == Some(name)) {
                return Err(key.error(format!("`{name}` is given twice; remove one")));
            }
            entries.push((Node::text(name).placed_at(key), value));
        }
        Ok(Node::map(entries).placed_at(node))
    }

    /// The same for a map from names to descriptions.
    pub(crate) fn normalise_all(&self, node: &Node) -> Result<Node> {
        if node.as_list().is_some_and(|items| !items.is_empty()) {
            return Err(node.error("expected a map, found a list; write `name:` for each `-`"));
        }
        let entries = if node.as_list().is_some() { &[] } else { node.entries()? }.iter();
        let entries = entries.map(|(key, value)| Ok((key.clone(), self.normalise(value)?)));
        Ok(Node::map(entries.collect::<Result<Vec<_>>>()?).placed_at(node))
    }

    /// The description with all that it inherits.
    pub(crate) fn inherit(&self, node: &Node) -> Result<Node> {
        let mut line = vec![self.normalise(node)?];
        while let Some(link) = line.last().and_then(|it| it.get("prefab")) {
            let name: String = link.read()?;
            if line.len() > MAX_GENERATIONS {
                return Err(link.error(format!("prefab `{name}` inherits from itself")));
            }
            let known = self.written.keys().map(String::as_str);
            let unknown = || link.error(SceneError::unknown("prefab", &name, known));
            line.push(self.written.get(&name).ok_or_else(unknown)?.clone());
        }
        let mut merged = Node::map([]);
        for layer in line.iter().rev() {
            let without: List<Label> = field(layer, "without")?.unwrap_or_default();
            let stays = |(key, _): &&(Node, Node)| {
                let key = key.as_str().unwrap_or_default();
                !matches!(key, "prefab" | "without") && !without.iter().any(|it| same_name(it, key))
            };
            let all = merged.merge(layer);
            merged = Node::map(all.entries()?.iter().filter(stays).cloned()).placed_at(node);
        }
        Ok(merged)
    }

    fn compile_within(
        &self,
        node: &Node,
        name: Option<&str>,
        parent_on_screen: bool,
        depth: usize,
    ) -> Result<Prefab> {
        self.family.set(self.family.get() + 1);
        if depth >= MAX_GENERATIONS || self.family.get() > MAX_FAMILY {
            return Err(node.error(format!(
                "children go more than {MAX_GENERATIONS} deep or number more than {MAX_FAMILY}; \
                 does a prefab contain itself?"
            )));
        }
        self.children.set(self.children.get() + usize::from(depth > 0));
        if self.children.get() > MAX_CHILDREN {
            return Err(node.error(format!(
                "the prefabs and entities have more than {MAX_CHILDREN} children in all; \
                 split the scene"
            )));
        }
        let mut node = self.inherit(node)?;
        for kind in self.kinds.iter().filter(|kind| !kind.implies.is_empty()) {
            if node.get(kind.name).is_some() {
                node = Node::parse(kind.implies.as_bytes(), "")?.merge(&node);
            }
        }
        let on_screen = field(&node, "screen")?.unwrap_or(parent_on_screen);
        field::<bool>(&node, "keep")?;
        field::<BTreeMap<String, List<Label>>>(&node, "properties")?;

        let mut pieces = Vec::new();
        for (key, value) in node.entries()? {
            if let Some(kind) = find(self.kinds, key.as_str().unwrap_or_default()) {
                let part = (kind.read)(value).map_err(|error| error.inside(kind.name))?;
                pieces.push(Piece { kind: kind.name, node: value.clone(), part });
            }
        }
        if node.get("velocity").is_some() {
            pieces.push(Piece { kind: "drift", node: Node::default(), part: Arc::new(Drift) });
        }
        let (mut children, mut whole) = (Vec::new(), Vec::new());
        for (key, value) in node.get("children").map_or(Ok(&[][..]), Node::entries)? {
            let child = self.compile_within(value, key.as_str(), on_screen, depth + 1)?;
            whole.push((key.clone(), child.node.clone()));
            children.push(child);
        }
        if !whole.is_empty() {
            node = node.merge(&entry("children", Node::map(whole)));
        }
        let name = field(&node, "name")?.or(name.map(Label::copy_of)).map(Name);
        Ok(Prefab { transform: transform(&node)?, node, name, on_screen, pieces, children })
    }
}

fn transform(node: &Node) -> Result<Transform> {
    let scale = match node.get("scale") {
        Some(scale) if scale.as_list().is_none() => field(node, "scale")?.map(Vec2::splat),
        _ => field(node, "scale")?,
    };
    let place = Transform::at(field(node, "position")?.unwrap_or_default())
        .with_rotation(field(node, "rotation")?.unwrap_or_default())
        .with_scale(scale.unwrap_or(Vec2::ONE));
    if place.position.is_finite() && place.rotation.is_finite() && place.scale.is_finite() {
        Ok(place)
    } else {
        Err(node.error("`position`, `rotation` and `scale` must be finite numbers"))
    }
}

//! Looking into YAML as the loaders do.

use engine::core::codec::{Node, Style, same_name};

/// The value of a key, in any letter case.
pub(super) fn field<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
    entries(Some(node)).find(|(key, ..)| same_name(key, name)).map(|(.., value)| value)
}

/// Each key as text and as a node, with its value. What is not a map has none.
pub(super) fn entries(node: Option<&Node>) -> impl Iterator<Item = (&str, &Node, &Node)> {
    let all = node.and_then(Node::as_map).unwrap_or_default().iter();
    all.filter_map(|(key, value)| Some((key.as_str()?, key, value)))
}

/// The items of a list, or a lone value as a list of one.
pub(super) fn many(node: Option<&Node>) -> &[Node] {
    node.map_or(&[], |node| node.items().unwrap_or(std::slice::from_ref(node)))
}

/// The text of a scalar that is neither null nor empty.
pub(super) fn text(node: &Node) -> Option<&str> {
    node.as_str().filter(|text| !text.is_empty() && !node.is_null())
}

pub(super) fn line(node: &Node) -> Option<u32> {
    Some(node.line()).filter(|line| *line > 0)
}

/// A value, and where it stands in its file.
pub(super) struct Spot<'a> {
    /// The keys and indexes that lead to it.
    pub(super) route: &'a [String],
    pub(super) key: Option<&'a Node>,
    pub(super) value: &'a Node,
    pub(super) in_brackets: bool,
}

/// Visits every value, each before those inside it.
pub(super) fn each(root: &Node, visit: &mut dyn FnMut(&Spot)) {
    visit(&Spot { route: &[], key: None, value: root, in_brackets: false });
    descend(root, &mut Vec::new(), visit);
}

fn descend(node: &Node, route: &mut Vec<String>, visit: &mut dyn FnMut(&Spot)) {
    let items = node.as_list().unwrap_or_default().iter().enumerate();
    let items = items.map(|(index, item)| (index.to_string(), None, item));
    let fields = entries(Some(node)).map(|(name, key, value)| (name.to_owned(), Some(key), value));
    for (step, key, value) in items.chain(fields) {
        route.push(step);
        visit(&Spot { route, key, value, in_brackets: node.style() == Style::Flow });
        descend(value, route, visit);
        route.pop();
    }
}

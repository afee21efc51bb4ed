//! Sizes and places, by flexbox and grid.

use engine_render::text::Typesetter;
use engine_spatial::Rect;
use glam::{Vec2, vec2};
use taffy::prelude::{
    AlignContent, AlignItems, AvailableSpace, Display, FlexDirection, FlexWrap, Line, Size, Style,
    auto, fr, length, minmax, percent, span,
};
use taffy::{Overflow, Point};

use crate::metrics::{BAR, Metrics};
use crate::node::{Id, Kind, Node, Slot};
use crate::stack::MARGIN;
use crate::{Align, Ui};

/// The width at which a text would rather wrap than widen its window, in ems.
const MEASURE: f32 = 30.0;
/// The width of a control beside its label.
const CONTROL_WIDTH: f32 = 260.0;
/// Room for the focus ring inside a scroll area.
const RING_ROOM: f32 = 7.0;

fn across(align: Align) -> AlignItems {
    match align {
        Align::Start => AlignItems::START,
        Align::Center => AlignItems::SAFE_CENTER,
        Align::End => AlignItems::SAFE_END,
        Align::Stretch => AlignItems::STRETCH,
    }
}

fn along(align: Align) -> AlignContent {
    match align {
        Align::Start => AlignContent::START,
        Align::Center => AlignContent::SAFE_CENTER,
        Align::End => AlignContent::SAFE_END,
        Align::Stretch => AlignContent::SPACE_BETWEEN,
    }
}

fn runs_sideways(node: &Node) -> bool {
    matches!(node.kind, Kind::Row | Kind::FormRow | Kind::TabBar | Kind::TitleBar)
        || node.spec.shape.horizontal
}

impl Ui {
    pub(crate) fn restyle(&mut self, id: Id) {
        let node = &self.nodes[id];
        let mut style = Style::default();
        self.arrange_children(node, &mut style);
        self.fit_in_parent(node, &mut style);
        if let Some(layer) = node.layer_state() {
            let margin = if layer.applied.fill { 0.0 } else { 2.0 * MARGIN };
            let room = (self.metrics.screen - margin).max(Vec2::ONE);
            let (shape, scale) = (&node.applied.shape, self.metrics.text_scale);
            let most = |wish: Option<f32>, room: f32| wish.map_or(room, |it| room.min(it * scale));
            style.min_size.width = length(shape.min_width.map_or(0.0, |it| most(Some(it), room.x)));
            style.min_size.height = length(0.0);
            style.max_size.height = length(most(shape.max_height, room.y));
            if layer.applied.fill {
                style.size = Size { width: length(room.x), height: length(room.y) };
            }
            let size = Size { width: length(room.x), height: length(room.y) };
            let outer = Style { size, align_items: AlignItems::START, ..Style::default() };
            let _ = self.flex.set_style(layer.outer, outer);
        }
        // The layout library fails only on a node that it does not know.
        let _ = self.flex.set_style(node.flex, style);
    }

    fn arrange_children(&self, node: &Node, style: &mut Style) {
        let (shape, sizes, sideways) =
            (&node.applied.shape, self.metrics.sizes, runs_sideways(node));
        if !node.kind.is_container() {
            return;
        }
        style.flex_direction = if sideways { FlexDirection::Row } else { FlexDirection::Column };
        style.flex_wrap = if shape.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap };
        let (gap, padding) = match node.kind {
            Kind::Layer | Kind::TabBar => (0.0, 0.0),
            Kind::Card => (sizes.gap, sizes.padding * 0.6),
            Kind::Scroll => (sizes.gap, RING_ROOM),
            Kind::Radios => (if sideways { sizes.gap * 1.6 } else { 2.0 }, 0.0),
            Kind::FormRow => (sizes.gap * 2.0, 0.0),
            _ => (sizes.gap, 0.0),
        };
        let padding = shape.padding.unwrap_or(padding);
        style.gap = length(shape.gap.unwrap_or(gap));
        style.padding = length(padding);
        let centered = sideways || node.kind == Kind::Grid;
        let align = if centered && !shape.elastic { Align::Center } else { Align::Stretch };
        style.align_items = across(shape.align.unwrap_or(align));
        style.justify_content = shape.justify.map_or(AlignContent::NORMAL, along);
        match node.kind {
            Kind::Grid => {
                style.display = Display::Grid;
                let track = || minmax(auto(), fr(1.0));
                style.grid_template_columns = (0..shape.columns.max(1)).map(|_| track()).collect();
            }
            Kind::Scroll => {
                style.overflow = Point { x: Overflow::Hidden, y: Overflow::Hidden };
                if shape.padding.is_none() && sideways {
                    style.padding.bottom = length(padding + BAR);
                } else if shape.padding.is_none() {
                    style.padding.right = length(padding + BAR);
                }
            }
            Kind::TitleBar => {
                style.justify_content = AlignContent::SPACE_BETWEEN;
                style.padding = length(6.0);
                style.padding.left = length(sizes.padding);
                style.min_size.height = length(self.metrics.control() + 6.0);
            }
            Kind::Radios if sideways => style.flex_wrap = FlexWrap::Wrap,
            Kind::FormRow => style.min_size.height = length(self.metrics.control()),
            _ => {}
        }
    }

    fn fit_in_parent(&self, node: &Node, style: &mut Style) {
        let (shape, parent, metrics) =
            (&node.applied.shape, &self.nodes[node.parent], &self.metrics);
        let scale = if node.kind == Kind::Image { 1.0 } else { metrics.text_scale };
        let in_row = runs_sideways(parent) || node.kind == Kind::Layer;
        let is_body = parent.kind == Kind::Layer;
        if let Some(width) = shape.width {
            style.size.width = length(width * scale);
            if !in_row && parent.kind != Kind::Grid {
                style.max_size.width = percent(1.0);
            }
        }
        if let Some(height) = shape.height {
            // A scrolling thing shows fewer lines, rather than leaving the screen.
            let wish = if shape.elastic { height * scale.sqrt() } else { height * scale };
            style.size.height = length(wish);
        }
        if let Some(width) = shape.min_width {
            style.min_size.width = length(width * scale);
        } else if shape.elastic || shape.truncate {
            style.min_size.width = length(0.0);
        }
        if let Some(width) = shape.max_width {
            style.max_size.width = length(width * scale);
        }
        if let Some(height) = shape.max_height {
            style.max_size.height = length(height * scale);
        }
        if shape.elastic && !is_body {
            let least = self.least_height(node);
            style.min_size.height = length(shape.height.map_or(least, |it| least.min(it * scale)));
        }
        let rigid = matches!(node.kind, Kind::Image | Kind::Switch | Kind::Close | Kind::Widget)
            || (parent.kind == Kind::Scroll && in_row && node.kind != Kind::Layer);
        style.flex_shrink = f32::from(if in_row { !rigid } else { shape.elastic });
        if shape.grow {
            style.flex_grow = 1.0;
            if in_row && shape.width.is_none() && !parent.spec.shape.wrap && !shape.labelled {
                let is_label = parent.kind == Kind::FormRow;
                style.flex_basis = if is_label { auto() } else { percent(0.0) };
            }
        }
        let keeps_size = matches!(node.kind, Kind::Image | Kind::Switch | Kind::Widget);
        let own =
            (keeps_size && !in_row && parent.spec.shape.align.is_none()).then_some(Align::Start);
        style.align_self = shape.align_self.or(own).map(across);
        if shape.span > 1 {
            style.grid_column = Line { start: span(shape.span), end: auto() };
        }
    }

    /// How low something that scrolls may be squeezed.
    fn least_height(&self, node: &Node) -> f32 {
        let inner = node.children.iter().map(|&child| &self.nodes[child]);
        let inner = inner.filter(|child| child.kind != Kind::Layer);
        let (gap, control) = (self.metrics.sizes.gap, self.metrics.control());
        let each = inner.map(|child| match child.applied.shape.elastic {
            true => self.least_height(child),
            false => control,
        });
        match node.kind {
            Kind::Scroll if node.applied.shape.horizontal => control,
            Kind::Scroll | Kind::Table => control * 2.5,
            _ if runs_sideways(node) => each.fold(0.0, f32::max),
            _ => each.map(|height| height + gap).sum(),
        }
    }

    /// Lays a layer out if anything in it changed, and says whether it did.
    pub(crate) fn lay_out(&mut self, layer: Id, typesetter: &mut Typesetter) -> bool {
        let Some(outer) = self.nodes[layer].layer_state().map(|state| state.outer) else {
            return false;
        };
        if !self.flex.dirty(outer).unwrap_or(false) {
            return false;
        }
        let Self { flex, nodes, metrics, .. } = self;
        let _ =
            flex.compute_layout_with_measure(outer, Size::max_content(), |input, _, id, style| {
                let node = id.and_then(|id| nodes.get(*id));
                taffy::compute_leaf_layout(
                    input,
                    style,
                    |_, _| 0.0,
                    |known, room| {
                        let size = node.map_or(Vec2::ZERO, |node| {
                            measure(node, known.width, room.width, metrics, typesetter)
                        });
                        Size { width: size.x, height: size.y }
                    },
                )
            });
        self.layouts += 1;
        true
    }

    /// Works out where a layer's nodes are on the screen. It allocates nothing.
    pub(crate) fn place_layer(&mut self, layer: Id) {
        let size = self.flex.unrounded_layout(self.nodes[layer].flex).size;
        let size = vec2(size.width, size.height);
        let corner = self.layer_corner(layer, size);
        self.place(layer, Rect::from_min_size(corner, size), self.metrics.screen_rect());
        self.revision += 1;
    }

    fn place(&mut self, id: Id, rect: Rect, mut clip: Rect) {
        let node = &mut self.nodes[id];
        (node.rect, node.clip) = (rect, clip);
        let (mirrored, mut shift) = (node.mirrored, Vec2::ZERO);
        if node.kind == Kind::Scroll {
            let axis = node.axis();
            shift[axis] = self.fit_scroll(id);
            clip = Rect::from_min_max(clip.min.max(rect.min), clip.max.min(rect.max));
        }
        for index in 0..self.nodes[id].children.len() {
            let child = self.nodes[id].children[index];
            if self.nodes[child].kind != Kind::Layer {
                let local = self.local_rect(child).translate(-shift);
                let x = if mirrored { rect.width() - local.max.x } else { local.min.x };
                let corner = rect.min + vec2(x, local.min.y);
                self.place(child, Rect::from_min_size(corner, local.size()), clip);
            }
        }
    }

    fn local_rect(&self, id: Id) -> Rect {
        let taffy::Layout { location, size, .. } = self.flex.unrounded_layout(self.nodes[id].flex);
        Rect::new(location.x, location.y, size.width, size.height)
    }

    /// Measures a scroll area's content, and gives its offset.
    fn fit_scroll(&mut self, id: Id) -> f32 {
        let (node, axis) = (&self.nodes[id], self.nodes[id].axis());
        let padding = self.flex.unrounded_layout(node.flex).padding;
        let end =
            self.contents(id).map(|child| self.local_rect(child).max[axis]).fold(0.0, f32::max);
        let node = &mut self.nodes[id];
        let (follows, scroll) = (node.applied.look.follow_end, &mut node.scroll);
        let at_end = follows && scroll.offset >= scroll.range() - 1.0;
        scroll.view = node.rect.size()[axis];
        scroll.extent = end + [padding.right, padding.bottom][axis];
        scroll.go_to(if at_end { f32::MAX } else { scroll.offset });
        scroll.offset
    }
}

/// The size that a leaf wants.
fn measure(
    node: &Node,
    known: Option<f32>,
    room: AvailableSpace,
    metrics: &Metrics,
    typesetter: &mut Typesetter,
) -> Vec2 {
    let (shape, control, mark) = (&node.applied.shape, metrics.control(), metrics.mark());
    let choose = |least: f32, most: f32| {
        known.unwrap_or(match room {
            AvailableSpace::MinContent => least,
            AvailableSpace::MaxContent => most.max(least),
            AvailableSpace::Definite(room) => room.min(most).max(least),
        })
    };
    let (start, end) = metrics.margins(node);
    let wide = CONTROL_WIDTH * metrics.text_scale;
    if node.kind.has_text() {
        let (text, em) = (node.measured, metrics.text_style(node).size.unwrap_or_default());
        let least = if shape.truncate { text.size.x.min(em * 2.0) } else { text.least_width };
        let most = text.size.x.min(em * MEASURE) + start + end;
        let most = if node.kind == Kind::Dropdown { most.max(wide) } else { most };
        // A word that is longer than a line is broken, rather than leaving the screen.
        let width = choose(least.min(em * MEASURE / 2.0) + start + end, most);
        let height = wrapped_size(node, width - start - end, metrics, typesetter).y;
        let height = match node.kind {
            Kind::Label if shape.picture.is_some() => height.max(mark),
            Kind::Label => height,
            Kind::Prompt => height.max(text.caption.y + 6.0),
            Kind::Toggle | Kind::Radio | Kind::Item => (height + 6.0).max(metrics.row_height()),
            _ => (height + 10.0).max(control),
        };
        return vec2(width, height);
    }
    match node.kind {
        Kind::Switch => vec2(mark * 2.1, mark + 4.0),
        Kind::Close => Vec2::splat(metrics.row_height()),
        Kind::Slider => vec2(choose(80.0 + end, wide), metrics.row_height()),
        Kind::Progress => vec2(choose(40.0 + end, wide), node.measured.caption.y.max(12.0)),
        Kind::Swatch => vec2(choose(control * 2.0, control * 2.0), control),
        Kind::Shades => vec2(choose(120.0, wide), 150.0),
        Kind::Separator => Vec2::splat(metrics.sizes.border.max(1.0)),
        Kind::Field => {
            let line = node.measured.size.y;
            let lines = f32::from(shape.rows.unwrap_or(1) - 1);
            vec2(choose(80.0, wide), control.max(line + 10.0) + line * lines)
        }
        Kind::Table => node.rows().map_or(Vec2::ZERO, |rows| {
            let lines = f32::from(shape.rows.unwrap_or(6)) * metrics.row_height();
            vec2(choose(80.0, rows.natural_width()), rows.header_height(metrics) + lines + 2.0)
        }),
        _ => shape.natural,
    }
}

/// The size of a node's text in a box of this width.
pub(crate) fn wrapped_size(
    node: &Node,
    width: f32,
    metrics: &Metrics,
    typesetter: &mut Typesetter,
) -> Vec2 {
    if !wraps(node, width) {
        return node.measured.size;
    }
    typesetter
        .measure(node.text(Slot::Main), &metrics.text_style(node).wrap(wrap_width(width)))
        .size
}

pub(crate) fn wraps(node: &Node, width: f32) -> bool {
    !node.applied.shape.truncate && node.measured.size.x > width + 0.1
}

/// In half points, so that rounding errors make no new layouts of the text.
pub(crate) fn wrap_width(width: f32) -> f32 {
    ((width.max(1.0) + 0.05) * 2.0).ceil() / 2.0
}

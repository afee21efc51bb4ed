//! What `draw` hooks draw on.

use std::any::{Any, TypeId};

use crate::{Cx, ModuleId, Service};

/// What a module draws on. A renderer adds the drawing calls through an extension trait; with no
/// renderer they do nothing.
#[derive(Default)]
pub struct Canvas {
    pub(crate) painter: Option<Box<dyn Any>>,
}

crate::opaque_debug!(Canvas);

impl Canvas {
    /// A canvas outside the loop, for tools and tests.
    pub fn new(painter: impl Painter) -> Self {
        Self { painter: Some(Box::new(painter)) }
    }

    /// The painter behind this canvas, if it is a `P`.
    #[inline]
    pub fn painter<P: Painter>(&mut self) -> Option<&mut P> {
        self.painter.as_deref_mut()?.downcast_mut()
    }
}

/// A service that moves into the [`Canvas`] while modules draw; see [`Cx::set_painter`].
#[allow(unused_variables)]
pub trait Painter: Service {
    /// Before any module draws.
    fn begin(&mut self, cx: &Cx) {}

    /// Before each `draw` hook.
    fn begin_module(&mut self, cx: &Cx, module: ModuleId) {}

    /// After every module has drawn.
    fn end(&mut self, cx: &Cx) {}
}

/// A painter's methods, with its type forgotten.
#[derive(Clone, Copy)]
pub(crate) struct PainterCalls {
    pub(crate) type_id: TypeId,
    pub(crate) begin: fn(&mut Canvas, &Cx) -> Option<()>,
    pub(crate) begin_module: fn(&mut Canvas, &Cx, ModuleId) -> Option<()>,
    /// Ends the picture and gives the service back.
    pub(crate) end: fn(Canvas, &Cx) -> Option<Box<dyn Service>>,
}

impl PainterCalls {
    pub(crate) fn of<P: Painter>() -> Self {
        Self {
            type_id: TypeId::of::<P>(),
            begin: |canvas, cx| canvas.painter::<P>().map(|painter| painter.begin(cx)),
            begin_module: |canvas, cx, id| canvas.painter::<P>().map(|p| p.begin_module(cx, id)),
            end: |canvas, cx| {
                let mut painter = canvas.painter?.downcast::<P>().ok()?;
                painter.end(cx);
                Some(painter)
            },
        }
    }
}

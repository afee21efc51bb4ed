//! The calls that name controls and containers.

mod basic;
mod choice;
mod color;
mod container;
mod slider;
mod table;
mod widget;

pub use basic::Prompt;
pub(crate) use color::{Picker, hsv_to_color};
pub use slider::SliderValue;
pub(crate) use table::Rows;
pub use table::Table;
pub(crate) use widget::AnyWidget;
pub use widget::{Widget, WidgetLook};

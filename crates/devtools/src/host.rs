//! What the overlay asks of the window and of audio, either of which a build may lack.

#[cfg(feature = "window")]
pub(crate) use with_window::*;
#[cfg(not(feature = "window"))]
pub(crate) use without_window::*;

#[cfg(feature = "audio")]
pub(crate) fn voices(cx: &engine_core::Cx) -> usize {
    cx.try_service::<engine_audio::Audio>().map_or(0, engine_audio::Audio::voice_count)
}

#[cfg(not(feature = "audio"))]
pub(crate) fn voices(_: &engine_core::Cx) -> usize {
    0
}

#[cfg(feature = "window")]
mod with_window {
    use engine_core::Cx;
    use engine_platform::{Cursor, Window};
    use engine_spatial::Rect;

    pub(crate) fn keep_drawing(cx: &Cx) {
        cx.try_service::<Window>().inspect(|window| window.request_redraw());
    }

    /// Asks for text at `caret`, and for a pointer even where the game hides it.
    pub(crate) fn claim(cx: &mut Cx, caret: Option<Rect>, pointer: bool) {
        let Some(window) = cx.try_service_mut::<Window>() else { return };
        match caret {
            Some(caret) => window.start_text_input(caret),
            None => window.stop_text_input(),
        }
        if pointer { window.set_cursor(Cursor::Arrow) } else { window.reset_cursor() }
    }

    pub(crate) fn clipboard(cx: &Cx) -> String {
        cx.try_service::<Window>().map(Window::clipboard).unwrap_or_default()
    }
}

#[cfg(not(feature = "window"))]
mod without_window {
    use engine_core::Cx;
    use engine_spatial::Rect;

    pub(crate) fn keep_drawing(_: &Cx) {}

    pub(crate) fn claim(_: &mut Cx, _: Option<Rect>, _: bool) {}

    pub(crate) fn clipboard(_: &Cx) -> String {
        String::new()
    }
}

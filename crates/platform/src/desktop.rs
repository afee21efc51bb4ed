//! The window among other programs: title, icon, cursor, clipboard, text input, files, closing.

use std::path::PathBuf;

use engine_core::Owner;
use engine_core::glam::UVec2;
use engine_spatial::Rect;

use crate::picture::Picture;
use crate::sdl::NativeCursor;
use crate::{Cursor, CursorId, PlatformError, Window};

/// One wish for each owner; the latest counts.
struct Wishes<T>(Vec<(Option<Owner>, T)>);

impl<T: Copy> Wishes<T> {
    fn new() -> Self {
        Self(Vec::with_capacity(8))
    }

    fn set(&mut self, owner: Option<Owner>, wish: Option<T>) {
        self.0.retain(|(by, _)| *by != owner);
        self.0.extend(wish.map(|wish| (owner, wish)));
    }

    fn latest(&self) -> Option<T> {
        self.0.last().map(|(_, wish)| *wish)
    }
}

/// What modules have asked of the window, and what goes when they do.
pub(crate) struct Claims {
    text_area: Wishes<Rect>,
    cursor: Wishes<Cursor>,
    close: Wishes<()>,
    pictures: Vec<(Option<Owner>, CursorId, Option<NativeCursor>)>,
    pictures_made: u32,
    /// Keeps the system cursor that is shown alive.
    stock: Option<NativeCursor>,
}

impl Claims {
    pub(crate) fn new() -> Self {
        Self {
            text_area: Wishes::new(),
            cursor: Wishes::new(),
            close: Wishes::new(),
            pictures: Vec::new(),
            pictures_made: 0,
            stock: None,
        }
    }

    pub(crate) fn release(&mut self, owner: Owner) {
        self.text_area.set(Some(owner), None);
        self.cursor.set(Some(owner), None);
        self.close.set(Some(owner), None);
        self.pictures.retain(|(by, ..)| *by != Some(owner));
    }

    pub(crate) fn count(&self) -> usize {
        self.text_area.0.len() + self.cursor.0.len() + self.close.0.len() + self.pictures.len()
    }
}

/// The desktop.
impl Window {
    /// The text in the title bar.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Changes the text in the title bar.
    pub fn set_title(&mut self, title: &str) {
        if self.title != title {
            self.title.replace_range(.., title);
            if let Some(native) = self.on_screen() {
                native.set_title(title);
            }
        }
    }

    /// Changes the icon, to straight RGBA rows from the top down.
    pub fn set_icon(&mut self, rgba: &[u8], size: UVec2) -> Result<(), PlatformError> {
        let picture = Picture::new(rgba, size)?;
        if let Some(native) = self.on_screen() {
            native.set_icon(picture);
        }
        self.icon = Some((rgba.to_vec(), size));
        Ok(())
    }

    /// The look of the pointer.
    pub fn cursor(&self) -> Cursor {
        let exists = |id| self.claims.pictures.iter().any(|(_, known, _)| *known == id);
        match self.claims.cursor.latest() {
            Some(Cursor::Custom(id)) if !exists(id) => Cursor::Arrow,
            wish => wish.unwrap_or_default(),
        }
    }

    /// Changes the look of the pointer, until the calling module [resets](Self::reset_cursor) it
    /// or goes.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.claims.cursor.set(self.owner, Some(cursor));
    }

    /// Takes back the calling module's cursor, so that the one before it shows.
    pub fn reset_cursor(&mut self) {
        self.claims.cursor.set(self.owner, None);
    }

    /// Makes a cursor from straight RGBA rows; `tip` is the pixel that points. It goes with the
    /// calling module.
    pub fn add_cursor(
        &mut self,
        rgba: &[u8],
        size: UVec2,
        tip: UVec2,
    ) -> Result<Cursor, PlatformError> {
        let picture = Picture::new(rgba, size)?;
        let native = self.video.clone().map(|video| NativeCursor::picture(video, picture, tip));
        let id = CursorId(self.claims.pictures_made);
        self.claims.pictures.push((self.owner, id, native.transpose()?));
        self.claims.pictures_made += 1;
        Ok(Cursor::Custom(id))
    }

    /// The text on the clipboard; empty if it holds none. A headless run has a clipboard of its own.
    pub fn clipboard(&self) -> String {
        self.video.as_ref().map_or_else(|| self.clipboard.clone(), |video| video.clipboard())
    }

    /// Puts a text on the clipboard.
    pub fn set_clipboard(&mut self, text: &str) -> Result<(), PlatformError> {
        match &self.video {
            Some(video) => return video.set_clipboard(text),
            None => text.clone_into(&mut self.clipboard),
        }
        Ok(())
    }

    /// Turns text events and the input method on, until the calling module stops them or goes.
    /// The input method keeps its candidates beside `caret`, in reference units: call this again
    /// when that moves.
    pub fn start_text_input(&mut self, caret: Rect) {
        self.claims.text_area.set(self.owner, Some(caret));
    }

    /// Takes back the calling module's request for text.
    pub fn stop_text_input(&mut self) {
        self.claims.text_area.set(self.owner, None);
    }

    /// Whether anybody has asked for text.
    pub fn is_text_input_on(&self) -> bool {
        self.claims.text_area.latest().is_some()
    }

    /// The files that were dropped on the window in this frame.
    pub fn dropped_files(&self) -> &[PathBuf] {
        &self.dropped
    }

    /// While this is on and the calling module lasts, closing the window does not end the game:
    /// the module watches [`close_requested`](Self::close_requested), and quits if it agrees.
    pub fn intercept_close(&mut self, intercept: bool) {
        self.claims.close.set(self.owner, intercept.then_some(()));
    }

    /// Whether the player asked, in this frame, to close the window.
    pub fn close_requested(&self) -> bool {
        self.close_requested
    }

    pub(crate) fn should_close(&self) -> bool {
        self.close_requested && self.claims.close.latest().is_none()
    }

    /// Tells the system of the wishes that changed.
    pub(crate) fn apply_claims(&mut self) {
        let (Some(video), Some(native)) = (&self.video, &self.native) else { return };
        let on_desktop =
            |r: Rect| Rect::from_corners(self.to_desktop(r.min), self.to_desktop(r.max));
        let area = self.claims.text_area.latest().map(on_desktop);
        if area != self.shown_text_area {
            native.set_text_input(area);
            self.shown_text_area = area;
        }
        let cursor = self.cursor();
        if cursor != std::mem::replace(&mut self.shown_cursor, cursor) {
            let stock = NativeCursor::stock(video.clone(), cursor);
            let own = self.claims.pictures.iter().find(|(_, id, _)| Cursor::Custom(*id) == cursor);
            video.show_cursor(own.map_or(&stock, |(.., native)| native).as_ref());
            self.claims.stock = stock;
        }
    }
}

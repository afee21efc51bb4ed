//! The Workshop: publishing items, and finding those that the player subscribes to.

use std::ffi::CString;
use std::path::{Path, PathBuf};

use crate::connector::Connector;
use crate::error::{Result, SteamError};
use crate::text::CText;
use crate::{Steam, SteamEvent, SteamRequest, WorkshopId};

/// Steam takes only smaller previews.
const PREVIEW_BYTES: u64 = 1024 * 1024;

/// Who can see an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ItemVisibility {
    /// Everybody.
    Public,
    /// The author's friends.
    Friends,
    /// Whoever has its address.
    Unlisted,
    /// The author.
    Private,
}

/// A change to a Workshop item. What it leaves out stays as it is.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ItemUpdate {
    title: Option<String>,
    description: Option<String>,
    content: Option<PathBuf>,
    preview: Option<PathBuf>,
    tags: Option<Vec<String>>,
    visibility: Option<ItemVisibility>,
    note: Option<String>,
}

impl ItemUpdate {
    /// No change yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Up to 128 bytes.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Up to 7,999 bytes.
    pub fn description(self, description: impl Into<String>) -> Self {
        Self { description: Some(description.into()), ..self }
    }

    /// The folder to upload, laid out like the game's `data`.
    pub fn content(self, folder: impl Into<PathBuf>) -> Self {
        Self { content: Some(folder.into()), ..self }
    }

    /// A PNG, JPEG or GIF file of less than 1 MiB.
    pub fn preview(self, file: impl Into<PathBuf>) -> Self {
        Self { preview: Some(file.into()), ..self }
    }

    /// All its tags: printable ASCII with no comma, up to 255 bytes each and 1,024 together.
    pub fn tags(self, tags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { tags: Some(tags.into_iter().map(Into::into).collect()), ..self }
    }

    /// Who can see it.
    pub fn visibility(self, visibility: ItemVisibility) -> Self {
        Self { visibility: Some(visibility), ..self }
    }

    /// What has changed, for the item's history; up to 7,999 bytes.
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }
}

/// An [`ItemUpdate`] within Steam's limits, with absolute paths.
#[cfg_attr(not(feature = "steamworks"), expect(dead_code))]
pub(crate) struct Upload {
    pub(crate) item: WorkshopId,
    pub(crate) title: Option<CString>,
    pub(crate) description: Option<CString>,
    pub(crate) content: Option<CString>,
    pub(crate) preview: Option<CString>,
    pub(crate) tags: Option<Vec<CString>>,
    pub(crate) visibility: Option<ItemVisibility>,
    pub(crate) note: Option<CString>,
}

/// The sizes are Valve's `k_cchPublishedDocument…Max` and `k_cchTagListMax`.
fn text<const SIZE: usize>(what: &'static str, text: &str) -> Result<CString> {
    Ok(CText::<SIZE>::new(what, text)?.as_c_str().to_owned())
}

fn tags(tags: &[String]) -> Result<Vec<CString>> {
    text::<1025>("an item's list of tags", &tags.join(","))?;
    let is_allowed = |byte: u8| (b' '..=b'~').contains(&byte) && byte != b',';
    let tag = |tag: &String| {
        if tag.is_empty() || !tag.bytes().all(is_allowed) {
            let problem = format!("is {tag:?}, but must be printable ASCII with no comma");
            return Err(SteamError::invalid("an item's tag", problem));
        }
        text::<256>("an item's tag", tag)
    };
    tags.iter().map(tag).collect()
}

/// Steam's client reads the files, from a working folder of its own.
fn path(
    what: &'static str,
    path: &Path,
    flaw: impl Fn(&Path) -> std::io::Result<Option<&'static str>>,
) -> Result<CString> {
    let invalid =
        |problem: &str| SteamError::invalid(what, format!("{} {problem}", path.display()));
    let unreadable = |error: std::io::Error| invalid(&format!("cannot be read: {error}"));
    let absolute = std::path::absolute(path).map_err(unreadable)?;
    if let Some(flaw) = flaw(&absolute).map_err(unreadable)? {
        return Err(invalid(flaw));
    }
    text::<4096>(what, absolute.to_str().ok_or_else(|| invalid("is not UTF-8; rename it"))?)
}

fn content(folder: &Path) -> Result<CString> {
    path("an item's content", folder, |folder| {
        Ok(folder.read_dir()?.next().is_none().then_some("is an empty folder"))
    })
}

fn preview(file: &Path) -> Result<CString> {
    path("an item's preview", file, |file| {
        let about = file.metadata()?;
        let fits = about.is_file() && (1..PREVIEW_BYTES).contains(&about.len());
        Ok((!fits).then_some("must be a picture of less than 1 MiB"))
    })
}

/// What Steam is doing with an upload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UploadStage {
    /// Reading the files.
    Preparing,
    /// Sending the folder.
    Content,
    /// Sending the picture.
    Preview,
    /// Publishing the change.
    Committing,
}

/// How far an upload has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UploadProgress {
    /// What is being done.
    pub stage: UploadStage,
    /// Bytes done, in this stage.
    pub done: u64,
    /// Bytes to do in this stage; 0 while that is unknown.
    pub total: u64,
}

impl UploadProgress {
    /// From 0 to 1, in this stage.
    pub fn fraction(&self) -> f32 {
        (self.done as f32 / self.total.max(1) as f32).min(1.0)
    }
}

/// An item that the player subscribes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subscription {
    pub(crate) item: WorkshopId,
    pub(crate) folder: Option<PathBuf>,
}

impl Subscription {
    /// Which.
    pub fn item(&self) -> WorkshopId {
        self.item
    }

    /// Its files; none until Steam has installed them, or while it is replacing them.
    pub fn dir(&self) -> Option<&Path> {
        self.folder.as_deref()
    }
}

pub(crate) struct Workshop {
    subscriptions: Vec<Subscription>,
    pub(crate) mounted: Vec<Subscription>,
    upload: Option<(WorkshopId, UploadProgress)>,
}

impl Workshop {
    pub(crate) fn new(connector: &dyn Connector) -> Self {
        Self { subscriptions: subscriptions(connector), mounted: Vec::new(), upload: None }
    }
}

fn subscriptions(connector: &dyn Connector) -> Vec<Subscription> {
    let mut subscriptions = connector.subscriptions();
    subscriptions.sort_by_key(Subscription::item);
    subscriptions
}

/// # The Workshop
impl Steam {
    /// The items that the player subscribes to, the oldest item first.
    pub fn subscriptions(&self) -> &[Subscription] {
        &self.workshop.subscriptions
    }

    /// The items that the module laid over the game's data when it started; in a replay, those of
    /// the recording.
    #[doc(hidden)]
    pub fn mounted_items(&self) -> &[Subscription] {
        &self.workshop.mounted
    }

    /// Creates an empty item. [`SteamEvent::ItemCreated`] follows; keep its number.
    pub fn create_item(&mut self) {
        if let Err(error) = self.connector.create_item() {
            self.fail(SteamRequest::CreateItem, error);
        }
    }

    /// Starts to upload a change, which cannot be cancelled; one runs at a time.
    /// [`SteamEvent::UploadProgressed`] and [`SteamEvent::ItemUploaded`] follow.
    ///
    /// To check its arguments, this call looks at the disk.
    pub fn upload_item(&mut self, item: WorkshopId, update: ItemUpdate) -> Result {
        let long = |what, it: Option<String>| it.map(|it| text::<8000>(what, &it)).transpose();
        let upload = Upload {
            item,
            title: update.title.map(|it| text::<129>("an item's title", &it)).transpose()?,
            description: long("an item's description", update.description)?,
            content: update.content.as_deref().map(content).transpose()?,
            preview: update.preview.as_deref().map(preview).transpose()?,
            tags: update.tags.as_deref().map(tags).transpose()?,
            visibility: update.visibility,
            note: long("an item's change note", update.note)?,
        };
        let started = match self.workshop.upload {
            Some(_) => Err(SteamError::Busy),
            None => self.connector.upload(&upload),
        };
        match started {
            Ok(()) => {
                let start = UploadProgress { stage: UploadStage::Preparing, done: 0, total: 0 };
                self.workshop.upload = Some((item, start));
            }
            Err(error) => self.fail(SteamRequest::UploadItem, error),
        }
        Ok(())
    }

    /// How far the running upload has come.
    pub fn upload_progress(&self) -> Option<UploadProgress> {
        self.workshop.upload.map(|(_, progress)| progress)
    }

    pub(crate) fn follow_upload(&mut self) {
        if let Some((_, known)) = &mut self.workshop.upload
            && let Some(progress) = self.connector.upload_progress()
            && std::mem::replace(known, progress) != progress
        {
            self.events.push_back(SteamEvent::UploadProgressed(progress));
        }
    }

    pub(crate) fn hear_uploaded(&mut self, result: Result<bool>) {
        let Some((item, _)) = self.workshop.upload.take() else { return };
        match result {
            Ok(needs_agreement) => {
                self.events.push_back(SteamEvent::ItemUploaded { item, needs_agreement });
            }
            Err(error) => self.fail(SteamRequest::UploadItem, error),
        }
    }

    pub(crate) fn hear_subscriptions(&mut self) {
        let fresh = subscriptions(&*self.connector);
        if fresh != self.workshop.subscriptions {
            self.workshop.subscriptions = fresh;
            self.events.push_back(SteamEvent::SubscriptionsChanged);
        }
    }
}

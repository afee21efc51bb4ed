//! What games are told about assets.

use std::sync::Arc;

use crate::handle::Handle;

macro_rules! asset_event {
    ($(#[$doc:meta])* $name:ident { $($field:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name {
            id: u64,
            path: Arc<str>,
            $($field: Arc<str>,)*
        }

        impl $name {
            /// Whether this is about `handle`.
            pub fn is<T>(&self, handle: Handle<T>) -> bool {
                self.id == handle.id()
            }

            /// The asset's path.
            pub fn path(&self) -> &str {
                &self.path
            }
        }
    };
}

asset_event! {
    /// An asset that an active module asked for is ready.
    AssetLoaded {}
}

asset_event! {
    /// An asset's files have changed, and its handle now gives the new content.
    AssetReloaded {}
}

asset_event! {
    /// An asset that an active module asked for could not be loaded, or a reload failed and the
    /// old content stays.
    AssetFailed { message }
}

impl AssetFailed {
    /// What is wrong, with the file's name.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// An event that has yet to be fired.
pub(crate) enum Notice {
    Loaded(AssetLoaded),
    Reloaded(AssetReloaded),
    Failed(AssetFailed),
}

impl Notice {
    pub(crate) fn loaded(id: u64, path: &Arc<str>) -> Self {
        Self::Loaded(AssetLoaded { id, path: path.clone() })
    }

    pub(crate) fn reloaded(id: u64, path: &Arc<str>) -> Self {
        Self::Reloaded(AssetReloaded { id, path: path.clone() })
    }

    pub(crate) fn failed(id: u64, path: &Arc<str>, message: &Arc<str>) -> Self {
        Self::Failed(AssetFailed { id, path: path.clone(), message: message.clone() })
    }
}

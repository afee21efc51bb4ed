//! Read-only game data, handles and background loading.

//! TCP login, encrypted UDP connections and channels.

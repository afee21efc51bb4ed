//! Entities, components, queries and snapshots.

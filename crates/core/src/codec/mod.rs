//! YAML to and from serde values.

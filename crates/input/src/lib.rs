//! Device-neutral input, named actions and bindings.

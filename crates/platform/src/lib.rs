//! Window, GL context and devices, on SDL3.

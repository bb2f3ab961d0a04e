//! Survivor.

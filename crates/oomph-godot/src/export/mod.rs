//! What an exported game needs.

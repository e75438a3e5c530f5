//! Part of Oomph.

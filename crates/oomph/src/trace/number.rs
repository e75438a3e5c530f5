//! Numbers as traces show them.

/// A number as a trace shows it: six decimals, without the noise of `f32`, and never −0.
pub(crate) fn tidy(number: impl Into<f64>) -> f64 {
    (number.into() * 1e6).round() / 1e6 + 0.0
}

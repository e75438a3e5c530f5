//! The values of a parameter at which a trigger holds.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use oomph_format::{Name, OneOrMany, Placed, declare};

/// The usual margin, as a share of the parameter's range.
const MARGIN: f64 = 0.03;

declare! {
    /// A parameter begins to pass these tests. The rule's held effects end as it stops passing them.
    /// With no tests, it holds from when the game first sets the parameter.
    pub(crate) struct ParameterTrigger {
        /// The parameter's name.
        name: Placed<Name>;
        /// It is this or more.
        at_least: Option<f64>;
        /// It is this or less.
        at_most: Option<f64>;
        /// It is more than this.
        above: Option<f64>;
        /// It is less than this.
        below: Option<f64>;
        /// It is not this, or none of these.
        not: OneOrMany<f64> = [];
        /// Keeps a wavering value from switching the rule on and off. Within this distance of the threshold, the
        /// rule ends only after half a second. Beyond it, it ends at once. By default 3% of its range.
        margin: Option<f64>, limits(0.0, 1e9);
    }
}

/// What a parameter must be for a trigger to hold.
#[derive(Clone, Debug)]
pub struct Threshold(Arc<(ParameterTrigger, Name)>);

impl Threshold {
    pub(crate) fn new(written: ParameterTrigger) -> Self {
        let named = [
            ("at least", written.at_least),
            ("above", written.above),
            ("at most", written.at_most),
            ("below", written.below),
        ];
        let banned = written.not.iter().map(|it| ("not", Some(*it)));
        let all = named
            .into_iter()
            .chain(banned)
            .chain([("margin", written.margin)]);
        let words = all.filter_map(|(name, number)| Some(format!("{name} {}", number?)));
        let words = Vec::from_iter(words).join(", ");
        let words = if words.is_empty() { "is set" } else { &words };
        Self(Arc::new((written, words.into())))
    }

    /// The numbers that it compares with.
    #[doc(hidden)]
    pub fn bounds(&self) -> impl Iterator<Item = f64> {
        let it = &self.0.0;
        let bounds = [it.at_least, it.above, it.at_most, it.below]
            .into_iter()
            .flatten();
        bounds.chain(it.not.iter().copied())
    }

    pub(crate) fn has_tests(&self) -> bool {
        self.bounds().next().is_some()
    }

    /// Whether a value passes, with each bound moved out by `slack`.
    pub(crate) fn admits(&self, value: f64, slack: f64) -> bool {
        let it = &self.0.0;
        it.at_least.is_none_or(|bound| value >= bound - slack)
            && it.above.is_none_or(|bound| value > bound - slack)
            && it.at_most.is_none_or(|bound| value <= bound + slack)
            && it.below.is_none_or(|bound| value < bound + slack)
            && !it.not.contains(&value)
    }

    /// Where the parameter has no range, its bounds are the only hint of its scale.
    pub(crate) fn margin(&self, range: Option<[f64; 2]>) -> f64 {
        let by_bounds = || self.bounds().map(f64::abs).fold(1.0, f64::max);
        let scale = range.map_or_else(by_bounds, |[least, most]| most - least);
        self.0.0.margin.unwrap_or(MARGIN * scale)
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl PartialEq for Threshold {
    fn eq(&self, other: &Self) -> bool {
        self.0.1 == other.0.1
    }
}

impl Eq for Threshold {}

impl Hash for Threshold {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.1.hash(state);
    }
}

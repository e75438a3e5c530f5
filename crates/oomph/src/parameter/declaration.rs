//! The `parameters` section.

use oomph_format::{Name, Node, Reader, Unit, declare};

/// Far past any use, yet safe to compute with.
const WIDEST: f64 = 1e9;

declare! {
    /// A number that the game keeps up to date. Rules read it as `"@parameter.NAME"`. A file keeps the
    /// inherited keys that it does not give.
    pub struct Parameter {
        /// Its value until the game sets it. Without one, 0, or the nearest that its range allows.
        default: Option<f64>, limits(-1e9, 1e9);
        /// The least and the most that it can be. A value outside is taken as the nearer end.
        range: Option<[f64; 2]>, limits(-1e9, 1e9);
        /// How long running effects take to follow 95% of a change. `when` and triggers see the new value at once.
        smooth_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0), good(0.0, 1.0);
        /// What it stands for.
        note: Option<Name>;
    }
    checked by in_range;
}

fn in_range(parameter: &mut Parameter, node: &Node, reader: &mut Reader) {
    let [least, most] = parameter.limits();
    if least >= most {
        let message = "a `range` is the least and then the most";
        let range = node.get("range").unwrap_or(node);
        reader.error("out-of-range", range, message, "write \"range\": [0, 1]");
        parameter.range = None;
    } else if let Some(default) = parameter.default.filter(|it| !(least..=most).contains(it)) {
        let message = format!("the `default` of {default} is outside the `range`");
        let fix = format!("give it a `default` from {least} to {most}");
        let written = node.get("default").or(node.get("range")).unwrap_or(node);
        reader.error("out-of-range", written, message, fix);
    }
}

impl Parameter {
    /// The least and the most that it can be.
    pub fn limits(&self) -> [f64; 2] {
        self.range.unwrap_or([-WIDEST, WIDEST])
    }

    /// Its value until the game sets it.
    pub fn initial(&self) -> f64 {
        let [least, most] = self.limits();
        self.default.unwrap_or(0.0).clamp(least, most)
    }
}

//! Level sequences: teach, test, twist and only then combine, and raise one difficulty at a time.

mod figure;

use oomph_format::{Name, Node, Placed, Reader, declare};

use crate::Report;
use crate::draw::Figure;
use crate::names::{self, Mention};
use crate::report::{counted, listed};

declare! {
    /// The order in which levels teach their mechanics, and how hard each level is.
    pub(crate) struct Sequence {
        /// The mechanics that the game teaches.
        mechanics: Vec<Mention>;
        /// The levels, in the order played.
        levels: Vec<Placed<Level>>;
        /// The rise in one difficulty that counts as a spike, over the harder of the two levels before.
        spike: f64 = 2, limits(0.1, 10.0);
    }
    checked by validate;

    /// One level. Within it, teaching comes first, then tests, twists and combinations.
    pub(crate) struct Level {
        /// What it is called.
        name: Name;
        /// The mechanics that it introduces.
        teaches: Vec<Mention>;
        /// Whether failing costs the player nothing while it teaches.
        safe: bool = false;
        /// The mechanics that it asks for with something at stake.
        tests: Vec<Mention>;
        /// The mechanics that it uses in an unexpected way.
        twists: Vec<Mention>;
        /// The mechanics that it asks for together.
        combines: Vec<Mention>;
        /// How hard it is to see what to do.
        conceptual: f64, limits(0.0, 10.0);
        /// How many things have to be kept in mind at once.
        combinatorial: f64, limits(0.0, 10.0);
        /// How hard it is to do with the hands.
        execution: f64, limits(0.0, 10.0);
    }
}

const STAGES: [&str; 4] = ["taught", "tested", "twisted", "combined"];
const STAGE_KEYS: [&str; 4] = ["teaches", "tests", "twists", "combines"];
const COMBINED: usize = 3;
const DIFFICULTIES: [&str; 3] = ["conceptual", "combinatorial", "execution"];

impl Level {
    fn stages(&self) -> [&[Mention]; 4] {
        [&self.teaches, &self.tests, &self.twists, &self.combines]
    }

    fn difficulties(&self) -> [f64; 3] {
        [self.conceptual, self.combinatorial, self.execution]
    }
}

impl Sequence {
    /// How far each difficulty spikes at a level, if it does.
    fn spikes(&self, level: usize) -> [Option<f64>; 3] {
        // Two levels back, so that the return from one restful level is no spike.
        let before = &self.levels[level.saturating_sub(2)..level];
        std::array::from_fn(|axis| {
            let past = before.iter().map(|level| level.difficulties()[axis]);
            let rise = self.levels[level].difficulties()[axis] - past.reduce(f64::max)?;
            (rise >= self.spike - 1e-9).then_some(rise)
        })
    }
}

fn validate(sequence: &mut Sequence, node: &Node, reader: &mut Reader) {
    names::require_some("levels", node, reader);
    let limits = [
        ("levels", sequence.levels.len(), 1000),
        ("mechanics", sequence.mechanics.len(), 200),
    ];
    if !names::all_within(&limits, node, reader) {
        return;
    }
    let known = names::define(&sequence.mechanics, reader);
    for level in &sequence.levels {
        let used = level.stages().into_iter().flatten();
        names::require(used, "mechanic", &known, reader);
    }
}

pub(crate) fn study(sequence: &Sequence, report: &mut Report, draw: bool) -> Option<Figure> {
    let finished = (sequence.mechanics.iter())
        .filter(|mechanic| follow(sequence, mechanic, report))
        .count();
    report.say(format!(
        "{}. {finished} of {} taught, tested and twisted in order.",
        counted(sequence.levels.len(), "level"),
        counted(sequence.mechanics.len(), "mechanic"),
    ));
    for (at, level) in sequence.levels.iter().enumerate() {
        let spikes: Vec<_> = (DIFFICULTIES.iter().zip(sequence.spikes(at)))
            .filter_map(|(axis, rise)| Some(format!("{axis} (+{:.1})", rise?)))
            .collect();
        if spikes.len() > 1 {
            let spikes = listed(spikes);
            let message = format!("`{}` spikes {spikes} difficulty at once", level.name);
            let fix = "raise one of them here, and leave the other for a later level";
            report.warn("double-spike", &level.place, message, fix);
        }
    }
    draw.then(|| figure::draw(sequence))
}

/// Follows one mechanic through the levels. True if it passes every stage in order.
fn follow(sequence: &Sequence, mechanic: &Mention, report: &mut Report) -> bool {
    let name = &mechanic.value;
    let mut met = [false; 4];
    let mut in_order = true;
    for level in &sequence.levels {
        for (stage, used) in level.stages().into_iter().enumerate() {
            let Some(mention) = used.iter().find(|used| used.value == *name) else {
                continue;
            };
            // Only its first time at each stage can be too soon.
            if std::mem::replace(&mut met[stage], true) {
                continue;
            }
            if stage == 0 && !level.safe {
                let message = format!("`{}` teaches `{name}` but is not safe", level.name);
                let fix =
                    "let the player try it where failing costs nothing, and set `\"safe\": true`";
                report.warn("unsafe-teaching", &mention.place, message, fix);
            }
            if let Some(skipped) = met[..stage].iter().position(|met| !met) {
                in_order = false;
                let finding = match stage {
                    COMBINED => "combined-too-soon",
                    _ => "stage-skipped",
                };
                let message = format!(
                    "`{name}` is {} in `{}` before it is {}",
                    STAGES[stage], level.name, STAGES[skipped]
                );
                let key = STAGE_KEYS[skipped];
                let fix = format!("put it in the `{key}` of this level or an earlier one");
                report.warn(finding, &mention.place, message, &fix);
            }
        }
    }
    let missing = met[..COMBINED].iter().position(|met| !met);
    if let Some(stage) = missing.filter(|_| in_order) {
        let message = format!("`{name}` is never {}", STAGES[stage]);
        let fix = format!("put it in the `{}` of a level", STAGE_KEYS[stage]);
        report.warn("unfinished-mechanic", &mechanic.place, message, &fix);
    }
    in_order && missing.is_none()
}

//! Rules that `play` other rules: cycles, depth and the work that one signal can set off.

use oomph_format::{Diagnostic, Name, Place, Placed, Severity};

use crate::rules::effect::Effect;
use crate::rules::link::report::report_unknown;
use crate::rules::needs::Needs;
use crate::rules::rule::Rule;
use crate::rules::set::RuleSet;
use crate::trigger::Trigger;

const MAX_DEPTH: usize = 16;
const MAX_STARTS: f64 = 100_000.0;

/// What a rule comes to, with all that it plays.
#[derive(Clone, Default)]
struct RuleTotals {
    needs: Needs,
    starts: f64,
    depth: usize,
    changes_game: bool,
    /// A fault below it has been reported, so its own figures mean nothing.
    faulty: bool,
}

struct Walk<'a> {
    set: &'a RuleSet,
    found: &'a mut Vec<Diagnostic>,
    known: Vec<Option<RuleTotals>>,
    open: Vec<usize>,
}

/// Reports what is wrong, and returns each rule's needs with those of all that it plays.
pub(super) fn check(set: &RuleSet, found: &mut Vec<Diagnostic>) -> Vec<Needs> {
    let known = vec![None; set.rules.len()];
    let mut walk = Walk {
        set,
        found,
        known,
        open: Vec::new(),
    };
    let needs = (0..set.rules.len())
        .map(|index| walk.visit(index).needs)
        .collect();
    for (_, rule) in set.transitions.values() {
        walk.measure(rule);
    }
    needs
}

fn most_repeats(effect: &Effect) -> f64 {
    effect
        .timing
        .repeat
        .bounds()
        .map_or(1000.0, |(_, most)| most)
}

impl Walk<'_> {
    fn visit(&mut self, index: usize) -> RuleTotals {
        if let Some(whole) = &self.known[index] {
            return whole.clone();
        }
        self.open.push(index);
        let whole = self.measure(&self.set.rules[index]);
        self.open.pop();
        self.known[index].insert(whole).clone()
    }

    fn error(&mut self, name: &'static str, place: Place, message: String, fix: &str) {
        self.found
            .push(Diagnostic::new(Severity::Error, name, place, message, fix));
    }

    fn measure(&mut self, rule: &Placed<Rule>) -> RuleTotals {
        let mut whole = RuleTotals {
            needs: Needs::of(rule, &self.set.settings),
            starts: rule.effect.iter().map(most_repeats).sum(),
            changes_game: rule
                .effect
                .iter()
                .any(|effect| effect.kind.about().changes_game),
            ..RuleTotals::default()
        };
        for (effect, id) in rule.played() {
            let Some(inner) = self.follow(rule, effect, id) else {
                whole.faulty = true;
                continue;
            };
            whole.needs.add(&inner.needs);
            whole.starts += most_repeats(effect) * inner.starts;
            whole.depth = whole.depth.max(inner.depth + 1);
            whole.changes_game |= inner.changes_game;
        }
        if whole.starts > MAX_STARTS && !whole.faulty {
            let message = format!(
                "`{}` can start more than the limit of 100,000 effects",
                rule.id
            );
            self.error(
                "too-many-effects",
                rule.place.clone(),
                message,
                "lower its `repeat`s, and those of the rules that it plays",
            );
            whole.faulty = true;
        }
        whole
    }

    fn follow(&mut self, rule: &Rule, effect: &Effect, id: &Name) -> Option<RuleTotals> {
        let place = || effect.place.key_or_whole(&["rule"]);
        let rules = &self.set.rules;
        let Some(index) = rules.get_index_of(id) else {
            report_unknown(
                self.found,
                Severity::Error,
                "unknown-rule",
                place(),
                "rule",
                id,
                rules.keys(),
            );
            return None;
        };
        if let Some(first) = self.open.iter().position(|open| *open == index) {
            let chain: Vec<_> = self.open[first..]
                .iter()
                .map(|open| rules[*open].id.as_str())
                .collect();
            let message = format!("`play` goes round in a cycle: {} → {id}", chain.join(" → "));
            self.error(
                "play-cycle",
                place(),
                message,
                "to repeat a rule, use `repeat`, or `hold` with `interval_s`",
            );
            return None;
        }
        let inner = (self.open.len() <= MAX_DEPTH).then(|| self.visit(index));
        if inner.as_ref().is_some_and(|inner| inner.faulty) {
            return None;
        }
        let Some(inner) = inner.filter(|inner| inner.depth < MAX_DEPTH) else {
            let message = format!("`play` goes deeper than the limit of {MAX_DEPTH} rules");
            self.error(
                "play-too-deep",
                place(),
                message,
                "put the steps in one rule, with `delay_s`",
            );
            return None;
        };
        if inner.changes_game && matches!(rule.trigger, Trigger::Overlap(..)) {
            let message =
                format!("an overlap rule is for presentation only, and `{id}` changes the game");
            self.error(
                "overlap-changes-game",
                place(),
                message,
                "fire that rule's signal from the game's own collision code",
            );
        }
        Some(inner)
    }
}

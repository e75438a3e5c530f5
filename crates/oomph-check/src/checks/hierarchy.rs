//! Signals that are too big for what they mean.

use std::collections::HashSet;

use oomph::model::{Class, Role, RuleSet};

use crate::budget::{Budget, is_big, is_common};
use crate::findings::Finding;
use crate::study::{Beat, SLACK_S, Signal, Study};
use crate::text::{listed, number, seconds};
use crate::words::{ENEMY, Words};

pub(crate) const MOST_HIGH_SIGNALS: usize = 7;
/// The longest dip of an ordinary hit, and the depth of the one that the player's own hit gets.
const MILD_DIP: (f64, f64) = (0.15, 0.7);

pub(super) fn check(study: &Study, found: &mut Vec<Finding>) {
    found.extend(too_much_juice(study));
    found.extend(generic_particles(study));
    outdone_deaths(study, found);
    for signal in study.triggers() {
        found.extend(dip(signal));
        found.extend(over_budget(signal, study.set));
    }
}

fn too_much_juice(study: &Study) -> Option<Finding> {
    let allowed = |signal: &&Signal| {
        let mut names = signal.rules.iter().flat_map(|rule| &rule.allow);
        names.any(|name| name == "too-much-juice")
    };
    let high = study.triggers().filter(|signal| signal.is_high(study.set));
    let mut high: Vec<_> = high.filter(|signal| !allowed(signal)).collect();
    high.sort_by_key(|signal| {
        std::cmp::Reverse(signal.class().unwrap_or(Class::EnemyHit).priority())
    });
    let surplus = high.get(MOST_HIGH_SIGNALS..)?;
    let message = format!(
        "{} signals are high-juice, and more than seven compete with each other: {}",
        high.len(),
        listed(high.iter().map(|signal| &signal.trigger))
    );
    let fix = format!(
        "take the shake, screen flash or change of time from the least important, such as {}",
        listed(surplus.iter().map(|signal| &signal.trigger))
    );
    Some(Finding::new(
        "too-much-juice",
        surplus.first()?.place(),
        message,
        fix,
    ))
}

fn is_of_thing(signal: &Signal) -> bool {
    let words = Words::of(signal.trigger.name());
    signal.class() == Some(Class::EnemyDeath)
        && !words.has(ENEMY)
        && !words.has("die dead death kill")
}

fn outdone_deaths(study: &Study, found: &mut Vec<Finding>) {
    let is_death = |signal: &&Signal| {
        use Class::{BossDeath, EnemyDeath, PlayerDeath};
        matches!(signal.class(), Some(PlayerDeath | BossDeath | EnemyDeath))
            // By its name alone, `bullet_destroyed` would be a death.
            && (signal.declared_class().is_some() || !is_of_thing(signal))
            && !signal.is_part
            && signal.beats().next().is_some()
    };
    let deaths = study.triggers().filter(is_death);
    let deaths = deaths.map(|signal| (signal, signal.largest(study.set).weight()));
    let Some((death, smallest)) = deaths.min_by(|a, b| a.1.total_cmp(&b.1)) else {
        return;
    };
    for signal in study
        .triggers()
        .filter(|it| it.class().is_some_and(is_common) && !it.is_part)
    {
        let weight = signal.usual(study.set).weight();
        // The margin keeps a light hit-pause on the budget's hit from outdoing the budget's death.
        if weight > 1.25 * smallest + 0.1 && signal.signature().is_none() {
            let message = format!(
                "`{}` is common, yet it is bigger than `{}` (a weight of {} against {}), so the death will feel like nothing",
                signal.trigger,
                death.trigger,
                number(weight),
                number(smallest)
            );
            let fix = "make its shake, flash and pause smaller, or the death's larger";
            let finding = Finding::new("outdoes-death", signal.place(), message, fix);
            found.push(finding.of(signal).of(death));
        }
    }
}

fn dip(signal: &Signal) -> Option<Finding> {
    signal
        .class()
        .filter(|class| is_common(*class) && *class != Class::Ui)?;
    let is_dip =
        |beat: &Beat| beat.slowness().is_some() && !signal.is_rare(beat) && !beat.is_held();
    let runs = signal
        .takes
        .iter()
        .filter_map(|take| take.longest_run(is_dip));
    let run = runs.min_by(|a, b| a.length_s.total_cmp(&b.length_s))?;

    // With a curve, the ordinary hit gets the shallow end.
    let speed = crate::study::most(run.last.facts().speed?);
    let mild = run.length_s <= MILD_DIP.0 + SLACK_S && speed >= MILD_DIP.1;
    let message = format!(
        "every `{}` slows the whole game to {} for {}, and a run of them reads as lag",
        signal.trigger,
        number(speed),
        seconds(run.length_s)
    );
    let fix =
        r#"use a `hit_pause` with "scope": "targets", or keep the dip for heavy hits with `when`"#;
    let finding = Finding::new("dip-on-common-hit", run.last.at(&["type"]), message, fix);
    (speed < 1.0 && run.length_s > 0.0).then(|| finding.note_if(mild).of_beat(signal, run.last))
}

fn generic_particles(study: &Study) -> Option<Finding> {
    let emits = study
        .triggers()
        .filter(|it| !it.is_part)
        .flat_map(|signal| {
            signal
                .beats()
                .filter_map(move |beat| Some((signal, beat, beat.facts().particles?)))
        });
    let mut emits: Vec<_> = emits.collect();
    let (signal, beat, first) = *emits.last()?;
    if emits
        .iter()
        .any(|(_, _, it)| it.preset != first.preset || it.color != first.color)
    {
        return None;
    }
    emits.dedup_by_key(|(signal, ..)| &signal.trigger);
    // The budget itself gives dust to several classes, and hits of one class may look alike.
    let unsuited = (emits.iter().map(|(signal, ..)| signal))
        .filter(|it| {
            it.declared_class()
                .is_none_or(|class| Budget::of(class).preset != first.preset)
        })
        .map(|signal| signal.class().ok_or(&signal.trigger));
    let message = format!(
        "all {} signals with particles use `{}`, so they all look alike: {}",
        emits.len(),
        first.preset,
        listed(emits.iter().map(|(signal, ..)| &signal.trigger))
    );
    let fix = "suit each to its event: `spark_burst` for metal, `blood` for flesh, `dust` for ground, `confetti` for joy";
    let finding = Finding::new("generic-particles", beat.at(&["preset"]), message, fix);
    (emits.len() >= 4 && unsuited.collect::<HashSet<_>>().len() >= 3)
        .then(|| finding.of_beat(signal, beat))
}

fn over_budget(signal: &Signal, set: &RuleSet) -> Option<Finding> {
    let class = signal.declared_class();
    let budget = class.map_or(Budget::LARGEST, Budget::of);
    // Where a row gives none of something, this much is still not far over.
    let (shake, flash, particles, lost_s) = match class {
        Some(class) if is_big(class) => (0.6, 0.4, 60.0, 0.8),
        Some(Class::Explosion) => (0.2, 0.4, 15.0, 0.4),
        Some(Class::EnemyHit | Class::EnemyDeath | Class::PlayerHit) => (0.15, 0.2, 15.0, 0.3),
        _ => (0.15, 0.15, 15.0, 0.1),
    };
    let size = signal.usual(set);
    type Picks = fn(&Beat) -> bool;
    let measures: [(&str, f64, f64, f64, f64, Picks); 4] = [
        (
            "a shake of magnitude {}",
            size.shake,
            budget.shake,
            2.0,
            shake,
            Beat::is_shake,
        ),
        (
            "a screen flash of alpha {}",
            size.flash,
            budget.flash,
            2.0,
            flash,
            |beat| beat.role() == Role::ScreenFlash,
        ),
        (
            "{} particles",
            size.particles,
            budget.particles,
            4.0,
            particles,
            |beat| beat.role() == Role::Particles || beat.facts().shards.is_some(),
        ),
        (
            "{} s of lost play time",
            size.lost_s,
            budget.lost_s,
            2.0,
            lost_s,
            |beat| beat.is_global_pause() || beat.slowness().is_some(),
        ),
    ];
    let over = measures.iter().filter(|(_, used, given, times, slack, _)| {
        *used > (given * times).max(given + slack) + 1e-6
    });
    let over: Vec<_> = over.collect();
    let picks = over.first()?.5;
    let beat = signal.beats().find(|beat| picks(beat))?;
    let parts = over.iter().map(|(what, used, given, ..)| {
        let used = what.replace("{}", &number(*used).to_string());
        format!("{used} against {}", number(*given))
    });
    let (row, fix) = match class {
        Some(class) => (
            format!("the budget of `{}`", class.name()),
            format!(
                "bring it near the budget, since {}; or give it another `class`",
                budget.reason
            ),
        ),
        None => (
            "the largest budget".into(),
            "bring it near that budget".into(),
        ),
    };
    let parts = parts.collect::<Vec<_>>().join(", and ");
    let message = format!("`{}` is far over {row}: it has {parts}", signal.trigger);
    let place = beat.at(&[
        "magnitude",
        "trauma",
        "alpha",
        "count",
        "rate",
        "duration_s",
        "frames",
    ]);
    Some(Finding::new("over-budget", place, message, fix).of_beat(signal, beat))
}

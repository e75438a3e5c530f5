//! Controls that answer late, or ask for frame-perfect presses.

use oomph::Name;
use oomph::control::{Combo, Phase};
use oomph::model::{Class, is_built_in};
use oomph_format::{Place, Placed};

use crate::findings::Finding;
use crate::study::{FRAME_S, SLACK_S, Signal, Study};
use crate::text::frames;
use crate::words::{ENEMY, PLAYER, Words};

const LONGEST_ANTICIPATION_S: f64 = 3.0 * FRAME_S;
/// A window shorter than this is one of a frame or two.
const SHORTEST_WINDOW_S: f64 = 2.5 * FRAME_S;

pub(super) fn check(study: &Study, found: &mut Vec<Finding>) {
    for (name, tuning) in &study.set.movement {
        let (wall, dash, roll) = (&tuning.wall_jump, &tuning.dash, &tuning.roll);
        let windows = [
            ("coyote_s", "coyote time", tuning.coyote_s, true),
            ("buffer_s", "jump buffer", tuning.buffer_s, true),
            (
                "wall_jump",
                "wall jump's coyote time",
                wall.coyote_s,
                wall.enabled,
            ),
            (
                "wall_jump",
                "wall jump's buffer",
                wall.buffer_s,
                wall.enabled,
            ),
            ("dash", "dash's buffer", dash.buffer_s, dash.enabled),
            ("roll", "roll's buffer", roll.buffer_s, roll.enabled),
        ];
        for (key, what, length_s, _) in windows.into_iter().filter(|it| it.3) {
            let what = format!("the {what} of `{name}`");
            found.extend(window(&what, length_s, || {
                tuning.place.key_or_whole(&[key])
            }));
        }
    }
    let combos = study.set.combos.iter();
    for (name, combo) in combos.filter(|(_, combo)| !is_built_in(combo.place.file())) {
        check_combo(name, combo, found);
    }
    found.extend(study.triggers().filter_map(late_answer));
}

fn window(what: &str, length_s: f64, place: impl FnOnce() -> Place) -> Option<Finding> {
    (length_s < SHORTEST_WINDOW_S).then(|| {
        let message = format!(
            "{what} is {}, so presses that feel on time will be dropped",
            frames(length_s)
        );
        let fix = "give it 5 to 10 frames, which is 0.08 to 0.17 s";
        // A window of 0 has been turned off on purpose.
        Finding::new("tight-window", place(), message, fix).note_if(length_s == 0.0)
    })
}

fn check_combo(name: &Name, combo: &Placed<Combo>, found: &mut Vec<Finding>) {
    if Words::of(name).has(ENEMY) {
        return;
    }
    let what = format!("the buffer of `{name}`");
    let place = || combo.place.key_or_whole(&["buffer_frames"]);
    found.extend(window(&what, combo.buffer_frames * FRAME_S, place));
    // Only a player cancels one move into another.
    let is_players = Words::of(name).has(PLAYER)
        || combo
            .actions
            .values()
            .any(|action| !action.cancels.is_empty());
    for (action_name, action) in &combo.actions {
        for cancel in &action.cancels {
            let from = cancel
                .from_frame
                .unwrap_or(action.start_of(Phase::Recovery));
            let open = (cancel.until_frame.unwrap_or(action.frames()) - from).max(1.0);
            let what = format!("the window from `{action_name}` into `{}`", *cancel.into);
            let place = || cancel.place.key_or_whole(&["until_frame", "from_frame"]);
            found.extend(window(&what, open * FRAME_S, place));
        }
        let wind_up_s = action.anticipation_frames * FRAME_S;
        if wind_up_s > LONGEST_ANTICIPATION_S + SLACK_S && !Words::of(action_name).has(ENEMY) {
            let written = combo
                .place
                .key("actions")
                .and_then(|it| it.key(action_name));
            let place = written.unwrap_or(combo.place.clone());
            let message = format!(
                "`{action_name}` winds up for {}; for a player, over 3 feels like input lag",
                frames(wind_up_s)
            );
            let fix = "use 1 to 3 frames, and put the weight in the recovery; if the combo is an enemy's, put `enemy` or `boss` in its name";
            let place = place.key_or_whole(&["anticipation_frames"]);
            found.push(Finding::new("slow-anticipation", place, message, fix).note_if(!is_players));
        }
    }
}

/// A player's action whose first effect is delayed.
fn late_answer(signal: &Signal) -> Option<Finding> {
    let is_action = matches!(
        signal.class()?,
        Class::Movement | Class::WeaponFire | Class::Ui
    );
    let felt = signal.beats().filter(|it| it.is_picture() || it.is_sound());
    let first = felt.min_by(|a, b| a.start_s.total_cmp(&b.start_s))?;
    let late = first.start_s > LONGEST_ANTICIPATION_S + SLACK_S;
    (is_action && late && !signal.is_part && !Words::of(signal.trigger.name()).has(ENEMY)).then(
        || {
            let message = format!(
                "nothing answers `{}` for {}; for a player, over 3 feels like input lag",
                signal.trigger,
                frames(first.start_s)
            );
            let fix = "start a sound or a squash at once";
            Finding::new("slow-anticipation", first.at(&["delay_s"]), message, fix)
                .of_beat(signal, first)
        },
    )
}

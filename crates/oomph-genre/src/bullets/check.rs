//! What the search means for the designer.

use oomph_format::Place;

use super::search::Search;
use super::{Spec, figure};
use crate::Report;
use crate::draw::Figure;
use crate::report::counted;

pub(crate) fn study(spec: &Spec, place: &Place, report: &mut Report, draw: bool) -> Option<Figure> {
    let emitters = place.key_or_whole(&["emitters"]);
    let Some(search) = Search::new(spec) else {
        let message = "the pattern is too much to search for a safe path".into();
        let fix = "check a shorter `duration_s`, a smaller `arena`, or fewer or faster bullets";
        report.error("too-complex", &emitters, message, fix);
        return None;
    };
    let seconds = |tick: usize| tick as f64 * search.tick_s;
    let across = 2.0 * spec.player.hitbox;
    report.say(format!(
        "{} over {:.1} s, against a hitbox {across} px across that moves at {} px/s.",
        counted(search.flights.len(), "bullet"),
        seconds(search.ticks),
        spec.player.speed,
    ));
    let lane = search.lane(spec.player.hitbox);
    match &lane {
        Err(tick) => {
            let message = format!("no safe place is left at {:.2} s", seconds(*tick));
            report.say(format!("No path survives: {message}."));
            let fix = "open a gap with fewer, smaller or slower bullets around then";
            report.error("no-safe-path", &emitters, message, fix);
        }
        Ok(lane) => {
            let width = 2.0 * lane.radius;
            let when = lane
                .tick
                .map(|tick| format!("{width:.1} px wide, at {:.2} s", seconds(tick)));
            let size = when.unwrap_or(format!("over {width:.0} px wide"));
            report.say(format!("A path survives. Its narrowest lane is {size}."));
            if width < across + spec.player.spare {
                let spare = width - across;
                let message = format!("the narrowest lane is {size}: {spare:.1} px to spare");
                let fix = "widen the gap, or lower the player's `spare` if it is meant";
                report.warn("narrow-lane", &emitters, message, fix);
            }
        }
    }
    report.say(format!(
        "Searched on a grid of {:.1} px, erring towards danger.",
        search.cell
    ));
    if let Some(aimed) = spec.emitters.iter().find(|emitter| emitter.is_aimed()) {
        let [x, y] = spec.player.aimed_at.unwrap_or(spec.start());
        let message = format!(
            "aimed fire is assumed to aim at [{x}, {y}] throughout; in play it follows the player"
        );
        let fix = "set the player's `aimed_at` to check another place";
        report.note("aim-assumed", &aimed.place, message, fix);
    }
    draw.then(|| figure::draw(spec, &search, &lane))
}

//! Plays a beat through the core, as a game would.

use oomph::model::Entry;
use oomph::trace::{Action, Recording};
use oomph::{Body, Camera, Capacities, Datum, Event, Frame, Player, Rules};

use crate::FPS;
use crate::script::Beat;
use crate::stage::Stage;

/// One frame of a beat.
pub struct Moment<'a> {
    pub number: usize,
    pub frame: &'a Frame,
    pub stage: &'a Stage,
    pub journal: &'a [Entry],
    /// Whether every action is past and every effect has ended.
    pub at_rest: bool,
}

/// How many of the rules' pixels make one of the stage's. The stage grows with the rules' `scale`,
/// so that effects are the size beside its figures that they are beside the game's.
pub fn scale(rules: Option<&Rules>) -> f32 {
    rules.map_or(1.0, |rules| rules.rule_set().settings.scale.fixed() as f32)
}

fn grown(body: Body, scale: f32) -> Body {
    let placed = body.placed(body.space, body.position.map(|part| part * scale));
    placed
        .reaching(body.head * scale, body.feet * scale)
        .spanning(body.sides[0] * scale, body.sides[1] * scale)
}

fn scaled(original: &Event, scale: f32) -> Event {
    let grown = |body| grown(body, scale);
    let mut event = original.clone();
    event.target = event.target.map(grown);
    for (_, body) in &mut event.parts {
        *body = grown(*body);
    }
    for (_, body) in &mut event.children {
        *body = grown(*body);
    }
    for (key, value) in original.payload.iter() {
        match *value {
            Datum::Vector2(point) => event.payload.set(key, point.map(|part| part * scale)),
            Datum::Body(body) => event.payload.set(key, grown(body)),
            _ => {}
        }
    }
    event
}

/// Shows `watch` each frame, for as long as it returns `true`. With no rules, the juice is off.
pub fn play(rules: Option<&Rules>, beat: &Beat, mut watch: impl FnMut(&Moment<'_>) -> bool) {
    let scale = scale(rules);
    let actions = beat.actions.iter().filter(|_| rules.is_some());
    let recording = Recording::from_iter(actions.map(|(t, action)| match action {
        Action::Fire(event) => (*t, Action::Fire(scaled(event, scale))),
        Action::Transition(event) => (*t, Action::Transition(scaled(event, scale))),
        Action::SetParameter(change) => {
            let mut change = change.clone();
            change.target = change.target.map(|body| grown(body, scale));
            (*t, Action::SetParameter(change))
        }
        other => (*t, other.clone()),
    }));
    let mut player = Player::with(
        rules.cloned().unwrap_or_default(),
        beat.seed,
        Capacities::default(),
    );
    let mut camera = Camera::default();
    camera.size = camera.size.map(|side| side * scale);
    player.set_cameras([camera]);
    player.keep_journal(true);
    // A rule that holds by default would play in every clip, and none would come to rest.
    if !beat
        .actions
        .iter()
        .any(|(_, it)| matches!(it, Action::SetParameter(_)))
    {
        player.mute_parameter_triggers();
    }
    player.comfort_mut().flash_limiter = beat.flash_limiter;

    let mut stage = Stage::new(beat.staging, scale, beat.lead);
    let mut playback = recording.play(FPS as f64);
    let pauses = Vec::from_iter(beat.actions.iter().filter_map(|(t, action)| match action {
        Action::Pause(paused) => Some((*t, *paused)),
        _ => None,
    }));
    for number in 0..beat.frames {
        let now_s = playback.time_s();
        player.follow_targets(|id| stage.locate(id));
        let frame = playback.step_in(&mut player, &mut stage);
        stage.obey(frame);
        let journal: Vec<_> = player.drain_journal().collect();
        let moment = Moment {
            number,
            frame: player.frame(),
            stage: &stage,
            journal: &journal,
            at_rest: playback.is_done() && !player.is_playing(),
        };
        if !watch(&moment) {
            return;
        }
        if !pauses
            .iter()
            .rfind(|(t, _)| *t <= now_s)
            .is_some_and(|it| it.1)
        {
            stage.advance(player.frame());
        }
    }
}

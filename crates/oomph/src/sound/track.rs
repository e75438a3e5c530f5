//! The `music` section: tracks, their stems and their states.

use oomph_format::{Data, Declared, Field, Map, Name, Node, Reader, Shape, Unit, declare};

use crate::sound::cue::Layer;
use crate::sound::short::Short;
use crate::value::number::{Formula, Value};

/// The state that every track has, in which it stops.
pub(crate) const OFF: &str = "off";
pub(crate) const MOST_STEMS: usize = 16;
const LONGEST_STEM_S: f64 = 120.0;

declare! {
    /// A piece of music: stems that loop in step, and named states that say which are heard.
    pub struct Track {
        /// Its tempo, in beats a minute.
        bpm: f64 = 120, limits(20.0, 400.0);
        /// How many beats make a bar.
        beats_per_bar: u32 = 4, limits(1.0, 32.0);
        /// How many bars its synth stems last. Files loop at their own length.
        bars: u32 = 4, limits(1.0, 128.0);
        /// Its parts, up to 16. Each is a file or a recipe.
        stems: Map<Short<Layer>>;
        /// The stems that each state plays: a list of names, or each name with its level. That may
        /// follow a parameter, and is then silent at −80.
        states: Map<Mix>, unit(Unit::Decibels), limits(-80.0, 12.0);
        /// The level of the whole track.
        volume_db: f64 = 0, unit(Unit::Decibels), limits(-80.0, 24.0);
        /// The bus that it plays on.
        bus: Name = "Music";
/// Whether its pitch and tempo fall in slow motion. A hit-pause never changes them.
follow_time: bool = false;
    }
    checked by check_track;
}

impl Track {
    /// The length of a beat.
    pub fn beat_s(&self) -> f64 {
        60.0 / self.bpm
    }

    /// The length of a bar.
    pub fn bar_s(&self) -> f64 {
        self.beat_s() * f64::from(self.beats_per_bar)
    }
}

fn check_track(track: &mut Track, node: &Node, reader: &mut Reader) {
    let written = |key| node.get(key).map_or(&[][..], Node::entries);
    let (stems, states) = (written("stems"), written("states"));
    if !(1..=MOST_STEMS).contains(&stems.len()) || states.is_empty() {
        let message = format!("a track needs from 1 to {MOST_STEMS} stems, and a state");
        let fix = r#"write `"stems": { "pad": "pad.ogg" }, "states": { "explore": ["pad"] }`"#;
        reader.error("bad-track", node, message, fix);
        return track.stems.clear();
    }
    let music = Some((track.bar_s(), track.bars));
    for stem in stems {
        let Some(layer) = track.stems.get(&stem.key) else {
            continue;
        };
        if layer.offset_s > 0.0 || layer.file.len() > 1 || layer.variations > 1 {
            let message = "a stem can have no offset and no variations";
            let fix = "remove them: stems start together, and loop";
            reader.error("bad-track", &stem.value, message, fix);
        }
        if !layer.fits(music, LONGEST_STEM_S, &stem.value, reader) {
            track.stems.shift_remove(&stem.key);
        }
    }
    for state in states {
        let place = reader.place(&state.value);
        if state.key == OFF {
            let message = "`off` is the state in which music stops";
            reader.error_at("bad-track", place.clone(), message, "choose another name");
        }
        let known = || stems.iter().map(|stem| stem.key.as_str());
        for name in track
            .states
            .get(&state.key)
            .iter()
            .flat_map(|mix| mix.0.keys())
        {
            if !known().any(|stem| stem == name) {
                reader.unknown("unknown-name", place.clone(), "stem", name, known());
            }
        }
    }
}

/// The level in decibels of each stem that a state plays.
#[derive(Clone, Debug)]
pub struct Mix(pub Map<Value>);

impl Declared for Mix {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Vec::<Name>::shape(), Map::<Value>::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        if !matches!(node.data, Data::List(_)) {
            let levels = Map::<Value>::read(node, field, reader)?;
            let is_of_event =
                |it: &Value| it.follower.is_none() && !matches!(it.formula, Formula::Literal(_));
            for (stem, _) in levels.iter().filter(|(_, level)| is_of_event(level)) {
                let message = "a stem's level is a number, or follows a parameter";
                let fix = r#"write { "from": "@parameter.intensity", "map": [[0, -80], [1, 0]] }"#;
                reader.error("bad-track", node.get(stem)?, message, fix);
            }
            return Some(Self(levels));
        }
        let names = Vec::<Name>::read(node, field, reader)?;
        Some(Self(
            names.into_iter().map(|name| (name, 0.0.into())).collect(),
        ))
    }
}

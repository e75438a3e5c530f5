//! Signature sequences, each unlike the others.

use oomph::model::{Class, Genre};
use serde_json::Value;

use crate::words::Words;

/// What a moment is about, with its colour and its particles. The words of its description choose
/// among them.
#[rustfmt::skip]
const MOODS: [(&str, &str, &str); 7] = [
    ("gold treasure victory sun dawn sunrise crown light", "#ffd24a", "sparkles"),
    ("fire flame burn lava dragon forge volcano", "#ff7a2e", "embers"),
    ("ice frost snow water sea storm rain lightning sky", "#7fc8ff", "spark_burst"),
    ("magic spell ghost void portal dream dark shadow", "#b478ff", "sparkles"),
    ("blood rage war betray alarm sacrifice", "#ff4f5e", "embers"),
    ("forest garden heal bloom spring poison tree", "#7dffa0", "confetti"),
    ("collapse fall quake ruin crumble bridge cave", "#e4dccd", "dust"),
];
/// The mood of the player's death, unless its words choose another.
const BLOOD: usize = 4;
const FILTERS: [&str; 5] = [
    "letterbox",
    "vignette",
    "radial_blur",
    "chromatic_aberration",
    "desaturation",
];
/// Transpositions that keep the built-in stingers between 1.2 and 2.5 s.
const PITCHES: [f64; 4] = [1.0, 1.122, 1.26, 1.059];

/// Hands out sequences, and remembers what it has used.
pub(super) struct Sequences {
    genre: Genre,
    moods: Vec<usize>,
}

impl Sequences {
    pub fn new(genre: Genre) -> Self {
        Self {
            genre,
            moods: Vec::new(),
        }
    }

    /// The effects of one moment, in the order that they start: effect, sound, camera, text.
    pub fn next(&mut self, class: Option<Class>, title: &str, description: &str) -> Vec<String> {
        let words = Words::of(&format!("{title} {description}"));
        let uses = |mood: &usize| self.moods.iter().filter(|used| *used == mood).count();
        let jars = |mood: usize| class == Some(Class::PlayerDeath) && mood != BLOOD;
        let mood = (0..MOODS.len())
            .min_by_key(|mood| (!words.has(MOODS[*mood].0), jars(*mood), uses(mood)));
        let (nth, mood) = (self.moods.len(), mood.unwrap_or_default());
        self.moods.push(mood);
        let (_, color, preset) = MOODS[mood];
        let (filter, pitch) = (FILTERS[nth % FILTERS.len()], PITCHES[nth % PITCHES.len()]);
        let (cue, shake, slow, pattern) = match class {
            Some(Class::BossDeath) => ("stinger_boss", Some((1.0, 0.8)), Some((0.2, 0.8)), "burst"),
            Some(Class::BossEntrance) => ("stinger_boss", Some((0.5, 0.5)), None, "burst"),
            Some(Class::PlayerDeath) => (
                "stinger_defeat",
                Some((0.8, 0.6)),
                Some((0.3, 0.5)),
                "burst",
            ),
            Some(Class::Ending) => ("stinger_ending", None, None, "ambient"),
            Some(Class::LevelClear) => ("stinger_victory", None, None, "rain"),
            _ => ("fanfare", None, Some((0.4, 0.5)), "burst"),
        };
        let calm = self.genre == Genre::Puzzle;
        let spread = if pattern == "burst" {
            r#""speed": 2"#
        } else {
            r#""duration_s": 1.2"#
        };
        // Braces in a banner name payload keys.
        let text = Value::from(title.replace(['{', '}'], "").to_uppercase());
        let effects = [
            Some(format!(
                r#""flash_overlay", "color": "{color}", "alpha": 0.3, "duration_s": 0.3"#
            )),
            Some(format!(
                r#""particle_emit", "preset": "{preset}", "color": "{color}", "pattern": "{pattern}", "count": 50, {spread}"#
            )),
            Some(format!(r#""play_sound", "cue": "{cue}", "pitch": {pitch}"#)),
            shake.filter(|_| !calm).map(|(size, length)| {
                format!(r#""camera_shake", "magnitude": {size}, "duration_s": {length}"#)
            }),
            slow.filter(|_| !calm).map(|(scale, length)| {
                format!(r#""time_scale", "scale": {scale}, "duration_s": {length}"#)
            }),
            Some(format!(
                r#""screen_effect", "kind": "{filter}", "strength": 0.5, "delay_s": 0.1, "in_s": 0.3, "duration_s": 2"#
            )),
            Some(format!(
                r#""camera_zoom", "zoom": {}, "delay_s": 0.2, "in_s": 0.5, "out_s": 0.7, "duration_s": 2"#,
                if calm { 1.05 } else { 1.15 }
            )),
            Some(format!(
                r#""banner", "text": {text}, "color": "{color}", "size": {}, "delay_s": 0.6, "duration_s": 1.8"#,
                banner_size(title)
            )),
        ];
        effects
            .into_iter()
            .flatten()
            .map(|keys| format!(r#"{{ "type": {keys} }}"#))
            .collect()
    }
}

/// The size at which a title fits across a 4:3 screen.
fn banner_size(title: &str) -> f64 {
    crate::text::number((1.8 / title.chars().count() as f64).clamp(0.04, 0.12))
}

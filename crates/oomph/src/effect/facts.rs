//! What the loader and the tools can ask of an effect, whatever its kind.

use oomph_format::{Map, Name, Placed};

use crate::color::Color;
use crate::files::Asset;
use crate::library::preset::Pattern;
use crate::sound::cue::Climb;
use crate::value::bindable::{Bindable, Text};
use crate::value::given::Given;
use crate::value::number::Value;
use crate::value::texture::Texture;

/// What an effect names, and what it spends of a signal's budget.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Facts<'a> {
    /// The id of the rule that it runs.
    pub plays: Option<&'a Name>,
    /// The text that it shows.
    pub text: Option<&'a Text>,
    /// The texture that it draws.
    pub texture: Option<&'a Texture>,
    /// The font that it writes with.
    pub font: Option<&'a Asset>,
    /// What it passes to a method.
    pub args: &'a [Given],
    /// What it hands to the user's own code by name.
    pub values: Option<&'a Map<Given>>,
    /// The scene that it spawns.
    pub scene: Option<&'a Asset>,
    /// The particles that it emits.
    pub particles: Option<Emission<'a>>,
    /// The cue that it plays.
    pub cue: Option<Playback<'a>>,
    /// The music that it asks for.
    pub music: Option<MusicChange<'a>>,
    /// The buses that it ducks, each with its weight. Empty for those of the settings.
    pub ducks: Option<&'a Map<f64>>,
    /// The buses that it filters.
    pub filters: &'a [Name],
    /// How hard it shakes the view.
    pub shake: Option<ShakeSize<'a>>,
    /// The colour and the alpha with which it flashes the screen.
    pub flash: Option<(&'a Bindable<Color>, &'a Value)>,
    /// The speed at which it runs the game.
    pub speed: Option<&'a Value>,
    /// How long it takes to move the view somewhere else, and back.
    pub glide_s: Option<[f64; 2]>,
    /// The node that it sends things to.
    pub destination: Option<&'a Bindable<Name>>,
    /// The signal that it fires.
    pub fires: Option<&'a Name>,
    /// Whether it goes by what its target says.
    pub reads_text: bool,
    /// Whether it draws a replica of its target.
    pub copies_target: bool,
    /// Whether it has no length in it, and so is the same at any `scale`.
    pub ignores_scale: bool,
    /// Whether it stays in the level, so that nobody waits for its end.
    pub stays: bool,
    /// How many shards it breaks its target into.
    pub shards: Option<&'a Value>,

    /// Whether it freezes the whole game.
    pub freezes_game: bool,
    /// Whether game code is given the payload that was fired.
    pub hands_over_payload: bool,
}

impl<'a> Facts<'a> {
    pub(crate) fn ignoring_scale() -> Self {
        Self {
            ignores_scale: true,
            ..Self::default()
        }
    }

    /// The files that it hands to the user's own code.
    pub fn given_files(self) -> impl Iterator<Item = &'a Asset> {
        let named = self.values.into_iter().flat_map(Map::values);
        self.args.iter().chain(named).filter_map(Given::asset)
    }

    /// Every file that it names, but for sounds.
    pub fn assets(self) -> impl Iterator<Item = &'a Asset> {
        let own = [self.texture.and_then(Texture::asset), self.font, self.scene];
        own.into_iter().flatten().chain(self.given_files())
    }
}

/// A preset, and what an effect puts in place of the preset's own.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "these are the keys of `particle_emit`")]
pub struct Emission<'a> {
    pub preset: &'a Name,
    pub pattern: Option<Pattern>,
    pub color: Option<&'a Bindable<Color>>,
    pub count: Option<&'a Value>,
    pub rate: Option<&'a Value>,
}

/// A cue, and what an effect puts in place of the cue's own.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "these are the keys of `play_sound`")]
pub struct Playback<'a> {
    pub name: &'a Placed<Name>,
    pub bus: Option<&'a Name>,
    pub pitch: &'a Value,
    pub combo: Option<&'a Climb>,
}

/// A state of the music.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "these are the keys of `music_state`")]
pub struct MusicChange<'a> {
    pub state: &'a Placed<Name>,
    pub track: Option<&'a Placed<Name>>,
    pub stinger: Option<&'a Placed<Name>>,
}

/// The size of a shake, given in at most one of two ways.
#[derive(Clone, Copy, Debug)]
pub struct ShakeSize<'a> {
    /// From 0 to 1.
    pub trauma: Option<&'a Value>,
    /// The square of that.
    pub magnitude: Option<&'a Value>,
}

impl<'a> ShakeSize<'a> {
    /// The trauma of a shake that gives neither.
    pub const USUAL_TRAUMA: f64 = 0.5;

    /// Whichever is given.
    pub fn written(self) -> Option<&'a Value> {
        self.trauma.or(self.magnitude)
    }
}

/// An effect in a few words.
#[derive(Clone, Debug)]
pub struct Summary<'a> {
    /// With `{}` where each of `words` goes.
    pub template: &'static str,
    /// Its values, which each tool writes in its own way.
    pub words: Vec<Word<'a>>,
}

/// One value of a [`Summary`].
#[derive(Clone, Copy, Debug)]
pub enum Word<'a> {
    /// The name of something of the user's.
    Name(&'a str),
    /// One of the format's own choices.
    Choice(&'static str),
    /// Text that the player reads.
    Text(&'a Text),
    /// A number.
    Amount(&'a Value),
    /// A colour.
    Color(&'a Bindable<Color>),
    /// A shake's magnitude.
    Shake(ShakeSize<'a>),
    /// A number of particles.
    Count(Emission<'a>),
}

impl<'a> Summary<'a> {
    /// The whole of it, with each value as `write` has it.
    pub fn render(&self, write: impl Fn(Word<'a>) -> String) -> String {
        let mut words = self.words.iter().map(|word| write(*word));
        let runs = self.template.split("{}");
        runs.map(|run| run.to_owned() + &words.next().unwrap_or_default())
            .collect()
    }

    pub(crate) fn of<const N: usize>(template: &'static str, words: [Word<'a>; N]) -> Option<Self> {
        let words = words.into();
        Some(Self { template, words })
    }
}

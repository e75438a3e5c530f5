//! One rehearsal from start to end, measured.

use oomph::model::{Effect, Entry, Role};
use oomph::sound::{Clip, ClipSource, SoundCommand};
use oomph::{Body, Camera, Command, Frame};
use oomph_audio::{Library, Mixer, Samples, Stereo};

use crate::rehearsal::{FPS, Rehearsal, Trial};
use crate::{json, level};

/// Half a minute. What lasts longer runs off the end.
const MOST_FRAMES: usize = 1800;
/// How long what is held, and what stays in the level, is shown.
pub(crate) const SHOWN_FRAMES: usize = 90;

/// The samples that a timeline is heard with.
pub struct Sounds<'a> {
    /// Those that have been made so far.
    pub library: &'a mut Library,
    /// Gives a sound file's samples, at the library's rate.
    pub decode: &'a dyn Fn(&str) -> Vec<Stereo>,
}

/// What one rehearsal did.
#[derive(Default)]
pub(crate) struct Take {
    /// The place of an effect in the rule, its first frame and its length.
    pub starts: Vec<(usize, [f64; 2])>,
    pub time: Vec<f32>,
    pub picture: Vec<f32>,
    pub sound: Vec<Stereo>,
    /// The last frame on which the rule was running.
    ended: usize,
    pub needs_death: bool,
}

impl Sounds<'_> {
    /// Gets the samples of what starts in a frame, and says whether anything does.
    fn ready(&mut self, frame: &Frame) -> bool {
        let plays = frame.commands.iter().filter_map(|command| match command {
            Command::Sound(SoundCommand::Play(play) | SoundCommand::PlayStem(play)) => Some(play),
            _ => None,
        });
        let parts = Vec::from_iter(plays.flat_map(|it| it.parts()));
        parts.iter().for_each(|it| self.add(&it.clip));
        !parts.is_empty()
    }

    fn add(&mut self, clip: &Clip) {
        if let (None, ClipSource::File(file)) = (self.library.samples(clip), clip.source()) {
            self.library.insert(
                clip,
                Samples::new(self.library.rate(), (self.decode)(file.path())),
            );
        }
    }

    pub(crate) fn per_frame(&self) -> usize {
        (f64::from(self.library.rate()) / FPS).round() as usize
    }
}

impl Take {
    /// Plays for `frames`, or else until nothing more happens. Only with `sounds` is anything heard.
    pub fn of(trial: &Trial, frames: Option<usize>, mut sounds: Option<&mut Sounds<'_>>) -> Self {
        let (mut take, mut rehearsal) = (Self::default(), Rehearsal::new(trial));
        let (mut mixer, mut watch_until) = (None::<Mixer>, 0);
        rehearsal.player.keep_journal(true);
        // It is beside the target, so that a view that travels there has a way to go.
        let beside = |it: Body| {
            Camera::new(
                0,
                it.space,
                [it.position[0] + 64.0, it.position[1], it.position[2]],
            )
        };
        rehearsal.player.set_cameras(trial.event.target.map(beside));
        for now in 0..frames.unwrap_or(MOST_FRAMES) {
            rehearsal.step(false, &mut ());
            for entry in rehearsal.player.drain_journal() {
                let Entry::Started {
                    rule,
                    effect: index,
                    late_s,
                    duration_s,
                    length_s,
                    ..
                } = entry
                else {
                    continue;
                };
                let effect = &rule.effect[index];
                if std::sync::Arc::ptr_eq(&rule, &trial.rule) {
                    // The bar is the length that can be dragged. The curve shows what lingers after it.
                    let is_burst = effect.kind.about().role == Role::Particles;
                    let own_s = length_s
                        .or(is_burst.then_some(0.0))
                        .filter(|_| duration_s.is_finite());
                    let duration_s = own_s.unwrap_or(duration_s);
                    take.starts
                        .push((index, [now as f64 - late_s * FPS, duration_s * FPS]));
                }
                take.needs_death |= effect.kind.about().role == Role::Remains
                    && json::value_at(&effect.place)["only_if_gone"] == true;
                if is_lasting(effect) {
                    watch_until = now + SHOWN_FRAMES;
                }
            }
            let frame = rehearsal.player.frame();
            take.time.push(level::of_time(frame));
            take.picture.push(level::of_picture(frame));
            if let Some(sounds) = &mut sounds {
                if sounds.ready(frame) {
                    let library = sounds.library.clone();
                    mixer
                        .get_or_insert_with(|| Mixer::new(library.clone()))
                        .set_library(library);
                }
                let heard = take.sound.len();
                take.sound.resize(heard + sounds.per_frame(), [0.0; 2]);
                if let Some(mixer) = &mut mixer {
                    mixer.play(frame);
                    mixer.render(&mut take.sound[heard..]);
                }
            }
            // Debris and music may never end, so once the rule has they are watched for a while only.
            let is_fading =
                frame.particle_count() > 0 || mixer.as_ref().is_some_and(Mixer::is_playing);
            if rehearsal.player.is_playing() {
                take.ended = now;
            }
            if frames.is_none()
                && now >= watch_until
                && now > take.ended + SHOWN_FRAMES * usize::from(is_fading)
            {
                break;
            }
        }
        take
    }

    /// Slow motion waits for its rule's pause, so it is read from the whole rule.
    pub fn slowed_by(&self, index: usize) -> Vec<f32> {
        let runs = Vec::from_iter(self.starts.iter().filter(|it| it.0 == index).map(|it| it.1));
        let runs_at = |now: f64| {
            runs.iter()
                .any(|[start, length]| (start - 1e-6..start + length).contains(&now))
        };
        (0..)
            .zip(&self.time)
            .map(|(now, level)| level * f32::from(runs_at(now.into())))
            .collect()
    }
}

/// Whether it is still there when its rule is over.
pub(crate) fn is_lasting(effect: &Effect) -> bool {
    effect.kind.facts().stays || effect.kind.about().role == Role::Music
}

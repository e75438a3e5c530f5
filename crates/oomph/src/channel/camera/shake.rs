//! Camera shake. The strongest shows; only the pool adds up.

use glam::DVec2;
use oomph_format::{Node, Reader, declare};

use crate::effect::about::{About, Channel, Clock, Role};
use crate::effect::facts::{Facts, ShakeSize, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::{Clocks, Running, Tie};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::library::Library;
use crate::math::noise;
use crate::space::{Camera, Id};
use crate::value::inputs::Inputs;
use crate::value::number::Value;

declare! {
    /// Shakes the view. Trauma is how hard, from 0 to 1, and the shake grows with its square. With a length, it
    /// fades out in that time. Without one, it adds to a shared total that never passes 1, and falls by
    /// `trauma_decay` each second.
    pub struct CameraShake {
        /// How hard. 0.5 unless this or `magnitude` is given.
        trauma: Option<Value>, limits(0.0, 1.0), good(0.2, 0.9);
        /// The size as a share of the maximum, which is trauma².
        magnitude: Option<Value>, limits(0.0, 1.0), good(0.05, 1.0);
    }
    checked by one_size;
}

fn one_size(shake: &mut CameraShake, node: &Node, reader: &mut Reader) {
    if let (Some(_), Some(magnitude)) = (&shake.trauma, node.get("magnitude")) {
        let message = "`trauma` and `magnitude` both give the size";
        reader.error(
            "conflicting-keys",
            magnitude,
            message,
            "keep one of them: magnitude is trauma²",
        );
    }
}

impl CameraShake {
    fn size(&self) -> ShakeSize<'_> {
        ShakeSize {
            trauma: self.trauma.as_ref(),
            magnitude: self.magnitude.as_ref(),
        }
    }
}

impl Kind for CameraShake {
    type Mixer = Shakes;
    const ABOUT: About = About::new(Channel::Camera, Role::Shake)
        .good(0.1, 0.5)
        .staged();

    fn start(&self, start: &mut Start<'_>, shakes: &mut Self::Mixer) {
        let magnitude = start.maybe_level(&self.magnitude).map(Size::Magnitude);
        let trauma = start.maybe_level(&self.trauma).map(Size::Trauma);
        let usual = Size::Trauma(ShakeSize::USUAL_TRAUMA.into());
        shakes.add(trauma.or(magnitude).unwrap_or(usual), start);
    }

    fn own_length_s(&self, library: Library<'_>, inputs: Inputs<'_>) -> Option<f64> {
        let most = |value: &Option<Value>| value.as_ref()?.most(inputs);
        let trauma = most(&self.trauma).or(most(&self.magnitude).map(f64::sqrt));
        Some(trauma.unwrap_or(ShakeSize::USUAL_TRAUMA) / library.settings.trauma_decay)
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            shake: Some(self.size()),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("shake {}", [Word::Shake(self.size())])
    }
}

#[derive(Clone, Debug)]
enum Size {
    Trauma(Level),
    Magnitude(Level),
}

impl Size {
    fn trauma(&self, read: impl FnOnce(&Level) -> f64) -> f64 {
        match self {
            Self::Trauma(level) => read(level),
            Self::Magnitude(level) => read(level).sqrt(),
        }
    }
}

#[derive(Clone, Debug)]
struct Shake {
    trauma: f64,
    /// What its trauma follows, if that is a parameter. The pools are filled only once.
    live: Option<Size>,
    /// Its trauma is in the pools. It runs only to hold its priority and to be stopped.
    pooled: bool,
}

/// One camera's pool and noise, on one clock.
#[derive(Clone, Copy, Debug, Default)]
struct Trauma {
    level: f64,
    level_at: f64,
    seed: u64,
    noise_from: f64,
}

impl Trauma {
    fn pool(&self, time: f64, decay: f64) -> f64 {
        let level = self.level - decay * (time - self.level_at).max(0.0);
        if level > decay * crate::math::INSTANT {
            level
        } else {
            0.0
        }
    }

    fn pour(&mut self, trauma: f64, time: f64, decay: f64) {
        self.level = (self.pool(time, decay) + trauma).clamp(0.0, 1.0);
        self.level_at = time;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Shakes {
    running: Pool<Shake>,
    /// Copies that added nothing. They count once the one that did is stopped, and are kept apart so
    /// that a crowd does not lengthen the search for each new shake.
    echoes: Pool<Shake>,
    stopped: Vec<Running<Shake>>,
    traumas: Vec<(Id, [Trauma; 3])>,
}

/// The strongest of the shakes that have a length of their own.
fn timed(shakes: &Pool<Shake>, camera: &Camera, clock: Clock, now: &Clocks) -> f64 {
    let timed = shakes
        .iter()
        .filter(|it| !it.what.pooled && it.span.clock == clock && !it.span.is_over(now));
    timed
        .map(|it| felt(it, camera) * it.span.decay(now))
        .fold(0.0, f64::max)
        .min(1.0)
}

/// Range scales the size of a shake, and trauma is its square root.
fn felt(shake: &Running<Shake>, camera: &Camera) -> f64 {
    shake.what.trauma * shake.origin.reach.share(camera).sqrt()
}

impl Shakes {
    pub fn new(capacity: usize) -> Self {
        Self {
            running: Pool::new(capacity, Tie::Event),
            echoes: Pool::new(capacity, Tie::Event),
            stopped: Vec::new(),
            traumas: Vec::new(),
        }
    }

    pub fn track(&mut self, cameras: &[Camera]) {
        for (index, camera) in cameras.iter().enumerate() {
            let known = self.traumas[index..]
                .iter()
                .position(|(id, _)| *id == camera.id);
            let at = known.map_or(self.traumas.len(), |known| index + known);
            if known.is_none() {
                // A cut to another camera in mid-shake goes on shaking.
                let replaced = self
                    .traumas
                    .get(index)
                    .filter(|(id, _)| cameras.iter().all(|it| it.id != *id));
                self.traumas
                    .push((camera.id, replaced.map(|old| old.1).unwrap_or_default()));
            }
            self.traumas.swap(index, at);
        }
        self.traumas.truncate(cameras.len());
    }

    pub fn clear(&mut self) {
        self.running.clear();
        self.echoes.clear();
        self.traumas.clear();
    }

    fn add(&mut self, size: Size, start: &mut Start<'_>) {
        let decay = start.library.settings.trauma_decay;
        let pooled = start.length_s.is_none() && !start.held;
        let (clock, time) = (start.span.clock, start.span.start);
        let mut then = start.now;
        then.0[clock as usize] = time;
        let outranks = |other: &Running<Shake>| {
            other.origin.priority > start.origin.priority && !other.span.is_over(&then)
        };
        let trauma = size.trauma(|level| level.at_start);
        let (Size::Trauma(level) | Size::Magnitude(level)) = &size;
        let is_live = level.is_live() && !pooled;
        let live = is_live.then_some(size);
        let shake = start.running(Shake {
            trauma,
            live,
            pooled,
        });
        let (mut fullest, mut adds, mut echoes) = (0.0_f64, false, false);
        let seed = start.values.rng.u64(..);
        for (index, camera) in start.cameras.iter().enumerate() {
            let (mut copies, mut outranked) = (0.0_f64, false);
            for other in self
                .running
                .iter()
                .filter(|other| felt(other, camera) > 0.0)
            {
                outranked |= outranks(other);
                if start.is_copy(other) {
                    copies = copies.max(felt(other, camera));
                }
            }
            let felt = felt(&shake, camera);
            let fresh = felt - copies;
            let pooled_trauma = &mut self.traumas[index].1[clock as usize];
            if felt == 0.0 || (pooled && outranked) {
                continue;
            } else if fresh <= 0.0 {
                (echoes, fullest) = (true, fullest.max(pooled_trauma.pool(time, decay)));
                continue;
            }
            adds = true;
            let timed = timed(&self.running, camera, clock, &then);
            // A shake that takes over starts its noise afresh, at a full swing. A weaker one must
            // not, or the strong one would jump.
            if felt > timed.max(pooled_trauma.pool(time, decay)) && copies == 0.0 {
                (pooled_trauma.seed, pooled_trauma.noise_from) = (seed, time);
            }
            if pooled {
                pooled_trauma.pour(fresh, time, decay);
                fullest = fullest.max(pooled_trauma.level);
            }
        }
        if pooled {
            start.span.end = time + fullest / decay;
        }
        let shake = start.running(shake.what);
        if adds {
            self.running.add(shake);
        } else if echoes || start.held || is_live {
            self.echoes.add(shake);
        }
    }

    pub fn tend(&mut self, tick: &mut Tick<'_>) {
        for shakes in [&mut self.running, &mut self.echoes] {
            shakes.retain_mut(|shake| {
                if let Some(size) = &shake.what.live {
                    shake.what.trauma = size.trauma(|level| level.now(&shake.origin, tick));
                }
                let due = !shake.span.is_over(&tick.now);
                let runs = tick.keep(&shake.origin, &mut shake.span, Tie::Event);
                if due && !runs && shake.what.pooled {
                    self.stopped.push(shake.clone());
                }
                runs
            });
        }
        // A stopped shake takes out of the pools what it had there beyond its copies.
        while let Some(shake) = self.stopped.pop() {
            let (clock, decay) = (shake.span.clock, tick.library.settings.trauma_decay);
            for ((_, traumas), camera) in self.traumas.iter_mut().zip(tick.cameras) {
                let others = self.stopped.iter().rev();
                let others = others.chain(self.running.iter()).chain(self.echoes.iter());
                let mut copies = others.filter(|other| shake.is_copy(other));
                let own = felt(&shake, camera);
                let beyond = copies.try_fold(own, |beyond, copy| {
                    Some(beyond.min(own - felt(copy, camera))).filter(|beyond| *beyond > 0.0)
                });
                traumas[clock as usize].pour(-beyond.unwrap_or(0.0), tick.now[clock], decay);
            }
        }
        // A reload can slow the drain, and must not leave a pool that nothing accounts for.
        if self.running.is_empty() && self.echoes.is_empty() {
            self.traumas
                .iter_mut()
                .for_each(|(_, traumas)| *traumas = Default::default());
        }
    }

    /// The trauma of the strongest shake on a camera, and its noise.
    pub fn showing(&self, index: usize, camera: &Camera, tick: &Tick<'_>) -> (f64, DVec2) {
        let settings = tick.library.settings;
        let mut showing = (0.0, DVec2::ZERO);
        for &clock in Clock::ALL
            .iter()
            .filter(|clock| !tick.is_suspended(**clock))
        {
            let (pooled_trauma, time) = (&self.traumas[index].1[clock as usize], tick.now[clock]);
            let trauma = timed(&self.running, camera, clock, &tick.now)
                .max(timed(&self.echoes, camera, clock, &tick.now))
                .max(pooled_trauma.pool(time, settings.trauma_decay));
            if trauma > showing.0 {
                let swings = (time - pooled_trauma.noise_from).max(0.0) * 2.0 * settings.shake_hz;
                showing = (trauma, noise::shake(pooled_trauma.seed, swings));
            }
        }
        showing
    }
}

//! A sprite sheet of the user's own, played once.

use glam::Vec3;
use oomph_format::{Unit, declare};

use crate::channel::particles::styling::snap;
use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::span::Running;
use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::world::{Particle, ParticleBatch};
use crate::library::Library;
use crate::library::preset::Blend;
use crate::math::INSTANT;
use crate::value::bindable::{Bindable, Vector};
use crate::value::inputs::Inputs;
use crate::value::number::Value;
use crate::value::texture::Texture;

declare! {
    /// Plays the frames of a sprite sheet, from left to right, and then from top to bottom. A held one loops. In 3D
    /// it faces the camera.
    pub struct Flipbook {
        /// The path of the sheet.
        texture: Texture;
        /// How many frames there are across it.
        columns: u32 = 1, limits(1.0, 256.0);
        /// How many there are down it.
        rows: u32 = 1, limits(1.0, 256.0);
        /// How many of them are played, if not all.
        count: Option<u32>, limits(1.0, 65536.0);
        /// How many are shown a second, unless the effect has a length.
        fps: f64 = 20, unit(Unit::PerSecond), limits(0.1, 1000.0), good(10.0, 30.0);
        /// The height of a frame. By default, a pixel of the sheet is a pixel of the game.
        size: Option<Value>, unit(Unit::Pixels), limits(0.0, 10000.0), good(16.0, 128.0);
        /// What it is multiplied by.
        color: Bindable<Color> = "#ffffff";
        /// How it is laid over the picture.
        blend: Blend = "mix";
        /// Where it is.
        position: Bindable<Vector> = "@signal.position";
        /// The point of the target at which it plays.
        anchor: Anchor = "center";
        /// A shift from there.
        offset: [f64; 2] = [0, 0], unit(Unit::Pixels), limits(-10000.0, 10000.0);
        /// Turns its right side this way, such as `"@signal.direction"`. To the left it is mirrored, and stays upright.
        direction: Option<Bindable<Vector>>;
        /// Keeps it on its target as that moves.
        follow: bool = false;
        /// In 2D, its z-index. Without one, it lies over the level's bodies.
        z_index: Option<i32>, limits(-4096.0, 4096.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningFlipbook {
    /// An empty one.
    batch: ParticleBatch,
    spot: Spot,
    direction: Vec3,
    size: Level,
    unit: f32,
    color: Color,
    count: u32,
    fps: f64,
}

impl Flipbook {
    fn frames(&self) -> u32 {
        self.count.unwrap_or(u32::MAX).min(self.columns * self.rows)
    }
}

impl Kind for Flipbook {
    type Mixer = Pool<RunningFlipbook>;
    const ABOUT: About = About::new(Channel::World, Role::Other)
        .staged()
        .example(r#"{ "texture": "res://sheet.png" }"#);

    fn start(&self, start: &mut Start<'_>, flipbooks: &mut Self::Mixer) {
        let mut spot = start.spot(&self.position, self.anchor, self.offset);
        spot.follows = spot.follows.filter(|_| self.follow);
        let length_s = start
            .length_s
            .unwrap_or(f64::from(self.frames()) / self.fps)
            .max(INSTANT);
        let (size, direction) = (
            start.maybe_level(&self.size),
            self.direction.as_ref().and_then(|it| start.direction(it)),
        );
        let is_in_frames = size.is_none();
        let flipbook = RunningFlipbook {
            batch: ParticleBatch {
                blend: self.blend,
                aligned: direction.is_some(),
                frames: [self.columns, self.rows],
                z_index: self.z_index,
                keeps_shape: true,
                nearer: ParticleBatch::NEARER * start.unit(),
                is_in_frames,
                ..ParticleBatch::new(spot.space, self.texture.clone())
            },
            spot,
            direction: direction.unwrap_or(Vec3::X),
            size: size.unwrap_or(1.0.into()),
            unit: if is_in_frames && !spot.space.is_3d() {
                start.pixel.unwrap_or(1.0)
            } else {
                start.unit()
            },
            color: start.values.color(&self.color),
            count: self.frames(),
            fps: f64::from(self.frames()) / length_s,
        };
        start.last(length_s);
        flipbooks.add(start.running(flipbook));
    }

    fn own_length_s(&self, _: Library<'_>, _: Inputs<'_>) -> Option<f64> {
        Some(f64::from(self.frames()) / self.fps)
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            texture: Some(&self.texture),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("flipbook {}", [Word::Name(self.texture.name())])
    }
}

pub(super) fn show(
    Running { origin, span, what }: &mut Running<RunningFlipbook>,
    tick: &mut Tick<'_>,
    frame: &mut Frame,
) {
    let size = what.size.now(origin, tick) as f32 * what.unit;
    let [right, _] = crate::space::Camera::of(what.spot.space, tick.cameras).axes();
    let is_mirrored = what.batch.aligned && what.direction.dot(right) < 0.0;
    let mut quad = [Particle {
        position: what.spot.follow(tick.positions).into(),
        length: size,
        axis: what.direction.into(),
        width: if is_mirrored { -size } else { size },
        color: what.color,
    }];
    snap(&mut quad, tick.grid(what.spot.space));
    let shown = ((span.age(&tick.now) + INSTANT) * what.fps) as u64 % u64::from(what.count);
    let (batch, columns) = (
        frame.loose_batch(what.batch.clone()),
        u64::from(what.batch.frames[0]),
    );
    batch.particles.extend(quad);
    batch.shown_frames.extend(
        (batch.frames != [1, 1]).then_some([(shown % columns) as u8, (shown / columns) as u8]),
    );
    batch.count += 1;
}

//! The file that describes a bullet pattern.

use oomph_format::{
    Declared, Field, Name, Node, Placed, Reader, Record, Shape, Unit, declare, tagged,
};

use crate::names;

const MOST_EMITTERS: usize = 256;
const MOST_BULLETS: usize = 50_000;

declare! {
    /// Timed volleys of bullets, and the player who has to dodge them.
    pub(crate) struct Spec {
        /// The width and height of the space in which the player moves.
        arena: [f64; 2] = [384, 448], unit(Unit::Pixels), limits(16.0, 4096.0);
        /// How long the emitters fire. Bullets fly on until they leave the arena.
        duration_s: f64 = 6, unit(Unit::Seconds), limits(0.01, 120.0);
        /// The seed of every `jitter_deg`.
        seed: u32 = 0;
        /// Who dodges.
        player: Player = {};
        /// The Oomph signal that a graze fires.
        graze_signal: Name = "graze";
        /// What fires.
        emitters: Vec<Placed<Emitter>>;
    }
    checked by validate;

    /// A player who moves in any direction with no inertia.
    pub(crate) struct Player {
        /// Where the player starts. By default, at the bottom centre.
        start: Option<[f64; 2]>, unit(Unit::Pixels), limits(0.0, 4096.0);
        /// The radius that bullets hit.
        hitbox: f64 = 3, unit(Unit::Pixels), limits(0.0, 256.0);
        /// How far outside the hitbox a bullet grazes.
        graze: f64 = 14, unit(Unit::Pixels), limits(0.0, 256.0);
        /// The top speed.
        speed: f64 = 180, unit(Unit::PixelsPerSecond), limits(10.0, 2000.0);
        /// The check warns of a lane that is not this much wider than the hitbox.
        spare: f64 = 4, unit(Unit::Pixels), limits(0.0, 64.0);
        /// Where the check takes aimed fire to be aimed. By default, at `start`.
        aimed_at: Option<[f64; 2]>, unit(Unit::Pixels), limits(0.0, 4096.0);
    }

    /// What every emitter takes.
    pub(crate) struct Firing {
        /// Where the bullets start. By default, at the top centre.
        at: Option<[f64; 2]>, unit(Unit::Pixels), limits(-4096.0, 8192.0);
        /// When the first volley is fired.
        start_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 120.0);
        /// The time between volleys. By default 0.5, or 0.1 for a spiral.
        every_s: Option<f64>, unit(Unit::Seconds), limits(0.005, 120.0);
        /// How many volleys there are. By default, as many as fit in the pattern's duration.
        volleys: Option<u32>, limits(1.0, 50_000.0);
        /// How fast the bullets fly.
        speed: f64 = 120, unit(Unit::PixelsPerSecond), limits(10.0, 4000.0);
        /// The radius of each bullet.
        radius: f64 = 4, unit(Unit::Pixels), limits(0.5, 256.0);
        /// The most that a bullet strays from its angle, at random.
        jitter_deg: f64 = 0, unit(Unit::Degrees), limits(0.0, 180.0);
    }

    /// One bullet a volley, towards the player.
    pub(crate) struct Aimed {
        /// How far to the side of the player it aims.
        offset_deg: f64 = 0, unit(Unit::Degrees), limits(-360.0, 360.0);
    }

    /// One bullet a volley, always in the same direction.
    pub(crate) struct Fixed {
        /// The direction: 0 is right and 90 is down.
        angle_deg: f64 = 90, unit(Unit::Degrees), limits(-360.0, 360.0);
    }

    /// Bullets spread evenly over an arc.
    pub(crate) struct Fan {
        /// The bullets in a volley.
        count: u32 = 5, limits(1.0, 1000.0);
        /// The angle between the outermost two.
        spread_deg: f64 = 60, unit(Unit::Degrees), limits(0.0, 360.0);
        /// The direction of its middle, unless it is aimed: 0 is right and 90 is down.
        angle_deg: f64 = 90, unit(Unit::Degrees), limits(-360.0, 360.0);
        /// Whether its middle points at the player.
        aimed: bool = false;
    }

    /// Arms that turn steadily as they fire.
    pub(crate) struct Spiral {
        /// How many arms there are.
        arms: u32 = 3, limits(1.0, 1000.0);
        /// How fast they turn clockwise.
        turn_deg_per_s: f64 = 110, unit(Unit::DegreesPerSecond), limits(-7200.0, 7200.0);
        /// Where the first arm starts: 0 is right and 90 is down.
        angle_deg: f64 = 90, unit(Unit::Degrees), limits(-360.0, 360.0);
    }

    /// Bullets spread evenly over a full circle.
    pub(crate) struct Ring {
        /// The bullets in a volley.
        count: u32 = 24, limits(1.0, 1000.0);
        /// How far each ring is turned from the one before.
        turn_deg: f64 = 0, unit(Unit::Degrees), limits(-360.0, 360.0);
        /// The direction of its first bullet, unless it is aimed: 0 is right and 90 is down.
        angle_deg: f64 = 90, unit(Unit::Degrees), limits(-360.0, 360.0);
        /// Whether its first bullet points at the player.
        aimed: bool = false;
    }
}

tagged! {
    pub(crate) enum Form by "type" {
        Aimed(Aimed) = "aimed",
        Fixed(Fixed) = "fixed",
        Fan(Fan) = "fan",
        Spiral(Spiral) = "spiral",
        Ring(Ring) = "ring",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Emitter {
    pub form: Form,
    pub firing: Firing,
}

impl Declared for Emitter {
    fn shape() -> Shape {
        let mut variants = Form::variants();
        for variant in &mut variants {
            variant.fields.extend_from_slice(Firing::fields());
        }
        Shape::Tagged("type", variants)
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let form = Form::read_beside(Firing::fields(), node, field, reader);
        let firing = Firing::read_fields(node, reader)?;
        Some(Self {
            form: form?,
            firing,
        })
    }
}

impl Emitter {
    pub fn every_s(&self) -> f64 {
        let usual = if matches!(self.form, Form::Spiral(_)) {
            0.1
        } else {
            0.5
        };
        self.firing.every_s.unwrap_or(usual)
    }

    /// How many volleys start before `duration_s` is over.
    pub fn volleys(&self, duration_s: f64) -> u32 {
        let fitting = ((duration_s - self.firing.start_s) / self.every_s() - 1e-9).ceil() as u32;
        fitting.min(self.firing.volleys.unwrap_or(u32::MAX))
    }

    pub fn count(&self) -> u32 {
        match &self.form {
            Form::Aimed(_) | Form::Fixed(_) => 1,
            Form::Fan(Fan { count, .. }) | Form::Ring(Ring { count, .. }) => *count,
            Form::Spiral(spiral) => spiral.arms,
        }
    }

    pub fn is_aimed(&self) -> bool {
        match &self.form {
            Form::Aimed(_) => true,
            Form::Fixed(_) | Form::Spiral(_) => false,
            Form::Fan(Fan { aimed, .. }) | Form::Ring(Ring { aimed, .. }) => *aimed,
        }
    }

    /// The direction of one bullet in degrees: from the line to the player if it is aimed.
    pub fn angle_deg(&self, volley: u32, bullet: u32) -> f64 {
        let (volley, bullet) = (f64::from(volley), f64::from(bullet));
        let count = f64::from(self.count());
        let base = |angle: f64| if self.is_aimed() { 0.0 } else { angle };
        let around = 360.0 * bullet / count;
        match &self.form {
            Form::Aimed(aimed) => aimed.offset_deg,
            Form::Fixed(fixed) => fixed.angle_deg,
            Form::Fan(fan) => {
                let gap = fan.spread_deg / (count - 1.0).max(1.0);
                base(fan.angle_deg) + gap * (bullet - (count - 1.0) / 2.0)
            }
            Form::Spiral(it) => it.angle_deg + it.turn_deg_per_s * self.every_s() * volley + around,
            Form::Ring(ring) => base(ring.angle_deg) + ring.turn_deg * volley + around,
        }
    }
}

impl Spec {
    pub fn start(&self) -> [f64; 2] {
        let [width, height] = self.arena;
        self.player.start.unwrap_or([width / 2.0, height * 0.875])
    }

    pub fn muzzle(&self, emitter: &Emitter) -> [f64; 2] {
        let [width, height] = self.arena;
        emitter.firing.at.unwrap_or([width / 2.0, height * 0.1875])
    }
}

fn validate(spec: &mut Spec, node: &Node, reader: &mut Reader) {
    names::require_some("emitters", node, reader);
    let at = (node, "emitters");
    if !names::within((spec.emitters.len(), MOST_EMITTERS), "emitters", at, reader) {
        return;
    }
    let mut bullets = 0_usize;
    for emitter in &spec.emitters {
        let volleys = emitter.volleys(spec.duration_s);
        bullets = bullets.saturating_add(volleys as usize * emitter.count() as usize);
        if volleys == 0 {
            let message = format!("this starts after the pattern's {} s", spec.duration_s);
            let fix = "lower its `start_s`, or raise `duration_s`";
            let place = emitter.place.key_or_whole(&["start_s"]);
            reader.error_at("out-of-range", place, message, fix);
        }
    }
    names::within((bullets, MOST_BULLETS), "bullets", at, reader);
    let ([x, y], [width, height]) = (spec.start(), spec.arena);
    if x > width || y > height {
        let start = node.get("player").and_then(|player| player.get("start"));
        let fix = format!("use a position up to [{width}, {height}]");
        let message = "the player starts outside the arena";
        reader.error("out-of-range", start.unwrap_or(node), message, fix);
    }
}

//! Scenes of the user's own.

use crate::value::given::Given;
use oomph_format::{Map, Unit, declare};

use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::start::{Anchor, Start};
use crate::files::Asset;
use crate::frame;
use crate::math::ease::Ease;
use crate::value::bindable::{Bindable, Vector};

declare! {
    /// Puts a scene of your own in the level, and frees it when the effect ends.
    pub struct Spawn {
        /// The scene's path.
        scene: Asset;
        /// Where it is.
        position: Bindable<Vector> = "@signal.position";
        /// The point of the target at which it stands.
        anchor: Anchor = "center";
        /// A shift from there.
        offset: [f64; 2] = [0, 0], unit(Unit::Pixels), limits(-10000.0, 10000.0);
        /// Turns it this way, such as `"@signal.direction"`: in 2D its +x, in 3D its −z.
        direction: Option<Bindable<Vector>>;
        /// Keeps it on its target as that moves.
        follow: bool = false;
        /// Properties to set on the scene's root, before it enters the tree.
        values: Map<Given>;
    }
}

impl Kind for Spawn {
    type Mixer = Pool<(frame::Spawn, Spot)>;
    const ABOUT: About = About::new(Channel::World, Role::Other)
        .lasting(2.0, Ease::Linear)
        .example(r#"{ "scene": "res://scene.tscn" }"#);

    fn start(&self, start: &mut Start<'_>, spawns: &mut Self::Mixer) {
        let mut spot = start.spot(&self.position, self.anchor, self.offset);
        spot.follows = spot.follows.filter(|_| self.follow);
        let spawn = frame::Spawn {
            id: start.next_id(),
            space: spot.space,
            position: spot.point.into(),
            direction: self
                .direction
                .as_ref()
                .and_then(|it| start.direction(it))
                .map(Into::into),
            scene: self.scene.path.clone(),
            values: start.arguments(&self.values, |start, (name, it)| start.argument(name, it)),
            handle: start.origin.handle,
        };
        spawns.add(start.running((spawn, spot)));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            scene: Some(&self.scene),
            values: Some(&self.values),
            hands_over_payload: !self.values.is_empty(),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("spawn {}", [Word::Name(&self.scene.path)])
    }
}

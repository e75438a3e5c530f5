//! Scenes of the user's own.

use oomph_format::{Unit, declare};

use crate::channel::Channels;
use crate::frame;
use crate::math::ease::Ease;
use crate::model::{About, Anchor, Asset, Bindable, Vector};
use crate::player::start::Start;
use crate::rules::effect::{Channel, Kind};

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
    }
}

impl Kind for Spawn {
    const ABOUT: About = About::new(Channel::World).lasting(2.0, Ease::Linear);

    fn start(&self, start: &mut Start<'_>, channels: &mut Channels) {
        let mut spot = start.spot(&self.position, self.anchor, self.offset);
        spot.follows = spot.follows.filter(|_| self.follow);
        let spawn = frame::Spawn {
            id: channels.world.next_id(),
            space: spot.space,
            position: spot.point.into(),
            direction: self
                .direction
                .as_ref()
                .and_then(|it| start.direction(it))
                .map(Into::into),
            scene: self.scene.path.clone(),
        };
        channels.world.spawns.add(start.running((spawn, spot)));
    }
}

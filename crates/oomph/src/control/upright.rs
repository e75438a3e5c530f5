//! A body's own right and down, where gravity does not pull down the screen.

use glam::DVec2;

/// `None` is the screen's own axes, through which numbers pass unchanged to the last bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Upright(Option<DVec2>);

impl Upright {
    pub fn new(up: [f64; 2]) -> Self {
        let right = DVec2::from(up).try_normalize().map(DVec2::perp);
        Self(right.filter(|right| *right != DVec2::X))
    }

    pub fn is_turned(self) -> bool {
        self.0.is_some()
    }

    pub fn right(self) -> DVec2 {
        self.0.unwrap_or(DVec2::X)
    }

    pub fn to_world(self, own: [f64; 2]) -> [f64; 2] {
        self.0.map_or(own, |right| right.rotate(own.into()).into())
    }

    pub fn to_own(self, world: [f64; 2]) -> [f64; 2] {
        self.0.map_or(world, |right| {
            [right, right.perp()].map(|axis| axis.dot(world.into()))
        })
    }
}

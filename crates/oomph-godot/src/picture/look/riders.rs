//! What hangs under a 3D camera, such as a weapon or a torch, goes along with the view's jolt.

use godot::classes::VisualInstance3D;
use godot::prelude::*;

use crate::direct;
use crate::kept::Kept;
use crate::picture::look::spatial::Poses;
use crate::server::server;

/// A game that hangs more under its camera has hung its level there.
const MOST_NODES: usize = 256;

/// Those that were moved in the last draw, and must be put back.
#[derive(Default)]
pub(super) struct Riders(Vec<Kept<VisualInstance3D>>);

impl Riders {
    /// It comes before the frame's poses are sent.
    pub fn carry(&mut self, jolts: &[(Gd<Node>, Transform3D)], poses: &mut Poses) {
        for mut rider in self.0.drain(..).filter_map(|it| it.in_tree().cloned()) {
            server().instance_set_transform(
                rider.get_instance(),
                rider.get_global_transform_interpolated(),
            );
        }
        for (camera, jolt) in jolts {
            let mut left: Vec<_> = camera.get_children().iter_shared().collect();
            for _ in 0..MOST_NODES {
                let Some(node) = left.pop() else { break };
                let Some(node) = node
                    .try_cast::<Node3D>()
                    .ok()
                    .filter(|it| it.is_visible() && !it.is_set_as_top_level())
                else {
                    continue;
                };
                left.extend(node.get_children().iter_shared());
                if let Ok(rider) = node.try_cast::<VisualInstance3D>() {
                    let own = || direct::get_global_transform_interpolated(&rider);
                    poses.change(direct::get_instance(&rider), *jolt, own);
                    self.0.push(Kept::new(rider));
                }
            }
        }
    }
}

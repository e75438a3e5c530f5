//! Burning a target away, or bringing it in.

use glam::Vec3;
use oomph_format::{Unit, declare};

use crate::channel::replica::cuts::corner;
use crate::channel::replica::live::{Burn, Live, Shows};
use crate::channel::replica::running::Replicas;
use crate::channel::replica::stand_in::{StandIn, sized};
use crate::color::Color;
use crate::comfort::Comfort;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::Facts;
use crate::effect::kind::{Before, Kind};
use crate::effect::resolver::Resolver;
use crate::effect::start::Start;
use crate::frame;
use crate::math::INSTANT;
use crate::math::ease::Ease;
use crate::style::Style;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;

declare! {
    /// Burns the target's own picture away, with a glowing edge. Backwards, it brings the target in.
    pub struct Dissolve {
        /// The colour of the edge.
        color: Bindable<Color> = "#ffb13d";
        /// About the size of the holes.
        grain: Value = 7, unit(Unit::Pixels), limits(0.1, 1000.0), good(3.0, 16.0);
        /// The way that it sweeps over the picture. With none in the payload, from its `source`, or else down.
        direction: Bindable<Vector> = "@signal.direction";
        /// Runs backwards, on a target that may move meanwhile.
        reverse: bool = false;
        /// Does nothing unless the game has removed or hidden the target, so that a death animation can play.
        only_if_gone: bool = false;
    }
}

impl Kind for Dissolve {
    type Mixer = Replicas;
    const ABOUT: About = About::new(Channel::Target, Role::Remains)
        .lasting(0.6, Ease::Linear)
        .good(0.3, 1.2)
        .staged();

    fn start(&self, start: &mut Start<'_>, replicas: &mut Self::Mixer) {
        let (unit, settings) = (start.unit(), start.library.settings);
        let Some(body) = start.target.map(|it| sized(it, unit)) else {
            start.required_target();
            return;
        };
        let sweep = start.direction(&self.direction).unwrap_or(-body.space.up());
        let sweep = sweep * 0.5 / sweep.abs().dot(body.size().extend(body.size().x)).max(1e-6);
        let mut color = start.values.color(&self.color);
        let mut block = 0.0;
        if settings.style == Style::Pixel {
            block = start
                .pixel
                .filter(|_| !body.space.is_3d())
                .unwrap_or(1.5 * unit);
            color = color.within(&settings.palette);
        }
        let dissolve = frame::Dissolve {
            amount: 0.0,
            color,
            grain: start.length(&self.grain).max(1e-6),
            block,
            corner: if body.space.is_3d() {
                Vec3::splat(0.37 * block)
            } else {
                corner(body)
            }
            .into(),
            sweep: sweep.extend(-sweep.dot(body.to_middle())).into(),
        };
        let burn = Burn {
            dissolve,
            length_s: start.length_s.unwrap_or_default().max(INSTANT),
        };
        if self.reverse {
            // There is nothing to hold once it has arrived.
            start.held = false;
            start.last(burn.length_s);
            let live = Live {
                id: start.next_id(),
                body,
                shows: Shows::Arrival(burn),
            };
            start.on_target(&mut replicas.live, live);
        } else if let Some(stand_in) = StandIn::new(start, start.span.duration(), self.only_if_gone)
        {
            // One that is held keeps its target unseen, and so must end with that.
            start.origin.target = start.held.then_some(body.id);
            replicas.dissolving.add(start.running((stand_in, burn)));
        }
    }

    fn before(&self, _: &mut Resolver<'_>, _: &Comfort) -> Option<Before> {
        Some(if self.reverse {
            Before::Opacity(0.0)
        } else {
            Before::Whole
        })
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            copies_target: true,
            ..Facts::default()
        }
    }
}

//! A line around a target.

use oomph_format::{Unit, declare};

use crate::channel::replica::live::{Live, Shows};
use crate::channel::replica::running::Replicas;
use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::start::Start;
use crate::math::ease::Ease;
use crate::style::Style;
use crate::value::bindable::Bindable;
use crate::value::number::Value;

declare! {
    /// Draws a line around all that the target draws. Of two, the newer lies on top.
    pub struct Outline {
        /// Its colour.
        color: Bindable<Color> = "#ffd23d";
        /// How thick it is.
        width: Value = 1.5, unit(Unit::Pixels), limits(0.0, 16.0), good(1.0, 3.0);
        /// How long it takes to grow.
        in_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to thin out, within its length.
        out_s: f64 = 0.15, unit(Unit::Seconds), limits(0.0, 60.0);
    }
}

impl Kind for Outline {
    type Mixer = Replicas;
    const ABOUT: About = About::new(Channel::Target, Role::Other).lasting(0.5, Ease::OutQuad);

    fn start(&self, start: &mut Start<'_>, replicas: &mut Self::Mixer) {
        let (mut color, settings) = (start.values.color(&self.color), start.library.settings);
        if settings.style == Style::Pixel {
            color = color.within(&settings.palette);
        }
        let shows = Shows::Outline {
            color,
            width: start.level(&self.width),
            unit: start.unit(),
        };
        start.ramp(self.in_s, self.out_s);
        if let Some(body) = start.required_target() {
            let id = start.next_id();
            replicas.live.add(start.running(Live { id, body, shows }));
        }
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            copies_target: true,
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("outline {}", [Word::Color(&self.color)])
    }
}

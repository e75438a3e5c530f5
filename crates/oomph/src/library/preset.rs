//! The `particles` section.

use std::sync::Arc;

use oomph_format::{
    Data, Declared, Field, Name, Node, OneOrMany, Placed, Reader, Shape, Unit, choice, declare,
};

use crate::color::Color;
use crate::style::Style;
use crate::value::number::Between;
use crate::value::texture::Texture;

choice! {
    /// How particles are laid over the picture.
    #[non_exhaustive]
    pub enum Blend {
        /// They cover it.
        Mix = "mix",
        /// They add their light to it, which shows best on a dark background.
        Add = "add",
    }

    /// Where particles start, and which way they go.
    #[non_exhaustive]
    pub enum Pattern {
        /// Out from a point, in all directions.
        Burst = "burst",
        /// Within `spread_deg` around the direction of `aim`.
        Cone = "cone",
        /// From a circle of `radius`, inward, to meet in its middle.
        Ring = "ring",
        /// Down from the top of the view.
        Rain = "rain",
        /// Drifting all over the view.
        Ambient = "ambient",
        /// Falling all over the view, within `spread_deg` around `slant_deg`.
        Weather = "weather",
    }

    /// Which of a sheet's frames a particle shows.
    #[non_exhaustive]
    pub enum FrameOrder {
        /// Each in turn, once over its life.
        Life = "life",
        /// One, chosen at random.
        Random = "random",
    }

    /// Which way a cone points.
    #[non_exhaustive]
    pub enum Aim {
        /// With the event's direction. With none, all around.
        Along = "along",
        /// Back against the event's direction. With none, all around.
        Against = "against",
        /// Up.
        Up = "up",
        /// Along the ground, to every side.
        Sideways = "sideways",
        /// Up and back, as a shell leaves a gun.
        Eject = "eject",
    }
}

declare! {
    /// How a kind of particle looks and moves. A range is `[low, high]`, or one number.
    pub struct Preset {
        /// A preset to start from: a built-in one, or one above.
        extends: Option<Name>;
        /// Up to 16 presets to emit together, from the bottom up: names, or presets written in place. The other
        /// keys then apply to each of them, and `count` and `rate` are totals.
        layers: Layers;
        /// How long after its effect starts it is emitted.
        delay_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0);
        /// The styles that it shows in, if not all.
        styles: Vec<Style>;
        /// A built-in shape, or the path of an image.
        texture: Texture = "circle";
        /// The columns and the rows of frames in that image, from left to right, and then from top to bottom.
        frames: [u32; 2] = [1, 1], limits(1.0, 64.0);
        /// Which of them a particle shows.
        frame_order: FrameOrder = "life";
        /// How they are laid over the picture.
        blend: Blend = "mix";
        /// How many, unless the effect says.
        count: u32 = 10, limits(0.0, 100000.0), good(3.0, 100.0);
        /// How many a second while the effect is held, unless it says.
        rate: f64 = 20, unit(Unit::PerSecond), limits(0.0, 100000.0);
        /// Where they start, and which way they go.
        pattern: Pattern = "burst";
        /// Which way a cone points.
        aim: Aim = "along";
        /// The full angle of a cone.
        spread_deg: f64 = 60, unit(Unit::Degrees), limits(0.0, 360.0);
        /// How far to the right of straight down weather falls.
        slant_deg: f64 = 0, unit(Unit::Degrees), limits(-180.0, 180.0);
/// How far from the point they may start.
        radius: f64 = 0, unit(Unit::Pixels), limits(0.0, 10000.0);
        /// How fast they start.
        speed: Between = [60, 140], unit(Unit::PixelsPerSecond), limits(0.0, 100000.0);
        /// How quickly they lose that speed. They go about speed ÷ drag in all.
        drag: f64 = 2, unit(Unit::PerSecond), limits(0.0, 100.0);
        /// How fast they fall. A negative one makes them rise.
        gravity: f64 = 0, unit(Unit::PixelsPerSecondSquared), limits(-100000.0, 100000.0);
        /// How long they live, unless they settle.
        life_s: Between = [0.3, 0.6], unit(Unit::Seconds), limits(0.01, 600.0), good(0.3, 1.0);
        /// How large they start.
        size: Between = [3, 5], unit(Unit::Pixels), limits(0.0, 10000.0);
        /// Their size at the end, as a share of that.
        end_size: f64 = 0.3, unit(Unit::Factor), limits(0.0, 100.0);
        /// Their size over their life, as evenly spaced shares of `size`. It takes the place of `end_size`.
        size_curve: Vec<f64>, unit(Unit::Factor), limits(0.0, 100.0);
        /// Their length, as a share of their width. By default that of the image's frames, or else 1.
        aspect: Option<f64>, unit(Unit::Factor), limits(0.01, 100.0);
        /// Points them the way that they move, and draws them out by this much of their travel.
        streak_s: Option<f64>, unit(Unit::Seconds), limits(0.0, 1.0);
        /// How fast they turn, either way. If they do, each starts at an angle of its own.
        spin_deg: Between = 0, unit(Unit::DegreesPerSecond), limits(0.0, 100000.0);
        /// Makes them flip over as they turn, like paper.
        flutter: bool = false;
        /// How far they swing to each side as they turn, like leaves.
        sway: f64 = 0, unit(Unit::Pixels), limits(0.0, 1000.0);
/// Their colour, or several to choose among.
        color: OneOrMany<Color> = "#ffffff";
        /// The colour that they turn to. Without it, they keep their own.
        end_color: Option<Color>;
        /// Evenly spaced colours that they pass through over their life, in place of `color` and `end_color`.
        color_ramp: Vec<Color>;
        /// As a layer, keeps its own colours when the whole is given one, as smoke should.
        keeps_color: bool = false;
        /// The colour of a thin line around built-in shapes, which keeps them readable on a light ground.
        outline: Option<Color>;
        /// The share of their life over which they fade in.
        fade_in: f64 = 0, limits(0.0, 1.0);
        /// The share of their life over which they fade out.
        fade_out: f64 = 0.4, limits(0.0, 1.0);
        /// Makes them land on the level's floor, or else at their target's feet, and stay up to a cap. It needs gravity.
        settle: bool = false;
        /// The share of its speed that one that settles keeps as it hits something.
        bounce: f64 = 0, limits(0.0, 0.9), good(0.2, 0.5);
        /// In 3D, draws them as lit meshes: boxes for the shape `square`, and else rocks.
        solid: bool = false;
        /// In 2D, their z-index. Without one, they lie over the level's bodies.
        z_index: Option<i32>, limits(-4096.0, 4096.0);
    }
}

/// The presets that one is made of.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    /// As they are written, until the presets that they name have been looked up.
    pub(crate) written: Vec<Node>,
    pub(crate) ready: Vec<Arc<Placed<Preset>>>,
}

impl Declared for Layers {
    fn shape() -> Shape {
        Shape::List(Box::new(Shape::AnyOf(vec![Shape::Text, Preset::shape()])))
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match &node.data {
            Data::List(layers) => Some(Self {
                written: layers.to_vec(),
                ready: Vec::new(),
            }),
            _ => reader.expected(node, field, "a list of presets"),
        }
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }
}

impl Preset {
    /// Its layers, or else itself.
    pub fn emitted(preset: &Arc<Placed<Self>>) -> std::slice::Iter<'_, Arc<Placed<Self>>> {
        match &preset.layers.ready[..] {
            [] => std::slice::from_ref(preset).iter(),
            layers => layers.iter(),
        }
    }

    /// From its emission until its last particle is gone.
    pub(crate) fn length_s(preset: &Arc<Placed<Self>>) -> f64 {
        Self::emitted(preset)
            .map(|it| it.delay_s + it.life_s.1)
            .fold(0.0, f64::max)
    }
}

impl Pattern {
    /// Whether particles start all over the view, and not at their target.
    pub fn fills_view(self) -> bool {
        matches!(self, Self::Rain | Self::Ambient | Self::Weather)
    }
}

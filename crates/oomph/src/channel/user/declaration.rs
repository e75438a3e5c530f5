//! The `effects` section: kinds that the user declares.

use oomph_format::{
    Declared, Field, Map, Name, Node, Reader, Record, Shape, Unit, Variant, choice, declare,
};

use crate::color::Color;
use crate::comfort::{Comfort, Slider};
use crate::effect::about::{About, Channel, Role, Timing};
use crate::files::Asset;
use crate::frame::user::DrawnOn;
use crate::math::ease::Ease;
use crate::value::bindable::{Bindable, Text, Vector};
use crate::value::given::Given;
use crate::value::number::Value;

choice! {
    /// The comfort setting that scales an effect of your own. At 0 it does not start.
    #[non_exhaustive]
    pub enum ComfortSetting {
        /// The slider for camera shake. Reduced motion turns it off too.
        Shake = "shake",
        /// The slider for flashes.
        Flash = "flash",
        /// The slider for hit-pauses.
        HitPause = "hit_pause",
        /// The slider for screen effects.
        ScreenEffects = "screen_effects",
        /// The slider for particles.
        Particles = "particles",
        /// The slider for rumble.
        Rumble = "rumble",
        /// Off while motion is reduced.
        ReducedMotion = "reduced_motion",
    }
}

declare! {
    /// An effect of your own. Rules use its name as a `type`.
    pub struct UserEffect {
        /// The path of a shader. It gets `uniform float progress`, and a uniform for each param.
        shader: Option<Asset>;
        /// What the shader is drawn on.
        on: DrawnOn = "target";
        /// The path of a script that extends `OomphEffect`.
        script: Option<Asset>;
        /// How long it lasts, unless a rule says.
        duration_s: f64 = 0.5, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// The curve of its `progress`, unless a rule says.
        ease: Ease = "linear";
        /// The keys that rules may give it, each with its default. That also gives its type.
        params: Map<Param>;
        /// Whether a new run first stops the one that its target already has.
        restart: bool = false;
        /// The comfort setting that scales it. On the screen, `screen_effects` always does.
        comfort: Option<ComfortSetting>;
        /// What it is for.
        note: Option<Name>;
    } checked by free_names;

    /// A param with more than a default.
    struct FullParam {
        /// Its value unless a rule gives one.
        default: Given;
        /// The least and the most that a number may be, and the ends of its slider.
        range: Option<[f64; 2]>;
        /// What it is for.
        note: Option<Name>;
    }
}

fn free_names(_: &mut UserEffect, node: &Node, reader: &mut Reader) {
    for entry in node.get("params").map_or(&[][..], Node::entries) {
        if Timing::keys()
            .chain(["type", "progress"])
            .any(|key| key == entry.key)
        {
            let place = reader.source().place(entry.key_range.clone());
            let message = format!("every effect has a `{}` already", entry.key);
            reader.error_at(
                "reserved-name",
                place,
                message,
                "give the param another name",
            );
        }
    }
}

/// One key of an effect of the user's own.
#[derive(Clone, Debug)]
pub struct Param {
    pub(super) default: Given,
    field: Field,
}

impl Declared for Param {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Given::shape(), FullParam::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let is_full = node.is_object() && node.get("from").or(node.get("random")).is_none();
        let (written, default, range, note) = if is_full {
            let full = FullParam::read(node, field, reader)?;
            (node.get("default")?, full.default, full.range, full.note)
        } else {
            (node, Given::read(node, field, reader)?, None, None)
        };
        let make = match default {
            Given::Number(_) => Field::new::<Value>,
            Given::Color(_) => Field::new::<Bindable<Color>>,
            Given::Bool(_) => Field::new::<Bindable<bool>>,
            Given::Vector(_) => Field::new::<Bindable<Vector>>,
            Given::File(_) => Field::new::<Bindable<Asset>>,
            Given::Text(_) => Field::new::<Text>,
            Given::Bound(_) if range.is_some() => Field::new::<Value>,
            Given::Bound(_) => Field::new::<Given>,
        };
        let mut field =
            make("default", &note.unwrap_or_default()).default(&written.to_json().to_string());
        let Some([least, most]) = range else {
            return Some(Self {
                default: default.read_alike(written, &field, reader)?,
                field,
            });
        };
        if least > most || !matches!(default, Given::Number(_) | Given::Bound(_)) {
            let message = "a `range` is the least and the most of a number";
            reader.error(
                "wrong-type",
                node.get("range")?,
                message,
                "write \"range\": [0, 1], and a number as the `default`",
            );
            return None;
        }
        (field.limits, field.good) = (Some((least, most)), Some((least, most)));
        Some(Self {
            default: Given::Number(Value::read(written, &field, reader)?),
            field,
        })
    }
}

/// A kind that the user has declared.
#[derive(Debug)]
pub struct UserKind {
    /// Its `type` in a file.
    pub name: Name,
    /// Its entry of the `effects` section.
    pub declared: UserEffect,
    /// What is true of every effect of this kind.
    pub about: About,
    pub(super) fields: Vec<Field>,
    /// Its position in the section.
    pub(super) order: usize,
}

impl UserKind {
    pub(crate) fn new(name: Name, declared: UserEffect, order: usize) -> Self {
        let channel = match declared.on {
            DrawnOn::Screen => Channel::Screen,
            DrawnOn::Target if declared.shader.is_some() => Channel::Target,
            DrawnOn::Target => Channel::Game,
        };
        let field = |(name, param): (&Name, &Param)| {
            let mut field = param.field.clone();
            field.name = name.clone();
            field
        };
        Self {
            name,
            about: About::new(channel, Role::Other).lasting(declared.duration_s, declared.ease),
            fields: declared.params.iter().map(field).collect(),
            declared,
            order,
        }
    }

    /// Its own keys, and then the shared ones.
    pub fn variant(&self) -> Variant {
        let doc = self
            .declared
            .note
            .as_deref()
            .unwrap_or("An effect of your own.");
        let mut variant = Variant::new(&self.name, doc, &self.fields);
        variant.fields.extend(self.about.timing_fields());
        variant
    }

    /// Whether it is code of the user's, and no shader.
    pub fn runs_script(&self) -> bool {
        self.declared.script.is_some()
    }

    /// Its shader and its script.
    pub fn code(&self) -> impl Iterator<Item = &Asset> {
        self.declared.shader.iter().chain(&self.declared.script)
    }

    pub(super) fn strength(&self, comfort: &Comfort) -> f64 {
        let setting = self.declared.comfort;
        let slider = setting.and_then(|it| Slider::from_name(it.name()));
        let on_screen = Some(Slider::ScreenEffects)
            .filter(|it| self.declared.on == DrawnOn::Screen && slider != Some(*it));
        let moves = matches!(
            setting,
            Some(ComfortSetting::Shake | ComfortSetting::ReducedMotion)
        );
        let sliders: f64 = slider
            .into_iter()
            .chain(on_screen)
            .map(|it| comfort.get(it))
            .product();
        sliders * if moves { comfort.motion() } else { 1.0 }
    }
}

//! The loaded form of a rule file, for Oomph's own tools. It changes with them, and is no part of the
//! stable interface.

pub use crate::channel::screen::filter::Filter;

pub use crate::channel::user::declaration::UserKind;
pub use crate::effect::about::{About, Channel, Clock, Each, Role, StaggerOrder, Timing};
pub use crate::effect::facts::{Emission, Facts, MusicChange, Playback, ShakeSize, Summary, Word};
pub use crate::effect::limiter::FLASH_SPACING_S;
pub use crate::files::Asset;
pub use crate::library::preset::{Aim, Pattern, Preset};
pub use crate::library::scale::Scale;
pub use crate::library::settings::{AtLimits, HitOrder, Settings};
pub use crate::math::ease::Ease;
pub use crate::parameter::declaration::Parameter;
pub use crate::player::journal::{Entry, Reason};
pub use crate::rules::effect::Effect;
pub use crate::rules::file::{FORMAT_VERSION, Genre, file_fields, file_shape};
pub use crate::rules::kinds::EffectKind;
pub use crate::rules::needs::Needs;
pub use crate::rules::profiles::{PROFILES, is_built_in};
pub use crate::rules::rule::{Class, Rule, Signature};
pub use crate::rules::set::{LoadedFile, RuleSet};
pub use crate::rules::transition::Transition;
pub use crate::style::Style;
pub use crate::trigger::Moment;
pub use crate::value::bindable::{Bindable, Text, Vector};
pub use crate::value::binding::{Binding, parameter_of};
pub use crate::value::condition::{Comparison, Condition, Literal, Test};
pub use crate::value::given::Given;
pub use crate::value::number::{Between, Curve, Formula, Value};
pub use crate::value::range::Range;
pub use crate::value::whole::Whole;

/// The former name of [`RuleSet`].
#[deprecated = "use `RuleSet`"]
pub type Book = RuleSet;

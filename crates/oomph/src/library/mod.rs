//! The sections of a rule file that effects look things up in.

pub(crate) mod preset;
pub(crate) mod scale;
pub(crate) mod settings;
mod units;

use std::sync::Arc;

use oomph_format::{Map, Placed};

use self::preset::Preset;
use self::settings::Settings;
use crate::sound::bank::Bank;

#[derive(Clone, Copy)]
pub(crate) struct Library<'a> {
    pub settings: &'a Settings,
    pub particles: &'a Map<Arc<Placed<Preset>>>,
    pub sound: &'a Bank,
}

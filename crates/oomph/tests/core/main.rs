//! The core, through its public interface. A module has one topic.

mod allocation;
mod art;
mod camera;
mod clocks;
mod comfort;
mod compatibility;
mod crowds;
mod docs;
mod gates;
mod hostile;
mod lifetime;
mod loading;
mod particles;
mod profiles;
mod rollback;
mod scenarios;
mod screen;
mod sequences;
mod support;
mod targets;
mod trace;
mod transitions;
mod user_effects;
mod world;

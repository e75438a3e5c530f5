//! The core, through its public interface. A module has one topic.

mod camera;
mod clocks;
mod comfort;
mod crowds;
mod gates;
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
mod world;

//! The core, through its public interface. A module has one topic.

mod scenarios;

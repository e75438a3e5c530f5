//! The files that are built in.

/// The built-in profiles, each with its text.
pub const PROFILES: &[(&str, &str)] = &[
    ("arcade", include_str!("../../profiles/arcade.jsonc")),
    ("fps", include_str!("../../profiles/fps.jsonc")),
    ("impact", include_str!("../../profiles/impact.jsonc")),
    (
        "platformer",
        include_str!("../../profiles/platformer.jsonc"),
    ),
    ("puzzle", include_str!("../../profiles/puzzle.jsonc")),
    ("racing", include_str!("../../profiles/racing.jsonc")),
    ("rpg", include_str!("../../profiles/rpg.jsonc")),
    ("shooter", include_str!("../../profiles/shooter.jsonc")),
    ("ui", include_str!("../../profiles/ui.jsonc")),
];

/// What lies under every set of rules.
pub(crate) const LIBRARY: &[(&str, &str)] = &[
    (
        "particles",
        include_str!("../../profiles/library/particles.jsonc"),
    ),
    (
        "transitions",
        include_str!("../../profiles/library/transitions.jsonc"),
    ),
    ("tunings", include_str!("../control/builtin.jsonc")),
];

const PREFIX: &str = "built-in:";

pub(crate) fn source(name: &str, text: &str) -> oomph_format::Source {
    oomph_format::Source::new(format!("{PREFIX}{name}"), text)
}

/// Whether a file of this name is built in.
pub fn is_built_in(file: &str) -> bool {
    file.starts_with(PREFIX)
}

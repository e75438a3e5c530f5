//! Each documented item of `oomph-genre` in version 1, used with the types that it had.

use oomph_genre::*;

use super::*;

fields!(bullets::Bullet { position: [f32; 2], velocity: [f32; 2], radius: f32, emitter: usize }, ..);
implements!(bullets::Bullet: AutoTraits + Clone + Copy + Debug + PartialEq);

fields!(bullets::Contact { touch: bullets::Touch, bullet: bullets::Bullet }, ..);
implements!(bullets::Contact: AutoTraits + Clone + Copy + Debug + PartialEq);

implements!(bullets::Pattern: AutoTraits + Clone + Debug);
fn pattern_restart(it: &mut bullets::Pattern, seed: Option<u64>) { bullets::Pattern::restart(it, seed) }
fn pattern_teleport(it: &mut bullets::Pattern) { bullets::Pattern::teleport(it) }
fn pattern_step(it: &mut bullets::Pattern, delta_s: f64, player: Option<[f32; 2]>) -> &[bullets::Contact] { bullets::Pattern::step(it, delta_s, player) }
fn pattern_bullets(it: &bullets::Pattern) -> impl ExactSizeIterator<Item = bullets::Bullet> { bullets::Pattern::bullets(it) }
fn pattern_touching(it: &bullets::Pattern, centre: [f32; 2], radius: f32) -> usize { bullets::Pattern::touching(it, centre, radius) }
fn pattern_is_finished(it: &bullets::Pattern) -> bool { bullets::Pattern::is_finished(it) }
fn pattern_graze_signal(it: &bullets::Pattern) -> &str { bullets::Pattern::graze_signal(it) }

fn touch_variants(it: bullets::Touch) { use oomph_genre::bullets::Touch as E; match it { E::Hit | E::Graze => {} } }
implements!(bullets::Touch: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);

fn cell(it: layout::Cell) -> [usize; 2] { it }

fn tile_variants(it: layout::Tile) { use oomph_genre::layout::Tile as E; match it { E::Rock | E::Wall | E::Floor | E::Corridor | E::Door => {}, _ => {} } }
implements!(layout::Tile: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash);
fn tile_is_open(it: layout::Tile) -> bool { layout::Tile::is_open(it) }

fields!(layout::Room { name: String, position: layout::Cell, size: [usize; 2], centre: layout::Cell }, ..);
implements!(layout::Room: AutoTraits + Clone + Debug + PartialEq + Eq);

fields!(layout::Layout { size: [usize; 2], tiles: Vec<layout::Tile>, rooms: Vec<layout::Room>, links: Vec<[usize; 2]>, markers: Vec<(char, layout::Cell)> }, ..);
implements!(layout::Layout: AutoTraits + Clone + Debug + PartialEq + Eq);
fn layout_tile(it: &layout::Layout, cell: layout::Cell) -> layout::Tile { layout::Layout::tile(it, cell) }
fn layout_room_at(it: &layout::Layout, cell: layout::Cell) -> Option<usize> { layout::Layout::room_at(it, cell) }

implements!(layout::Generator: AutoTraits + Clone + Debug);
fn generator_generate(it: &layout::Generator, seed: Option<u64>) -> Result<layout::Layout, Diagnostic> { layout::Generator::generate(it, seed) }

implements!(Design: AutoTraits + Clone + Debug);
fn design_load(source: Source) -> Result<Design, Vec<Diagnostic>> { Design::load(source) }
fn design_kind(it: &Design) -> &'static str { Design::kind(it) }
fn design_check(it: &Design) -> Report { Design::check(it) }
fn design_draw(it: &Design) -> String { Design::draw(it) }
fn design_bullets(it: &Design) -> Option<bullets::Pattern> { Design::bullets(it) }
fn design_layouts(it: &Design) -> Option<layout::Generator> { Design::layouts(it) }

fn call_is_design(source: &Source) -> bool { is_design(source) }

fn call_schema() -> serde_json::Value { schema() }
use oomph_genre::Diagnostic as _;
use oomph_genre::Severity as _;
use oomph_genre::Source as _;

fields!(Report { findings: Vec<Diagnostic>, summary: String }, ..);
implements!(Report: AutoTraits + Clone + Debug + Default);

// From `oomph-format`.
fn source_new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Source { Source::new(name, bytes) }
fn source_methods(it: &Source) -> (&str, &str) { (it.name(), it.text()) }

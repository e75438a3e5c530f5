//! Rolling numbers and typed text. What a label says is changed only while Bevy lays it out and draws it.

use bevy::ecs::component::Mutable;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::text::{PositionedGlyph, TextLayoutInfo};

use crate::schedule::OomphSystems;
use crate::space::entity_of;
use crate::ui_nodes::UiNodes;
use crate::{Oomph, OomphUpdate};

/// Each label with its own text, and what it was given in its place.
#[derive(Resource, Default)]
struct Counted(Vec<(Entity, String, String)>);

#[derive(Resource, Default)]
struct Untyped(Vec<(Entity, Vec<PositionedGlyph>)>);

trait Says: Component<Mutability = Mutable> + std::ops::DerefMut<Target = String> {}
impl Says for Text {}
impl Says for Text2d {}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Counted>()
        .init_resource::<Untyped>()
        .add_systems(
            OomphUpdate,
            (count::<Text>, count::<Text2d>).after(OomphSystems::Tell),
        )
        .add_systems(
            Last,
            (
                uncount::<Text>,
                uncount::<Text2d>,
                |mut it: ResMut<Counted>| it.0.clear(),
                hide_glyphs,
            )
                .chain(),
        )
        .add_systems(First, show_glyphs);
}

fn count<T: Says>(oomph: Res<Oomph>, mut texts: Query<&mut T>, mut counted: ResMut<Counted>) {
    for counter in &oomph.frame().counters {
        if let Some((label, mut text)) =
            entity_of(counter.target).and_then(|it| Some((it, texts.get_mut(it).ok()?)))
        {
            let shown = counter.text(&text);
            counted
                .0
                .push((label, std::mem::replace(&mut **text, shown.clone()), shown));
        }
    }
}

fn uncount<T: Says>(mut texts: Query<&mut T, Allow<Disabled>>, counted: Res<Counted>) {
    for (label, own, shown) in &counted.0 {
        if let Some(mut text) = texts.get_mut(*label).ok().filter(|it| ***it == *shown) {
            text.clone_from(own);
        }
    }
}

/// Bevy does not say which letter a glyph is of, so the same share of them shows.
fn hide_glyphs(
    oomph: Res<Oomph>,
    nodes: UiNodes,
    mut layouts: Query<&mut TextLayoutInfo>,
    mut untyped: ResMut<Untyped>,
) {
    for reveal in &oomph.frame().reveals {
        let Some((label, text)) =
            entity_of(reveal.target).and_then(|it| Some((it, nodes.text(it)?)))
        else {
            continue;
        };
        if let Ok(mut layout) = layouts.get_mut(label) {
            let glyphs = &mut layout.bypass_change_detection().glyphs;
            let shown = glyphs.len() * reveal.characters as usize / text.chars().count().max(1);
            untyped
                .0
                .push((label, glyphs.split_off(shown.min(glyphs.len()))));
        }
    }
}

fn show_glyphs(
    mut layouts: Query<&mut TextLayoutInfo, Allow<Disabled>>,
    mut untyped: ResMut<Untyped>,
) {
    for (label, rest) in untyped.0.drain(..) {
        if let Ok(mut layout) = layouts.get_mut(label) {
            layout.bypass_change_detection().glyphs.extend(rest);
        }
    }
}

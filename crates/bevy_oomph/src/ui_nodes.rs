//! Reading UI nodes: where they are, and what they say.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use oomph::Body;

#[cfg(feature = "render")]
#[derive(SystemParam)]
pub(crate) struct UiNodes<'w, 's> {
    nodes: Query<
        'w,
        's,
        (
            &'static ComputedNode,
            &'static UiGlobalTransform,
            &'static Node,
        ),
    >,
    texts: Query<'w, 's, AnyOf<(&'static Text, &'static Text2d, &'static TextSpan)>>,
    spans: Query<'w, 's, (), With<TextSpan>>,
    children: Query<'w, 's, &'static Children>,
    shown: Query<'w, 's, &'static Visibility>,
}

#[cfg(feature = "render")]
impl UiNodes<'_, '_> {
    /// As it was last laid out.
    pub fn body(&self, entity: Entity) -> Option<Body> {
        let (node, pose, _) = self.nodes.get(entity).ok()?;
        let (at, half) = (
            pose.translation * node.inverse_scale_factor,
            node.size.y * node.inverse_scale_factor / 2.0,
        );
        let body =
            Body::new(entity.to_bits()).placed(crate::space::SPACE_UI, at.extend(0.0).into());
        Some(body.reaching(half, half))
    }

    /// With its spans.
    pub fn text(&self, entity: Entity) -> Option<String> {
        let own = match self.texts.get(entity).ok()? {
            (Some(Text(text)), ..) | (_, Some(Text2d(text)), _) | (.., Some(TextSpan(text))) => {
                text.clone()
            }
            _ => return None,
        };
        let spans = self
            .children
            .get(entity)
            .into_iter()
            .flatten()
            .filter(|it| self.spans.contains(**it));
        Some(
            spans
                .filter_map(|it| self.text(*it))
                .fold(own, |all, it| all + &it),
        )
    }

    pub fn is_hidden(&self, entity: Entity) -> bool {
        self.shown.get(entity) == Ok(&Visibility::Hidden)
            || self
                .nodes
                .get(entity)
                .is_ok_and(|it| it.2.display == Display::None)
    }
}

#[cfg(not(feature = "render"))]
#[derive(SystemParam)]
pub(crate) struct UiNodes<'w, 's> {
    _none: std::marker::PhantomData<(&'w (), &'s ())>,
}

#[cfg(not(feature = "render"))]
impl UiNodes<'_, '_> {
    pub fn body(&self, _: Entity) -> Option<Body> {
        None
    }

    pub fn text(&self, _: Entity) -> Option<String> {
        None
    }

    pub fn is_hidden(&self, _: Entity) -> bool {
        false
    }
}

//! Parallax layers follow the camera's node, and so do not see a shake. This moves each by its share.

use godot::classes::Viewport;
use godot::prelude::*;

use crate::server::server;

fn vector(node: &Gd<Node>, property: &str) -> Vector2 {
    node.get(property).try_to().unwrap_or_default()
}

/// How far a layer's repeats must jump so that they still cover the screen, when its corner is `lag`
/// before the screen's.
fn wrap(lag: Vector2, period: Vector2) -> Vector2 {
    let jump = |lag: f32, period: f32| {
        if period > 0.0 {
            lag - lag.rem_euclid(period)
        } else {
            0.0
        }
    };
    Vector2::new(jump(lag.x, period.x), jump(lag.y, period.y))
}

fn shift(layer: &Gd<Node>, by: impl FnOnce(&Gd<Node2D>) -> Vector2) {
    if let Ok(layer) = layer.clone().try_cast::<Node2D>() {
        server().canvas_item_set_transform(
            layer.get_canvas_item(),
            layer.get_transform().translated(by(&layer)),
        );
    }
}

/// With an offset of zero, it puts the layers back.
pub(super) fn compensate(viewport: &Gd<Viewport>, offset: Vector2) {
    // The group through which a camera tells its viewport's layers that it has moved.
    let group = format!("__cameras_{}", viewport.get_viewport_rid().to_u64());
    let shaken = offset != Vector2::ZERO;
    for node in viewport.get_tree().get_nodes_in_group(&group).iter_shared() {
        if node.is_class("Parallax2D") && !node.get("ignore_camera_scroll").booleanize() {
            shift(&node, |layer| {
                let follows = node.get("follow_viewport").booleanize();
                let (corner, carried) = if follows {
                    (vector(&node, "screen_offset"), offset)
                } else {
                    Default::default()
                };
                let scrolled = offset * vector(&node, "scroll_scale");
                let period = vector(&node, "repeat_size") * layer.get_scale();
                let lag = corner - layer.get_position() + scrolled;
                carried - scrolled
                    + if shaken {
                        wrap(lag, period)
                    } else {
                        Vector2::ZERO
                    }
            });
        } else if node.is_class("ParallaxBackground") {
            let zoom = viewport.get_canvas_transform().scale();
            for child in node
                .get_children()
                .iter_shared()
                .filter(|child| child.is_class("ParallaxLayer"))
            {
                shift(&child, |layer| {
                    let scrolled = offset
                        * zoom
                        * vector(&node, "scroll_base_scale")
                        * vector(&child, "motion_scale");
                    let period = vector(&child, "motion_mirroring") * layer.get_scale();
                    -scrolled
                        + if shaken {
                            wrap(scrolled - layer.get_position(), period)
                        } else {
                            Vector2::ZERO
                        }
                });
            }
        }
    }
}

//! The `call` and `animate` effects.

use godot::classes::{AnimationPlayer, SpriteFrames};
use godot::prelude::*;
use oomph::frame::Arguments;
use oomph::{Id, Name};

use crate::outbox::{Complaint, Outbox};
use crate::{argument, target};

pub(super) fn call(
    target: Id,
    method: Name,
    args: Arguments,
    payload: Option<VarDictionary>,
    outbox: &mut Outbox,
) {
    outbox.try_after(move || {
        let values = Vec::from_iter(args.iter().map(|it| argument::variant(it, payload.clone())));
        let Some(mut node) = target::find(target) else {
            return Ok(());
        };
        let name = node.get_name();
        let complain = |problem: String| {
            Complaint(
                format!("call {method}"),
                format!("cannot call `{method}` of `{name}`: {problem}"),
            )
        };
        if let Some(key) = args
            .iter()
            .find_map(|it| argument::lacking(it, payload.as_ref()))
        {
            return Err(complain(format!(
                "the payload has no `{key}`. Pass {{\"{key}\": …}} to `fire`."
            )));
        }
        if !node.has_method(method.as_str()) {
            return Err(complain(
                "it has no such method. Check the name, or give the effect the `target` that has."
                    .into(),
            ));
        }
        let called = node.try_call(method.as_str(), &values);
        called.map(drop).map_err(|_| {
            complain(format!(
                "it does not take these {} `args`. Check their number and their types.",
                values.len()
            ))
        })
    });
}

fn has_clip(node: &Gd<Node>, clip: &str) -> bool {
    if let Ok(player) = node.clone().try_cast::<AnimationPlayer>() {
        return player.has_animation(clip);
    }
    let is_sprite = node.is_class("AnimatedSprite2D") || node.is_class("AnimatedSprite3D");
    is_sprite
        && node
            .get("sprite_frames")
            .try_to::<Gd<SpriteFrames>>()
            .is_ok_and(|it| it.has_animation(clip))
}

pub(super) fn animate(target: Id, clip: Name, speed: f32, outbox: &mut Outbox) {
    outbox.try_after(move || {
        let Some(node) = target::find(target) else { return Ok(()) };
        // The nearest first.
        let mut waiting = std::collections::VecDeque::from([node.clone()]);
        while let Some(mut next) = waiting.pop_front() {
            if !has_clip(&next, &clip) {
                waiting.extend(next.get_children().iter_shared());
                continue;
            }
            let (id, name) = (target::id(&next), StringName::from(clip.as_str()));
            let is_player = next.is_class("AnimationPlayer");
            // `play` alone would let a clip that is playing go on.
            next.call("stop", &Vec::from_iter(is_player.then(|| true.to_variant())));
            let arguments = if is_player { varray![&name, -1, speed] } else { varray![&name, speed] };
            target::find(id).map(|mut it| it.callv("play", &arguments));
            return Ok(());
        }
        let advice = format!("`{}` has no AnimationPlayer or animated sprite with the clip `{clip}`. Check the name.", node.get_name());
        Err(Complaint(format!("animate {clip}"), advice))
    });
}

//! Showing a rolling number. A label's text stays the game's, so a twin is drawn in its place.

use std::collections::hash_map::Entry;

use godot::builtin::Side;
use godot::classes::Control;
use godot::classes::control::{FocusMode, GrowDirection, LayoutPreset, MouseFilter};
use godot::classes::node::{AutoTranslateMode, DuplicateFlags, InternalMode};
use godot::prelude::*;
use oomph::Id;
use oomph::frame::{Counter, Reveal};
use rustc_hash::FxHashMap;

use crate::kept::Kept;
use crate::outbox::Outbox;
use crate::server::server;
use crate::{label, target};

struct Twin {
    label: Kept<Control>,
    twin: Kept<Control>,
}

#[derive(Default)]
pub struct Counters(FxHashMap<Id, Twin>);

impl Twin {
    fn new(label: Gd<Control>) -> Option<Self> {
        // With no script, signals or groups, the game can hardly notice it.
        let mut twin = label
            .duplicate_node_ex()
            .flags(DuplicateFlags::from_ord(0))
            .done();
        twin.get_children().iter_shared().for_each(Gd::free);
        twin.set_name("OomphCount");
        twin.set_unique_name_in_owner(false);
        twin.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        twin.set_mouse_filter(MouseFilter::IGNORE);
        twin.set_focus_mode(FocusMode::NONE);
        // A button's would take the key from the game's own, and join its group.
        for tie in ["shortcut", "button_group"] {
            twin.set(tie, &Variant::nil());
        }
        twin.set_use_parent_material(true);
        twin.set_as_top_level(false);
        twin.set_draw_behind_parent(false);
        twin.set_z_index(0);
        twin.set_z_as_relative(true);
        twin.set_modulate(Color::WHITE);
        twin.set_scale(Vector2::ONE);
        twin.set_rotation(0.0);
        twin.show();
        // A number that is counted down may be wider than its label has become.
        let side = ["horizontal_alignment", "alignment"]
            .into_iter()
            .find_map(|it| label.get(it).try_to::<i64>().ok());
        twin.set_h_grow_direction(match side {
            Some(1) => GrowDirection::BOTH,
            Some(2) => GrowDirection::BEGIN,
            _ => GrowDirection::END,
        });
        let made = Self {
            label: Kept::new(label.clone()),
            twin: Kept::new(twin.clone()),
        };
        { label }
            .add_child_ex(&twin)
            .internal(InternalMode::FRONT)
            .done();
        let mut twin = made.twin.cloned()?;
        twin.set_anchors_preset(LayoutPreset::FULL_RECT);
        for side in [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM] {
            twin.set_offset(side, 0.0);
        }
        Some(made)
    }

    fn show(&self, counter: &Counter) -> Option<()> {
        let (label, mut twin) = (self.label.get()?, self.twin.cloned()?);
        let mut own = label::written(label).to_string();
        // What a rule writes is never markup, and neither is text that was appended.
        if (counter.has_format() || own.is_empty()) && label.is_class("RichTextLabel") {
            own = label::plain(&label.clone().upcast())?;
            twin.set("bbcode_enabled", &false.to_variant());
        }
        twin.set("text", &counter.text(&own).to_variant());
        self.stand_in()
    }

    fn stand_in(&self) -> Option<()> {
        let label = self.label.get()?;
        self.twin
            .cloned()?
            .set_self_modulate(label.get_self_modulate());
        server().canvas_item_set_self_modulate(label.get_canvas_item(), Color::TRANSPARENT_BLACK);
        Some(())
    }
}

impl Drop for Twin {
    fn drop(&mut self) {
        if let Some(label) = self.label.get() {
            server()
                .canvas_item_set_self_modulate(label.get_canvas_item(), label.get_self_modulate());
        }
        if let Some(mut twin) = self.twin.cloned() {
            twin.hide();
            twin.queue_free();
        }
    }
}

impl Counters {
    fn twin(&mut self, id: Id, kind: &str, outbox: &mut Outbox) -> Option<&Twin> {
        if let Entry::Vacant(place) = self.0.entry(id) {
            let node = target::find(id).filter(|it| it.is_inside_tree())?;
            let Some(label) = label::of(node.clone()) else {
                let advice = format!(
                    "`{}` cannot show a {kind}. That needs a Label, a RichTextLabel or a Button.",
                    node.get_path()
                );
                outbox.warn_of_node(kind, &node, advice);
                return None;
            };
            place.insert(Twin::new(label)?);
        }
        self.0.get(&id)
    }

    pub fn apply(&mut self, counters: &[Counter], outbox: &mut Outbox) {
        self.preview(counters, &[], outbox);
    }

    /// In the editor a twin shows a reveal too, since the label's own `visible_characters` would be saved.
    pub fn preview(&mut self, counters: &[Counter], reveals: &[Reveal], outbox: &mut Outbox) {
        let is_shown = |id: Id| {
            counters.iter().any(|it| it.target == id) || reveals.iter().any(|it| it.target == id)
        };
        self.0.retain(|id, _| is_shown(*id));
        for counter in counters {
            self.twin(counter.target, "count", outbox)
                .and_then(|it| it.show(counter));
        }
        for reveal in reveals {
            if let Some(it) = self.twin(reveal.target, "reveal", outbox)
                && let Some(mut twin) = it.twin.cloned()
            {
                twin.set("visible_characters", &reveal.characters.to_variant());
                it.stand_in();
            }
        }
    }
}

//! Areas that fire `overlap` rules.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Area2D, Area3D, IArea2D, IArea3D};
use godot::prelude::*;
use oomph::{Change, Trigger};

use crate::kept::Kept;
use crate::{engine, hub, target};

fn area_name(area: &Gd<Node>) -> oomph::Name {
    let given = area.get("area_name").stringify();
    target::name(&if given.is_empty() {
        GString::from(&area.get_name())
    } else {
        given
    })
}

/// Godot gives these signals once for a body, however many of its shapes overlap.
fn listen(mut area: Gd<Node>) {
    for (signal, change) in [
        ("body_entered", Change::Enter),
        ("body_exited", Change::Exit),
    ] {
        let id = area.instance_id();
        let fire = area.linked_callable("oomph_overlap", move |arguments| {
            let body = arguments
                .first()
                .and_then(|body| body.try_to::<Gd<Node>>().ok());
            let (Some(body), Ok(area)) = (body, Gd::<Node>::try_from_instance_id(id)) else {
                return;
            };
            // Being removed also counts as leaving. By the end of the frame it shows whether that was it.
            let (body, area) = (Kept::new(body), Kept::new(area));
            engine::later(move || {
                if let Some((body, area)) = body.in_tree().cloned().zip(area.in_tree()) {
                    let trigger = Trigger::Overlap(area_name(area), change);
                    hub::with(|hub| {
                        hub.fire(trigger, Some(body), Some(vdict! { "source" => area }))
                    });
                }
            });
        });
        area.connect(signal, &fire);
    }
}

fn warnings(area: &Gd<Node>) -> PackedStringArray {
    let (rules, name) = (hub::rules(), area_name(area));
    let has_rule = |change: &Change| {
        rules
            .needs(&Trigger::Overlap(name.clone(), *change))
            .is_some()
    };
    let advice = format!(
        "No rule has the trigger {{\"type\": \"overlap\", \"name\": \"{name}\"}}. Add one, or change Area Name."
    );
    (!Change::ALL.iter().any(has_rule))
        .then(|| GString::from(&advice))
        .into_iter()
        .collect()
}

/// An area that fires `overlap` rules once as a body enters it, and once as it leaves. The body is the
/// target, and the area is the payload's `source`. Give it any collision shape.
#[derive(GodotClass)]
#[class(tool, init, base = Area2D)]
struct OomphArea2D {
    /// The name that rules know it by. If empty, the node's own.
    #[export]
    area_name: GString,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for OomphArea2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::READY && !engine::in_editor() {
            listen(self.to_gd().upcast());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(&self.to_gd().upcast())
    }
}

/// An area that fires `overlap` rules once as a body enters it, and once as it leaves. The body is the
/// target, and the area is the payload's `source`. Give it any collision shape.
#[derive(GodotClass)]
#[class(tool, init, base = Area3D)]
struct OomphArea3D {
    /// The name that rules know it by. If empty, the node's own.
    #[export]
    area_name: GString,
    base: Base<Area3D>,
}

#[godot_api]
impl IArea3D for OomphArea3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::READY && !engine::in_editor() {
            listen(self.to_gd().upcast());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(&self.to_gd().upcast())
    }
}

//! Rising text.

use godot::classes::base_material_3d::BillboardMode;
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::{AutoTranslateMode, PhysicsInterpolationMode};
use godot::classes::{Font, Label3D, Material};
use godot::prelude::*;
use oomph::Name;
use oomph::frame::Popup;

use crate::convert::{color, vector2, vector3};
use crate::picture::camera::Cameras;
use crate::picture::server::{Owned, canvas_item, server};
use crate::picture::text;
use crate::target::Spaces;

const LABEL_FONT_SIZE: i32 = 48;

pub(in crate::picture) enum Shown {
    /// With the text that it holds.
    Flat(Owned, Option<Name>),
    Deep(Gd<Label3D>),
}

impl Shown {
    pub(super) fn new(
        popup: &Popup,
        spaces: &Spaces,
        holder: &mut Gd<Node>,
        font: &Gd<Font>,
    ) -> Option<Self> {
        let place = spaces.rid(popup.space)?;
        if !popup.space.is_3d() {
            let item = canvas_item(place);
            server().canvas_item_set_z_index(item.0, super::POPUP_Z);
            server().canvas_item_set_light_mask(item.0, 0);
            return Some(Self::Flat(item, None));
        }
        Self::label(popup.size, place, holder, font).map(Self::Deep)
    }

    /// 3D text too small to see, to warm its shader up.
    pub(super) fn sample(scenario: Rid, holder: &mut Gd<Node>, font: &Gd<Font>) -> Option<Self> {
        let mut label = Self::label(1e-4, scenario, holder, font)?;
        label.set_text("0");
        server().instance_set_ignore_culling(label.get_instance(), true);
        Some(Self::Deep(label))
    }

    fn label(
        size: f32,
        scenario: Rid,
        holder: &mut Gd<Node>,
        font: &Gd<Font>,
    ) -> Option<Gd<Label3D>> {
        if !holder.is_instance_valid() {
            return None;
        }
        let mut label = Label3D::new_alloc();
        label.set_font(font);
        label.set_font_size(LABEL_FONT_SIZE);
        label.set_outline_size((LABEL_FONT_SIZE as f32 * text::OUTLINE_SHARE) as i32);
        label.set_pixel_size(size / LABEL_FONT_SIZE as f32);
        label.set_billboard_mode(BillboardMode::ENABLED);
        label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
        label.set_render_priority(Material::RENDER_PRIORITY_MAX);
        label.set_outline_render_priority(Material::RENDER_PRIORITY_MAX - 1);
        label.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        label.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        holder.add_child(&label);
        // It stays out of the game's own nodes, whichever world it shows in.
        server().instance_set_scenario(label.get_instance(), scenario);
        Some(label)
    }

    pub(super) fn update(&mut self, popup: &Popup, font: &Gd<Font>, cameras: &Cameras) {
        match self {
            Self::Flat(item, written) => {
                if written.replace(popup.text.clone()).as_ref() != Some(&popup.text) {
                    let opaque = color(popup.color).with_alpha(1.0);
                    text::write(
                        item.0,
                        font,
                        &popup.text,
                        popup.size,
                        cameras.magnification(popup.space),
                        opaque,
                    );
                }
                let pose = Transform2D::IDENTITY
                    .scaled(Vector2::splat(popup.scale))
                    .translated(vector2(popup.position));
                server().canvas_item_set_transform(item.0, pose);
                server().canvas_item_set_modulate(item.0, Color::WHITE.with_alpha(popup.color.a));
            }
            // A game can free any node, this one too.
            Self::Deep(label) if !label.is_instance_valid() => {}
            Self::Deep(label) => {
                label.set_text(popup.text.as_str());
                label.set_modulate(color(popup.color));
                label.set_outline_modulate(text::OUTLINE.with_alpha(popup.color.a * popup.color.a));
                label.set_transform(
                    Transform3D::IDENTITY
                        .scaled(Vector3::splat(popup.scale))
                        .translated(vector3(popup.position)),
                );
            }
        }
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        if let Self::Deep(label) = self
            && label.is_instance_valid()
        {
            label.hide();
            label.queue_free();
        }
    }
}

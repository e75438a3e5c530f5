//! A popup in 3D, which is a label.

use godot::classes::base_material_3d::{BillboardMode, TextureFilter};
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::{AutoTranslateMode, PhysicsInterpolationMode};
use godot::classes::{Font, Label3D, Material};
use godot::prelude::*;
use oomph::frame::Popup;

use crate::convert::{color, vector3};
use crate::kept::Kept;
use crate::picture::text::{self, half_size, on_screen};
use crate::picture::world::assets::has_hard_pixels;
use crate::server::server;
use crate::spaces::Spaces;

const LABEL_FONT_SIZE: i32 = 48;

pub(in crate::picture) struct Popup3D(Kept<Label3D>);

fn place_3d(popup: &Popup, spaces: &Spaces) -> Option<Vector3> {
    let viewport = spaces.view(popup.space)?.0;
    let (camera, position, origin) = (
        viewport.get_camera_3d()?,
        vector3(popup.position),
        vector3(popup.origin),
    );
    let pose = camera.get_camera_transform();
    let depth = (pose.origin - position).dot(pose.basis.col_c());
    if depth <= camera.get_near() || camera.is_position_behind(origin) {
        return None;
    }
    let centre = camera.unproject_position(position);
    let per_metre = camera
        .unproject_position(position + pose.basis.col_a())
        .distance_to(centre);
    let half = half_size(popup, 0.6 * popup.size * popup.text.chars().count() as f32) * per_metre;
    let kept = on_screen(
        centre,
        half,
        camera.unproject_position(origin),
        viewport.get_visible_rect().size,
    );
    (kept != centre).then(|| camera.project_position(kept, depth))
}

impl Popup3D {
    pub(super) fn new(
        popup: &Popup,
        scenario: Rid,
        holder: &Kept<Node>,
        font: &Gd<Font>,
    ) -> Option<Self> {
        let kept = Self::label(popup.size, scenario, holder, font)?;
        kept.cloned()?
            .set_outline_size((LABEL_FONT_SIZE as f32 * text::outline_size(&popup.style)) as i32);
        Some(Self(kept))
    }

    /// 3D text too small to see, to warm its shader up.
    pub(super) fn sample(scenario: Rid, holder: &Kept<Node>, font: &Gd<Font>) -> Option<Self> {
        let kept = Self::label(1e-4, scenario, holder, font)?;
        let mut label = kept.cloned()?;
        label.set_text("0");
        server().instance_set_ignore_culling(label.get_instance(), true);
        Some(Self(kept))
    }

    fn label(
        size: f32,
        scenario: Rid,
        holder: &Kept<Node>,
        font: &Gd<Font>,
    ) -> Option<Kept<Label3D>> {
        let mut holder = holder.cloned()?;
        let mut label = Label3D::new_alloc();
        label.set_font(font);
        label.set_font_size(LABEL_FONT_SIZE);
        if has_hard_pixels() {
            label.set_texture_filter(TextureFilter::NEAREST);
        }
        label.set_pixel_size(size / LABEL_FONT_SIZE as f32);
        label.set_billboard_mode(BillboardMode::ENABLED);
        label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
        label.set_render_priority(Material::RENDER_PRIORITY_MAX);
        label.set_outline_render_priority(Material::RENDER_PRIORITY_MAX - 1);
        label.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        label.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        let kept = Kept::new(label.clone());
        holder.add_child(&label);
        // It stays out of the game's own nodes, whichever world it shows in.
        server().instance_set_scenario(kept.get()?.get_instance(), scenario);
        Some(kept)
    }

    pub(super) fn update(&mut self, popup: &Popup, spaces: &Spaces) {
        let Some(mut label) = self.0.cloned() else {
            return;
        };
        label.set_text(popup.text.as_str());
        label.set_modulate(color(popup.color));
        let outline = color(popup.style.outline_color);
        label.set_outline_modulate(outline.with_alpha(outline.a * popup.color.a * popup.color.a));
        label.set_transform(
            Transform3D::IDENTITY
                .scaled(Vector3::splat(popup.scale))
                .translated(place_3d(popup, spaces).unwrap_or(vector3(popup.position))),
        );
    }
}

impl Drop for Popup3D {
    fn drop(&mut self) {
        if let Some(mut label) = self.0.cloned() {
            label.hide();
            label.queue_free();
        }
    }
}

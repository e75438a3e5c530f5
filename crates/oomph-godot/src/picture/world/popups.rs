//! Rising text.

use godot::classes::base_material_3d::{BillboardMode, TextureFilter};
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::{AutoTranslateMode, PhysicsInterpolationMode};
use godot::classes::{Font, Label3D, Material};
use godot::prelude::*;
use oomph::frame::{Blend, Popup};
use oomph::{Name, Space};

use crate::convert::{color, vector2, vector3};
use crate::direct;
use crate::kept::Kept;
use crate::picture::text::{self, Fonts};
use crate::picture::world::assets::{POPUP_Z, SharedAssets, has_hard_pixels};
use crate::server::{Owned, canvas_item, inverse, server};
use crate::spaces::{Spaces, editor_view};

const LABEL_FONT_SIZE: i32 = 48;

pub(in crate::picture) enum DrawnPopup {
    /// Its outline and its letters, the text that they hold, and its width.
    TwoD([Owned; 2], Option<Name>, f32),
    ThreeD(Kept<Label3D>),
}

/// How one 2D space is seen in this frame.
struct Seen {
    view: Transform2D,
    from_screen: Transform2D,
    screen: Vector2,
    magnification: f32,
}

/// What the popups of a frame share.
#[derive(Default)]
pub(super) struct Sight(Option<(Space, Option<Seen>)>);

impl Sight {
    fn of(&mut self, space: Space, spaces: &Spaces) -> Option<&Seen> {
        let look = || {
            let (viewport, view) = spaces.view(space)?;
            Some(Seen {
                view,
                from_screen: inverse(view)?,
                screen: viewport.get_visible_rect().size,
                magnification: (viewport.get_final_transform()
                    * inverse(editor_view(&viewport))?
                    * view)
                    .b
                    .length(),
            })
        };
        if self.0.as_ref().is_none_or(|it| it.0 != space) {
            self.0 = Some((space, look()));
        }
        self.0.as_ref()?.1.as_ref()
    }
}

/// Outlines and letters come from two textures, so each change between them is a draw call. Popups that are
/// clear of one another share a band, in which all outlines are drawn first.
#[derive(Default)]
pub(super) struct Bands {
    latest: i32,
    origins: Vec<Vector2>,
}

impl Bands {
    /// The draw index of a new popup's outline. Its letters have the next.
    fn add(&mut self, popup: &Popup) -> i32 {
        const MOST_IN_BAND: usize = 256;
        let (origin, room) = (
            vector2(popup.origin),
            Vector2::new(0.6 * popup.text.chars().count() as f32, 1.0) * popup.size,
        );
        let is_near = |other: &Vector2| {
            (other.x - origin.x).abs() < room.x && (other.y - origin.y).abs() < room.y
        };
        if self.origins.len() == MOST_IN_BAND || self.origins.iter().any(is_near) {
            self.origins.clear();
            self.latest = (self.latest + 1) % (1 << 29);
        }
        self.origins.push(origin);
        2 * self.latest
    }
}

/// The nearest place to `centre` at which a box is wholly on the screen, if it rose from a point that is.
fn on_screen(centre: Vector2, half: Vector2, origin: Vector2, screen: Vector2) -> Vector2 {
    let half = half.coord_min(screen / 2.0);
    match Rect2::new(Vector2::ZERO, screen)
        .grow(1.0)
        .contains_point(origin)
    {
        true => centre.coord_max(half).coord_min(screen - half),
        false => centre,
    }
}

/// A line's half size with its outline.
fn half_size(popup: &Popup, width: f32) -> Vector2 {
    Vector2::new(
        width + popup.size * text::outline_size(&popup.style),
        popup.size * 1.2,
    ) * popup.scale
        / 2.0
}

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

impl DrawnPopup {
    pub(super) fn new(
        popup: &Popup,
        spaces: &Spaces,
        holder: &Kept<Node>,
        fonts: &Fonts,
        assets: &SharedAssets,
        bands: &mut Bands,
    ) -> Option<Self> {
        let place = spaces.rid(popup.space)?;
        if !popup.space.is_3d() {
            let (index, server) = (bands.add(popup), server());
            // Unshaded, so that neither lights nor a `CanvasModulate` darken it.
            let material = assets.blend_2d(Blend::Mix);
            let items = [index, index + 1].map(|index| {
                let item = canvas_item(place);
                direct::canvas_item_set_z_index(
                    &server,
                    item.0,
                    popup.z_index.unwrap_or(POPUP_Z).into(),
                );
                direct::canvas_item_set_draw_index(&server, item.0, index.into());
                direct::canvas_item_set_material(&server, item.0, material);
                item
            });
            return Some(Self::TwoD(items, None, 0.0));
        }
        let kept = Self::label(popup.size, place, holder, fonts.of(&popup.style)?)?;
        kept.cloned()?
            .set_outline_size((LABEL_FONT_SIZE as f32 * text::outline_size(&popup.style)) as i32);
        Some(Self::ThreeD(kept))
    }

    /// 3D text too small to see, to warm its shader up.
    pub(super) fn sample(scenario: Rid, holder: &Kept<Node>, font: &Gd<Font>) -> Option<Self> {
        let kept = Self::label(1e-4, scenario, holder, font)?;
        let mut label = kept.cloned()?;
        label.set_text("0");
        server().instance_set_ignore_culling(label.get_instance(), true);
        Some(Self::ThreeD(kept))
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

    pub(super) fn update(
        &mut self,
        popup: &Popup,
        fonts: &Fonts,
        spaces: &Spaces,
        sight: &mut Sight,
    ) {
        match self {
            Self::TwoD(items, written, width) => {
                let Some(&Seen {
                    view,
                    from_screen,
                    screen,
                    magnification,
                }) = sight.of(popup.space, spaces)
                else {
                    return;
                };
                if written.replace(popup.text.clone()).as_ref() != Some(&popup.text)
                    && let Some(font) = fonts.of(&popup.style)
                {
                    let opaque = color(popup.color).with_alpha(1.0);
                    *width = text::write(
                        [items[0].0, items[1].0],
                        font,
                        &popup.style,
                        &popup.text,
                        popup.size,
                        magnification,
                        opaque,
                    );
                }
                // It reads upright and rises up the screen, however the camera is turned.
                let [right, down] = [from_screen.a, from_screen.b].map(Vector2::normalized_or_zero);
                let upright = Transform2D::from_cols(right, down, vector2(popup.origin));
                let centre = view * upright * (vector2(popup.position) - upright.origin);
                let half = half_size(popup, *width) * view.b.length();
                let centre = on_screen(centre, half, view * upright.origin, screen);
                let pose = Transform2D::from_cols(
                    right * popup.scale,
                    down * popup.scale,
                    from_screen * centre,
                );
                let server = server();
                for item in items {
                    direct::canvas_item_set_transform(&server, item.0, pose);
                    direct::canvas_item_set_modulate(
                        &server,
                        item.0,
                        Color::WHITE.with_alpha(popup.color.a),
                    );
                }
            }
            Self::ThreeD(label) => {
                let Some(mut label) = label.cloned() else {
                    return;
                };
                label.set_text(popup.text.as_str());
                label.set_modulate(color(popup.color));
                let outline = color(popup.style.outline_color);
                label.set_outline_modulate(
                    outline.with_alpha(outline.a * popup.color.a * popup.color.a),
                );
                label.set_transform(
                    Transform3D::IDENTITY
                        .scaled(Vector3::splat(popup.scale))
                        .translated(place_3d(popup, spaces).unwrap_or(vector3(popup.position))),
                );
            }
        }
    }
}

impl Drop for DrawnPopup {
    fn drop(&mut self) {
        if let Self::ThreeD(label) = self
            && let Some(mut label) = label.cloned()
        {
            label.hide();
            label.queue_free();
        }
    }
}

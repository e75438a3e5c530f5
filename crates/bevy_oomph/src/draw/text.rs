//! Popups, the fade and the banner, as UI nodes on each marked camera.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::reflect::TypeRegistry;
use bevy::text::FontSize;
use oomph::frame::TextStyle;
use oomph::{Id, Name};

use crate::draw::style::{LoadedFor, OomphStyle};
use crate::entity_pool::EntityPool;
use crate::pose::seen_from;
use crate::rule_file::asset_path;
use crate::scene::Scene;
use crate::schedule::OomphSystems;
use crate::space::{color_of, entity_of, from_core};
use crate::{Oomph, OomphCamera, OomphUpdate};

/// Popups are under the game's UI. The fade is over it, and the banner over that.
const POPUP_LAYER: i32 = i32::MIN / 2;
pub(super) const FADE_LAYER: i32 = i32::MAX - 1;
const BANNER_LAYER: i32 = i32::MAX;

/// Bevy's text has no outline. Each of these is a dark copy, whose shadow lies on the other side.
const OUTLINE_COPIES: [Vec2; 4] = [Vec2::X, Vec2::new(0.7, 0.7), Vec2::Y, Vec2::new(-0.7, 0.7)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OomphUpdate,
        (load_fonts, keep_nodes).chain().in_set(OomphSystems::Show),
    )
    .add_systems(OomphUpdate, keep_fades.after(OomphSystems::Tell))
    .init_resource::<Fonts>();
}

/// The fonts that the rules name.
#[derive(Resource, Default)]
struct Fonts(HashMap<Name, Handle<Font>>);

fn load_fonts(
    oomph: Res<Oomph>,
    server: Res<AssetServer>,
    mut fonts: ResMut<Fonts>,
    mut loaded_for: Local<LoadedFor>,
) {
    if loaded_for.is_new(oomph.rules()) {
        let load = |path: &Name| {
            Some((
                path.clone(),
                server.load(
                    bevy::asset::AssetPath::try_parse(asset_path(path))
                        .ok()?
                        .into_owned(),
                ),
            ))
        };
        fonts.0 = oomph.rules().fonts().filter_map(load).collect();
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Popup(Id),
    Fade,
    Banner,
}

struct Label<'a> {
    text: &'a str,
    color: oomph::Color,
    /// Its middle and its font size, in the UI's pixels.
    at: Vec2,
    size: f32,
    style: &'a TextStyle,
    /// Its scale, given its unscaled width.
    scale: &'a dyn Fn(f32) -> f32,
    layer: i32,
}

#[derive(SystemParam)]
struct Nodes<'w, 's> {
    style: Res<'w, OomphStyle>,
    kept: Local<'s, EntityPool<(Entity, Part), Vec<Entity>>>,
    fonts: Query<'w, 's, (&'static Text, &'static TextFont)>,
    files: Res<'w, Fonts>,
    loaded: Res<'w, Assets<Font>>,
    sizes: Query<'w, 's, &'static ComputedNode>,
    commands: Commands<'w, 's>,
}

fn keep_nodes(
    oomph: Res<Oomph>,
    scene: Scene,
    cameras: Query<&Camera>,
    ui_scale: Res<UiScale>,
    mut nodes: Nodes,
) {
    let frame = oomph.frame();
    let screen = &frame.screen;
    for view in frame
        .views
        .iter()
        .filter(|_| screen.banner.is_some() || !frame.popups.is_empty())
    {
        let Some((entity, camera)) =
            entity_of(view.camera).and_then(|it| Some((it, cameras.get(it).ok()?)))
        else {
            continue;
        };
        let (Some(viewport), Some(pose)) = (camera.logical_viewport_rect(), scene.pose(entity))
        else {
            continue;
        };
        let space = scene.tree.camera_space(entity);
        let pose = seen_from(pose, view, space);
        let project = |point| {
            Some((camera.world_to_viewport(&pose, point).ok()? - viewport.min) / ui_scale.0)
        };
        for popup in frame
            .popups
            .iter()
            .filter(|popup| popup.space == space && !popup.is_drawn)
        {
            let centre = from_core(space, popup.position);
            let above =
                centre + pose.affine().transform_vector3(Vec3::Y).normalize_or_zero() * popup.size;
            if let (Some(at), Some(top)) = (project(centre), project(above)) {
                let label = Label {
                    text: &popup.text,
                    color: popup.color,
                    at,
                    size: at.distance(top),
                    style: &popup.style,
                    scale: &|_| popup.scale,
                    layer: POPUP_LAYER + popup.z_index.unwrap_or(4000),
                };
                nodes.label((entity, Part::Popup(popup.id)), &label);
            }
        }
        if let Some(banner) = &screen.banner {
            let size = viewport.size() / ui_scale.0;
            let at = size * Vec2::new(banner.x, banner.y);
            let label = Label {
                text: &banner.text,
                color: banner.color,
                at,
                size: size.y * banner.size,
                style: &banner.style,
                scale: &|width| banner.fitted_scale(width / size.x),
                layer: BANNER_LAYER,
            };
            nodes.label((entity, Part::Banner), &label);
        }
    }
    let Nodes { kept, commands, .. } = &mut nodes;
    kept.end_frame(commands);
}

/// After `SwapScene`, at which a game may despawn every node, and replace its camera. A new camera
/// has no size yet, and so no view, but it draws on this frame.
fn keep_fades(
    oomph: Res<Oomph>,
    cameras: Query<(Entity, &Camera), With<OomphCamera>>,
    mut nodes: Nodes,
) {
    let frame = oomph.frame();
    nodes.kept.forget(|node| !nodes.sizes.contains(node));
    for (entity, _) in cameras.iter().filter(|(_, camera)| camera.is_active) {
        let is_new = frame.views.iter().all(|it| it.camera != entity.to_bits());
        let color = match &frame.screen.cover {
            Some(wipe) if is_new && wipe.cover > 0.5 => oomph::Color {
                a: 1.0,
                ..wipe.color
            },
            _ => frame.screen.fade,
        };
        if color.a > 0.0 {
            nodes.fade(entity, color);
        }
    }
    let Nodes { kept, commands, .. } = &mut nodes;
    kept.end_frame(commands);
}

impl Nodes<'_, '_> {
    fn fade(&mut self, camera: Entity, color: oomph::Color) {
        let cover = Node {
            position_type: PositionType::Absolute,
            width: percent(100),
            height: percent(100),
            ..default()
        };
        let bundle = (cover, UiTargetCamera(camera), GlobalZIndex(FADE_LAYER));
        let (node, _) = self.kept.keep((camera, Part::Fade), || {
            (
                self.commands.spawn(bundle).queue(ignore_pointers).id(),
                Vec::new(),
            )
        });
        // As `coverage` in `color.wgsl`.
        let [dark, bright] = [1.0 - (1.0 - color.a).powf(2.2), color.a.powf(2.2)];
        let alpha = dark.lerp(bright, color.r.max(color.g).max(color.b));
        self.commands
            .entity(*node)
            .try_insert(BackgroundColor(color_of(color).with_alpha(alpha)));
    }

    fn label(&mut self, key: (Entity, Part), label: &Label) {
        let commands = &mut self.commands;
        let (root, texts) = self.kept.keep(key, || {
            let absolute = || Node {
                position_type: PositionType::Absolute,
                ..default()
            };
            let root = commands
                .spawn((absolute(), UiTargetCamera(key.0), GlobalZIndex(label.layer)))
                .queue(ignore_pointers)
                .id();
            // The last is the text itself, and gives the root its size.
            let nodes = OUTLINE_COPIES
                .map(|_| absolute())
                .into_iter()
                .chain([Node::DEFAULT]);
            let layout = TextLayout::new(Justify::Center, LineBreak::NoWrap);
            (
                root,
                nodes
                    .map(|node| {
                        commands
                            .spawn((node, layout, ChildOf(root)))
                            .queue(ignore_pointers)
                            .id()
                    })
                    .collect(),
            )
        });
        // Each font size costs an atlas, so there are two to an octave and scaling does the rest.
        let font_size = ((label.size.clamp(8.0, 256.0).log2() * 2.0).ceil() / 2.0)
            .exp2()
            .round();
        let place = Node {
            position_type: PositionType::Absolute,
            left: px(label.at.x),
            top: px(label.at.y),
            ..default()
        };
        // Until it has been laid out, its letters are taken to be as wide as those of Bevy's own font.
        let measured = self
            .sizes
            .get(*root)
            .map_or(0.0, |it| it.size.x * it.inverse_scale_factor / font_size);
        let letters = label
            .text
            .lines()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0);
        let width = if measured > 0.0 {
            measured
        } else {
            0.6 * letters as f32
        };
        let scale = Vec2::splat((label.scale)(width * label.size) * label.size / font_size);
        commands.entity(*root).try_insert((
            place,
            UiTransform {
                translation: Val2::percent(-50.0, -50.0),
                scale,
                ..default()
            },
        ));

        let own = label
            .style
            .font
            .as_ref()
            .and_then(|path| self.files.0.get(path))
            .filter(|it| self.loaded.contains(*it));
        let font = TextFont {
            font: own.map_or_else(|| self.style.font.clone(), |it| it.clone().into()),
            font_size: FontSize::Px(font_size),
            ..default()
        };
        // The copies overlap one another and show through the text, so they fade much sooner.
        let TextStyle {
            outline,
            outline_color,
            ..
        } = *label.style;
        let dark = color_of(outline_color)
            .with_alpha(f32::from(outline > 0.0) * outline_color.a * label.color.a.powi(4));
        for (index, text) in texts.iter().enumerate() {
            let mut entity = commands.entity(*text);
            if !self
                .fonts
                .get(*text)
                .is_ok_and(|(shown, own)| shown.0 == label.text && *own == font)
            {
                entity.try_insert((Text::new(label.text), font.clone()));
            }
            match OUTLINE_COPIES
                .get(index)
                .map(|side| *side * font_size * outline)
            {
                Some(side) => {
                    let shadow = TextShadow {
                        offset: -2.0 * side,
                        color: dark,
                    };
                    entity.try_insert((
                        TextColor(dark),
                        shadow,
                        UiTransform::from_translation(Val2::px(side.x, side.y)),
                    ))
                }
                None => entity.try_insert(TextColor(color_of(label.color))),
            };
        }
    }
}

/// With Bevy's picking, a node stops the pointer unless it is `Pickable::IGNORE`. That is found by
/// name, so that games without picking need not build it.
pub(super) fn ignore_pointers(mut entity: EntityWorldMut) {
    let insert = |entity: &mut EntityWorldMut, registry: &TypeRegistry| {
        let pickable = registry.get_with_type_path("bevy_picking::Pickable")?;
        let mut ignore = pickable.data::<ReflectDefault>()?.default();
        for flag in ["should_block_lower", "is_hoverable"] {
            *ignore.path_mut::<bool>(flag).ok()? = false;
        }
        pickable
            .data::<ReflectComponent>()?
            .insert(entity, ignore.as_partial_reflect(), registry);
        Some(())
    };
    let registry = entity.resource::<AppTypeRegistry>().clone();
    insert(&mut entity, &registry.read());
}

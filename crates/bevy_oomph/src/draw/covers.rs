//! What lies over the game's UI as images: the pictures of `fly`, and a transition's wipe.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use oomph::frame::Wipe;
use oomph::{Id, Point, Space};

use crate::draw::quads::Textures;
use crate::draw::text::{FADE_LAYER, ignore_pointers};
use crate::entity_pool::EntityPool;
use crate::pose::seen_from;
use crate::scene::Scene;
use crate::schedule::OomphSystems;
use crate::space::{SPACE_UI, color_of, entity_of, from_core};
use crate::{Oomph, OomphUpdate};

/// A wipe is worked out on the processor, this many pixels high, and stretched.
const WIPE_HEIGHT: u32 = 270;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OomphUpdate, keep_nodes.in_set(OomphSystems::Show));
}

fn picture_of(wipe: &Wipe, centre: Vec2, aspect: f32, pattern: Option<&Image>) -> Image {
    let size = UVec2::new(
        ((WIPE_HEIGHT as f32 * aspect) as u32).clamp(1, 4 * WIPE_HEIGHT),
        WIPE_HEIGHT,
    );
    let pixel = |index: u32| {
        let at = (UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5) / size.as_vec2();
        let grey = pattern.and_then(|it| {
            it.get_color_at(
                (at.x * it.size_f32().x) as u32,
                (at.y * it.size_f32().y) as u32,
            )
            .ok()
        });
        let alpha = wipe.alpha(
            at.into(),
            centre.into(),
            aspect,
            grey.map_or(0.5, |it| it.to_srgba().red),
        );
        [255, 255, 255, (alpha * 255.0).round() as u8]
    };
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    };
    let data = (0..size.x * size.y).flat_map(pixel).collect();
    let mut image = Image::new(
        extent,
        TextureDimension::D2,
        data,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::all(),
    );
    image.sampler = ImageSampler::linear();
    image
}

fn keep_nodes(
    (oomph, textures, ui_scale): (Res<Oomph>, Res<Textures>, Res<UiScale>),
    scene: Scene,
    cameras: Query<&Camera>,
    mut images: ResMut<Assets<Image>>,
    mut kept: Local<EntityPool<(Entity, Option<Id>)>>,
    mut commands: Commands,
) {
    let frame = oomph.frame();
    kept.forget(|node| !scene.exists(node));
    let views = frame
        .views
        .iter()
        .filter(|_| frame.screen.cover.is_some() || !frame.flyers.is_empty());
    for view in views {
        let found = |it| Some((it, cameras.get(it).ok()?, scene.pose(it)?));
        let Some((entity, camera, pose)) = entity_of(view.camera).and_then(found) else {
            continue;
        };
        let Some(viewport) = camera.logical_viewport_rect() else {
            continue;
        };
        let (seen, screen) = (
            scene.tree.camera_space(entity),
            viewport.size() / ui_scale.0,
        );
        let pose = seen_from(pose, view, seen);
        let project = |(space, point): (Space, Point)| match space {
            SPACE_UI => Some(Vec3::from(point).truncate()),
            _ if space != seen => None,
            _ => Some(
                (camera
                    .world_to_viewport(&pose, from_core(space, point))
                    .ok()?
                    - viewport.min)
                    / ui_scale.0,
            ),
        };
        let mut show = |key, area: Rect, image: Handle<Image>, color, layer| {
            let spawn = || {
                (
                    commands
                        .spawn((UiTargetCamera(entity), GlobalZIndex(layer)))
                        .queue(ignore_pointers)
                        .id(),
                    (),
                )
            };
            let (node, ()) = *kept.keep((entity, key), spawn);
            let place = Node {
                position_type: PositionType::Absolute,
                left: px(area.min.x),
                top: px(area.min.y),
                width: px(area.width()),
                height: px(area.height()),
                ..default()
            };
            commands.entity(node).try_insert((
                place,
                ImageNode::new(image)
                    .with_mode(NodeImageMode::Stretch)
                    .with_color(color),
            ));
        };
        for flyer in &frame.flyers {
            let (from, to) = (project(flyer.from), project(flyer.to));
            if let (Some(from), Some(to), Some(image)) =
                (from.or(to), to, textures.get(&flyer.texture))
            {
                let aspect = images
                    .get(image)
                    .map_or(1.0, |it| it.aspect_ratio().ratio());
                let area = Rect::from_center_size(
                    flyer.place(from.into(), to.into()).into(),
                    Vec2::new(flyer.width * aspect, 1.0) * flyer.size,
                );
                show(
                    Some(flyer.id),
                    area,
                    image.clone(),
                    color_of(flyer.color),
                    FADE_LAYER - 1,
                );
            }
        }
        if let Some(wipe) = &frame.screen.cover {
            let centre = wipe
                .centre
                .and_then(project)
                .map_or(Vec2::splat(0.5), |it| it / screen);
            let pattern = wipe
                .pattern
                .image()
                .and_then(|it| images.get(textures.get(it)?));
            let picture = picture_of(wipe, centre, screen.x / screen.y, pattern);
            show(
                None,
                Rect::from_corners(Vec2::ZERO, screen),
                images.add(picture),
                color_of(wipe.color).with_alpha(1.0),
                FADE_LAYER,
            );
        }
    }
    kept.end_frame(&mut commands);
}

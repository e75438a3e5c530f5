//! Where each kind of 2D node draws, in its own coordinates.

use godot::classes::texture_rect::StretchMode;
use godot::classes::{
    AnimatedSprite2D, CanvasItem, Line2D, MeshInstance2D, Polygon2D, Sprite2D, Texture2D,
    TextureRect,
};
use godot::prelude::*;

use crate::direct;
use crate::figure::polygon;
use crate::known::{self, Draws};

/// A part of a texture, as a sprite shows it.
pub struct Cell {
    pub texture: Gd<Texture2D>,
    pub source: Rect2,
    pub area: Rect2,
    /// 1 or −1 on each axis.
    pub flip: Vector2,
}

fn flip(horizontally: bool, vertically: bool) -> Vector2 {
    Vector2::from_array([horizontally, vertically].map(|it| if it { -1.0 } else { 1.0 }))
}

fn whole(texture: &Gd<Texture2D>) -> Rect2 {
    Rect2::new(Vector2::ZERO, texture.get_size())
}

/// Where a `TextureRect` puts a picture of this size.
pub fn picture_area(picture: &Gd<TextureRect>, size: Vector2) -> Rect2 {
    let (room, mode) = (picture.get_size(), picture.get_stretch_mode());
    let fit = room / size.coord_max(Vector2::ONE);
    let centred = |size: Vector2| Rect2::new((room - size) / 2.0, size);
    match mode {
        StretchMode::KEEP => Rect2::new(Vector2::ZERO, size),
        StretchMode::KEEP_CENTERED => centred(size),
        StretchMode::KEEP_ASPECT => Rect2::new(Vector2::ZERO, size * fit.x.min(fit.y)),
        StretchMode::KEEP_ASPECT_CENTERED => centred(size * fit.x.min(fit.y)),
        StretchMode::KEEP_ASPECT_COVERED => centred(size * fit.x.max(fit.y)),
        _ => Rect2::new(Vector2::ZERO, room),
    }
}

/// Most hits come here, and most sprites show a whole texture.
fn cell_of_sprite(sprite: &Gd<Sprite2D>) -> Option<Cell> {
    let (texture, area) = (direct::texture(sprite)?, direct::get_rect(sprite));
    let frames = Vector2::new(
        direct::get_hframes(sprite) as f32,
        direct::get_vframes(sprite) as f32,
    );
    let mut source = match direct::is_region_enabled(sprite) {
        true => sprite.get_region_rect(),
        false if frames == Vector2::ONE => Rect2::new(Vector2::ZERO, area.size),
        false => whole(&texture),
    };
    if frames != Vector2::ONE {
        source.size /= frames;
        source.position += source.size * sprite.get_frame_coords().to_vector2();
    }
    let flip = flip(direct::is_flipped_h(sprite), direct::is_flipped_v(sprite));
    Some(Cell {
        texture,
        source,
        area,
        flip,
    })
}

/// The present picture of a sprite, an animated one or a `TextureRect`.
pub fn cell_of(item: &Gd<CanvasItem>) -> Option<Cell> {
    if let Draws::Sprite(sprite) = known::draws(item) {
        return cell_of_sprite(&sprite);
    }
    match_class! { item.clone(),
        sprite @ AnimatedSprite2D => {
            let (frames, animation) = (sprite.get_sprite_frames()?, sprite.get_animation());
            let has_frames = frames.has_animation(&animation) && frames.get_frame_count(&animation) > 0;
            let texture = has_frames.then(|| frames.get_frame_texture(&animation, sprite.get_frame()))??;
            let source = whole(&texture);
            let corner = sprite.get_offset() - source.size / 2.0 * f32::from(sprite.is_centered());
            let flip = flip(sprite.is_flipped_h(), sprite.is_flipped_v());
            Some(Cell { texture, source, area: Rect2::new(corner, source.size), flip })
        },
        picture @ TextureRect => {
            let texture = picture.get_texture()?;
            let source = whole(&texture);
            let flip = flip(picture.is_flipped_h(), picture.is_flipped_v());
            Some(Cell { texture, source, area: picture_area(&picture, source.size), flip })
        },
        _ => None,
    }
}

fn around(points: &[Vector2]) -> Option<Rect2> {
    let points = points.iter().map(|point| Rect2::new(*point, Vector2::ZERO));
    points.reduce(|a, b| a.merge(b))
}

fn used_tiles(map: &Gd<CanvasItem>) -> Option<Rect2> {
    let cells: Rect2i = map.clone().call("get_used_rect", &[]).try_to().ok()?;
    let set: Gd<Object> = map.get("tile_set").try_to().ok()?;
    let tile = set.get("tile_size").try_to::<Vector2i>().ok()?.to_vector2();
    Some(Rect2::new(
        cells.position.to_vector2() * tile,
        cells.size.to_vector2() * tile,
    ))
}

pub fn own_rect(item: &Gd<CanvasItem>) -> Option<Rect2> {
    match known::draws(item) {
        // A sprite with no texture says that it is one pixel large.
        Draws::Sprite(sprite) => Some(direct::get_rect(&sprite))
            .filter(|rect| rect.size != Vector2::ONE || sprite.get_texture().is_some()),
        Draws::Control(control) => Some(Rect2::new(Vector2::ZERO, control.get_size())),
        Draws::Tiles => used_tiles(item),
        Draws::Other => match_class! { item.clone(),
            polygon @ Polygon2D => around(polygon::posed(&polygon).as_slice()),
            line @ Line2D => around(line.get_points().as_slice()),
            mesh @ MeshInstance2D => mesh.get_mesh().map(|mesh| {
                let Aabb { position, size } = mesh.get_aabb();
                Rect2::from_components(position.x, position.y, size.x, size.y)
            }),
            _ => cell_of(item).map(|cell| cell.area),
        },
        Draws::OnlyByScript => None,
    }
}

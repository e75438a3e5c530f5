//! The part of a sprite's frame that is not clear.

use std::cell::RefCell;

use godot::classes::{AtlasTexture, CanvasItem, CanvasTexture, Image, Texture2D};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::figure::imported;
use crate::figure::rects::cell_of;

/// Textures that do not change from frame to frame.
const STILL: [&str; 3] = [
    "CompressedTexture2D",
    "ImageTexture",
    "PortableCompressedTexture2D",
];
/// Sheets are kept for their other frames, up to this many pixels in all. A larger one is never read.
const MOST_PIXELS: i64 = 4096 * 2048;
const MOST_CELLS: usize = 16_384;

#[derive(Default)]
struct Read {
    sheets: FxHashMap<InstanceId, Option<Gd<Image>>>,
    pixels: i64,
    cells: FxHashMap<(InstanceId, Rect2i), Option<Rect2i>>,
}

thread_local! {
    static READ: RefCell<Read> = RefCell::default();
}

pub fn forget_images() {
    READ.take();
}

impl Read {
    fn sheet(&mut self, texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
        if let Some(known) = self.sheets.get(&texture.instance_id()) {
            return known.clone();
        }
        let pixels = i64::from(texture.get_width()) * i64::from(texture.get_height());
        let is_still = STILL.iter().any(|class| texture.is_class(*class));
        if !is_still || !(1..=MOST_PIXELS).contains(&pixels) {
            return None;
        }
        self.pixels += pixels;
        if self.pixels > MOST_PIXELS {
            (self.sheets, self.pixels) = (FxHashMap::default(), pixels);
        }
        // One that a script has made has no file, so it is read back, once.
        let image = match texture.clone().try_cast() {
            Ok(imported) => imported::image(&imported),
            Err(_) => texture.get_image(),
        };
        let image = image.filter(|it| it.get_size().to_vector2() == texture.get_size());
        let image = image.filter(|it| !it.is_compressed());
        self.sheets.insert(texture.instance_id(), image.clone());
        image
    }

    /// What is not clear in a part of a texture, in the texture's coordinates.
    fn used(&mut self, texture: Gd<Texture2D>, part: Rect2) -> Option<Rect2> {
        let placed = |part: Rect2i, used: Option<Rect2i>| {
            Some(Rect2i::new(part.position + used?.position, used?.size).to_rect2())
        };
        // Only plain textures have cells, so one that is known needs no asking for its class.
        if let Some(used) = self
            .cells
            .get(&(texture.instance_id_unchecked(), part.to_rect2i()))
        {
            return placed(part.to_rect2i(), *used);
        }
        let texture = match_class! { texture,
            cell @ AtlasTexture => {
                let (region, margin) = (cell.get_region(), cell.get_margin());
                let shift = region.position - margin.position;
                let part = Rect2::new(part.position + shift, part.size).intersect(region)?;
                let used = self.used(cell.get_atlas()?, part)?;
                return Some(Rect2::new(used.position - shift, used.size));
            },
            lit @ CanvasTexture => return self.used(lit.get_diffuse_texture()?, part),
            plain => plain,
        };
        let part = part.to_rect2i();
        if self.cells.len() >= MOST_CELLS {
            self.cells.clear();
        }
        // A region past the texture's edge repeats it.
        let is_inside = |image: &Gd<Image>| {
            part.has_area() && Rect2i::new(Vector2i::ZERO, image.get_size()).encloses(part)
        };
        let cell = self
            .sheet(&texture)
            .filter(is_inside)
            .and_then(|it| it.get_region(part));
        let used = cell.map(|it| it.get_used_rect()).filter(|it| it.has_area());
        self.cells.insert((texture.instance_id(), part), used);
        placed(part, used)
    }
}

/// In the node's own coordinates. `None` if it is no sprite, or its picture cannot be read.
pub fn rect(item: &Gd<CanvasItem>) -> Option<Rect2> {
    let cell = cell_of(item)?;
    let used = READ.with_borrow_mut(|read| read.used(cell.texture, cell.source))?;
    let scale = cell.area.size / cell.source.size;
    let centre = cell.area.center() + (used.center() - cell.source.center()) * scale * cell.flip;
    Some(Rect2::new(
        centre - used.size * scale / 2.0,
        used.size * scale,
    ))
}

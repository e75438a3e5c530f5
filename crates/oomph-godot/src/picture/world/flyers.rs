//! The pictures of `fly`, on the screen and over the HUD.

use godot::prelude::*;
use oomph::frame::{Flyer, Texture};
use oomph::{Id, Point, Space};
use rustc_hash::FxHashMap;

use crate::convert::color;
use crate::picture::world::assets::{SharedAssets, filter};
use crate::server::{Owned, canvas_item, server};

#[derive(Default)]
pub(super) struct Flyers {
    /// One for the user's images, and one for the built-in shapes, which are filtered differently.
    items: [Option<Owned>; 2],
    /// Where the ends of each last showed. Either may go with its layer, or pass behind the camera.
    ends: FxHashMap<Id, [Vector2; 2]>,
}

impl Flyers {
    /// `project` gives where a point is on `canvas`.
    pub fn show(
        &mut self,
        flyers: &[Flyer],
        canvas: Rid,
        assets: &mut SharedAssets,
        mut project: impl FnMut(Space, Point) -> Option<Vector2>,
    ) {
        if flyers.is_empty() {
            return *self = Self::default();
        }
        self.items
            .iter()
            .flatten()
            .for_each(|it| server().canvas_item_clear(it.0));
        let before = std::mem::take(&mut self.ends);
        for flyer in flyers {
            let last = |end: usize| Some(before.get(&flyer.id)?[end]);
            let (from, to) = (
                project(flyer.from.0, flyer.from.1).or(last(0)),
                project(flyer.to.0, flyer.to.1).or(last(1)),
            );
            let Some((from, to)) = from.or(to).zip(to.or(from)) else {
                continue;
            };
            self.ends.insert(flyer.id, [from, to]);
            let item = self.items[usize::from(matches!(flyer.texture, Texture::Mask(_)))]
                .get_or_insert_with(|| {
                    let item = canvas_item(canvas);
                    server().canvas_item_set_draw_index(item.0, -1);
                    filter(item.0, &flyer.texture);
                    item
                });
            let texture = assets.texture(&flyer.texture);
            let size = Vector2::new(flyer.width * texture.get_size().aspect(), 1.0) * flyer.size;
            let middle = Vector2::from_array(flyer.place(from.to_array(), to.to_array()));
            texture
                .draw_rect_ex(item.0, Rect2::new(middle - size / 2.0, size), false)
                .modulate(color(flyer.color))
                .done();
        }
    }
}

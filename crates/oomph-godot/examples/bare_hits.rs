//! A benchmark's peer: the calls to the engine that a flash and a squash need, and no other work.

#[path = "../src/direct.rs"]
#[expect(unused, reason = "it makes its calls as the addon does, but fewer")]
mod direct;

use std::collections::VecDeque;

use godot::classes::{CanvasItem, RenderingServer, ShaderMaterial};
use godot::prelude::*;

const FLASH_FRAMES: usize = 5;
const SQUASH_FRAMES: usize = 9;

struct Extension;

#[gdextension]
unsafe impl ExtensionLibrary for Extension {}

#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct BareHits {
    /// Each sprite with its item and its age, the oldest first.
    hits: VecDeque<(Gd<CanvasItem>, Rid, usize)>,
    /// One for each age of a flash.
    #[init(val = std::array::from_fn(|_| ShaderMaterial::new_gd()))]
    materials: [Gd<ShaderMaterial>; FLASH_FRAMES],
}

#[godot_api]
impl BareHits {
    #[func]
    fn hit(&mut self, sprite: Gd<CanvasItem>) {
        let item = direct::get_canvas_item(&sprite);
        self.hits.push_back((sprite, item, 0));
    }

    #[func]
    fn draw(&mut self) {
        let server = RenderingServer::singleton();
        let flashes = self.materials.each_ref().map(|it| it.get_rid());
        self.hits.retain_mut(|(sprite, item, age)| {
            if !direct::is_alive(sprite.instance_id_unchecked()) {
                return false;
            }
            let squash = 0.3 * (1.0 - *age as f32 / SQUASH_FRAMES as f32);
            let pose = direct::get_transform(sprite)
                .scaled_local(Vector2::new(1.0 + squash, 1.0 - squash));
            direct::canvas_item_set_transform(&server, *item, pose);
            if *age <= FLASH_FRAMES {
                let own = direct::material(sprite).map_or(Rid::Invalid, |it| it.get_rid());
                direct::canvas_item_set_material(
                    &server,
                    *item,
                    *flashes.get(*age).unwrap_or(&own),
                );
            }
            *age += 1;
            *age <= SQUASH_FRAMES
        });
    }
}

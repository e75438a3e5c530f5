//! `OomphLayout`: a generated level.

use godot::prelude::*;
use oomph_genre::layout::{Cell, Layout, Room, Tile};

use crate::convert::Optional;

/// A generated level: a grid of tiles, and a graph of its rooms. Every open cell can be walked to
/// from every other. Make one with `OomphLayout.generate`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct OomphLayout {
    layout: Layout,
}

fn vector([x, y]: Cell) -> Vector2i {
    Vector2i::new(x as i32, y as i32)
}

/// A cell left of or above the grid becomes one far beyond it.
fn cell(vector: Vector2i) -> Cell {
    [vector.x, vector.y].map(|at| usize::try_from(at).unwrap_or(usize::MAX))
}

#[godot_api]
impl OomphLayout {
    /// Solid, and out of sight.
    #[constant]
    const ROCK: i32 = Tile::Rock as i32;
    /// Solid, and next to an open cell.
    #[constant]
    const WALL: i32 = Tile::Wall as i32;
    /// The floor of a room.
    #[constant]
    const FLOOR: i32 = Tile::Floor as i32;
    /// A passage between rooms.
    #[constant]
    const CORRIDOR: i32 = Tile::Corridor as i32;
    /// A gap in a wall at the edge of a room.
    #[constant]
    const DOOR: i32 = Tile::Door as i32;

    /// Makes a level from a design of the kind `layout`: a file's path, or a dictionary. The seed
    /// is a number or a word; without one it is the design's. If the design is faulty or cannot be
    /// met, this prints why and returns `null`.
    #[func]
    fn generate(
        design: Variant,
        #[opt(default = Optional::default())] seed: Optional,
    ) -> Option<Gd<Self>> {
        let generator = super::load(&design, "layout")?.layouts()?;
        let made = generator.generate(super::seed(&seed));
        let layout = made
            .inspect_err(|refusal| godot_error!("Oomph: {refusal}"))
            .ok()?;
        Some(Gd::from_object(Self { layout }))
    }

    /// The columns and rows of the grid.
    #[func]
    fn get_size(&self) -> Vector2i {
        vector(self.layout.size)
    }

    /// What a cell holds. All outside the grid is `ROCK`.
    #[func]
    fn get_tile(&self, at: Vector2i) -> i32 {
        self.layout.tile(cell(at)) as i32
    }

    /// Every cell's tile, row by row.
    #[func]
    fn get_tiles(&self) -> PackedByteArray {
        self.layout.tiles.iter().map(|&tile| tile as u8).collect()
    }

    /// The cells that hold one sort of tile, as `TileMapLayer.set_cells_terrain_connect` takes them.
    #[func]
    fn get_cells(&self, tile: i64) -> Array<Vector2i> {
        let width = self.layout.size[0];
        let cells = self.layout.tiles.iter().enumerate();
        let wanted = cells.filter(|(_, it)| **it as i64 == tile);
        wanted
            .map(|(at, _)| vector([at % width, at / width]))
            .collect()
    }

    /// Each room: its `name` (its template's, if it has one), the `rect` around its floor, and a
    /// floor cell at its `center`.
    #[func]
    fn get_rooms(&self) -> Array<VarDictionary> {
        let describe = |room: &Room| {
            let rect = Rect2i::new(vector(room.position), vector(room.size));
            vdict! { "name" => room.name.as_str(), "rect" => rect, "center" => vector(room.centre) }
        };
        self.layout.rooms.iter().map(describe).collect()
    }

    /// The room graph: the indices of each two rooms with a way between them.
    #[func]
    fn get_links(&self) -> Array<Vector2i> {
        self.layout.links.iter().copied().map(vector).collect()
    }

    /// The index of the room whose floor a cell is, or -1.
    #[func]
    fn get_room_at(&self, at: Vector2i) -> i64 {
        self.layout.room_at(cell(at)).map_or(-1, |room| room as i64)
    }

    /// The cells that templates have marked with a sign, such as `"@"`.
    #[func]
    fn get_markers(&self, sign: GString) -> Array<Vector2i> {
        let markers = self.layout.markers.iter();
        let wanted = markers.filter(|(marker, _)| sign.chars() == [*marker]);
        wanted.map(|(_, at)| vector(*at)).collect()
    }
}

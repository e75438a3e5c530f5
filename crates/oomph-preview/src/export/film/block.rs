//! Squares of a picture, and where they are taken from.

use std::array::from_fn;

use tiny_skia::Transform;

use crate::export::Pixel;
use crate::paint::{HEIGHT, WIDTH};

pub const SIDE: usize = 8;
pub const ACROSS: usize = WIDTH / SIDE;
pub const BLOCKS: usize = ACROSS * (HEIGHT / SIDE);

pub type Block = [[Pixel; SIDE]; SIDE];
/// In sixteenths of a pixel.
pub type Shift = [i32; 2];

fn corner(block: usize) -> [usize; 2] {
    [block % ACROSS * SIDE, block / ACROSS * SIDE]
}

pub fn get(picture: &[Pixel], block: usize) -> Block {
    let [left, top] = corner(block);
    from_fn(|y| picture[(top + y) * WIDTH + left..].as_chunks().0[0])
}

pub fn is_same(a: &[Pixel], b: &[Pixel], block: usize) -> bool {
    let [left, top] = corner(block);
    let mut starts = (top..top + SIDE).map(|y| y * WIDTH + left);
    starts.all(|at| a[at..][..SIDE] == b[at..][..SIDE])
}

pub fn put(picture: &mut [Pixel], block: usize, pixels: &Block) {
    let [left, top] = corner(block);
    for (y, row) in pixels.iter().enumerate() {
        picture[(top + y) * WIDTH + left..][..SIDE].copy_from_slice(row);
    }
}

/// It cannot overflow. Saying so lets a debug build do many at once too.
fn mix(near: u16, far: u16, sixteenths: u16) -> u16 {
    near.wrapping_mul(16 - sixteenths)
        .wrapping_add(far.wrapping_mul(sixteenths))
}

/// What lies this far from a block. Past its edges, the picture repeats them.
pub fn shifted(picture: &[Pixel], block: usize, [dx, dy]: Shift) -> Block {
    if [dx, dy] == [0; 2] {
        return get(picture, block);
    }
    let [left, top] = corner(block).map(|part| part as i32);
    let (left, top) = (left + (dx >> 4), top + (dy >> 4));
    let (across, down) = ((dx & 15) as u16, (dy & 15) as u16);
    let mut rows = [[0_u16; 4 * SIDE]; SIDE + 1];
    for (y, mixed) in (top..).zip(&mut rows) {
        let row = &picture[y.clamp(0, HEIGHT as i32 - 1) as usize * WIDTH..][..WIDTH];
        let inside = row.get(left as u32 as usize..).and_then(<[_]>::first_chunk);
        let row: [Pixel; SIDE + 1] = match inside {
            Some(row) => *row,
            None => from_fn(|x| row[(left + x as i32).clamp(0, WIDTH as i32 - 1) as usize]),
        };
        let row = row.as_flattened();
        for ((mixed, near), far) in mixed.iter_mut().zip(row).zip(&row[4..]) {
            *mixed = mix((*near).into(), (*far).into(), across);
        }
    }
    let (mut pixels, rows) = (Block::default(), rows.as_flattened());
    let parts = pixels.as_flattened_mut().as_flattened_mut();
    for ((part, near), far) in parts.iter_mut().zip(rows).zip(&rows[4 * SIDE..]) {
        *part = (mix(*near, *far, down).wrapping_add(128) >> 8) as u8;
    }
    pixels
}

pub fn distance(a: &Block, b: &Block) -> u32 {
    let [a, b] = [a, b].map(|it| it.as_flattened().as_flattened());
    let apart = a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b)));
    apart.fold(0, u32::wrapping_add)
}

/// How a layer of the scenery has moved between two pictures: its zoom, turn and shift, in 65536ths.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Motion(pub [i32; 4]);

impl Motion {
    pub fn between(now: Transform, then: Transform) -> Self {
        let back = now.invert().filter(|_| now != then);
        let back = back.map_or(Transform::identity(), |it| it.post_concat(then));
        // The limits keep `at` within 32 bits.
        let parts = [
            (back.sx - 1.0, 4.0),
            (back.ky, 4.0),
            (back.tx, 4e3),
            (back.ty, 4e3),
        ];
        Self(parts.map(|(part, most)| (part.clamp(-most, most) * 65536.0).round() as i32))
    }

    pub fn at(self, block: usize) -> Shift {
        let [x, y] = corner(block).map(|part| (part + SIDE / 2) as i32);
        let [zoom, turn, across, down] = self.0;
        [zoom * x - turn * y + across, turn * x + zoom * y + down].map(|it| (it + 2048) >> 12)
    }
}

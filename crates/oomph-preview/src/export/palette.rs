//! Reduces a picture to a GIF's colours, by median cut.
//!
//! It works on the distinct colours, of which flat art has few. That makes it quick enough for each
//! frame to have a palette of its own, as a fading flash needs, and a lone spark keeps its colour.

use std::array::from_fn;

use super::Pixel;

/// Of each part of a colour.
const BITS: u32 = 6;

#[derive(Clone, Copy)]
struct Shade {
    bin: usize,
    color: Pixel,
    count: u64,
}

fn bin(pixel: &Pixel) -> usize {
    let parts = pixel[..3]
        .iter()
        .map(|part| usize::from(*part) >> (8 - BITS));
    parts.fold(0, |bin, part| bin << BITS | part)
}

/// How much splitting these would gain, and along which part of the colour.
fn spread(shades: &[Shade]) -> (u64, usize) {
    let weight: u64 = shades.iter().map(|shade| shade.count).sum();
    let along = |part: usize| {
        let levels = || shades.iter().map(|shade| u64::from(shade.color[part]));
        let range = levels().max().unwrap_or(0) - levels().min().unwrap_or(0);
        (range * range * weight.isqrt(), part)
    };
    (0..3).map(along).max().unwrap_or_default()
}

/// At most `most` colours as RGB bytes, and each pixel's place among them.
pub fn reduce(pixels: &[Pixel], most: usize) -> (Vec<u8>, Vec<u8>) {
    let (mut shades, mut by_bin) = (Vec::<Shade>::new(), vec![0_u32; 1 << (3 * BITS)]);
    for run in pixels.chunk_by(|a, b| a == b) {
        let (bin, color, count) = (bin(&run[0]), run[0], run.len() as u64);
        match by_bin[bin].checked_sub(1) {
            Some(known) => shades[known as usize].count += count,
            None => {
                shades.push(Shade { bin, color, count });
                by_bin[bin] = shades.len() as u32;
            }
        }
    }
    let mut groups = vec![(spread(&shades), &mut shades[..])];
    while groups.len() < most
        && let Some(widest) = (0..groups.len()).max_by_key(|index| groups[*index].0)
        && groups[widest].0.0 > 0
    {
        let ((_, part), group) = groups.swap_remove(widest);
        group.sort_unstable_by_key(|shade| shade.color[part]);
        let middle = group[0].color[part].midpoint(group[group.len() - 1].color[part]);
        let (low, high) = group.split_at_mut(group.partition_point(|it| it.color[part] <= middle));
        groups.extend([low, high].map(|half| (spread(half), half)));
    }
    let mut palette = Vec::new();
    for (index, (_, group)) in groups.iter().enumerate() {
        let weight: u64 = group.iter().map(|shade| shade.count).sum();
        let total = |part: usize| {
            group
                .iter()
                .map(|it| u64::from(it.color[part]) * it.count)
                .sum::<u64>()
        };
        palette.extend::<[u8; 3]>(from_fn(|part| (total(part) / weight.max(1)) as u8));
        group
            .iter()
            .for_each(|shade| by_bin[shade.bin] = index as u32);
    }
    let indices = pixels.iter().map(|pixel| by_bin[bin(pixel)] as u8);
    (palette, indices.collect())
}

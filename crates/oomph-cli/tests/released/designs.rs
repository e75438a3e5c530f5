//! A design and a seed give the level and the bullets that they gave, since games store only those.

use oomph_genre::{Design, Source};

use crate::support::stored_text;

fn load(name: &str) -> Design {
    let text = stored_text(&format!("designs/{name}.jsonc"));
    Design::load(Source::new(name, text)).unwrap()
}

fn fingerprint(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.fold(0, |hash, it| (hash ^ it).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn each_seed_gives_the_releases_level() {
    let found = ["caves", "rooms", "templates"].map(|name| {
        let generator = load(name).layouts().unwrap();
        let layouts = (0..10).map(|seed| generator.generate(Some(seed)).unwrap());
        fingerprint(layouts.flat_map(|layout| {
            let rooms = layout.rooms.into_iter().flat_map(|room| room.centre);
            let tiles = layout.tiles.into_iter().map(|tile| tile as usize);
            tiles.chain(rooms).map(|it| it as u64)
        }))
    });
    assert_eq!(
        found,
        [
            540655841733183404,
            9578316251790995526,
            10488135978090129174
        ]
    );
}

#[test]
fn bullets_fly_where_they_flew() {
    let mut pattern = load("bullets").bullets().unwrap();
    let positions = (0..300).flat_map(|_| {
        pattern.step(1.0 / 60.0, Some([100.0, 300.0]));
        Vec::from_iter(pattern.bullets().flat_map(|it| it.position))
    });
    let found = fingerprint(positions.map(|it| it.to_bits().into()));
    assert_eq!(found, 14450116718961366471);
}

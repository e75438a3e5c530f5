//! `cargo xtask test pictures` names a folder to save these in, and compares them with Godot's.

use bevy::prelude::*;
use bevy_oomph::prelude::*;

use crate::picture::Studio;

#[test]
fn the_shared_pictures_are_drawn() {
    let mut studio = Studio::sized(OomphPlugin::new("pictures.jsonc"), UVec2::new(640, 360));
    studio.camera((Camera2d, Msaa::Off));
    let server = studio.world().resource::<AssetServer>().clone();
    let images = ["backdrop.png", "sheet.png"].map(|path| server.load::<Image>(path));
    studio.spawn((
        Sprite::from_image(images[0].clone()),
        Transform::from_xyz(0.0, 0.0, -1.0),
    ));
    studio.wait_for("the images", |_| {
        images.iter().all(|it| server.is_loaded(it))
    });
    studio.wait_until_ready();
    studio.oomph().comfort_mut().flash_limiter = false;
    let (rest, rules) = (studio.settle(), studio.oomph().rules().clone());
    for name in rules.triggers().map(|it| it.name()) {
        studio.fire(Fire::new(name.clone()).with("position", Vec2::new(60.0, 30.0)));
        studio.frames(8);
        let picture = studio.shoot();
        assert!(picture.changes(&rest).is_some(), "{name}");
        if let Ok(out) = std::env::var("OOMPH_PICTURES") {
            picture
                .0
                .try_into_dynamic()
                .unwrap()
                .to_rgb8()
                .save(format!("{out}/{name}.png"))
                .unwrap();
        }
        studio.reset();
    }
}

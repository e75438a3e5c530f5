//! What the two arenas share: the Godot demo's rule file, and a way to play themselves.

use std::path::PathBuf;
use std::time::Duration;

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::time::TimeUpdateStrategy;
use bevy_oomph::prelude::*;

pub const ATTACKS: [(KeyCode, u32); 3] =
    [(KeyCode::KeyZ, 6), (KeyCode::KeyX, 20), (KeyCode::KeyC, 60)];

/// Given a folder as its argument, an example attacks once, saves three screenshots there, and quits.
pub fn app(help: &'static str) -> App {
    let assets = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../godot").into(),
        ..default()
    };
    let window = Window {
        title: "Oomph".into(),
        resolution: (640, 360).into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(assets).set(WindowPlugin {
        primary_window: Some(window),
        ..default()
    }))
    .add_plugins(OomphPlugin::default())
    .insert_resource(ClearColor(Color::srgb_u8(27, 30, 46)))
    .add_systems(Startup, move |mut commands: Commands| {
        let font = TextFont {
            font_size: 12.0.into(),
            ..default()
        };
        let grey = TextColor(Color::srgb_u8(160, 166, 190));
        commands.spawn((
            Text::new(help),
            font,
            grey,
            Node {
                margin: px(10).all(),
                ..default()
            },
        ));
        commands.fire("fight_started");
    });
    if let Some(folder) = std::env::args_os().nth(1) {
        app.insert_resource(Shots(folder.into()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(
                Duration::from_secs(1) / 60,
            ))
            .add_systems(
                PreUpdate,
                play_itself
                    .after(InputSystems)
                    .run_if(|oomph: Res<Oomph>| oomph.is_ready()),
            );
    }
    app
}

#[derive(Resource)]
struct Shots(PathBuf);

fn play_itself(
    shots: Res<Shots>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut frame: Local<u32>,
    mut commands: Commands,
) {
    let mut shoot = |name: &str| {
        _ = commands
            .spawn(Screenshot::primary_window())
            .observe(save_to_disk(shots.0.join(name)))
    };
    *frame += 1;
    match *frame {
        10 => shoot("before.png"),
        11 => {
            keys.press(ATTACKS[1].0);
            shoot("hit.png");
        }
        45 => shoot("after.png"),
        52 => _ = commands.write_message(AppExit::Success),
        _ => {}
    }
}

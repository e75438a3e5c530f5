//! A game that renders, and its pictures.

use std::path::PathBuf;

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy_oomph::prelude::*;

use crate::game::{Game, ROOT};

pub const SIZE: UVec2 = UVec2::new(320, 180);
pub const WHITE: [u8; 3] = [255; 3];
pub const BACKGROUND: [u8; 3] = [40, 60, 90];

#[derive(Deref, DerefMut)]
pub struct Studio {
    #[deref]
    game: Game,
    screen: Handle<Image>,
}

impl Studio {
    pub fn new(oomph: OomphPlugin) -> Self {
        Self::sized(oomph, SIZE)
    }

    /// Its assets are the scenarios.
    pub fn sized(oomph: OomphPlugin, size: UVec2) -> Self {
        let plugins = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: bevy::window::ExitCondition::DontExit,
                ..default()
            })
            .set(AssetPlugin {
                watch_for_changes_override: Some(false),
                file_path: format!("{ROOT}/scenarios"),
                ..default()
            })
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::log::LogPlugin>()
            .disable::<bevy::gilrs::GilrsPlugin>()
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
            .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
        let [r, g, b] = BACKGROUND;
        let mut game = Game::build(|app| {
            app.add_plugins((plugins, oomph))
                .insert_resource(ClearColor(Color::srgb_u8(r, g, b)))
        });
        let screen = game.add(Image::new_target_texture(
            size.x,
            size.y,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        Self { game, screen }
    }

    pub fn camera(&mut self, bundle: impl Bundle) -> Entity {
        let target = RenderTarget::Image(self.screen.clone().into());
        self.spawn((bundle, OomphCamera, target))
    }

    /// Waits for the pipelines of what is in the world, and returns its picture.
    pub fn settle(&mut self) -> Picture {
        let mut quiet = 0;
        self.wait_for("pipelines", |game| {
            let cache = game.sub_app(RenderApp).world().resource::<PipelineCache>();
            quiet = if cache.waiting_pipelines().next().is_some() {
                0
            } else {
                quiet + 1
            };
            quiet > 6
        });
        self.shoot()
    }

    /// Runs one frame, and returns its picture.
    pub fn shoot(&mut self) -> Picture {
        #[derive(Component)]
        struct Taken(Image);

        let request = Screenshot::image(self.screen.clone());
        let inbox = self.spawn(());
        self.world_mut().spawn(request).observe(
            move |shot: On<ScreenshotCaptured>, mut commands: Commands| {
                commands.entity(inbox).insert(Taken(shot.image.clone()));
            },
        );
        self.update();
        self.wait_for("a screenshot", |game| game.count::<Taken>() > 0);
        let Taken(image) = self.world_mut().entity_mut(inbox).take().unwrap();
        self.world_mut().despawn(inbox);
        for pipeline in self
            .sub_app(RenderApp)
            .world()
            .resource::<PipelineCache>()
            .pipelines()
        {
            assert!(
                !matches!(pipeline.state, CachedPipelineState::Err(_)),
                "{:?}",
                pipeline.state
            );
        }
        Picture(image)
    }

    /// The picture of the frame on which a signal starts.
    pub fn shoot_hit(&mut self, signal: &str, target: Entity) -> Picture {
        self.fire(Fire::new(signal).target(target));
        self.shoot()
    }

    pub fn reset(&mut self) {
        self.oomph().stop_all();
        self.update();
    }
}

pub struct Picture(pub Image);

impl Picture {
    pub fn save(self, name: &str) -> Self {
        let path = folder().join(format!("{name}.png"));
        self.0
            .clone()
            .try_into_dynamic()
            .unwrap()
            .to_rgb8()
            .save(path)
            .unwrap();
        self
    }

    fn pixels(&self) -> impl Iterator<Item = (IVec2, [u8; 3])> {
        let size = self.0.size().as_ivec2();
        let pixels = self.0.data.as_ref().unwrap().chunks(4).zip(0..);
        pixels.map(move |(it, index)| {
            (
                IVec2::new(index % size.x - size.x / 2, size.y / 2 - 1 - index / size.x),
                [it[0], it[1], it[2]],
            )
        })
    }

    /// The colour this far right of and above the middle.
    pub fn at(&self, x: i32, y: i32) -> [u8; 3] {
        self.pixels()
            .find(|(at, _)| *at == IVec2::new(x, y))
            .unwrap()
            .1
    }

    pub fn count(&self, test: impl Fn([u8; 3]) -> bool) -> usize {
        self.pixels().filter(|(_, color)| test(*color)).count()
    }

    /// The box around the pixels that pass a test.
    pub fn bounds(&self, test: impl Fn([u8; 3]) -> bool) -> Option<IRect> {
        around(
            self.pixels()
                .filter(|(_, color)| test(*color))
                .map(|(at, _)| at),
        )
    }

    /// The box around all that differs from another picture.
    pub fn changes(&self, other: &Self) -> Option<IRect> {
        let pairs = self.pixels().zip(other.pixels());
        around(
            pairs
                .filter(|((_, own), (_, other))| !near(*own, *other, 3))
                .map(|((at, _), _)| at),
        )
    }
}

fn around(pixels: impl Iterator<Item = IVec2>) -> Option<IRect> {
    pixels
        .map(|at| IRect::from_corners(at, at + 1))
        .reduce(|all, next| all.union(next))
}

pub fn near(one: [u8; 3], other: [u8; 3], within: u8) -> bool {
    one.iter()
        .zip(other)
        .all(|(one, other)| one.abs_diff(other) <= within)
}

pub fn folder() -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("bevy");
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// 32 pixels square: a clear border of 4, then black on the left and red on the right.
pub fn badge() -> Image {
    let mut image = Image::new_target_texture(32, 32, TextureFormat::Rgba8UnormSrgb, None);
    for (x, y) in (4..28).flat_map(|x| (4..28).map(move |y| (x, y))) {
        image
            .set_color_at(
                x,
                y,
                if x < 16 {
                    Color::BLACK
                } else {
                    Color::srgb(1.0, 0.0, 0.0)
                },
            )
            .unwrap();
    }
    image.sampler = bevy::image::ImageSampler::nearest();
    image
}

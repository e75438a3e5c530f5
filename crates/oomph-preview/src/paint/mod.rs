//! Draws the stage as a frame of the core says. Like an engine's adapter, it decides nothing.

mod figure;
mod filters;
mod hud;
pub mod pen;
mod replica;
mod screen;
mod stamp;
pub mod text;

use std::collections::HashMap;

use oomph::frame::{Blend, Decal, DrawnOn, Look, ParticleBatch, Popup, Spawn, Triangle, View};
use oomph::{Color, Frame, Id, Point};
use tiny_skia::{PathBuilder, Pixmap, Rect, Transform};

use self::figure::figure;
use self::pen::{Pen, rgb};
pub use self::stamp::Textures;
use self::stamp::{shine, stamp, stamp_frame, triangle};
use crate::stage::{Pose, Stage, scenery};

pub const WIDTH: usize = 640;
pub const HEIGHT: usize = 360;
/// Where the stage's origin is in a still picture.
const CENTRE: [f32; 2] = [WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0];
/// The side of a square that holds any figure, in stage pixels.
const GHOST_SIZE: f32 = 128.0;
/// The pixels that one frame's particles may cover. Thousands of huge ones would take hours with no GPU.
const MOST_COVERED: usize = 12 * WIDTH * HEIGHT;

const MOST_LABELS: usize = 8;

enum Layer<'a> {
    Decal(&'a Decal),
    Particles(&'a ParticleBatch),
    Popup(&'a Popup),
    Triangle(&'a Triangle),
}

pub fn blank(width: usize, height: usize) -> Pixmap {
    Pixmap::new(width as u32, height as u32).expect("no picture is empty or huge")
}

/// From the stage to the picture, for each layer of the scenery.
pub type Layers = [Transform; scenery::SHARES.len()];

/// The scenery with nobody on it, and the camera at rest.
pub fn bare_scenery() -> (Pixmap, Layers) {
    let layers = scenery::SHARES.map(|_| Transform::from_translate(CENTRE[0], CENTRE[1]));
    let mut picture = blank(WIDTH, HEIGHT);
    scenery::draw(&mut picture, layers);
    (picture, layers)
}

pub struct Painter<'a> {
    textures: &'a Textures,
    /// How many of the rules' pixels make one of the stage's.
    scale: f32,
    /// The scenery, which is drawn again only when the view moves.
    backdrop: Option<(View, Pixmap)>,
    /// Each after-image's silhouette, and where it stands.
    ghosts: HashMap<Id, (Pixmap, [f32; 2])>,
    replicas: replica::Replicas,
    picture: Pixmap,
    /// Whether some frame had more than it could draw.
    pub left_out_particles: bool,
}

impl<'a> Painter<'a> {
    pub fn new(textures: &'a Textures, scale: f32) -> Self {
        Self {
            textures,
            scale,
            backdrop: None,
            ghosts: HashMap::new(),
            replicas: replica::Replicas::default(),
            picture: blank(WIDTH, HEIGHT),
            left_out_particles: false,
        }
    }

    /// From the stage to the picture, for a layer that takes this share of the camera's movement.
    fn seen(&self, view: &View, share: f32) -> Transform {
        let zoom = (view.zoom * view.held_zoom).powf(share);
        let [x, y] = [0, 1].map(|axis| -(view.offset[axis] + view.pan[axis]) * share / self.scale);
        Transform::from_row(zoom, 0.0, 0.0, zoom, CENTRE[0], CENTRE[1])
            .pre_rotate(-view.roll_deg)
            .pre_translate(x, y)
    }

    pub fn layers(&self, view: &View) -> Layers {
        scenery::SHARES.map(|share| self.seen(view, share))
    }

    pub fn paint(&mut self, frame: &Frame, cast: Option<&Stage>) -> &Pixmap {
        let poses = &cast.map(Stage::poses).unwrap_or_default();
        let view = frame.view();
        let stage = self.seen(view, 1.0);
        let world = stage.pre_scale(1.0 / self.scale, 1.0 / self.scale);
        let at = |[x, y, _]: Point| world.pre_translate(x, y);
        self.paint_scenery(view);
        // The stage's figures have a z-index of 0, and its scenery is under everything.
        self.paint_layers(frame, world, |z| z < 0);
        for pose in poses {
            shadow(&mut self.picture, pose, stage);
        }
        self.paint_ghosts(frame, poses, stage);
        if let Some(cast) = cast {
            self.replicas
                .paint(&mut self.picture, frame, cast, world, self.scale);
        }
        for pose in poses {
            let look = frame.look(pose.id).copied();
            let look = look.map_or(Look::at_rest(pose.id), Look::flattened);
            figure(&mut self.picture, pose, &look, stage, self.scale);
        }
        hud::labels(&mut self.picture, frame, poses, stage);
        for spawn in &frame.spawns {
            let place = at(spawn.position).pre_scale(self.scale, self.scale);
            marker(&mut self.picture, spawn, place);
        }
        for light in &frame.lights {
            let place = at(light.position).pre_scale(2.0 * light.radius, 2.0 * light.radius);
            shine(&mut self.picture, place, light.color, light.energy);
        }
        self.paint_layers(frame, world, |z| z >= 0);
        for (nth, effect) in frame.user_effects.iter().enumerate().take(MOST_LABELS) {
            let place = match effect.on {
                DrawnOn::Screen => Transform::from_translate(CENTRE[0], 20.0),
                _ => at(effect.position)
                    .pre_scale(self.scale, self.scale)
                    .pre_translate(0.0, 30.0),
            };
            // Only an engine can run a user's shader or script.
            let label = format!("{} {:.0}%", effect.name, 100.0 * effect.progress);
            text::write(
                &mut self.picture,
                &label,
                place.pre_translate(0.0, 13.0 * nth as f32),
                11.0,
                rgb(0x7fe3ff),
            );
        }
        hud::flyers(&mut self.picture, frame, world, self.scale, self.textures);
        screen::cover(&mut self.picture, &frame.screen, world, self.textures);
        &self.picture
    }

    /// Draws a frame over a picture that has no figures.
    #[cfg(test)]
    pub fn paint_over(&mut self, frame: &Frame, backdrop: &Pixmap) -> &Pixmap {
        let world = self.seen(frame.view(), 1.0);
        self.picture = backdrop.clone();
        self.paint_layers(frame, world, |_| true);
        screen::cover(&mut self.picture, &frame.screen, world, self.textures);
        &self.picture
    }

    /// Draws the decals, particles and popups whose z-index is `chosen`, lowest first.
    fn paint_layers(&mut self, frame: &Frame, world: Transform, chosen: fn(i32) -> bool) {
        let decals = frame
            .decals
            .iter()
            .map(|it| (it.z_index.unwrap_or(-1), 0, Layer::Decal(it)));
        let triangles = frame
            .triangles
            .iter()
            .map(|it| (99, 0, Layer::Triangle(it)));
        let particles = frame
            .particles
            .iter()
            .map(|it| (it.z_index.unwrap_or(100), it.order, Layer::Particles(it)));
        let popups = frame
            .popups
            .iter()
            .filter(|it| !it.is_drawn)
            .map(|it| (it.z_index.unwrap_or(4000), 0, Layer::Popup(it)));
        let mut layers = Vec::from_iter(
            decals
                .chain(triangles)
                .chain(particles)
                .chain(popups)
                .filter(|it| chosen(it.0)),
        );
        layers.sort_by_key(|it| (it.0, it.1));
        let (at, mut covered) = (|[x, y, _]: Point| world.pre_translate(x, y), 0);
        for (.., layer) in layers {
            match layer {
                Layer::Decal(decal) => {
                    let place = at(decal.position)
                        .pre_rotate(decal.rotation_deg)
                        .pre_scale(decal.size, decal.size);
                    stamp(
                        &mut self.picture,
                        self.textures.get(&decal.texture),
                        place,
                        decal.color,
                        Blend::Mix,
                    );
                }
                Layer::Triangle(it) if covered <= MOST_COVERED => {
                    covered += triangle(&mut self.picture, it, world)
                }
                Layer::Triangle(_) => self.left_out_particles = true,
                Layer::Particles(batch) => self.paint_particles(batch, world, &mut covered),
                Layer::Popup(popup) => {
                    let font = self.textures.fonts.of(&popup.style);
                    font.write(
                        &mut self.picture,
                        &popup.text,
                        at(popup.position),
                        popup.size * popup.scale,
                        popup.color,
                    );
                }
            }
        }
    }

    fn paint_scenery(&mut self, view: &View) {
        if self.backdrop.as_ref().is_none_or(|(of, _)| of != view) {
            let mut backdrop = blank(WIDTH, HEIGHT);
            scenery::draw(&mut backdrop, self.layers(view));
            self.backdrop = Some((*view, backdrop));
        }
        if let Some((_, backdrop)) = &self.backdrop {
            self.picture.data_mut().copy_from_slice(backdrop.data());
        }
    }

    fn paint_particles(&mut self, batch: &ParticleBatch, world: Transform, covered: &mut usize) {
        let texture = self.textures.get(&batch.texture);
        let [stretch, widening] = batch.scale([texture.width() as f32, texture.height() as f32]);
        for (index, particle) in batch.outlines.iter().chain(&batch.particles).enumerate() {
            if *covered > MOST_COVERED {
                self.left_out_particles = true;
                return;
            }
            let ([x, y, _], [cos, sin, _]) = (particle.position, particle.axis);
            let turned = world.pre_concat(Transform::from_row(cos, sin, -sin, cos, x, y));
            let place = turned.pre_scale(particle.length * stretch, particle.width * widening);
            let frame = batch
                .shown_frames
                .get(index)
                .map_or([0; 2], |it| it.map(u32::from));
            *covered += stamp_frame(
                &mut self.picture,
                texture,
                [frame, batch.frames],
                place,
                particle.color,
                batch.blend,
            );
        }
    }

    fn paint_ghosts(&mut self, frame: &Frame, poses: &[Pose], stage: Transform) {
        self.ghosts
            .retain(|id, _| frame.ghosts.iter().any(|ghost| ghost.id == *id));
        for ghost in &frame.ghosts {
            if let Some(pose) = poses.iter().find(|pose| pose.id == ghost.target) {
                self.ghosts.entry(ghost.id).or_insert_with(|| {
                    let mut image = blank(GHOST_SIZE as usize, GHOST_SIZE as usize);
                    let [x, y] = pose.centre().map(|part| GHOST_SIZE / 2.0 - part);
                    let mut look = frame
                        .look(pose.id)
                        .copied()
                        .unwrap_or(Look::at_rest(pose.id));
                    (look.flash, look.hidden) = (Color::WHITE, false);
                    figure(
                        &mut image,
                        pose,
                        &look,
                        Transform::from_translate(x, y),
                        self.scale,
                    );
                    (image, pose.centre())
                });
            }
            if let Some((image, [x, y])) = self.ghosts.get(&ghost.id) {
                let place = stage
                    .pre_translate(*x, *y)
                    .pre_scale(GHOST_SIZE, GHOST_SIZE);
                stamp(&mut self.picture, image, place, ghost.color, Blend::Mix);
            }
        }
    }
}

fn shadow(picture: &mut Pixmap, pose: &Pose, stage: Transform) {
    let ([x, y], [width, _]) = (pose.ground, pose.figure.size());
    let radius = 0.55 * width / (1.0 + pose.lift / 90.0);
    let bounds = Rect::from_xywh(x - radius, y - 0.24 * radius, 2.0 * radius, 0.56 * radius);
    let shade = Color {
        a: 0.3,
        ..rgb(pen::INK)
    };
    Pen::new(picture, stage).path(shade, bounds.and_then(PathBuilder::from_oval));
}

/// Only an engine can draw a user's scene, so its name stands in for it.
fn marker(picture: &mut Pixmap, spawn: &Spawn, place: Transform) {
    let [x, y, _] = spawn.direction.unwrap_or([0.0, -1.0, 0.0]);
    let mut pen = Pen::new(picture, place.pre_rotate(y.atan2(x).to_degrees()));
    for outline in [Some(3.0), None] {
        pen.outline = outline;
        pen.shape(0x7fe3ff, &[10.0, 0.0, -7.0, 7.0, -3.0, 0.0, -7.0, -7.0]);
    }
    let name = spawn.scene.rsplit('/').next().unwrap_or_default();
    text::write(
        picture,
        name,
        place.pre_translate(0.0, 26.0),
        11.0,
        rgb(0x7fe3ff),
    );
}

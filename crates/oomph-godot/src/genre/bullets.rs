//! `OomphBullets2D`: a bullet pattern as a node.

use godot::classes::gradient_texture_2d::Fill;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Gradient, GradientTexture2D, INode2D, Texture2D};
use godot::prelude::*;
use oomph::Trigger;
use oomph_genre::bullets::{Bullet, Contact, Pattern, Touch};

use crate::convert::Optional;
use crate::hub;
use crate::kept::Kept;

/// Plays a design of the kind `bullets`, draws it, and tests it against a target. Put it at the top
/// left corner of the arena.
///
/// Each graze fires the design's `graze_signal` on the target, with the bullet's `position` and
/// `direction`. To draw the bullets yourself, hide this node and use `get_positions`.
#[derive(GodotClass)]
#[class(init, base = Node2D)]
struct OomphBullets2D {
    /// The design file. It is loaded when the node is ready.
    #[export(file = "*.jsonc,*.json")]
    design: GString,
    /// The player: what is aimed at, hit and grazed. Without one, nothing is hit.
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node2D>>>,
    /// Whether it starts as soon as it is ready.
    #[export]
    #[init(val = true)]
    autoplay: bool,
    /// The picture of a bullet, scaled to its size. By default, a glowing ball.
    #[export]
    texture: Option<Gd<Texture2D>>,
    /// The tint of each emitter's bullets, in turn.
    #[export]
    #[init(val = [0xff6b7aff, 0xffc857ff, 0xc59bffff, 0x6db3ffff].map(tint).into())]
    colors: PackedColorArray,

    target_id: Option<InstanceId>,
    pattern: Option<Pattern>,
    playing: bool,
    /// How many times it has been started or stopped, which a signal's handler may do.
    turn: u64,
    ball: Option<Gd<Texture2D>>,
    base: Base<Node2D>,
}

fn tint(rgba: u32) -> Color {
    Color::from_u32_rgba(rgba, ColorChannelOrder::RGBA)
}

fn ball() -> Gd<Texture2D> {
    let mut gradient = Gradient::new_gd();
    gradient.set_offsets(&[0.3, 0.6, 0.85, 1.0].into());
    gradient.set_colors(
        &[0xffffffff, 0xe8e8e8ff, 0x909090ff, 0x40404000]
            .map(tint)
            .into(),
    );
    let mut ball = GradientTexture2D::new_gd();
    ball.set_gradient(&gradient);
    ball.set_fill(Fill::RADIAL);
    ball.set_fill_from(Vector2::splat(0.5));
    ball.set_fill_to(Vector2::new(1.0, 0.5));
    ball.upcast()
}

#[godot_api]
impl INode2D for OomphBullets2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => {
                self.base_mut().set_process(true);
                let file = (self.pattern.is_none() && !self.design.is_empty())
                    .then(|| self.design.to_variant());
                if file.is_some_and(|file| self.load_design(file)) && self.autoplay {
                    self.play(Optional::default());
                }
            }
            // Deferred, since a handler may free this node, which Godot goes on using after a notification.
            CanvasItemNotification::PROCESS if self.playing => {
                let delta = self.base().get_process_delta_time();
                self.base_mut().call_deferred("advance", vslice![delta]);
            }
            CanvasItemNotification::DRAW => self.paint(),
            _ => {}
        }
    }
}

#[godot_api]
impl OomphBullets2D {
    /// A bullet has hit the target, at this global position, and is gone.
    #[signal]
    fn hit(at: Vector2);

    /// A bullet has passed close to the target, at this global position.
    #[signal]
    fn grazed(at: Vector2);

    /// The last bullet has left.
    #[signal]
    fn finished();

    /// Stops, and takes another design: a file's path, or a dictionary. If that is faulty, this
    /// prints why, changes nothing and returns false.
    #[func]
    fn load_design(&mut self, design: Variant) -> bool {
        let Some(pattern) = super::load(&design, "bullets").and_then(|it| it.bullets()) else {
            return false;
        };
        self.pattern = Some(pattern);
        self.stop();
        true
    }

    /// Starts from the beginning. The seed is a number or a word; without one it is the design's.
    #[func]
    fn play(&mut self, #[opt(default = Optional::default())] seed: Optional) {
        self.stop();
        match &mut self.pattern {
            Some(pattern) => pattern.restart(super::seed(&seed)),
            None => godot_error!(
                "Oomph: there are no bullets to play. Set Design, or call load_design."
            ),
        }
        self.playing = self.pattern.is_some();
    }

    /// Stops, and removes every bullet.
    #[func]
    fn stop(&mut self) {
        self.playing = false;
        self.turn += 1;
        self.base_mut().queue_redraw();
    }

    /// Whether bullets are in flight, or still to be fired.
    #[func]
    fn is_playing(&self) -> bool {
        self.playing
    }

    /// Moves on by `delta` seconds. The node does so on each frame, unless its processing is off.
    #[func(gd_self)]
    fn advance(mut this: Gd<Self>, delta: f64) {
        let Some((contacts, graze)) = this.bind_mut().step(delta) else {
            return;
        };
        // A handler may stop this node, start it again or free it.
        let turn = this.bind().turn;
        let kept = Kept::new(this);
        let unchanged = || kept.cloned().filter(|it| it.bind().turn == turn);
        for Contact { touch, bullet, .. } in contacts {
            let Some(this) = unchanged() else {
                return;
            };
            let transform = this.get_global_transform();
            let at = transform * Vector2::from_array(bullet.position);
            if touch == Touch::Graze {
                let direction = transform.basis_xform(Vector2::from_array(bullet.velocity));
                let payload =
                    vdict! { "position" => at, "direction" => direction.normalized_or_zero() };
                let target = this.bind().get_target().map(Gd::upcast);
                hub::with(|hub| hub.fire(graze.clone(), target, Some(payload)));
            }
            let signal = if touch == Touch::Hit { "hit" } else { "grazed" };
            unchanged().map(|mut it| it.emit_signal(signal, vslice![at]));
        }
        if let Some(mut this) =
            unchanged().filter(|it| it.bind().running().is_some_and(Pattern::is_finished))
        {
            this.bind_mut().stop();
            this.emit_signal("finished", &[]);
        }
    }

    /// Call this after moving the target in one jump, so that it misses the bullets in between.
    #[func]
    fn notify_teleport(&mut self) {
        self.pattern.iter_mut().for_each(Pattern::teleport);
    }

    /// Where each bullet is, in this node's coordinates, oldest first.
    #[func]
    fn get_positions(&self) -> PackedVector2Array {
        self.bullets()
            .map(|it| Vector2::from_array(it.position))
            .collect()
    }

    /// Each bullet's velocity, in the order of `get_positions`.
    #[func]
    fn get_velocities(&self) -> PackedVector2Array {
        self.bullets()
            .map(|it| Vector2::from_array(it.velocity))
            .collect()
    }

    /// Each bullet's radius, in the order of `get_positions`.
    #[func]
    fn get_radii(&self) -> PackedFloat32Array {
        self.bullets().map(|it| it.radius).collect()
    }

    /// The index of each bullet's emitter, in the order of `get_positions`.
    #[func]
    fn get_emitters(&self) -> PackedInt32Array {
        self.bullets().map(|it| it.emitter as i32).collect()
    }

    /// How many bullets overlap a circle, which is given in this node's coordinates.
    #[func]
    fn count_touching(&self, center: Vector2, radius: f32) -> i64 {
        self.running()
            .map_or(0, |it| it.touching(center.to_array(), radius) as i64)
    }

    /// The player, or `null` if there is none or it has been freed.
    #[func]
    fn get_target(&self) -> Option<Gd<Node2D>> {
        Gd::try_from_instance_id(self.target_id?).ok()
    }

    /// Turns on another player.
    #[func]
    fn set_target(&mut self, target: Option<Gd<Node2D>>) {
        self.target_id = target.map(|target| target.instance_id());
        self.notify_teleport();
    }
}

impl OomphBullets2D {
    fn running(&self) -> Option<&Pattern> {
        self.pattern.as_ref().filter(|_| self.playing)
    }

    fn bullets(&self) -> impl Iterator<Item = Bullet> {
        self.running().into_iter().flat_map(Pattern::bullets)
    }

    /// Not finite if this node is scaled to nothing, which the pattern takes as no player.
    fn local(&self, global: Vector2) -> [f32; 2] {
        let transform = self.base().get_global_transform();
        match transform.determinant() {
            0.0 => [f32::NAN; 2],
            _ => self.base().to_local(global).to_array(),
        }
    }

    /// Returns what has touched the target, and the signal for a graze.
    fn step(&mut self, delta: f64) -> Option<(Vec<Contact>, Trigger)> {
        let target = self
            .get_target()
            .filter(|it| it.is_inside_tree() && self.base().is_inside_tree());
        let player = target.map(|it| self.local(it.get_global_position()));
        let pattern = self.pattern.as_mut().filter(|_| self.playing)?;
        let contacts = pattern.step(delta, player).to_vec();
        let graze = Trigger::Signal(pattern.graze_signal().into());
        self.base_mut().queue_redraw();
        Some((contacts, graze))
    }

    fn paint(&mut self) {
        let texture = self
            .texture
            .as_ref()
            .unwrap_or(self.ball.get_or_insert_with(ball))
            .clone();
        let colors = self.colors.clone();
        let bullets: Vec<_> = self.bullets().collect();
        let mut base = self.base_mut();
        for bullet in bullets {
            let half = Vector2::splat(bullet.radius);
            let rect = Rect2::new(Vector2::from_array(bullet.position) - half, half * 2.0);
            let color = colors.get(bullet.emitter % colors.len().max(1));
            (base.draw_texture_rect_ex(&texture, rect, false))
                .modulate(color.unwrap_or(Color::WHITE))
                .done();
        }
    }
}

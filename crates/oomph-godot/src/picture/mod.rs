//! Drawing a frame. All of it goes straight to the renderer, so no node's property changes.

mod bodies;
mod camera;
mod dying;
mod look;
mod made;
mod replica;
mod screen;
mod slots;
mod text;
mod warm_up;
mod world;

use godot::classes::Viewport;
use godot::prelude::*;
use oomph::{Event, Frame, Needs, Player, Rules};

use crate::argument::Payloads;
use crate::engine;
use crate::kept::Kept;
use crate::outbox::Outbox;
use crate::shader::UserShaders;
use crate::spaces::Spaces;

pub struct Picture {
    /// It draws with the others' materials, so it is dropped first.
    warm_up: warm_up::WarmUp,
    cameras: camera::Cameras,
    dying: dying::Dying,
    /// It draws with the looks' materials.
    replicas: replica::Replicas,
    looks: look::Looks,
    screen: screen::Screen,
    world: world::World,
    slots: slots::Slots,
    shaders: UserShaders,
    fonts: text::Fonts,
}

impl Picture {
    /// The few nodes that it needs go under `holder`. `on_removed` must lead to `node_removed`.
    pub fn new(holder: Gd<Node>, root: Gd<Viewport>, on_removed: Callable) -> Self {
        let root = Kept::new(root);
        Self {
            dying: dying::Dying::new(on_removed),
            slots: slots::Slots::default(),
            shaders: UserShaders::default(),
            fonts: text::Fonts::default(),
            cameras: camera::Cameras::new(root.clone()),
            replicas: replica::Replicas::default(),
            looks: look::Looks::default(),
            screen: screen::Screen::new(holder.clone(), root.clone()),
            world: world::World::new(Kept::new(holder)),
            warm_up: warm_up::WarmUp::new(root),
        }
    }

    pub fn prepare(&mut self, rules: &Rules, outbox: &mut Outbox) {
        self.world.prepare(rules, outbox);
        self.fonts.load(rules, outbox);
        self.warm_up.prepare(rules);
        if self.shaders.load(rules, outbox) {
            self.looks.forget_shaders();
            self.screen.forget_shaders();
            self.warm_up.start_again();
        }
    }

    pub fn note_event(&mut self, event: &Event, needs: &Needs) {
        if let Some(body) = event.target.filter(|_| !engine::in_editor()) {
            self.dying.note_hit(body, needs);
            if needs.replica {
                self.replicas.take_picture(body);
            }
        }
    }

    pub fn node_removed(&mut self, node: &Gd<Node>, frame: &Frame, spaces: &Spaces) {
        self.dying
            .node_removed(node, frame, spaces, &mut self.slots);
    }

    pub fn end_tick(&mut self) {
        self.looks.end_tick();
        self.slots.end_tick();
    }

    /// Tells the player where the cameras and the targets are.
    pub fn before_step(&mut self, tree: &Gd<SceneTree>, player: &mut Player, spaces: &mut Spaces) {
        if player.needs_cameras() {
            player.set_cameras(self.cameras.survey(tree, spaces));
            player.set_insets(self.cameras.insets(spaces));
        }
        self.dying.before_step(player);
        player.follow_pointer(crate::target::pointer_on);
    }

    pub fn after_step(
        &mut self,
        has_work: bool,
        now_s: f64,
        player: &mut Player,
        spaces: &Spaces,
        payloads: Payloads<'_>,
        outbox: &mut Outbox,
    ) {
        self.warm_up.advance(
            (&mut self.looks, &self.replicas),
            &mut self.screen,
            &self.cameras,
            &mut self.world,
            &self.shaders,
            &self.fonts,
        );
        let frame = player.frame();
        self.dying.after_step(frame, now_s, spaces, &mut self.slots);
        self.replicas.forget_old(now_s);
        self.slots.drop_empty();
        if !has_work {
            return;
        }
        self.cameras.follow(&frame.views, outbox);
        self.shaders.follow(&frame.user_effects, payloads);
        self.screen.show_shaders(&self.shaders);
        let wipe_image = frame
            .screen
            .cover
            .as_ref()
            .and_then(|it| Some(self.world.texture(it.pattern.image()?)));
        self.screen.show(
            &frame.screen,
            &mut self.cameras,
            spaces,
            &self.fonts,
            wipe_image,
        );
        if !self.screen.is_off {
            self.world
                .show_flyers(frame, self.screen.top, |space, point| {
                    self.cameras.on_screen(space, point, spaces)
                });
        }
        self.world.show(frame, spaces, &self.fonts);
        self.world
            .show_marks(frame, spaces, &mut self.slots, &self.dying);
        self.world
            .show_ghosts(frame, &mut self.slots, &self.looks.overlays, outbox);
        self.replicas
            .follow(frame, spaces, &mut self.slots, &self.dying, outbox);
        for gone in self.looks.track(frame, &self.shaders, outbox) {
            if !self.dying.has_copy(gone) {
                player.remove_target(gone);
            }
        }
    }

    /// Lays the frame over what the nodes have sent to the renderer, just before that draws.
    pub fn draw(&mut self, frame: &Frame) {
        self.cameras.draw(&frame.views);
        self.looks.draw(
            &frame.looks,
            &self.cameras.jolts(&frame.views),
            &self.shaders,
        );
        self.dying.draw(frame, &mut self.looks, &self.shaders);
        self.replicas
            .draw(frame, &mut self.looks, &self.shaders, || {
                self.world.silhouette()
            });
        self.slots.draw();
    }

    /// Compiles the shaders that flashing or fading this node will need.
    pub fn warm_up(&mut self, node: &Gd<Node>) {
        let materials = self
            .looks
            .materials_for(node, &self.warm_up.extras, &self.shaders);
        self.warm_up.add(materials);
        self.warm_up.add_faded(node);
    }
}

//! Playing one rule inside the editor: in the view of the open scene, or in a thumbnail.
//!
//! It has a player and a picture of its own, and goes to a frame by playing up to it. All that it
//! shows goes straight to the renderer, so the scene never changes.

use godot::classes::notify::NodeNotification;
use godot::classes::{RenderingServer, Viewport};
use godot::prelude::*;
use oomph::{Body, Player, Rules};
use oomph_edit::{Bar, Rehearsal, Trial};
use serde_json::json;

use crate::game::counters::Counters;
use crate::kept::Kept;
use crate::level::{Level, Viewpoint};
use crate::outbox::Outbox;
use crate::picture::Picture;
use crate::sound::streams::to_wav;
use crate::spaces::{Spaces, view_of};
use crate::tools::json::variant;
use crate::tools::sounds::Samples;
use crate::{engine, target};

/// What shows a rehearsal in one viewport.
struct Set {
    picture: Picture,
    counters: Counters,
    viewport: Kept<Viewport>,
    holder: Kept<Node>,
    /// How the viewport looked at its canvas, and its size, when the last frame was shown.
    view: (Transform2D, Rect2),
    /// The rules whose textures and shaders are loaded.
    prepared: Rules,
}

impl Drop for Set {
    fn drop(&mut self) {
        self.holder
            .cloned()
            .iter_mut()
            .for_each(|it| it.queue_free());
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = Node)]
pub(super) struct OomphStage {
    trial: Option<Trial>,
    rehearsal: Option<Rehearsal>,
    set: Option<Set>,
    spaces: Spaces,
    viewpoint: Viewpoint,
    outbox: Outbox,
    base: Base<Node>,
}

fn view(viewport: &Gd<Viewport>) -> (Transform2D, Rect2) {
    (view_of(viewport), viewport.get_visible_rect())
}

impl Set {
    fn show(&mut self, player: &mut Player, spaces: &Spaces, outbox: &mut Outbox) {
        self.picture
            .after_step(true, 0.0, player, spaces, &|_| None, outbox);
        let frame = player.frame();
        self.counters
            .preview(&frame.counters, &frame.reveals, outbox);
        frame.warnings.iter().for_each(|it| outbox.warn(it, it));
    }
}

impl OomphStage {
    /// Takes what it is to play, and gives that one's timeline. It is empty if there is nothing.
    pub fn load(
        &mut self,
        trial: Option<Trial>,
        node: Option<Gd<Node>>,
        payload: &VarDictionary,
        sounds: &mut Samples,
    ) -> VarDictionary {
        self.clear();
        self.outbox.forget_warnings();
        (self.spaces, self.viewpoint) = Default::default();
        self.trial = trial;
        let Some(trial) = &mut self.trial else {
            return VarDictionary::new();
        };
        let needs = trial.needs().unwrap_or_default();
        trial.event = target::event(
            trial.trigger(),
            node,
            Some(payload),
            Some(&needs),
            &mut self.spaces,
        );
        // The bars are the same with nothing selected.
        let target = trial.event.target;
        trial.event.target.get_or_insert(Body::new(1));
        let timeline = sounds.timeline(trial);
        trial.event.target = target;
        let bars = Vec::from_iter(timeline.bars.iter().map(Bar::to_json));
        let mut all: VarDictionary = variant(
            json!({ "bars": bars, "frames": timeline.frames, "slowness": timeline.slowness }),
        )
        .to();
        all.set("sound", &to_wav(&timeline.soundtrack, 0, false));
        all
    }

    fn step(&mut self, stays: bool) -> Option<()> {
        let (rehearsal, set) = (self.rehearsal.as_mut()?, self.set.as_mut()?);
        set.view = view(set.viewport.in_tree()?);
        set.picture.before_step(
            &engine::scene_tree()?,
            &mut rehearsal.player,
            &mut self.spaces,
        );
        rehearsal.step(stays, &mut Level::new(&self.spaces, &mut self.viewpoint));
        set.show(&mut rehearsal.player, &self.spaces, &mut self.outbox);
        while let Some(task) = self.outbox.next_task() {
            _ = task();
        }
        Some(())
    }
}

#[godot_api]
impl OomphStage {
    /// Shows a frame of what is loaded, in this viewport.
    #[func]
    fn seek(&mut self, viewport: Gd<Viewport>, frame: u32) {
        let frame = frame as usize;
        if self
            .set
            .as_ref()
            .is_none_or(|it| !it.viewport.is(&viewport))
        {
            self.clear();
            let holder = Node::new_alloc();
            self.base_mut().add_child(&holder);
            self.set = Some(Set {
                picture: Picture::new(holder.clone(), viewport.clone(), Callable::invalid()),
                counters: Counters::default(),
                view: view(&viewport),
                viewport: Kept::new(viewport),
                holder: Kept::new(holder),
                prepared: Rules::default(),
            });
        }
        if self
            .rehearsal
            .as_ref()
            .is_none_or(|it| it.frame() > Some(frame))
        {
            self.clear();
            self.rehearsal = self.trial.as_ref().map(Rehearsal::new);
        }
        if let Some((set, trial)) = self.set.as_mut().zip(self.trial.as_ref())
            && !std::ptr::eq(set.prepared.rule_set(), trial.rules.rule_set())
        {
            set.prepared = trial.rules.clone();
            set.picture.prepare(&trial.rules, &mut self.outbox);
        }
        while self
            .rehearsal
            .as_ref()
            .is_some_and(|it| it.frame() < Some(frame))
            && self.step(false).is_some()
        {}
    }

    /// Takes every effect out of the picture.
    #[func]
    fn clear(&mut self) {
        if let Some((_, set)) = self.rehearsal.take().zip(self.set.as_mut()) {
            let mut idle = Player::new(Rules::default());
            set.show(&mut idle, &self.spaces, &mut self.outbox);
            set.picture.draw(idle.frame());
        }
    }

    /// The speed at which the game would run on the frame that is shown.
    #[func]
    fn time_scale(&self) -> f64 {
        self.rehearsal
            .as_ref()
            .map_or(1.0, |it| it.player.frame().time_scale)
    }

    /// What could not be shown since the last call, and why.
    #[func]
    fn take_warnings(&mut self) -> PackedStringArray {
        let messages = self.outbox.take_messages();
        messages
            .iter()
            .map(|it| GString::from(it.0.trim_start_matches("Oomph: ")))
            .collect()
    }

    #[func]
    fn draw(&mut self) {
        // What covers the screen must follow the editor's pan and zoom, also while the playhead stands.
        if self
            .set
            .as_ref()
            .is_some_and(|set| set.viewport.get().is_some_and(|it| view(it) != set.view))
        {
            self.step(true);
        }
        if let Some((rehearsal, set)) = self.rehearsal.as_ref().zip(self.set.as_mut()) {
            set.picture.draw(rehearsal.player.frame());
        }
    }
}

#[godot_api]
impl INode for OomphStage {
    fn on_notification(&mut self, what: NodeNotification) {
        let draw = || self.base().callable("draw");
        match what {
            NodeNotification::ENTER_TREE => {
                _ = RenderingServer::singleton().connect("frame_pre_draw", &draw())
            }
            NodeNotification::EXIT_TREE => {
                RenderingServer::singleton().disconnect("frame_pre_draw", &draw());
                self.clear();
                self.set = None;
            }
            _ => {}
        }
    }
}

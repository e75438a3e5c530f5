//! A game that the tests step frame by frame.

use std::fmt::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::input::InputPlugin;
use bevy::log::tracing::subscriber::{self, DefaultGuard};
use bevy::log::tracing::{self, Level, Subscriber};
use bevy::log::tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use bevy::log::tracing_subscriber::registry;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_oomph::Rules;
use bevy_oomph::prelude::*;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
pub const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    app: App,
    log: Log,
    _logging: DefaultGuard,
}

/// Rules with one signal for each pair, given as the signal and its effects.
pub fn rules(effects: &[(&str, &str)]) -> OomphPlugin {
    let rule = |(signal, effect): &(&str, &str)| {
        format!(r#"{{"id": "{signal}", "trigger": "{signal}", "effect": [{effect}]}}"#)
    };
    let text: Vec<_> = effects.iter().map(rule).collect();
    OomphPlugin::with_rules(Rules::parse(format!("[{}]", text.join(","))).unwrap())
}

pub fn headless(app: &mut App) -> &mut App {
    app.add_plugins((MinimalPlugins, TransformPlugin, InputPlugin))
}

impl Game {
    pub fn new(oomph: OomphPlugin) -> Self {
        Self::build(|app| headless(app).add_plugins(oomph))
    }

    pub fn build(plugins: impl FnOnce(&mut App) -> &mut App) -> Self {
        let (mut app, log) = (App::new(), Log::default());
        let _logging = subscriber::set_default(registry().with(log.clone()));
        plugins(&mut app).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        // The tests take the samples, so an audio device must not.
        app.add_observer(
            |added: On<Add, PlaybackSettings>, mut settings: Query<&mut PlaybackSettings>| {
                settings.get_mut(added.entity).unwrap().paused = true;
            },
        );
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        // So that what they log is logged on this thread.
        app.edit_schedule(FixedPreUpdate, |it| {
            _ = it.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new())
        });
        app.finish();
        app.cleanup();
        // The first update takes no time.
        app.update();
        Self { app, log, _logging }
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    pub fn set_frame_time(&mut self, time: Duration) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(time));
    }

    /// Runs frames that take no time, while another thread works.
    pub fn wait_for(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        self.set_frame_time(Duration::ZERO);
        while !done(self) {
            assert!(
                start.elapsed() < Duration::from_secs(240),
                "gave up waiting for {what}"
            );
            std::thread::sleep(Duration::from_millis(5));
            self.update();
        }
        self.set_frame_time(FRAME);
    }

    pub fn wait_until_ready(&mut self) {
        self.wait_for("Oomph", |game| game.oomph().is_ready());
    }

    pub fn run<T>(&mut self, commands: impl FnOnce(&mut Commands) -> T) -> T {
        let result = commands(&mut self.world_mut().commands());
        self.world_mut().flush();
        result
    }

    pub fn fire(&mut self, event: impl Into<Fire>) -> Playing {
        self.run(|commands| commands.fire(event))
    }

    /// Fires a signal at a target, and runs the frame on which it starts.
    pub fn hit(&mut self, signal: &str, target: Entity) -> Playing {
        let playing = self.fire(Fire::new(signal).target(target));
        self.update();
        playing
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn add<A: Asset>(&mut self, asset: A) -> Handle<A> {
        self.world_mut().resource_mut::<Assets<A>>().add(asset)
    }

    pub fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.world().get::<C>(entity).unwrap().clone()
    }

    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn count<C: Component>(&mut self) -> usize {
        self.world_mut().query::<&C>().iter(self.world()).count()
    }

    pub fn oomph(&mut self) -> Mut<'_, Oomph> {
        self.world_mut().resource_mut()
    }

    pub fn time(&mut self) -> Mut<'_, Time<Virtual>> {
        self.world_mut().resource_mut()
    }

    /// How fast the game ran on the last frame.
    pub fn speed(&mut self) -> f64 {
        (self.time().delta_secs_f64() / FRAME.as_secs_f64() * 1e5).round() / 1e5
    }

    /// Collects the events of one type from now on.
    pub fn watch<E: Event + Clone>(&mut self) -> Seen<E> {
        let seen = Seen(Arc::default());
        let list = seen.0.clone();
        self.add_observer(move |event: On<E>| list.lock().unwrap().push(event.event().clone()));
        seen
    }

    /// Takes the warnings and errors that were logged on the main thread.
    pub fn complaints(&self) -> Vec<String> {
        std::mem::take(&mut self.log.0.lock().unwrap())
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.complaints(), [""; 0]);
        }
    }
}

pub struct Seen<E>(Arc<Mutex<Vec<E>>>);

impl<E> Seen<E> {
    pub fn take(&self) -> Vec<E> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl<S: Subscriber> Layer<S> for Log {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
        let about = event.metadata();
        // Bevy warns of what the machine lacks: a graphics card, or an audio device.
        let is_ours =
            about.target().starts_with("bevy_oomph") || about.target().starts_with("bevy_ecs");
        if *about.level() == Level::ERROR || (*about.level() == Level::WARN && is_ours) {
            let mut text = String::new();
            event.record(
                &mut |_: &tracing::field::Field, value: &dyn std::fmt::Debug| {
                    write!(text, "{value:?}").unwrap()
                },
            );
            eprintln!("{text}");
            self.0.lock().unwrap().push(text);
        }
    }
}

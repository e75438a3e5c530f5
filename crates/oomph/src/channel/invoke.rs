//! Setting off the target's own methods and animations.

use oomph_format::{Name, Unit, declare};

use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::start::Start;
use crate::frame::command::Command;
use crate::value::given::Given;
use crate::value::number::Value;

declare! {
    /// Calls a method of the target.
    pub struct Call {
        /// The method's name.
        method: Name;
        /// What to pass, in order. `"@signal.key"` passes the payload's value as it is.
        args: Vec<Given>;
    }

    /// Plays a clip of the target's `AnimationPlayer` or animated sprite, from its start.
    pub struct Animate {
        /// The animation's name.
        clip: Name;
        /// Multiplies its speed.
        speed: Value = 1, unit(Unit::Factor), limits(0.01, 100.0), good(0.5, 2.0);
    }
}

impl Kind for Call {
    type Mixer = ();
    const ABOUT: About = About::new(Channel::Game, Role::Other)
        .changing_game()
        .example(r#"{ "method": "show" }"#);

    fn start(&self, start: &mut Start<'_>, _: &mut Self::Mixer) {
        if let Some(target) = start.required_target() {
            let args =
                start.arguments(&self.args, |start, it| start.argument(&Name::default(), it));
            start.commands.push(Command::Call {
                target: target.id,
                method: self.method.clone(),
                args,
                handle: start.origin.handle,
            });
        }
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            args: &self.args,
            hands_over_payload: true,
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("call {}", [Word::Name(&self.method)])
    }
}

impl Kind for Animate {
    type Mixer = ();
    const ABOUT: About = About::new(Channel::Game, Role::Other)
        .changing_game()
        .example(r#"{ "clip": "hurt" }"#);

    fn start(&self, start: &mut Start<'_>, _: &mut Self::Mixer) {
        if let Some(target) = start.required_target() {
            let speed = start.number(&self.speed) as f32;
            start.commands.push(Command::Animate {
                target: target.id,
                clip: self.clip.clone(),
                speed,
            });
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("play the clip {}", [Word::Name(&self.clip)])
    }
}

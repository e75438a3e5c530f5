//! One effect of a rule: its kind, and the keys that all kinds share.

use oomph_format::{Declared, Field, Node, Place, Reader, Record, Shape, Variant};

use crate::effect::about::{Channel, Clock, Timing};
use crate::effect::facts::Word;
use crate::rules::kinds::EffectKind;

/// One effect of a rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// What it is.
    pub kind: EffectKind,
    /// When, how long and on what it runs.
    pub timing: Timing,
    /// Where it is written.
    pub place: Place,
}

impl Effect {
    /// Every key that it takes: its kind's own, and then the shared ones.
    pub fn fields(&self) -> Vec<Field> {
        let own = self.kind.fields().iter().cloned();
        own.chain(self.kind.about().timing_fields()).collect()
    }

    /// Its type, and the first name that tells it from others of that type.
    pub fn label(&self) -> String {
        let words = self.kind.summary().into_iter().flat_map(|it| it.words);
        let mut names = words.filter_map(|word| match word {
            Word::Name(name) | Word::Choice(name) => Some(name),
            _ => None,
        });
        match names.next() {
            Some(detail) => format!("{}: {detail}", self.kind.name()),
            None => self.kind.name().into(),
        }
    }

    /// Every type, with its own keys and then the shared ones.
    pub fn variants() -> Vec<Variant> {
        let mut variants = EffectKind::variants();
        for (variant, (_, about)) in variants.iter_mut().zip(EffectKind::ALL) {
            variant.fields.extend(about.timing_fields());
        }
        variants
    }
}

impl Declared for Effect {
    fn shape() -> Shape {
        Shape::Named("Effect", || Shape::Tagged("type", Self::variants()))
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let kind = EffectKind::read(node, field, reader);
        let (timing, kind) = (Timing::read_fields(node, reader)?, kind?);
        if kind.about().channel == Channel::Time && timing.clock == Some(Clock::Game) {
            let message = format!(
                "`{}` slows the game's clock, so on that clock it might never end",
                kind.name()
            );
            reader.error(
                "frozen-clock",
                node.get("clock")?,
                message,
                "remove `clock`",
            );
        }
        let place = reader.place(node);
        Some(Self {
            kind,
            timing,
            place,
        })
    }
}

//! Which of a target's own values the renderer does not have at present.

use oomph::frame::Look;

#[derive(Clone, Copy, Default)]
pub(super) struct Changed {
    pub color: bool,
    pub shape: bool,
    pub hidden: bool,
    pub opacity: bool,
}

/// Whether it is drawn with materials of Oomph's.
pub(super) fn is_painted(look: &Look) -> bool {
    look.is_colored() || look.has_shader || look.tilt.is_some()
}

impl Changed {
    pub fn by(look: &Look) -> Self {
        Self {
            color: is_painted(look),
            shape: look.is_deformed(),
            hidden: look.hidden,
            opacity: look.opacity < 1.0,
        }
    }

    pub fn any(self) -> bool {
        self.color || self.shape || self.hidden || self.opacity
    }

    pub fn but_not(self, now: Self) -> Self {
        Self {
            color: self.color && !now.color,
            shape: self.shape && !now.shape,
            hidden: self.hidden && !now.hidden,
            opacity: self.opacity && !now.opacity,
        }
    }
}

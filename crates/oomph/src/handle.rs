//! The name of one fired event.

/// The low bits of a handle say where its event is kept, and the rest count the handles given out.
pub(crate) const SLOT_BITS: u32 = 20;

/// Names one fired event. Once that has finished, the handle does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Handle(u64);

impl Handle {
    /// The handle of nothing.
    pub const NONE: Self = Self(0);

    pub(crate) fn slot(self) -> usize {
        (self.0 % (1 << SLOT_BITS)) as usize
    }

    /// Tells it from its contemporaries, in half the room.
    pub(crate) fn tag(self) -> u32 {
        (self.0 >> SLOT_BITS) as u32
    }
}

impl From<u64> for Handle {
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl From<Handle> for u64 {
    fn from(handle: Handle) -> Self {
        handle.0
    }
}

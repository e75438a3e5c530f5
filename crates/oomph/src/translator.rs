//! The game's translations.

use std::sync::Arc;

type Translate = dyn Fn(&str) -> Option<String> + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Translator(pub Option<Arc<Translate>>);

impl Translator {
    pub fn translate(&self, text: &str) -> Option<String> {
        self.0.as_ref()?(text)
    }
}

impl std::fmt::Debug for Translator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Translator").finish_non_exhaustive()
    }
}

// So that a `Player` may cross `catch_unwind`, as it could in version 1.
impl std::panic::UnwindSafe for Translator {}
impl std::panic::RefUnwindSafe for Translator {}

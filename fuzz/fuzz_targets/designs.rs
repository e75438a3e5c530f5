//! Any bytes load as a design or are refused with a message.
#![no_main]

use oomph_format::Source;
use oomph_genre::{Design, is_design};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::new("design", bytes);
    is_design(&source);
    if let Err(errors) = Design::load(source) {
        assert!(!errors.is_empty() && errors.iter().all(|it| !it.to_string().is_empty()));
    }
});

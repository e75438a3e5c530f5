//! Code written against the release's Rust API. The test is that it compiles.

// Nothing here runs, and it is frozen, so it cannot follow a newer compiler's advice.
#![allow(warnings, clippy::all)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// A struct or a variant has these fields. Without `..` it has no others, so a user can build it.
macro_rules! fields {
    ($path:path { $($field:tt: $type:ty),* }, ..) => {
        const _: fn() = || {
            $(let _ = |it| if let $path { $field: field, .. } = it { let _: $type = field; };)*
        };
    };
    ($($path:ident)::+ { $($field:tt: $type:ty),* }) => {
        fields!($($path)::+ { $($field: $type),* }, ..);
        const _: fn() = || drop($($path)::+ { $($field: unreachable!()),* });
    };
}

macro_rules! implements {
    ($type:ty: $($traits:tt)*) => {
        const _: fn() = || {
            fn holds<T: $($traits)*>() {}
            holds::<$type>();
        };
    };
}

trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

// An item a line.
#[rustfmt::skip]
#[path = "version_1/api/oomph_audio.rs"]
mod of_audio;
#[rustfmt::skip]
#[path = "version_1/api/oomph.rs"]
mod of_core;
#[rustfmt::skip]
#[path = "version_1/api/oomph_genre.rs"]
mod of_genre;

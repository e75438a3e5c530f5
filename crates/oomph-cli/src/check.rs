//! `oomph check`.

use crate::failure::{Failure, Outcome};

/// Not built yet.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Outcome {
    Err(Failure::Usage("this command is not built yet".into()))
}

//! `oomph doc`.

use crate::failure::{Outcome, load_rules, print};

/// Print the design document of a rule file, in Markdown.
#[derive(clap::Args)]
pub struct Args {
    /// A rule file, a folder or a built-in profile.
    rules: String,
}

pub fn run(args: Args) -> Outcome {
    print(oomph_check::document(&load_rules(&args.rules)?))
}

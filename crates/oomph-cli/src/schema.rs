//! `oomph schema` and `oomph manifest`.

use crate::failure::{Outcome, print};

/// Print the JSON Schema of rule files, for completion and hover help in editors.
#[derive(clap::Args)]
pub struct Args {
    /// Print the schema of design files instead: bullets, layouts, worlds and the rest.
    #[arg(long)]
    design: bool,
}

pub fn run(args: Args) -> Outcome {
    let schema = match args.design {
        true => oomph_genre::schema(),
        false => oomph_check::schema(),
    };
    print(format_args!("{schema:#}\n"))
}

/// List every effect, field and preset, as JSON.
#[derive(clap::Args)]
pub struct ManifestArgs {
    /// Print them as the reference page instead.
    #[arg(long)]
    markdown: bool,
}

pub fn manifest(args: ManifestArgs) -> Outcome {
    match args.markdown {
        true => print(oomph_check::reference()),
        false => print(format_args!("{:#}\n", oomph_check::manifest())),
    }
}

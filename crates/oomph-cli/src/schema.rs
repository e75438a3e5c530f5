//! `oomph schema` and `oomph manifest`.

use crate::failure::{Outcome, load_rules, print};

/// Print the JSON Schema of rule files, for completion and hover help in editors.
#[derive(clap::Args)]
pub struct Args {
    /// Include the effects that this rule file or folder declares.
    #[arg(conflicts_with = "design")]
    rules: Option<String>,
    /// Print the schema of design files instead: bullets, layouts, worlds and the rest.
    #[arg(long)]
    design: bool,
}

pub fn run(args: Args) -> Outcome {
    let schema = match args.rules {
        Some(rules) => oomph_check::schema_for(&load_rules(&rules)?),
        None if args.design => oomph_genre::schema(),
        None => oomph_check::schema(),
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

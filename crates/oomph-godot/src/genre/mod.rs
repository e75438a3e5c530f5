//! The genre tools that run in a game: bullet patterns and level layouts.

mod bullets;
mod layout;

use godot::classes::{Json, ResourceUid};
use godot::prelude::*;
use oomph::Files;
use oomph_genre::{Design, Source};

use crate::convert::Optional;
use crate::resources::Resources;

/// Loads a design of one kind, from a path or a dictionary. What is wrong with it is printed.
fn load(design: &Variant, kind: &str) -> Option<Design> {
    let source = if design.get_type() == VariantType::DICTIONARY {
        let text = Json::stringify_ex(design)
            .indent(" ")
            .sort_keys(false)
            .done();
        Source::new("the dictionary", text.to_string())
    } else {
        // The inspector stores a file as a `uid://`, which messages should not show.
        let uids = ResourceUid::singleton();
        let given = design.stringify();
        let id = uids.text_to_id(&given);
        let path = if uids.has_id(id) {
            uids.get_id_path(id)
        } else {
            given
        }
        .to_string();
        let bytes = Resources.read(&path);
        let bytes = bytes.inspect_err(|error| godot_error!("Oomph: cannot read `{path}`: {error}"));
        Source::new(&path, bytes.ok()?)
    };
    match Design::load(source.clone()) {
        Ok(design) if design.kind() == kind => return Some(design),
        Ok(design) => {
            let (name, found) = (source.name(), design.kind());
            godot_error!("Oomph: the `kind` of {name} is `{found}`, but `{kind}` is needed here");
        }
        Err(errors) => errors
            .iter()
            .for_each(|error| godot_error!("Oomph: {error}")),
    }
    None
}

/// A seed that a script has given. `None` stands for the design's own.
fn seed(given: &Optional) -> Option<u64> {
    let seed = Some(&given.0).filter(|seed| !seed.is_nil())?;
    let number = seed.try_to::<i64>().map(i64::cast_unsigned);
    Some(number.unwrap_or_else(|_| seed.hash_u32().into()))
}

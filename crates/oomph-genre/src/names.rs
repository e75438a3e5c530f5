//! Checks that every kind of design makes as it loads.

use oomph_format::{Map, Name, Node, Placed, Reader};

/// A use of a name that is defined elsewhere in the file.
pub(crate) type Mention = Placed<Name>;

/// Reports each mention of a `what` that `known` does not define.
pub(crate) fn require<'a, T>(
    mentions: impl IntoIterator<Item = &'a Mention>,
    what: &str,
    known: &Map<T>,
    reader: &mut Reader,
) {
    for mention in mentions {
        if !known.contains_key(&mention.value) {
            let names = known.keys().map(Name::as_str);
            reader.unknown("unknown-name", mention.place.clone(), what, mention, names);
        }
    }
}

/// The position of a name that [`require`] has passed.
pub(crate) fn index<T>(known: &Map<T>, name: &str) -> usize {
    (known.get_index_of(name)).expect("names are checked as the design loads")
}

/// Whether `name` is among `mentions`.
pub(crate) fn mentions(mentions: &[Mention], name: &str) -> bool {
    mentions.iter().any(|mention| mention.value == name)
}

/// Whether `count` things are within their limit. If not, it is reported at `key`.
pub(crate) fn within(
    (count, most): (usize, usize),
    things: &str,
    (object, key): (&Node, &str),
    reader: &mut Reader,
) -> bool {
    if count > most {
        let message = format!("{count} {things} are more than the limit of {most}");
        let fix = "use fewer, or split the design into several files";
        reader.error("too-large", object.get(key).unwrap_or(object), message, fix);
    }
    count <= most
}

/// Whether the list or map under each key is within its limit. Those that are not are reported.
pub(crate) fn all_within(
    limits: &[(&str, usize, usize)],
    object: &Node,
    reader: &mut Reader,
) -> bool {
    let mut fits = true;
    for &(key, count, most) in limits {
        fits &= within((count, most), key, (object, key), reader);
    }
    fits
}

/// Reports that a design has none of the things under `key`, unless its entries were all faulty.
pub(crate) fn require_some(key: &str, object: &Node, reader: &mut Reader) {
    let written = object.get(key);
    let empty = written.is_none_or(|node| match &node.data {
        oomph_format::Data::List(items) => items.is_empty(),
        _ => node.is_object() && node.entries().is_empty(),
    });
    if empty {
        let message = format!("the design has no `{key}`");
        let fix = format!("give `\"{key}\"` at least one entry");
        reader.error("missing-key", written.unwrap_or(object), message, fix);
    }
}

/// The names in a list that defines them. One that is repeated is reported.
pub(crate) fn define(list: &[Mention], reader: &mut Reader) -> Map<()> {
    let mut known = Map::default();
    for name in list {
        if known.insert(name.value.clone(), ()).is_some() {
            let message = format!("`{}` is given twice", name.value);
            reader.error_at(
                "duplicate-key",
                name.place.clone(),
                message,
                "keep one of them",
            );
        }
    }
    known
}

/// The name at a position.
pub(crate) fn name_at<T>(known: &Map<T>, at: usize) -> &str {
    known.get_index(at).map_or("", |(name, _)| name)
}

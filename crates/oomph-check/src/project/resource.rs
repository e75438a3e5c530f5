//! Scenes, the bus layout and the project's settings, which share one syntax.

use oomph::Name;
use oomph_format::{Place, Source};

use super::syntax::{LONGEST_NAME, parse, parts, text, unquoted};
use super::{Project, Purpose, Spelling, gdscript};

/// A heading in brackets, with its attributes and the properties under it that are strings.
struct Section {
    kind: Name,
    attributes: Vec<(Name, Name, Place)>,
    properties: Vec<(Name, Name, Place)>,
}

fn get<'a>(entries: &'a [(Name, Name, Place)], key: &str) -> Option<(&'a Name, &'a Place)> {
    let (_, value, place) = entries.iter().find(|(name, ..)| name == key)?;
    Some((value, place))
}

fn sections(source: &Source) -> Vec<Section> {
    let code = source.text();
    // The grammar knows no `&"name"` or `^"path"`. A space in the mark's place keeps every offset.
    let plain = code.replace(" &\"", "  \"").replace(" ^\"", "  \"");
    let Some(tree) = parse(tree_sitter_godot_resource::LANGUAGE, &plain) else {
        return Vec::new();
    };
    let sections = parts(tree.root_node())
        .into_iter()
        .filter(|node| node.kind() == "section");
    let read = |section| {
        let inside = parts(section);
        let entries = |kind: &str| {
            let of_kind = inside.iter().filter(|node| node.kind() == kind);
            let strings = of_kind.filter_map(|entry| match parts(*entry)[..] {
                [key, .., value] if value.kind() == "string" => {
                    let place = source.place(entry.byte_range());
                    Some((text(key, code).into(), unquoted(text(value, code))?, place))
                }
                _ => None,
            });
            strings.collect()
        };
        Some(Section {
            kind: text(*inside.first()?, code).into(),
            attributes: entries("attribute"),
            properties: entries("property"),
        })
    };
    sections.filter_map(read).collect()
}

/// The path or the uid of a project's bus layout.
pub(super) fn bus_layout_of(settings: &Source) -> Name {
    let sections = sections(settings);
    let audio = sections.iter().find(|section| section.kind == "audio");
    let named = audio.and_then(|audio| get(&audio.properties, "buses/default_bus_layout"));
    named.map_or("res://default_bus_layout.tres".into(), |(path, _)| {
        path.clone()
    })
}

pub(super) fn has_uid(source: &Source, uid: &str) -> bool {
    let heading = source.text().lines().next().unwrap_or_default();
    uid.starts_with("uid://") && heading.contains(&format!("\"{uid}\""))
}

pub(super) fn read_buses(source: &Source, project: &mut Project) {
    let sections = sections(source)
        .into_iter()
        .filter(|it| it.kind == "resource");
    let names = sections
        .flat_map(|section| section.properties)
        .filter(|(key, bus, _)| {
            key.starts_with("bus/") && key.ends_with("/name") && bus != "Master"
        });
    project.buses.extend(names.map(|(_, bus, _)| bus));
    project.bus_place = source.place(0..0);
}

pub(super) fn read_scene(source: &Source, project: &mut Project) {
    for section in sections(source) {
        let property = |key| get(&section.properties, key).filter(|(value, _)| !value.is_empty());
        let values = section.properties.iter().map(|(_, value, _)| value);
        project
            .strings
            .extend(values.filter(|it| it.len() <= LONGEST_NAME).cloned());
        if let Some((code, place)) = property("script/source") {
            gdscript::read_code(code, source.name(), &|_| place.clone(), project);
        }
        if section.kind != "node" {
            continue;
        }
        let class = get(&section.attributes, "type");
        if let Some((class, place)) = class {
            project.node_class(class, place);
        }
        // An instance of another scene has no type here, but may set these anew.
        let is = |start: &str| class.is_none_or(|(class, _)| class.starts_with(start));
        let own_name = get(&section.attributes, "name").filter(|_| class.is_some());
        let named = [
            (
                Purpose::Fire,
                property("fires").filter(|_| is("OomphTrigger")),
            ),
            (
                Purpose::Area,
                property("area_name")
                    .or(own_name)
                    .filter(|_| is("OomphArea")),
            ),
        ];
        for (purpose, named) in named {
            if let Some((name, place)) = named {
                project.mention(purpose, Spelling::Exact(name.clone()), place.clone());
            }
        }
    }
}

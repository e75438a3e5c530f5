//! What scenes, the bus layout and the project's settings say.

use oomph::{Name, Severity};
use oomph_format::Source;

use super::nature::Settings;
use super::scene::Scene;
use super::sections::{self, Section, get};
use super::syntax::LONGEST_NAME;
use super::{Project, Purpose, Spelling, gdscript};

/// The sections as far as they can be read. What stops that becomes a finding.
fn sections(source: &Source, project: &mut Project) -> Vec<Section> {
    let (sections, fault) = sections::read(source);
    if let Some((place, cause)) = fault {
        let message = format!("cannot read this file from here on: {cause}");
        let fix = "mend it here, or save it again from Godot; until then, the rest is not checked";
        project.cannot_read(Severity::Warning, place, message, fix);
    }
    sections
}

/// Reads `project.godot`, and gives the path or the uid of its bus layout.
pub(super) fn read_settings(settings: &Source, project: &mut Project) -> Name {
    let sections = sections(settings, project);
    project.settings = Settings::new(&sections);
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

pub(super) fn has_toon_material(source: &Source) -> bool {
    let is_toon = |line: &str| line.trim_end() == "diffuse_mode = 3";
    source.text().lines().any(is_toon)
}

pub(super) fn read_buses(source: &Source, project: &mut Project) {
    let sections = sections(source, project)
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
    if source.text().trim().is_empty() {
        let (message, fix) = ("this scene is empty", "restore it, or delete it");
        project.cannot_read(Severity::Warning, source.place(0..0), message.into(), fix);
    }
    let sections = sections(source, project);
    project.scenes.push(Scene::new(source.name(), &sections));
    project.has_toon_shading |= has_toon_material(source);
    for section in sections {
        let property = |key| get(&section.properties, key).filter(|(value, _)| !value.is_empty());
        let values = section.properties.iter().map(|(_, value, _)| value);
        project
            .strings
            .extend(values.filter(|it| it.len() <= LONGEST_NAME).cloned());
        if let Some((code, place)) = property("script/source") {
            gdscript::read_built_in(code, place, project);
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
                Purpose::SetParameter,
                property("parameter_name").filter(|_| is("OomphParameter")),
            ),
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

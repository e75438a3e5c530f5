//! The rule format as data, for editors and other tools.

use oomph::Rules;
use oomph::model::{
    Class, Effect, EffectKind, FORMAT_VERSION, Genre, PROFILES, file_fields, file_shape,
};
use oomph_format::{Field, Shape, Variant, json_schema};
use serde_json::{Map, Value, json};

use crate::budget::Budget;

/// The JSON Schema of a rule file.
pub fn schema() -> Value {
    schema_for(&Rules::default())
}

/// The same, with the effects that these rules declare.
pub fn schema_for(rules: &Rules) -> Value {
    let mut schema = json_schema("Oomph rules", &file_shape());
    let own = &rules.rule_set().user_kinds;
    let built_in = Effect::variants()
        .into_iter()
        .filter(|it| !own.contains_key(&it.name));
    let variants = Vec::from_iter(own.values().map(|it| it.variant()).chain(built_in));
    let names = Value::from_iter(variants.iter().map(|it| it.name.as_str()));
    let effect = json_schema("", &Shape::Tagged("type", variants));
    schema["definitions"]["Effect"] = effect["allOf"][0].clone();

    // A file with an `effects` section may use names that the schema has never heard of.
    let opened = |part: &Value| -> Value {
        let open =
            |text: String, name| text.replace(&format!("/{name}\""), &format!("/Open{name}\""));
        let text = ["Effect", "Rule", "Transition"]
            .into_iter()
            .fold(part.to_string(), open);
        serde_json::from_str(&text).unwrap_or_default()
    };
    for name in ["Rule", "Transition"] {
        schema["definitions"][format!("Open{name}")] = opened(&schema["definitions"][name]);
    }
    schema["definitions"]["OpenEffect"] = json!({
        "type": "object",
        "if": { "properties": { "type": { "enum": names } } },
        "then": { "$ref": "#/definitions/Effect" },
    });
    let closed = schema["allOf"][0].take();
    schema["allOf"][0] = json!({ "if": { "type": "object", "required": ["effects"] }, "then": opened(&closed), "else": closed });
    schema
}

/// Every effect, field and preset. A field's `type` is built of the names under `types`.
pub fn manifest() -> Value {
    let rules = Rules::default();
    let set = rules.rule_set();
    let effects = Effect::variants();
    let effects = effects
        .iter()
        .zip(EffectKind::ALL)
        .map(|(effect, (_, about))| {
            json!({
                "type": effect.name.as_str(),
                "channel": about.channel.name(),
                "description": effect.doc,
                "changes_game": about.changes_game,
                "fields": fields(&effect.fields),
            })
        });
    let types = named_types()
        .into_iter()
        .filter(|(name, _)| *name != "Effect");
    let types = types.map(|(name, shape)| (name.to_owned(), definition(&shape)));
    let classes = Class::ALL.iter().map(|class| {
        let budget = Budget::of(*class);
        json!({
            "name": class.name(),
            "priority": class.priority(),
            "budget": { "shake": budget.shake, "flash": budget.flash, "particles": budget.particles, "lost_s": budget.lost_s },
        })
    });
    let names = |names: Vec<&oomph::Name>| Value::from_iter(names.iter().map(|name| name.as_str()));
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "format": FORMAT_VERSION,
        "effects": Value::from_iter(effects),
        "file": fields(&file_fields()),
        "types": Map::from_iter(types),
        "presets": {
            "particles": names(set.particles.keys().collect()),
            "sounds": names(oomph::sound::builtin_cues().keys().collect()),
            "transitions": names(set.transitions.keys().collect()),
            "movement": names(set.movement.keys().collect()),
            "cameras": names(set.cameras.keys().collect()),
            "cameras_3d": names(set.cameras_3d.keys().collect()),
            "combos": names(set.combos.keys().collect()),
        },
        "classes": Value::from_iter(classes),
        "genres": Value::from_iter(Genre::ALL.iter().map(|genre| genre.name())),
        "profiles": Value::from_iter(PROFILES.iter().map(|(name, _)| *name)),
        "findings": crate::FINDINGS,
    })
}

fn fields(fields: &[Field]) -> Value {
    Value::from_iter(fields.iter().map(|field| {
        json!({
            "name": field.name.as_str(),
            "type": type_name(&(field.shape)(), &str::to_owned),
            "description": field.doc,
            "required": field.required,
            "default": field.default,
            "unit": field.unit.map(|unit| unit.symbol()),
            "limits": field.limits,
            "good": field.good,
        })
    }))
}

fn definition(shape: &Shape) -> Value {
    let variant = |it: &Variant| json!({ "name": it.name.as_str(), "description": it.doc, "fields": fields(&it.fields) });
    let choice = |(name, doc): &(&str, String)| json!({ "name": name, "description": doc });
    match shape {
        Shape::Record(own) => json!({ "fields": fields(own) }),
        Shape::Choice(choices) => {
            json!({ "choices": Value::from_iter(choices.iter().map(choice)) })
        }
        Shape::Tagged(tag, variants) => {
            json!({ "tag": tag, "variants": Value::from_iter(variants.iter().map(variant)) })
        }
        other => json!({ "type": type_name(other, &str::to_owned) }),
    }
}

/// A shape in a few words, with each named type as `named` writes it.
pub(crate) fn type_name(shape: &Shape, named: &dyn Fn(&str) -> String) -> String {
    let part = |shape: &Shape| match shape {
        Shape::AnyOf(_) => format!("({})", type_name(shape, named)),
        _ => type_name(shape, named),
    };
    match shape {
        Shape::Bool => "boolean".into(),
        Shape::Number => "number".into(),
        Shape::Integer => "integer".into(),
        Shape::Pattern(pattern) if pattern.starts_with("^@") => "binding".into(),
        Shape::Text | Shape::Pattern(_) | Shape::Choice(_) => "text".into(),
        Shape::Record(_) | Shape::Tagged(..) => "object".into(),
        Shape::List(item) => format!("list of {}", part(item)),
        Shape::Tuple(item, length) => format!("{length} × {}", part(item)),
        Shape::Map(item) => format!("map of {}", part(item)),
        Shape::AnyOf(any) => {
            let any: Vec<_> = any.iter().map(|it| type_name(it, named)).collect();
            any.join(" or ")
        }
        Shape::Named(name, _) => named(name),
    }
}

/// Every named type that a rule file can hold, in the order that a reader meets them.
pub(crate) fn named_types() -> indexmap::IndexMap<&'static str, Shape> {
    let mut found = indexmap::IndexMap::new();
    let mut waiting = std::collections::VecDeque::from([file_shape()]);
    let shapes = |fields: &[Field]| fields.iter().map(|it| (it.shape)()).collect::<Vec<_>>();
    while let Some(shape) = waiting.pop_front() {
        let inner = match shape {
            Shape::Named(name, make) if !found.contains_key(name) => {
                found.insert(name, make());
                waiting.push_back(make());
                continue;
            }
            Shape::List(item) | Shape::Tuple(item, _) | Shape::Map(item) => vec![*item],
            Shape::AnyOf(any) => any,
            Shape::Record(fields) => shapes(&fields),
            Shape::Tagged(_, variants) => {
                variants.iter().flat_map(|it| shapes(&it.fields)).collect()
            }
            _ => continue,
        };
        inner
            .into_iter()
            .rev()
            .for_each(|it| waiting.push_front(it));
    }
    found
}

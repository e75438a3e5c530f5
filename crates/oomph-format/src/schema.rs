//! JSON Schemas, for completion and hover help in editors.

use serde_json::{Map, Value, json};

use crate::{Field, Shape};

/// The JSON Schema (draft 7, which editors know best) of a file with this shape.
pub fn json_schema(title: &str, shape: &Shape) -> Value {
    let mut definitions = Map::new();
    let root = schema(shape, &mut definitions);
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": title,
        "allowComments": true,
        "allowTrailingCommas": true,
        "allOf": [root],
        "definitions": definitions,
    })
}

fn schema(shape: &Shape, definitions: &mut Map<String, Value>) -> Value {
    match shape {
        Shape::Bool => json!({ "type": "boolean" }),
        Shape::Number => json!({ "type": "number" }),
        Shape::Integer => json!({ "type": "integer" }),
        Shape::Text => json!({ "type": "string" }),
        Shape::Pattern(pattern) => json!({ "type": "string", "pattern": pattern }),
        Shape::Choice(choices) => choice(choices.iter().map(|(name, doc)| (*name, doc))),
        Shape::List(item) => json!({ "type": "array", "items": schema(item, definitions) }),
        Shape::Tuple(item, length) => json!({
            "type": "array",
            "items": schema(item, definitions),
            "minItems": length,
            "maxItems": length,
        }),
        Shape::Map(item) => json!({
            "type": "object",
            "patternProperties": { "^_": true },
            "additionalProperties": schema(item, definitions),
        }),
        Shape::Record(fields) => record(fields, definitions),
        Shape::Tagged(tag, variants) => {
            let cases = variants.iter().map(|variant| {
                let mut then = record(&variant.fields, definitions);
                then["properties"][tag] = json!({ "description": variant.doc });
                let chosen =
                    json!({ "properties": { *tag: { "const": variant.name.as_str() } }, "required": [tag] });
                json!({ "if": chosen, "then": then })
            });
            let cases: Vec<_> = cases.collect();
            let names = choice(variants.iter().map(|it| (it.name.as_str(), &it.doc)));
            json!({ "type": "object", "required": [tag], "properties": { *tag: names }, "allOf": cases })
        }
        Shape::AnyOf(shapes) => {
            let any: Vec<_> = shapes
                .iter()
                .map(|shape| schema(shape, definitions))
                .collect();
            json!({ "anyOf": any })
        }
        Shape::Named(name, make) => {
            if !definitions.contains_key(*name) {
                // Claimed first, so that a type that contains itself finds its own name.
                definitions.insert((*name).into(), Value::Null);
                definitions[*name] = schema(&make(), definitions);
            }
            // Draft 7 ignores what stands beside a `$ref`, and fields put their help there.
            json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] })
        }
    }
}

fn choice<'a>(choices: impl Iterator<Item = (&'a str, &'a String)>) -> Value {
    let (names, docs): (Vec<_>, Vec<_>) = choices.unzip();
    json!({ "enum": names, "enumDescriptions": docs })
}

fn record(fields: &[Field], definitions: &mut Map<String, Value>) -> Value {
    let required = fields.iter().filter(|field| field.required);
    let properties = fields
        .iter()
        .map(|field| (field.name.to_string(), property(field, definitions)));
    json!({
        "type": "object",
        "properties": properties.collect::<Map<_, _>>(),
        "required": required.map(|field| field.name.as_str()).collect::<Vec<_>>(),
        "patternProperties": { "^_": true },
        "additionalProperties": false,
    })
}

fn property(field: &Field, definitions: &mut Map<String, Value>) -> Value {
    let mut property = schema(&(field.shape)(), definitions);
    let mut help = field.doc.clone();
    if let Some(unit) = field.unit {
        help += &format!(" Unit: {}.", unit.symbol());
    }
    if let Some((least, most)) = field.good {
        help += &format!(" Good range: {least} to {most}.");
    }
    property["description"] = help.into();
    if let Some(default) = &field.default {
        property["default"] = default.clone();
    }
    if let Some((least, most)) = field.limits {
        property["minimum"] = least.into();
        property["maximum"] = most.into();
    }
    property
}

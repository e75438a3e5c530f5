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
        Shape::Choice(choices) => {
            let (names, docs): (Vec<_>, Vec<_>) = choices.iter().cloned().unzip();
            json!({ "enum": names, "enumDescriptions": docs })
        }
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
                    json!({ "properties": { *tag: { "const": variant.name } }, "required": [tag] });
                json!({ "if": chosen, "then": then })
            });
            let cases: Vec<_> = cases.collect();
            let names = variants
                .iter()
                .map(|variant| (variant.name, variant.doc.clone()));
            let names = schema(&Shape::Choice(names.collect()), definitions);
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

fn record(fields: &[Field], definitions: &mut Map<String, Value>) -> Value {
    let required = fields.iter().filter(|field| field.required);
    let properties = fields
        .iter()
        .map(|field| (field.name.into(), property(field, definitions)));
    json!({
        "type": "object",
        "properties": properties.collect::<Map<_, _>>(),
        "required": required.map(|field| field.name).collect::<Vec<_>>(),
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

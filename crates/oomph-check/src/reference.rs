//! The reference page, made from the same declarations that read a file.

use oomph::model::{Channel, EffectKind, Timing, file_fields};
use oomph_format::{Field, Record, Shape};

use crate::manifest::{manifest, named_types, type_name};
use crate::text::{code, table};

const INTRODUCTION: &str = "\
# Rule file reference

Every key of a rule file. This page is generated: `oomph manifest --markdown > docs/reference.md`.

A number outside its limits is an error. Its good range is where it usually feels right. A *binding* reads a value from the game:
`\"@signal.damage\"` from the payload, which is the dictionary that you pass to `fire`, or `\"@parameter.health\"` from a
[parameter](parameters.md). Keys that begin with `_` are comments.

[The file](#the-file) · [Effects](#effects) · [Types](#types) · [Built in](#built-in)
";

/// The reference page, in Markdown.
pub fn reference() -> String {
    let mut page = vec![
        INTRODUCTION.to_owned(),
        "## The file\n".into(),
        fields(&file_fields()),
    ];
    let variants = EffectKind::variants();
    let effects = || {
        variants
            .iter()
            .zip(EffectKind::ALL.iter().map(|(_, about)| about))
    };
    let channels = Channel::ALL.iter().map(|channel| {
        let own = effects().filter(|(_, about)| about.channel == *channel);
        let links: Vec<_> = own
            .map(|(it, _)| format!("[`{0}`](#{0})", it.name))
            .collect();
        vec![channel.name().into(), links.join(", ")]
    });
    page.push("## Effects\n".into());
    page.push(table(&["Channel", "Types"], channels));
    page.push(format!(
        "Every effect takes these keys beside its own.\n\n{}",
        fields(Timing::fields())
    ));
    for (effect, about) in effects() {
        let lasts = about.duration_s.map(|length_s| {
            format!(
                " By default it lasts {} s, with the ease `{}`.",
                (length_s * 1e3).round() / 1e3,
                about.ease.name()
            )
        });
        let good = (about.good_s).map(|good| format!(" Good lengths: {} s.", range(good)));
        let (lasts, good) = (lasts.unwrap_or_default(), good.unwrap_or_default());
        page.push(format!(
            "### {}\n\n{}{lasts}{good}\n",
            effect.name, effect.doc
        ));
        page.push(fields(&effect.fields));
    }
    page.push("## Types\n".into());
    for (name, shape) in named_types()
        .into_iter()
        .filter(|(name, _)| *name != "Effect")
    {
        page.push(format!("### {name}\n\n{}", definition(&shape)));
    }
    let manifest = manifest();
    let presets = manifest["presets"].as_object().into_iter().flatten();
    let presets = presets.map(|(section, names)| (section.as_str(), names));
    let rows = presets
        .chain([("extends", &manifest["profiles"])])
        .map(|(section, names)| {
            let names = names
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|it| it.as_str());
            vec![
                code(section),
                names.map(code).collect::<Vec<_>>().join(", "),
            ]
        });
    page.push(format!(
        "## Built in\n\n{}",
        table(&["Section", "Names"], rows)
    ));
    page.join("\n")
}

fn linked(shape: &Shape) -> String {
    type_name(shape, &|name| match name {
        "Effect" => "[Effect](#effects)".into(),
        _ => format!("[{name}](#{})", name.to_lowercase()),
    })
}

fn range((least, most): (f64, f64)) -> String {
    let short = |value: f64| match value.abs() >= 1e6 {
        true => format!("{value:e}"),
        false => ((value * 1e3).round() / 1e3).to_string(),
    };
    format!("{} to {}", short(least), short(most))
}

fn cell(doc: &str) -> String {
    doc.replace('|', "\\|")
}

fn fields(fields: &[Field]) -> String {
    let rows = fields.iter().map(|field| {
        let unit = field.unit.map(|unit| format!(", in {}", unit.symbol()));
        let default = match &field.default {
            Some(default) => code(default),
            None if field.required => "required".into(),
            None => String::new(),
        };
        vec![
            code(&field.name),
            linked(&(field.shape)()) + &unit.unwrap_or_default().replace(", in ×", ", as a factor"),
            default,
            field.limits.map(range).unwrap_or_default(),
            field.good.map(range).unwrap_or_default(),
            cell(&field.doc),
        ]
    });
    table(
        &["Key", "Type", "Default", "Limits", "Good", "Meaning"],
        rows,
    )
}

fn definition(shape: &Shape) -> String {
    match shape {
        Shape::Record(own) => fields(own),
        Shape::Choice(choices) => {
            let rows = choices
                .iter()
                .map(|(name, doc)| vec![code(name), cell(doc)]);
            table(&["Name", "Meaning"], rows)
        }
        Shape::Tagged(tag, variants) => {
            let each = variants.iter().map(|it| {
                format!(
                    "`\"{tag}\": \"{}\"`: {}\n\n{}",
                    it.name,
                    it.doc,
                    fields(&it.fields)
                )
            });
            each.collect::<Vec<_>>().join("\n")
        }
        other => format!("Written as: {}.\n", linked(other)),
    }
}

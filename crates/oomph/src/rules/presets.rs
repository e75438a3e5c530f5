//! Reading a particle preset over the one that it extends, with its layers.

use std::sync::Arc;

use oomph_format::{Field, Map, Name, Node, Placed, Reader, Record};

use crate::library::preset::{Layers, Preset};

const MOST_LAYERS: usize = 16;

type Shared = Arc<Placed<Preset>>;

pub(super) fn read(known: &Map<Shared>, node: &Node, reader: &mut Reader) -> Shared {
    let parent = node.get("extends").and_then(|it| named(known, it, reader));
    let mut value = parent.map_or_else(Preset::defaults, |it| it.value.clone());
    value.update(node, reader);
    if let Some(list) = node.get("layers") {
        let written = std::mem::take(&mut value.layers.written);
        let mut layers = Vec::new();
        for layer in written.iter().take(MOST_LAYERS + 1) {
            layers.extend(
                layer_of(known, layer, reader)
                    .iter()
                    .flat_map(Preset::emitted)
                    .cloned(),
            );
        }
        if layers.len() > MOST_LAYERS {
            let message = format!("this preset is past the limit of {MOST_LAYERS} layers");
            reader.error(
                "too-many-layers",
                list,
                message,
                "make it two presets, and emit both",
            );
            layers.clear();
        }
        if node.get("count").is_none() {
            value.count = layers.iter().map(|it| it.count).sum();
        }
        if node.get("rate").is_none() {
            value.rate = layers.iter().map(|it| it.rate).sum();
        }
        value.layers.ready = layers;
    }
    for layer in &mut value.layers.ready {
        *layer = overlaid(layer, node, reader);
    }
    Arc::new(Placed {
        value,
        place: reader.place(node),
    })
}

fn named<'a>(known: &'a Map<Shared>, node: &Node, reader: &mut Reader) -> Option<&'a Shared> {
    let name = node.text()?;
    known.get(name).or_else(|| {
        reader.unknown(
            "unknown-preset",
            reader.place(node),
            "particle preset",
            name,
            known.keys().map(Name::as_str),
        );
        None
    })
}

fn layer_of(known: &Map<Shared>, node: &Node, reader: &mut Reader) -> Option<Shared> {
    if node.text().is_some() {
        return named(known, node, reader).cloned();
    }
    reader.object(node, &Field::new::<Preset>("a layer", ""), Preset::keys())?;
    Some(read(known, node, reader))
}

/// A layer with the keys that stand beside `layers`.
fn overlaid(layer: &Shared, whole: &Node, reader: &Reader) -> Shared {
    let mut value = layer.value.clone();
    // Their faults have been reported with the whole.
    value.update(whole, &mut Reader::new(reader.source().clone()));
    (value.layers, value.count, value.rate) = (Layers::default(), layer.count, layer.rate);
    if layer.keeps_color {
        (value.color, value.end_color, value.color_ramp) = (
            layer.color.clone(),
            layer.end_color,
            layer.color_ramp.clone(),
        );
    } else if whole.get("color").is_some() {
        value.end_color = whole.get("end_color").and(value.end_color);
        value.outline = value
            .outline
            .zip(value.color.first())
            .map(|(_, it)| it.deepened());
        value
            .color_ramp
            .retain(|_| whole.get("color_ramp").is_some());
    }
    Arc::new(Placed {
        value,
        place: layer.place.clone(),
    })
}

//! One door to every kind of design.

use oomph_format::{
    Declared, Diagnostic, Field, Name, Node, Place, Placed, Reader, Shape, Source, json_schema,
    tagged,
};

use crate::draw::{self, Figure};
use crate::{Report, bullets, layout, roster, sequence, story, world};

tagged! {
    enum Kind by "kind" {
        Bullets(bullets::Spec) = "bullets",
        Layout(layout::Spec) = "layout",
        World(world::Spec) = "world",
        Sequence(sequence::Sequence) = "sequence",
        Roster(roster::Roster) = "roster",
        Story(story::Spec) = "story",
    }
}

/// A [`Kind`] at the top of a file, where an editor's `$schema` key may stand beside it.
struct Document(Kind);

fn schema_key() -> Field {
    Field::new::<Option<Name>>("$schema", "Where an editor finds this schema.")
}

impl Declared for Document {
    fn shape() -> Shape {
        let mut variants = Kind::variants();
        for variant in &mut variants {
            variant.fields.push(schema_key());
        }
        Shape::Tagged("kind", variants)
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        Kind::read_beside(&[schema_key()], node, field, reader).map(Self)
    }
}

/// A design that has loaded without errors.
#[derive(Clone, Debug)]
pub struct Design {
    kind: Kind,
    place: Place,
}

impl Design {
    /// Reads a design.
    ///
    /// # Errors
    /// Everything that is wrong with the file, in the file's order.
    pub fn load(source: Source) -> Result<Self, Vec<Diagnostic>> {
        let mut reader = Reader::new(source);
        let read = reader.read_document::<Placed<Document>>();
        let errors = reader.finish();
        match read {
            Some(Placed { value, place }) if errors.is_empty() => Ok(Self {
                kind: value.0,
                place,
            }),
            _ => Err(errors),
        }
    }

    /// Its `kind`, as the file writes it.
    pub fn kind(&self) -> &'static str {
        self.kind.name()
    }

    /// Holds it to the rules of its genre.
    pub fn check(&self) -> Report {
        self.study(false).0
    }

    /// Draws it, with its report, as one self-contained SVG image.
    pub fn draw(&self) -> String {
        let (report, figure) = self.study(true);
        let title = self.place.file().rsplit(['/', '\\']).next();
        draw::page(title.unwrap_or_default(), &report, figure)
    }

    /// The bullet pattern, if that is its kind.
    pub fn bullets(&self) -> Option<bullets::Pattern> {
        match &self.kind {
            Kind::Bullets(spec) => Some(bullets::Pattern::new(spec)),
            _ => None,
        }
    }

    /// The generator of levels, if its kind is `layout`.
    pub fn layouts(&self) -> Option<layout::Generator> {
        match &self.kind {
            Kind::Layout(spec) => Some(layout::Generator(spec.clone())),
            _ => None,
        }
    }

    fn study(&self, draw: bool) -> (Report, Option<Figure>) {
        let mut report = Report::default();
        let place = &self.place;
        let figure = match &self.kind {
            Kind::Bullets(spec) => bullets::study(spec, place, &mut report, draw),
            Kind::Layout(spec) => layout::study(spec, &mut report, draw),
            Kind::World(spec) => world::study(spec, &mut report, draw),
            Kind::Story(spec) => story::study(spec, &mut report, draw),
            Kind::Sequence(levels) => sequence::study(levels, &mut report, draw),
            Kind::Roster(roster) => roster::study(roster, &mut report, draw),
        };
        (report.findings).sort_by_key(|found| found.place.range().start);
        (report, figure)
    }
}

/// Whether a file is a design and not a rule file: its top level has a `kind`.
pub fn is_design(source: &Source) -> bool {
    let text = source.text();
    if !text.contains("\"kind\"") {
        return false;
    }
    match Reader::new(source.clone()).parse().first() {
        Some(top) => top.get("kind").is_some(),
        // A design with a syntax error is still one.
        None => text.split("\"kind\"").skip(1).any(|rest| {
            let value = rest.trim_start_matches([':', '"', ' ', '\t', '\r', '\n']);
            (Kind::variants().iter()).any(|kind| value.starts_with(kind.name.as_str()))
        }),
    }
}

/// The JSON Schema of a design file of any kind.
pub fn schema() -> serde_json::Value {
    json_schema("Oomph design", &Document::shape())
}

//! Previews, as SVG. All text goes through [`Figure::text`], which escapes it.

pub(crate) mod graph;

use oomph_format::Severity;

use crate::Report;

pub(crate) const PAPER: &str = "#14161f";
pub(crate) const PANEL: &str = "#222636";
pub(crate) const RULE: &str = "#485070";
pub(crate) const INK: &str = "#eceef5";
pub(crate) const FAINT: &str = "#a3abc4";
pub(crate) const GREEN: &str = "#5fd6a0";
pub(crate) const BLUE: &str = "#6db3ff";
pub(crate) const GOLD: &str = "#ffc857";
pub(crate) const RED: &str = "#ff6b7a";
pub(crate) const VIOLET: &str = "#c59bff";

/// The text is monospaced, so that its width is known without the font.
pub(crate) const LETTER: f64 = 7.3;
pub(crate) const LINE: f64 = 17.0;
const MARGIN: f64 = 24.0;

/// Which part of a text is at its position.
#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
    /// Its start, with the text running upwards at a slant.
    Slant,
}

/// A drawing, which grows to hold what is put in it.
#[derive(Default)]
pub(crate) struct Figure {
    pub size: [f64; 2],
    body: String,
}

impl Figure {
    fn cover(&mut self, x: f64, y: f64) {
        self.size = [self.size[0].max(x), self.size[1].max(y)];
    }

    pub fn rect(&mut self, [x, y]: [f64; 2], [w, h]: [f64; 2], fill: &str, stroke: &str) {
        self.cover(x + w, y + h);
        self.body += &format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{w:.1}" height="{h:.1}" rx="4" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#
        );
    }

    pub fn dot(&mut self, [x, y]: [f64; 2], radius: f64, fill: &str) {
        self.cover(x + radius, y + radius);
        self.body += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#);
    }

    /// Fills an SVG path.
    pub fn area(&mut self, path: &str, fill: &str) {
        self.body += &format!(r#"<path d="{path}" fill="{fill}"/>"#);
    }

    /// Strokes an SVG path.
    pub fn stroke(&mut self, path: &str, colour: &str, width: f64, dashed: bool) {
        let dashes = if dashed { "5 4" } else { "none" };
        self.body += &format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2}" stroke-linejoin="round" stroke-dasharray="{dashes}"/>"#
        );
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = [f64; 2]>, colour: &str, width: f64) {
        let points: Vec<_> = (points.into_iter().map(|[x, y]| format!("{x:.1} {y:.1}"))).collect();
        if points.len() > 1 {
            self.stroke(&format!("M{}", points.join("L")), colour, width, false);
        }
    }

    /// Writes one line, whose middle is at height `y`.
    pub fn text(&mut self, [x, y]: [f64; 2], align: Align, colour: &str, text: &str) {
        let (anchor, turn, reach) = match align {
            Align::Left => ("start", 0, 1.0),
            Align::Centre => ("middle", 0, 0.5),
            Align::Right => ("end", 0, 0.0),
            Align::Slant => ("start", -45, 0.75),
        };
        self.cover(x + width(text) * reach, y + LINE / 2.0);
        self.body += &format!(
            r#"<text transform="translate({x:.1} {y:.1}) rotate({turn})" y="4" text-anchor="{anchor}" fill="{colour}">{}</text>"#,
            escape(text)
        );
    }

    /// Draws `part`, scaled and cut to its own size.
    pub fn inset(&mut self, [x, y]: [f64; 2], scale: f64, part: &Figure) {
        let [w, h] = part.size;
        let (shown_w, shown_h) = (w * scale, h * scale);
        self.cover(x + shown_w, y + shown_h);
        self.body += &format!(
            r#"<svg x="{x:.1}" y="{y:.1}" width="{shown_w:.1}" height="{shown_h:.1}" viewBox="0 0 {w:.1} {h:.1}">{}</svg>"#,
            part.body
        );
    }

    /// Adds a row that says what each colour means, under all that is drawn so far.
    pub fn legend(&mut self, entries: &[(&str, &str)]) {
        let (mut x, y) = (1.0, self.size[1] + LINE * 1.5);
        for (colour, meaning) in entries {
            self.rect([x, y - 6.0], [12.0, 12.0], colour, "none");
            self.text([x + 18.0, y], Align::Left, FAINT, meaning);
            x += width(meaning) + 40.0;
        }
    }
}

/// About how wide a text is drawn.
pub(crate) fn width(text: &str) -> f64 {
    // From U+2E80 on come the scripts, and emoji, that take two columns.
    let columns = text.chars().map(|c| if c < '\u{2e80}' { 1.0 } else { 2.0 });
    columns.sum::<f64>() * LETTER
}

/// A name, cut to fit a label.
pub(crate) fn short(name: &str) -> String {
    const LONGEST: usize = 28;
    match name.chars().nth(LONGEST) {
        Some(_) => format!("{name:.0$}…", LONGEST - 1),
        None => name.into(),
    }
}

/// The width of the widest of these names, once each is [`short`].
pub(crate) fn widest<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> f64 {
    (names.into_iter().map(|name| width(&short(name.as_ref())))).fold(0.0, f64::max)
}

fn escape(text: &str) -> String {
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    (text.replace(forbidden, " ").replace('&', "&amp;"))
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

fn paragraph(page: &mut Figure, room: f64, colour: &str, text: &str) {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + width(word) < room => *line += &format!("{word} "),
            _ => lines.push(format!("{word:.100} ")),
        }
    }
    for line in lines {
        let y = page.size[1] + LINE / 2.0;
        page.text([MARGIN, y], Align::Left, colour, line.trim_end());
    }
}

/// A whole image: the title, the report, and the figure under them.
pub(crate) fn page(title: &str, report: &Report, figure: Option<Figure>) -> String {
    const MOST_FINDINGS: usize = 12;
    let mut figure = figure.unwrap_or_default();
    figure.size = figure.size.map(|side| side + 2.0);
    let room = figure.size[0].clamp(760.0, 1100.0);
    let mut page = Figure::default();
    page.text([MARGIN, MARGIN], Align::Left, BLUE, title);
    page.size[1] += LINE / 2.0;
    for line in report.summary.lines() {
        paragraph(&mut page, room, INK, line);
    }
    for found in report.findings.iter().take(MOST_FINDINGS) {
        let colour = match found.severity {
            Severity::Error => RED,
            Severity::Warning => GOLD,
            Severity::Note => FAINT,
        };
        let (level, line) = (found.severity.name(), found.place.line());
        page.size[1] += 4.0;
        let text = format!("{level}, line {line}: {}", found.message);
        paragraph(&mut page, room, colour, &text);
    }
    if report.findings.len() > MOST_FINDINGS {
        let more = report.findings.len() - MOST_FINDINGS;
        let text = format!("`oomph check` lists {more} more.");
        paragraph(&mut page, room, FAINT, &text);
    }
    page.inset([MARGIN, page.size[1] + LINE], 1.0, &figure);
    let [w, h] = page.size.map(|side| (side + MARGIN).ceil());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}" viewBox="0 0 {w} {h}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="12"><title>{}</title><rect width="{w}" height="{h}" fill="{PAPER}"/>{}</svg>
"#,
        escape(title),
        page.body
    )
}

/// The first cell and the length of each horizontal run of `filled` cells in a grid.
pub(crate) fn runs(
    [width, height]: [usize; 2],
    filled: impl Fn([usize; 2]) -> bool,
) -> impl Iterator<Item = ([usize; 2], usize)> {
    let starts = (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]));
    starts.filter_map(move |[x, y]| {
        let begins = filled([x, y]) && (x == 0 || !filled([x - 1, y]));
        begins.then(|| ([x, y], (x..width).take_while(|&x| filled([x, y])).count()))
    })
}

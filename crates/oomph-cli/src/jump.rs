//! `oomph jump`: what each platformer tuning comes to, as a table or a plot.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{ErrorKind, Write as _};
use std::path::{Path, PathBuf};

use oomph::Name;
use oomph::control::{JumpArc, Movement};
use oomph::model::is_built_in;
use serde_json::json;

use crate::failure::{Failure, Outcome, load_rules};

/// Measure each platformer tuning: its gravity, its heights and the widest gap that it clears.
#[derive(clap::Args)]
pub struct Args {
    /// A rule file, a folder or a built-in profile. Its own tunings come before the built-in ones.
    rules: String,
    /// Measure only this entry of `movement`. It may be given several times.
    #[arg(long, value_name = "NAME")]
    tuning: Vec<String>,
    /// How to print the measures.
    #[arg(long, default_value = "text", value_parser = ["text", "json"])]
    format: String,
    /// Also draw the arcs, as an SVG picture.
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "jumps.svg")]
    plot: Option<PathBuf>,
    /// Replace the picture if it exists.
    #[arg(long, requires = "plot")]
    force: bool,
}

const NO_JUMP_OF_THEIR_OWN: [&str; 3] = ["agile", "top_down", "shmup"];

pub fn run(args: Args) -> Outcome {
    let rules = load_rules(&args.rules)?;
    let all = &rules.rule_set().movement;
    if let Some(name) = args
        .tuning
        .iter()
        .find(|name| rules.movement(name).is_none())
    {
        let fix = oomph_format::suggestion(name, all.keys().map(Name::as_str));
        return Err(Failure::Usage(format!(
            "`movement` has no entry {name:?}: {fix}"
        )));
    }
    let mut chosen: Vec<_> = all.iter().collect();
    chosen.retain(|(name, tuning)| match args.tuning.is_empty() {
        true => {
            !(is_built_in(tuning.place.file()) && NO_JUMP_OF_THEIR_OWN.contains(&name.as_str()))
        }
        false => args.tuning.iter().any(|asked| asked == *name),
    });
    chosen.sort_by_key(|(_, tuning)| is_built_in(tuning.place.file()));
    let tunings: Vec<_> = chosen
        .iter()
        .map(|(name, tuning)| Measured::new(name, tuning))
        .collect();
    if let Some(path) = &args.plot {
        save(path, &plot(&tunings), args.force)?;
    }
    let text = match args.format.as_str() {
        "json" => format!("{:#}\n", as_json(&tunings)),
        _ => table(&tunings),
    };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

fn save(path: &Path, svg: &str, force: bool) -> Outcome {
    let shown = path.display();
    if !path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
    {
        return Err(Failure::Usage(format!(
            "--plot draws SVG, so end `{shown}` in `.svg`"
        )));
    }
    let file = if force {
        File::create(path)
    } else {
        File::create_new(path)
    };
    file.and_then(|mut file| file.write_all(svg.as_bytes()))
        .map_err(|error| {
            Failure::Message(match error.kind() {
                ErrorKind::AlreadyExists => format!("`{shown}` exists: add --force to replace it"),
                _ => format!("cannot write `{shown}`: {error}"),
            })
        })?;
    eprintln!("wrote {shown}");
    Ok(())
}

/// One tuning, and its two extreme jumps.
struct Measured<'a> {
    name: &'a str,
    tuning: &'a Movement,
    short: JumpArc,
    full: JumpArc,
}

/// One measure: its JSON key, its heading, its unit, its decimals and how to find it.
type Column = (
    &'static str,
    &'static str,
    &'static str,
    usize,
    fn(&Measured) -> f64,
);

const COLUMNS: [Column; 7] = [
    ("gravity", "gravity", "px/s²", 1, |of| of.tuning.gravity()),
    ("launch_speed", "launch speed", "px/s", 1, |of| {
        of.tuning.launch_speed()
    }),
    ("short_height", "short height", "px", 1, |of| {
        of.short.height()
    }),
    ("full_height", "full height", "px", 1, |of| of.full.height()),
    ("air_time_s", "air time", "s", 3, |of| of.full.air_time_s()),
    ("distance", "distance", "px", 1, |of| of.full.distance()),
    ("widest_gap", "widest gap", "px", 1, |of| {
        of.full.widest_gap()
    }),
];

impl<'a> Measured<'a> {
    fn new(name: &'a str, tuning: &'a Movement) -> Self {
        Self {
            name,
            tuning,
            short: JumpArc::short(tuning),
            full: JumpArc::full(tuning),
        }
    }

    /// Its name, with nothing in it that a terminal or an SVG file would act on or refuse.
    fn label(&self) -> String {
        self.name.escape_debug().to_string()
    }

    /// Points along an arc, as distance and height.
    fn points(&self, arc: &JumpArc) -> Vec<[f64; 2]> {
        let (air_s, speed) = (arc.air_time_s(), self.tuning.run_speed);
        let times = (0..=80).map(|step| air_s * f64::from(step) / 80.0);
        times
            .map(|seconds| [seconds * speed, arc.height_at(seconds)])
            .collect()
    }
}

fn table(tunings: &[Measured]) -> String {
    let labels = tunings.iter().map(Measured::label);
    let width = labels
        .map(|label| label.chars().count())
        .fold(6, usize::max)
        .min(60);
    let row = |first: &str, cell: &dyn Fn(&Column) -> String| {
        let cells = COLUMNS
            .iter()
            .map(|column| format!("  {:>1$}", cell(column), column.1.len()));
        format!("{first:width$}{}\n", cells.collect::<String>())
    };
    let mut text = row("tuning", &|column| column.1.into()) + &row("", &|column| column.2.into());
    for measured in tunings {
        text += &row(&measured.label(), &|(.., decimals, of)| {
            format!("{:.decimals$}", of(measured))
        });
    }
    text + "\nThe widest gap is on level ground at full speed, with the coyote time and no air jump.\n\
            A body adds its own width. A tuning in metres is shown at 48 px to the metre.\n"
}

fn as_json(tunings: &[Measured]) -> serde_json::Value {
    let object = |measured: &Measured| {
        let mut object = json!({ "tuning": measured.name });
        for (key, .., of) in COLUMNS {
            object[key] = json!((of(measured) * 1e6).round() / 1e6);
        }
        object
    };
    tunings.iter().map(object).collect()
}

/// A panel for each tuning, all to one scale.
fn plot(tunings: &[Measured]) -> String {
    const PANEL: [f64; 2] = [400.0, 270.0];
    const ROOM: [f64; 2] = [350.0, 170.0];
    let fits = |of: &Measured| (ROOM[0] / of.full.widest_gap()).min(ROOM[1] / of.full.height());
    let scale = tunings.iter().map(fits).fold(f64::MAX, f64::min);
    let across = tunings.len().min(3);
    let (width, height) = (
        PANEL[0] * across as f64,
        PANEL[1] * tunings.len().div_ceil(across) as f64,
    );
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         font-family='sans-serif' font-size='12'>\n<rect width='{width}' height='{height}' fill='#1b1733'/>\n"
    );
    for (index, of) in tunings.iter().enumerate() {
        let (left, ground) = (
            PANEL[0] * (index % across) as f64 + 25.0,
            PANEL[1] * (index / across) as f64 + 235.0,
        );
        let name = of
            .label()
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let gap = of.full.widest_gap();
        let far_edge = gap * scale;
        let _ = writeln!(
            svg,
            "<g transform='translate({left} {ground})' fill='#fff4e6'>\n\
             <text y='-205' font-size='16' font-weight='bold'>{name}</text>\n\
             <path d='M-15 2H0M{far_edge:.1} 2h15' stroke='#fff4e6' stroke-width='4'/>\n\
             <text y='20'>widest gap {gap:.0} px</text>"
        );
        for (arc, title, color, x) in [
            (&of.full, "full", "#5fd3a6", 0),
            (&of.short, "short", "#ffd166", 170),
        ] {
            let points = of
                .points(arc)
                .into_iter()
                .map(|[x, y]| format!("{:.1},{:.1}", x * scale, -y * scale));
            let _ = writeln!(
                svg,
                "<polyline points='{}' fill='none' stroke='{color}' stroke-width='2'/>\n\
                 <text x='{x}' y='-186' fill='{color}'>{title}: {:.0} px high, {:.2} s</text>",
                points.collect::<Vec<_>>().join(" "),
                arc.height(),
                arc.air_time_s(),
            );
        }
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_and_the_json_give_a_textbook_jump() {
        let rules = oomph::Rules::parse(
            r#"{"movement": {"plain": {"jump_height": 100, "time_to_apex_s": 0.5, "apex_gravity": 1,
                "fall_gravity": 1, "run_speed": 200, "coyote_s": 0}}}"#,
        );
        let rules = rules.unwrap();
        let measured = [Measured::new("plain", rules.movement("plain").unwrap())];
        let text = table(&measured);
        let row: Vec<_> = text.lines().nth(2).unwrap().split_whitespace().collect();
        assert_eq!(
            row.join(" "),
            "plain 800.0 400.0 40.0 100.0 1.000 200.0 200.0"
        );
        assert_eq!(as_json(&measured)[0]["launch_speed"], 400.0);
    }

    #[test]
    fn a_name_stays_text_and_a_tuning_that_cannot_run_still_plots() {
        let mut tuning = Movement::default();
        tuning.run_speed = 0.0;
        let measured = [Measured::new("<b>&\u{1b}[2J", &tuning)];
        let svg = plot(&measured);
        assert!(
            svg.contains(r">&lt;b&gt;&amp;\u{1b}[2J<") && !svg.contains("NaN"),
            "{svg}"
        );
        assert!(!table(&measured).contains('\u{1b}'));
    }

    #[test]
    fn a_picture_is_replaced_only_by_force() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("arcs.svg");
        let saved = [("a", false), ("b", true), ("c", false)]
            .map(|(text, force)| save(&path, text, force).is_ok());
        assert_eq!(saved, [true, true, false]);
        assert_eq!(std::fs::read_to_string(path).unwrap(), "b");
        assert!(matches!(
            save(&folder.path().join("juice.jsonc"), "", true),
            Err(Failure::Usage(_))
        ));
    }
}

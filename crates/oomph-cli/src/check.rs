//! `oomph check`.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use oomph::{Diagnostic, Disk, Files, Rules, Severity};
use oomph_audio::Library;
use oomph_check::{Project, Report};
use oomph_format::Source;
use oomph_genre::Design;
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome, load_project, print};

/// Find errors in rule files and design files, and give design advice.
#[derive(clap::Args)]
pub struct Args {
    /// Rule files, folders, built-in profiles or design files. Each is checked by itself.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// A Godot project to hold the rules against: its scripts, scenes, buses and files.
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// How to print the findings.
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Fail on a warning, as on an error.
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// With excerpts, and a closing report.
    Text,
    /// One array of findings.
    Json,
}

struct Checked<'a> {
    path: &'a str,
    findings: Vec<Diagnostic>,
    summary: String,
}

impl Checked<'_> {
    fn count(&self, severity: Severity) -> usize {
        let alike = |found: &&Diagnostic| found.severity == severity;
        self.findings.iter().filter(alike).count()
    }
}

pub fn run(args: Args) -> Outcome {
    let project = args.project.as_deref().map(load_project).transpose()?;
    let checked = args.files.iter().map(|path| {
        let disk = Disk::around(args.project.as_deref().unwrap_or(path.as_ref()));
        check(path, &disk, project.as_ref())
    });
    let checked: Vec<_> = checked.collect();
    let printed = match args.format {
        Format::Text => print_text(&checked),
        Format::Json => print_json(&checked),
    };
    let fails = |file: &Checked| {
        file.count(Severity::Error) > 0 || (args.deny_warnings && file.count(Severity::Warning) > 0)
    };
    // A reader that stops early, such as `head`, must not turn a failure into a success.
    match checked.iter().any(fails) {
        true => Err(Failure::Reported),
        false => printed,
    }
}

fn check<'a>(path: &'a str, disk: &Disk, project: Option<&Project>) -> Checked<'a> {
    let source = disk.read(path).map(|bytes| Source::new(path, bytes));
    let result = match source.ok().filter(oomph_genre::is_design) {
        Some(source) => Design::load(source)
            .map(|design| design.check())
            .map(|report| (report.findings, report.summary)),
        None => Rules::load_from(disk, &[path])
            .map(|rules| judge(&rules, disk, project))
            .map(|report| (report.findings, report.summary))
            .map_err(|error| error.diagnostics),
    };
    let (findings, summary) = result.unwrap_or_else(|errors| (errors, String::new()));
    Checked {
        path,
        findings,
        summary,
    }
}

fn judge(rules: &Rules, disk: &Disk, project: Option<&Project>) -> Report {
    let warnings = decode_sounds(rules, disk);
    match project {
        Some(project) => project.check(rules, &warnings),
        None => oomph_check::check_with(rules, &warnings),
    }
}

/// Measures the sound files, for the checks of their lengths, and warns of those that will not play.
fn decode_sounds(rules: &Rules, disk: &Disk) -> Vec<Diagnostic> {
    const ANY_RATE: u32 = 8000;
    let bank = &rules.rule_set().sound;
    // Only Godot can judge its own kinds of stream, or find a `res://` with no project around it.
    let mut unjudged = Vec::new();
    let mut warnings = Library::new(ANY_RATE).load(bank, |file| {
        let is_audio = |path: &PathBuf| {
            let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
            path.is_file() && ["wav", "ogg", "mp3"].iter().any(|known| ending == *known)
        };
        let path = disk.locate(file.path()).filter(is_audio);
        unjudged.extend(path.is_none().then(|| file.place().text().to_owned()));
        std::fs::read(path.ok_or(ErrorKind::Unsupported)?)
    });
    warnings.retain(|warning| !unjudged.iter().any(|path| path == warning.place.text()));
    warnings
}

fn print_text(checked: &[Checked]) -> Outcome {
    let mut out = anstream::stdout().lock();
    for (nth, file) in checked.iter().enumerate() {
        if nth > 0 {
            writeln!(out)?;
        }
        for finding in &file.findings {
            writeln!(out, "{}\n", finding.colored())?;
        }
        let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
            let count = file.count(severity);
            let plural = if count == 1 { "" } else { "s" };
            format!("{count} {}{plural}", severity.name())
        });
        writeln!(out, "{}: {}", file.path, counts.join(", "))?;
        for line in file.summary.lines() {
            writeln!(out, "  {line}")?;
        }
    }
    Ok(())
}

fn print_json(checked: &[Checked]) -> Outcome {
    let findings = checked.iter().flat_map(|file| &file.findings).map(|found| {
        json!({
            "name": found.name,
            "severity": found.severity.name(),
            "file": found.place.file(),
            "line": found.place.line(),
            "message": found.message,
            "fix": found.fix,
        })
    });
    print(format_args!("{:#}\n", Value::from_iter(findings)))
}

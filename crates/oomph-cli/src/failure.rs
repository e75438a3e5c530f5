//! How commands fail, and the loading that they share.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use oomph::trace::Recording;
use oomph::{Diagnostic, Disk, Files, LoadError, Rules};
use oomph_check::Project;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// It has been reported already. Status 1.
    Reported,
    /// The work could not be done. Status 1.
    Message(String),
    /// The call was wrong. Status 2.
    Usage(String),
    /// Whoever read the output, such as `head`, has had enough.
    OutputClosed,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Message(error.to_string()),
        }
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        report(&error.diagnostics);
        Self::Reported
    }
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    let (message, status) = match outcome {
        Ok(()) | Err(Failure::OutputClosed) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Message(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    eprintln!("error: {message}");
    ExitCode::from(status)
}

/// Writes to the standard output. Unlike `print!`, it does not panic when the reader has gone.
pub fn print(text: impl Display) -> Outcome {
    Ok(io::stdout().write_all(text.to_string().as_bytes())?)
}

pub fn report(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        anstream::eprintln!("{}\n", diagnostic.colored());
    }
}

/// Loads a file, a folder or a profile, and prints its warnings.
pub fn load_rules(path_or_profile: &str) -> Outcome<Rules> {
    let rules = Rules::load(path_or_profile)?;
    report(rules.warnings());
    Ok(rules)
}

/// Reads a file, but no further than the size limit.
pub fn read(path: &str) -> Outcome<Vec<u8>> {
    let unreadable = |cause| Failure::Message(format!("cannot read `{path}`: {cause}"));
    Disk::default().read(path).map_err(unreadable)
}

pub fn load_recording(path: &str) -> Outcome<Recording> {
    Recording::parse(path, read(path)?).map_err(|mut error| {
        for it in &mut error.diagnostics {
            if it.name == "file-too-large" {
                it.fix =
                    "cut it between lines into shorter recordings, and give --events one at a time"
                        .into();
            }
        }
        error.into()
    })
}

pub fn load_project(folder: &Path) -> Outcome<Project> {
    if folder.is_dir() && !folder.join("project.godot").exists() {
        let folder = folder.display();
        anstream::eprintln!(
            "warning: `{folder}` has no project.godot. Is it the project's own folder?"
        );
    }
    Project::read(folder).map_err(|cause| {
        let folder = folder.display();
        Failure::Usage(format!(
            "--project takes a Godot project's folder, and `{folder}` cannot be read: {cause}"
        ))
    })
}

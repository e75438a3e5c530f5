//! Opening a demo, or recording it.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::{addon, godot, shell};

#[derive(clap::Args)]
pub struct Args {
    /// Which one: a folder of godot/demos.
    #[arg(default_value = "dojo")]
    name: String,
    /// Play it by itself, and write frames and a WAV to out/NAME. This is the default with no display.
    #[arg(long)]
    record: bool,
    /// The renderer.
    #[arg(long, default_value = godot::RENDERERS[0], value_parser = godot::RENDERERS)]
    renderer: String,
    /// Arguments for the demo itself.
    #[arg(last = true)]
    rest: Vec<String>,
}

/// A demo that plays itself quits at its end. This is for one that does not.
const MOST_FRAMES: &str = "5400";

pub fn run(args: &Args) -> Result<()> {
    let project = godot::project();
    let scene = format!("demos/{0}/{0}.tscn", args.name);
    ensure!(
        project.join(&scene).exists(),
        "there is no demo `{}`: see godot/demos",
        args.name
    );
    godot::program()?;
    addon::build_debug()?;
    godot::import(&project)?;
    let has_display = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|it| std::env::var_os(it).is_some());
    if has_display && !args.record {
        let mut command = Command::new(godot::program()?);
        command
            .args([
                "--rendering-method",
                &args.renderer,
                "--resolution",
                "1280x720",
                "--path",
            ])
            .arg(project);
        return shell::run(command.args([&scene, "--"]).args(&args.rest));
    }
    let out = shell::root().join("out").join(&args.name);
    std::fs::create_dir_all(&out)?;
    let is_frame = |file: &std::path::PathBuf| {
        file.file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with("frame"))
    };
    shell::files(&out)
        .filter(is_frame)
        .try_for_each(std::fs::remove_file)?;
    let mut command = godot::drawing(&project, &args.renderer)?;
    command
        .args([
            "--fixed-fps",
            "60",
            "--quit-after",
            MOST_FRAMES,
            "--write-movie",
        ])
        .arg(out.join("frame.png"));
    godot::finish(command.args([&scene, "--", "--autoplay"]).args(&args.rest))?;
    println!(
        "Wrote {} frames and frame.wav to {}",
        shell::files(&out).filter(is_frame).count() - 1,
        out.display()
    );
    Ok(())
}

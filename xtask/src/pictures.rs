//! Godot, Bevy and the preview draw the rules of scenarios/pictures.jsonc alike. They are left in out/pictures.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::{addon, bevy, godot, projects, shell};

const WIDTH: usize = 640;
/// How far two pictures may differ, as a share of what the effect changes.
const TOLERANCE: f64 = 0.25;

type Pixel = [u8; 3];

pub fn read(path: &Path) -> Result<Vec<Pixel>> {
    let file =
        std::fs::File::open(path).with_context(|| format!("{} is missing", path.display()))?;
    let mut reader = png::Decoder::new(std::io::BufReader::new(file)).read_info()?;
    let mut bytes = vec![
        0;
        reader
            .output_buffer_size()
            .context("the picture is too large")?
    ];
    let samples = reader.next_frame(&mut bytes)?.color_type.samples();
    Ok(bytes
        .chunks(samples)
        .map(|it| [it[0], it[1], it[2]])
        .collect())
}

fn gaps<'a>(one: &'a [Pixel], other: &'a [Pixel]) -> impl Iterator<Item = u32> + 'a {
    let gap = |(one, other): (&Pixel, &Pixel)| {
        (0..3)
            .map(|part| u32::from(one[part].abs_diff(other[part])))
            .sum()
    };
    one.iter().zip(other).map(gap)
}

fn changed_width(picture: &[Pixel], backdrop: &[Pixel]) -> f64 {
    let changed = gaps(picture, backdrop)
        .enumerate()
        .filter(|(_, gap)| *gap > 60);
    let columns = Vec::from_iter(changed.map(|(at, _)| at % WIDTH));
    (columns.iter().max().unwrap_or(&0) - columns.iter().min().unwrap_or(&0)) as f64
}

pub fn run() -> Result<()> {
    let out = shell::root().join("out/pictures");
    _ = std::fs::remove_dir_all(&out);
    let others = ["bevy", "preview"];
    for folder in others.iter().chain(&godot::RENDERERS) {
        std::fs::create_dir_all(out.join(folder))?;
    }
    addon::build_debug()?;
    let project = projects::with_scenarios("pictures.gd")?;
    godot::import(project.path())?;
    for renderer in godot::RENDERERS {
        godot::finish(
            godot::drawing(project.path(), renderer)?
                .args(godot::RUN_SCRIPT)
                .arg(out.join(renderer)),
        )?;
    }
    bevy::install()?;
    // These are the builds that the other parts test.
    for (name, packages) in [
        ("preview", &[][..]),
        ("bevy", &["-p", "bevy_oomph", "--test", "bevy"]),
    ] {
        let mut test = shell::cargo();
        test.args(["test", "--quiet", "--tests"])
            .args(packages)
            .arg("the_shared_pictures");
        shell::output(test.env("OOMPH_PICTURES", out.join(name)))?;
    }

    let backdrop = read(&shell::root().join("scenarios/backdrop.png"))?;
    let (mut compared, mut misses) = (0, 0);
    for path in shell::files(&out.join(godot::RENDERERS[0])) {
        let (name, godots) = (path.file_name().unwrap_or_default(), read(&path)?);
        for renderer in godot::RENDERERS[1..].iter().chain(&others) {
            let picture = read(&out.join(renderer).join(name))?;
            let (gap, most) = if name.to_string_lossy().starts_with("text") {
                let [ours, theirs] = [&godots, &picture].map(|it| changed_width(it, &backdrop));
                ((ours - theirs).abs() / ours, 0.03)
            } else {
                let [effect, gap] =
                    [&backdrop, &picture].map(|it| f64::from(gaps(&godots, it).sum::<u32>()));
                (gap / effect, TOLERANCE)
            };
            println!(
                "{}: {renderer} differs by {:.0}%",
                name.display(),
                100.0 * gap
            );
            (compared, misses) = (
                compared + 1,
                misses + usize::from(!(0.0..=most).contains(&gap)),
            );
        }
    }
    ensure!(
        compared > 0 && misses == 0,
        "{misses} of {compared} pictures differ from Godot's by too much"
    );
    Ok(())
}

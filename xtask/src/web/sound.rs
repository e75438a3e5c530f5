//! What the page plays, in Godot's default mode for the web: as the browser's own samples.

use anyhow::{Context, Result, ensure};

use super::page::Played;

/// Eight bars at 125 beats a minute.
const LAP_S: f64 = 15.36;

struct Recording<'a> {
    played: &'a Played,
    samples: Vec<f32>,
    rate: f64,
}

impl<'a> Recording<'a> {
    fn of(played: &'a Played) -> Result<Self> {
        ensure!(
            !played.log.contains("WARNING"),
            "{}\nthe game warned",
            played.log
        );
        Ok(Self {
            played,
            samples: played.samples()?,
            rate: played.mark("rate")?[0],
        })
    }

    /// From so many seconds after a mark, until so many.
    fn stretch(&self, title: &str, from_s: f64, to_s: f64) -> Result<&[f32]> {
        let mark_s = self.played.mark(title)?[0];
        let [from, to] = [from_s, to_s].map(|it| ((mark_s + it) * self.rate) as usize);
        self.samples
            .get(from..to)
            .context("the recording is too short")
    }

    fn peak_db(&self, title: &str, from_s: f64, to_s: f64) -> Result<f64> {
        Ok(peak_db(self.stretch(title, from_s, to_s)?))
    }
}

fn peak_db(samples: &[f32]) -> f64 {
    let peak = samples.iter().fold(1e-6_f32, |peak, it| peak.max(it.abs()));
    20.0 * f64::from(peak).log10()
}

fn near(what: &str, found_db: f64, wanted_db: f64) -> Result<()> {
    println!("{what}: {found_db:.1} dB");
    ensure!(
        (found_db - wanted_db).abs() < 0.3,
        "it should be {wanted_db} dB"
    );
    Ok(())
}

pub fn check_arena(played: &Played) -> Result<()> {
    let sound = Recording::of(played)?;
    let (before, cue) = (
        sound.peak_db("cue", -0.3, 0.0)?,
        sound.peak_db("cue", 0.0, 0.5)?,
    );
    println!("a hit's cue: {cue:.1} dB, after {before:.0} dB");
    ensure!(before < -80.0 && cue > -24.0, "the cue is not heard");

    // Were the stems rendered in one go, the music would be there after a frame or two.
    let (waited, wait_s) = (
        played.mark("waited")?,
        played.mark("heard")?[0] - played.mark("music")?[0],
    );
    println!(
        "the music came after {wait_s:.1} s and {} frames, the longest of {:.0} ms",
        waited[0], waited[1]
    );
    ensure!(waited[0] > 20.0, "the page waited for the synth");

    // Each 20 ms, beside the same 20 ms of the next lap.
    let gaps = (0..110).map(|step| {
        let at = |lap_s| {
            sound.peak_db(
                "duck",
                lap_s + f64::from(step) * 0.02,
                lap_s + f64::from(step + 1) * 0.02,
            )
        };
        Ok(at(0.0)? - at(LAP_S)?)
    });
    let gaps = gaps.collect::<Result<Vec<_>>>()?;
    // −24 dB × 0.6 × the music's weight of 0.9.
    near(
        "the music ducks by",
        gaps.iter().copied().fold(0.0, f64::min),
        -12.96,
    )?;
    let worst = gaps[80..]
        .iter()
        .fold(0.0_f64, |worst, it| worst.max(it.abs()));
    near("and then differs from its next lap by", worst, 0.0)
}

pub fn check_own(played: &Played) -> Result<()> {
    let sound = Recording::of(played)?;
    let level = |title| sound.peak_db(title, 0.4, 0.6);
    near(
        "a cue that the limiter should leave alone",
        level("beep")?,
        -12.0,
    )?;
    // Its attack lasts 20 ms.
    let beep = sound.stretch("beep", 0.0, 0.6)?;
    let begun = &beep[beep.iter().take_while(|it| it.abs() < 1e-4).count()..];
    near(
        "in its first 30 ms",
        peak_db(&begun[..(0.03 * sound.rate) as usize]),
        -12.0,
    )?;
    let pile = sound.peak_db("pile", 0.0, 1.2)?;
    println!("five cues at full scale: {pile:.1} dB");
    ensure!(
        (-6.0..-1.0).contains(&pile),
        "the limiter does not hold them"
    );
    let hum = sound
        .stretch("hum", 0.0, 1.4)?
        .chunks_exact(128)
        .map(peak_db);
    let (least, most) = hum.fold((0.0_f64, -120.0_f64), |(a, b), it| (a.min(it), b.max(it)));
    ensure!(most > -20.0, "the loop is not heard");
    near("a loop's deepest gap", least - most, 0.0)?;
    near(
        "a cue on a bus of −12 dB that came later",
        level("late")? - level("beep")?,
        -12.0,
    )?;

    let music = level("music")?;
    near(
        "the game's own music ducks by",
        level("ducked")? - music,
        -10.8,
    )?;
    ensure!(
        played.mark("volume")? == [0.0],
        "the duck changed the bus's volume"
    );
    near(
        "with its slider 6 dB down",
        level("lowered")? - music,
        -16.8,
    )?;
    near("and after the duck", level("released")? - music, -6.0)?;

    check_live(&sound)?;

    let pulses = played.mark("pulses")?;
    println!("a rumble vibrates the phone for {pulses:?} ms");
    let dies_away = pulses.len() > 1 && pulses.is_sorted_by(|a, b| a >= b);
    ensure!(
        dies_away && pulses[0] == 50.0 && pulses.len() <= 7,
        "that is no rumble of 0.3 s"
    );
    Ok(())
}

/// Filters, and what follows a parameter, the time scale or the bar.
fn check_live(sound: &Recording<'_>) -> Result<()> {
    let level = |title| sound.peak_db(title, 0.5, 0.7);
    let plain = level("released")?;
    near(
        "the game's tone, two octaves above a low-pass",
        level("muffle")? - plain,
        -24.1,
    )?;
    near("at a high-pass's cutoff", level("thin")? - plain, -3.0)?;
    near("and after both", level("unfiltered")? - plain, 0.0)?;
    let (ring, after) = (
        sound.peak_db("room", 0.95, 1.05)?,
        sound.peak_db("room", 2.1, 2.3)?,
    );
    println!("a reverb rings at {ring:.0} dB, and leaves {after:.0} dB");
    ensure!(
        ring > -70.0 && after < -90.0,
        "it should ring, and then stop"
    );

    let pitch_db = |title| -> Result<f64> {
        let pairs = sound.stretch(title, 0.4, 0.7)?.windows(2);
        let rises = pairs.filter(|it| it[0] < 0.0 && it[1] >= 0.0).count();
        Ok(20.0 * (rises as f64).log10())
    };
    near(
        "a loop grows with its parameter by",
        level("revving")? - level("idling")?,
        12.0,
    )?;
    near(
        "and its frequency by",
        pitch_db("revving")? - pitch_db("idling")?,
        6.02,
    )?;
    near(
        "slow motion bends the music's by",
        pitch_db("slow")? - pitch_db("drone")?,
        -2.5,
    )?;

    let music = sound.stretch("drone", 0.0, 2.7)?;
    let is_heard = |sample: &f32| sample.abs() > 1e-4;
    let ends = music
        .iter()
        .position(is_heard)
        .zip(music.iter().rposition(is_heard));
    let length_s = ends.map_or(0.0, |(first, last)| (last - first) as f64 / sound.rate);
    println!("a fade of 0.2 s on a bar of 2 s ends after {length_s:.4} s");
    ensure!(
        (length_s - 2.2).abs() < 0.006,
        "it is not timed by the audio clock"
    );
    Ok(())
}

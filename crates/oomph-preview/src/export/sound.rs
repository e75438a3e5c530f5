//! A clip's sound: exact as a WAV file, and small for the page.

use std::io::{self, Cursor};

use oomph_audio::Stereo;
use serde_json::{Value, json};

use super::pack::Numbers;

/// Audio frames a second: a whole number of them to each picture.
pub const SAMPLE_RATE: u32 = 48_000;
/// This many samples share a step. It is 5 ms, so that a hit's noise does not come before the hit.
const SPAN: usize = 240;
/// How many steps make the usual error of a guess.
const FINENESS: f32 = 3.0;
const FINEST_STEP: i32 = 4;

fn whole(sample: f32) -> i16 {
    (sample * f32::from(i16::MAX)) as i16
}

pub fn wav(sound: &[Stereo]) -> hound::Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    for sample in sound.as_flattened() {
        writer.write_sample(whole(*sample))?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}

/// The next sample, if it keeps this many quarters of the slope of the last two.
fn guess([older, last]: [i32; 2], slope: i32) -> i32 {
    last + (((last - older) * slope) >> 2)
}

/// The slope that guesses these samples best, and its usual error.
fn best_slope(samples: &[i32]) -> (i32, f32) {
    let error = |slope| {
        let misses = samples.windows(3);
        let misses = misses.map(|it| (it[2] - guess([it[0], it[1]], slope)) as f32);
        (misses.map(|miss| miss * miss).sum::<f32>() / samples.len() as f32).sqrt()
    };
    let tried = [0, 2, 3, 4].map(|slope| (slope, error(slope)));
    let best = tried.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
    best.unwrap_or_default()
}

/// The middle and the side, each sample as its distance from a guess. `page/sound.js` reads it.
pub fn for_page(sound: &[Stereo]) -> io::Result<Value> {
    if sound.as_flattened().iter().all(|it| whole(*it) == 0) {
        return Ok(Value::Null);
    }
    let mut steps = Numbers::default();
    let mut parts = [(); 2].map(|()| (Numbers::default(), [0; 2]));
    for span in sound.chunks(SPAN) {
        let samples = [1.0, -1.0].map(|sign| {
            let mixed = span.iter().map(|[l, r]| whole((l + sign * r) / 2.0));
            Vec::from_iter(mixed.map(i32::from))
        });
        let slopes = samples.each_ref().map(|it| best_slope(it));
        let step = ((slopes[0].1.max(slopes[1].1) / FINENESS) as i32).max(FINEST_STEP);
        steps.push(step);
        for (((misses, heard), samples), (slope, _)) in parts.iter_mut().zip(samples).zip(slopes) {
            steps.push(slope);
            for sample in samples {
                let guessed = guess(*heard, slope);
                let miss = (sample - guessed + step / 2).div_euclid(step);
                misses.push(miss);
                *heard = [heard[1], guessed + miss * step];
            }
        }
    }
    let streams = [steps.packed()?, parts[0].0.packed()?, parts[1].0.packed()?];
    Ok(json!({ "rate": SAMPLE_RATE, "length": sound.len(), "span": SPAN, "streams": streams }))
}

//! Renders recipes. The same recipe gives the same samples on every machine.

mod note;

mod steps;

use biquad::{Biquad, DirectForm2Transposed, Type};
use fastrand::Rng;
use oomph::sound::{Recipe, Sweep, Tone};

use self::steps::in_pieces;
pub(crate) use self::steps::step;
use crate::room::Room;
use crate::{Samples, Stereo, gain};

/// Leaves room for a cue's other layers.
const PEAK: f32 = 0.5;
/// Below hearing. A short thump is lopsided, and would otherwise leave an offset.
const DC_BLOCK_HZ: f64 = 22.0;
const END_FADE_S: f64 = 0.02;

pub(crate) fn render(recipe: &Recipe, rate: u32) -> Samples {
    let mut render = std::pin::pin!(render_in_steps(recipe, rate));
    loop {
        if let Some(samples) = step(render.as_mut()) {
            return samples;
        }
    }
}

pub(crate) async fn render_in_steps(recipe: &Recipe, rate: u32) -> Samples {
    let hz = f64::from(rate);
    let count = |seconds: f64| (seconds * hz).round() as usize;
    let mut rng = Rng::with_seed(recipe.seed ^ (u64::from(recipe.variation) << 52));
    let mut frames = vec![[0.0; 2]; count(recipe.ring_s) + 1];
    for written in recipe.tones.iter() {
        let mut tone = written.clone();
        if recipe.variation > 0 {
            vary(&mut tone, &mut rng);
        }
        let drone_s = recipe.loop_s.filter(|_| tone.notes.is_none());
        // Music repeats its notes, and a copy costs a hundredth of a render.
        let mut last_played: Vec<((f64, f64), Vec<Stereo>)> = Vec::new();
        for strike in recipe.strikes(&tone) {
            let id = (strike.hz, strike.hold_s);
            let known = last_played.iter().position(|(other, _)| *other == id);
            let index = known.unwrap_or(last_played.len());
            if known.is_none() {
                let note = note::render(&tone, &strike, drone_s, hz, rng.fork()).await;
                last_played.push((id, note));
            }
            let (start, note) = (count(strike.start_s), &last_played[index].1);
            frames.resize(frames.len().max(start + note.len()), [0.0; 2]);
            let level = (strike.gain * gain(tone.gain_db)) as f32;
            add(&mut frames[start..], note, level).await;
        }
    }
    if recipe.reverb > 0.0 {
        let mut room = Room::new(hz, recipe.reverb_s);
        let mut echo = |frame: &mut Stereo| room.echo(frame, recipe.reverb as f32);
        in_pieces(&mut frames, |_, piece| piece.iter_mut().for_each(&mut echo)).await;
    }
    block_dc(&mut frames, hz).await;
    for (from_end, frame) in frames.iter_mut().rev().take(count(END_FADE_S)).enumerate() {
        *frame = frame.map(|sample| sample * from_end as f32 / count(END_FADE_S) as f32);
    }
    if let Some(loop_s) = recipe.loop_s {
        let mut looped = vec![[0.0; 2]; count(loop_s).max(1)];
        for lap in frames.chunks(looped.len()) {
            add(&mut looped, lap, 1.0).await;
        }
        frames = looped;
    }
    let mut peak = 1e-6_f32;
    in_pieces(&mut frames, |_, piece| {
        peak = (piece.as_flattened().iter()).fold(peak, |peak, it| peak.max(it.abs()));
    })
    .await;
    in_pieces(&mut frames, |_, piece| {
        (piece.as_flattened_mut().iter_mut()).for_each(|sample| *sample *= PEAK / peak);
    })
    .await;
    Samples { rate, frames }
}

async fn add(to: &mut [Stereo], from: &[Stereo], level: f32) {
    in_pieces(&mut to[..from.len()], |at, piece| {
        for (to, from) in (piece.as_flattened_mut().iter_mut()).zip(from[at..].as_flattened()) {
            *to += from * level;
        }
    })
    .await;
}

async fn block_dc(frames: &mut [Stereo], rate: f64) {
    let high_pass = note::coefficients(Type::HighPass, DC_BLOCK_HZ, 0.6, rate);
    let mut filters = [DirectForm2Transposed::<f64>::new(high_pass); 2];
    in_pieces(frames, |_, piece| {
        for frame in piece {
            for (sample, filter) in frame.iter_mut().zip(&mut filters) {
                *sample = filter.run(f64::from(*sample) + note::DENORMAL_GUARD) as f32;
            }
        }
    })
    .await;
}

/// Changes a tone's colour, but never the pitch that it settles on, which a combo must step
/// exactly, and never makes it longer than the core reckons.
fn vary(tone: &mut Tone, rng: &mut Rng) {
    let mut around_one = |spread: f64| 1.0 + spread * (2.0 * rng.f64() - 1.0);
    for cutoff in [&mut tone.lowpass_hz, &mut tone.highpass_hz] {
        let shift = around_one(0.14);
        *cutoff = cutoff.map(|Sweep { from, to }| Sweep {
            from: from * shift,
            to: to * shift,
        });
    }
    tone.hz.from = tone.hz.to * libm::pow(tone.hz.from / tone.hz.to, around_one(0.08));
    tone.fm_depth *= around_one(0.3);
    tone.drive *= around_one(0.2);
    tone.decay_s *= around_one(0.07) - 0.07;
    tone.gain_db += 10.0 * (around_one(0.12) - 1.0);
}

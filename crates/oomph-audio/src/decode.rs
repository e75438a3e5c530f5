//! Reading the user's audio files.

use std::io::{self, Cursor, Read};

use oomph::Disk;
use oomph::sound::SoundFile;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::Samples;

const MOST_BYTES: u64 = 256 << 20;
/// Ten minutes at 48 kHz. Files are held decoded, at 8 bytes a frame.
const MOST_FRAMES: usize = 48_000 * 600;

/// Reads a sound file for [`Library::load`](crate::Library::load). `res://` stands for the Godot
/// project around the rule file.
pub fn read_from_disk(file: &SoundFile) -> io::Result<Vec<u8>> {
    let path = Disk::around(file.place().file()).locate(file.path());
    let path = path.ok_or_else(|| io::Error::other("only Godot can find it"))?;
    let about = path.metadata()?;
    if !about.is_file() || about.len() > MOST_BYTES {
        return Err(io::Error::other("it is not a file of at most 256 MiB"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?
        .take(MOST_BYTES)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn decode(bytes: Vec<u8>) -> Result<Samples, String> {
    const UNKNOWN: &str = "it is not WAV, Ogg Vorbis or MP3 audio";
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut format = symphonia::default::get_probe()
        .probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )
        .map_err(|_| UNKNOWN)?;
    let track = format.default_track(TrackType::Audio).ok_or(UNKNOWN)?;
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(codec.ok_or(UNKNOWN)?, &Default::default())
        .map_err(|_| UNKNOWN)?;
    let track = track.id;
    let (mut rate, mut frames, mut interleaved) = (0, Vec::new(), Vec::<f32>::new());
    // A file that was cut short plays as far as it goes.
    while let Ok(Some(packet)) = format.next_packet() {
        if packet.track_id != track {
            continue;
        }
        let audio = match decoder.decode(&packet) {
            Ok(audio) => audio,
            Err(Error::DecodeError(_)) => continue,
            Err(_) => break,
        };
        rate = audio.spec().rate();
        let channels = audio.spec().channels().count().max(1);
        audio.copy_to_vec_interleaved(&mut interleaved);
        let sane = |sample: f32| {
            if sample.is_finite() {
                sample.clamp(-8.0, 8.0)
            } else {
                0.0
            }
        };
        let front_pair = |frame: &[f32]| [frame[0], frame[1 % channels]].map(sane);
        frames.extend(interleaved.chunks_exact(channels).map(front_pair));
        if frames.len() > MOST_FRAMES {
            return Err("it is longer than ten minutes at 48 kHz".into());
        }
    }
    if frames.is_empty() || rate == 0 {
        return Err("it holds no audio".into());
    }
    Ok(Samples { rate, frames })
}

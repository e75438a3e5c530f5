//! Refuses footage whose brightness is not on sRGB's scale. Read as sRGB, its flashes would seem faint.

use serde_json::Value;

/// ffprobe's names for the transfer curves that are close to sRGB's.
const STANDARD: &str = "bt709 bt470m bt470bg gamma22 gamma28 smpte170m smpte240m bt1361e \
    iec61966-2-1 iec61966-2-4 bt2020-10 bt2020-12";
const TONE_MAP: &str = "zscale=t=linear:npl=100,format=gbrpf32le,zscale=p=bt709,tonemap=mobius,\
    zscale=t=bt709:m=bt709:r=tv,format=yuv420p";

fn refusal(sign: &str) -> String {
    format!(
        "it is HDR ({sign}), and the count can judge only SDR. Record it again with HDR off. \
         If you will show an SDR copy, count that: ffmpeg -i HDR.mp4 -vf {TONE_MAP} SDR.mp4"
    )
}

/// Whether ffprobe names a curve that the count can judge, or else none.
pub(super) fn check_curve(name: Option<&str>) -> Result<bool, String> {
    match name {
        None | Some("unknown" | "unspecified" | "reserved") => Ok(false),
        Some(name) if STANDARD.split(' ').any(|it| it == name) => Ok(true),
        Some("smpte2084") => Err(refusal("PQ")),
        Some("arib-std-b67") => Err(refusal("HLG")),
        Some(name) => Err(refusal(&format!("its transfer curve is `{name}`"))),
    }
}

pub(super) fn check_stream(stream: &Value) -> Result<(), String> {
    let has = |value: &Value, word: &str| value.as_str().is_some_and(|it| it.contains(word));
    if ["f16", "f32"].iter().any(|it| has(&stream["pix_fmt"], it)) {
        return Err(refusal("its pixels are floating-point"));
    }
    if check_curve(stream["color_transfer"].as_str())? {
        return Ok(());
    }
    // Dolby Vision names no curve, and some tools drop the name, so other signs must tell.
    let mut extras = stream["side_data_list"].as_array().into_iter().flatten();
    let marks = ["DOVI", "Mastering display", "Content light level"];
    if extras.any(|extra| marks.iter().any(|it| has(&extra["side_data_type"], it))) {
        return Err(refusal("it carries HDR metadata"));
    }
    if has(&stream["color_primaries"], "bt2020") || has(&stream["color_space"], "bt2020") {
        return Err(refusal("it has BT.2020 colours, and names no SDR curve"));
    }
    Ok(())
}

pub(super) fn check_png(about: &png::Info) -> Result<(), String> {
    // The numbers are those of ITU-T H.273.
    let points = about.coding_independent_code_points;
    match points.map(|it| it.transfer_function) {
        Some(16) => Err(refusal("PQ")),
        Some(18) => Err(refusal("HLG")),
        Some(8..=10 | 17) => Err(refusal("its transfer curve is linear, log or cinema")),
        _ => Ok(()),
    }
}

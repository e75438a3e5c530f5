//! Footage that `oomph flashes` could wrongly pass.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{complaint, oomph};

/// So many frames at 20 a second, which turn between black and white every `every` frames.
fn strobe(frames: u32, every: u32) -> String {
    format!(
        "-f lavfi -i color=s=32x16:r=20,trim=end_frame={frames},format=gray,\
         geq=lum='255*mod(floor(N/{every}),2)'"
    )
}

fn ffmpeg(folder: &Path, call: &str) {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.current_dir(folder).args(["-v", "error", "-y"]);
    let status = ffmpeg.args(call.split_whitespace()).status();
    assert!(status.expect("these tests need ffmpeg").success(), "{call}");
}

/// Makes the file that ends the call, and gives the report on it.
fn report(call: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    ffmpeg(folder.path(), call);
    let name = call.rsplit(' ').next().unwrap();
    let (status, text) = oomph(folder.path(), &format!("flashes {name}"));
    let fails = text.lines().next().is_some_and(|it| it.contains("failure"));
    assert_eq!(status, i32::from(fails), "{call}\n{text}");
    text
}

#[track_caller]
fn assert_refused(folder: &Path, name: &str, cause: &str) {
    let said = complaint(folder, &format!("flashes {name}"));
    assert!(said.contains(cause), "{name}: {said}");
}

/// Gives frame N the time that an expression says, in hundredths of a second.
fn timed(frames: u32, time: &str) -> String {
    format!(
        "{},settb=1/100,setpts='{time}' -r 100 -vsync vfr",
        strobe(frames, 1)
    )
}

#[test]
fn each_frame_counts_at_its_own_time() {
    // The slow frames at the start are all that ffprobe's guess at a rate goes by.
    let slow_then_fast = timed(60, "if(lt(N,50),100*N,5000+10*(N-50))");
    for output in ["-loop -1 a.gif", "-c:v ffv1 a.mkv", "a.mp4"] {
        let text = report(&format!("{slow_then_fast} {output}"));
        assert!(text.contains("failure from 50.60 s (frame 57)"), "{text}");
    }
    let long_still = report(&format!("{} -loop -1 a.gif", timed(12, "5*N+900*gt(N,0)")));
    assert!(
        long_still.contains("failure from 9.35 s (frame 8)"),
        "{long_still}"
    );
    let fast_then_slow = report(&format!("{} a.mkv", timed(30, "if(lt(N,3),N,50*N)")));
    assert!(
        fast_then_slow.starts_with("Verdict: pass (30 frames"),
        "{fast_then_slow}"
    );
}

#[test]
fn a_rate_is_sustained_by_time_and_not_by_frames() {
    let verdict = |frames, time| report(&format!("{} -c:v ffv1 a.mkv", timed(frames, time)));
    assert!(verdict(30, "20*N+3000*gt(N,0)").starts_with("Verdict: extended failure"));
    assert!(verdict(7, "20*N+3000*gt(N,5)").starts_with("Verdict: warning"));
}

#[test]
fn no_frame_or_field_is_lost() {
    let fast = "-f lavfi -i color=s=32x16:r=480:d=0.1,format=gray,geq=lum='255*mod(N,2)' a.avi";
    assert!(report(fast).starts_with("Verdict: failure (48 frames"));
    let fields = format!(
        "{},format=yuv420p,tinterlace=merge,setfield=tff -r 10 -flags +ildct+ilme a.mp4",
        strobe(20, 1)
    );
    assert!(report(&fields).starts_with("Verdict: failure (20 frames"));
}

#[test]
fn an_animation_is_counted_as_it_loops() {
    for (output, verdict) in [
        ("-loop 0 a.gif", "failure"),
        ("-loop 1 a.gif", "pass"),
        ("-loop -1 a.gif", "pass"),
        ("-plays 0 a.apng", "failure"),
        ("-plays 1 a.apng", "pass"),
    ] {
        let text = report(&format!("{} {output}", strobe(2, 1)));
        assert!(
            text.starts_with(&format!("Verdict: {verdict}")),
            "{output}: {text}"
        );
    }
    assert!(report(&format!("{} a.gif", strobe(40, 20))).starts_with("Verdict: pass"));
}

#[test]
fn hdr_is_refused_with_a_fix_that_works() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, source) = (folder.path(), strobe(20, 1));
    let wide = "-pix_fmt yuv420p10le -color_primaries bt2020 -colorspace bt2020nc";
    for (tags, name, cause) in [
        ("-color_trc smpte2084", "HDR.mp4", "HDR (PQ)"),
        ("-color_trc arib-std-b67 -c:v ffv1", "a.mkv", "HDR (HLG)"),
        ("-color_trc linear", "a.mov", "`linear`"),
        ("", "untagged.mkv", "BT.2020"),
    ] {
        ffmpeg(folder, &format!("{source} {wide} {tags} {name}"));
        assert_refused(folder, name, cause);
    }
    let said = complaint(folder, "flashes HDR.mp4");
    ffmpeg(folder, said.split_once("ffmpeg ").unwrap().1);
    assert!(
        oomph(folder, "flashes SDR.mp4")
            .1
            .starts_with("Verdict: failure")
    );

    ffmpeg(
        folder,
        &format!("{} -c:v libx264 -pix_fmt yuv420p sdr.ts", strobe(200, 100)),
    );
    ffmpeg(
        folder,
        &format!("{source} -c:v libx264 -pix_fmt yuv420p -color_trc smpte2084 pq.ts"),
    );
    ffmpeg(folder, "-i concat:sdr.ts|pq.ts -c copy joined.ts");
    assert_refused(folder, "joined.ts", "HDR (PQ)");
    let deep = format!("{source} -pix_fmt yuv420p10le -color_trc bt709 a.mp4");
    assert!(report(&deep).starts_with("Verdict: failure"));
}

#[test]
fn a_folder_is_refused_for_a_frame_that_is_hdr_or_animated() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    ffmpeg(folder, &format!("{} %d.png", strobe(3, 3)));
    assert_eq!(oomph(folder, "flashes .").0, 0);
    // A cICP chunk that says BT.2020 and PQ, to follow the header.
    let chunk = b"\0\0\0\x04cICP\x09\x10\0\x01\x4d\x23\x23\xfe";
    let plain = fs::read(folder.join("2.png")).unwrap();
    fs::write(
        folder.join("2.png"),
        [&plain[..33], chunk, &plain[33..]].concat(),
    )
    .unwrap();
    assert_refused(folder, ".", "`2.png`: it is HDR (PQ)");
    ffmpeg(folder, &format!("{} -f apng 2.png", strobe(20, 1)));
    assert_refused(folder, ".", "`2.png`: it is not one still picture");
}

#[test]
fn footage_that_is_cut_short_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // Each is cut just before a mark, where a decoder may find nothing amiss.
    for (output, mark) in [
        ("a.gif", &b"\x21\xf9\x04"[..]),
        ("a.apng", b"\0\0\0\x1afcTL"),
        ("-c:v mjpeg a.avi", b"00dc"),
        ("-c:v mjpeg a.mkv", b"\xff\xd8"),
        ("-c:v mjpeg -movflags faststart a.mov", b"\xff\xd8"),
    ] {
        ffmpeg(folder, &format!("{} {output}", strobe(40, 20)));
        let name = output.rsplit(' ').next().unwrap();
        assert_eq!(oomph(folder, &format!("flashes {name}")).0, 0, "{name}");
        let bytes = fs::read(folder.join(name)).unwrap();
        let mut marks = (0..bytes.len()).filter(|at| bytes[*at..].starts_with(mark));
        fs::write(folder.join(name), &bytes[..marks.nth(15).unwrap()]).unwrap();
        assert_refused(folder, name, "export it again");
    }
}

#[test]
fn footage_with_nothing_or_too_much_to_count_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (calm, wild) = (strobe(20, 20), strobe(20, 1));
    for (call, cause) in [
        (
            format!("{calm} {wild} -map 0 -map 1 two.mkv"),
            "2 video tracks",
        ),
        (format!("{calm} bare.mjpeg"), "no times"),
        (format!("{} one.gif", strobe(1, 1)), "fewer than two frames"),
        ("-f lavfi -i sine=d=0.1 sound.wav".into(), "no video"),
    ] {
        ffmpeg(folder.path(), &call);
        assert_refused(folder.path(), call.rsplit(' ').next().unwrap(), cause);
    }
}

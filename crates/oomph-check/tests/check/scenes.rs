//! Scenes as Godot writes them, and project files that cannot be read.

use oomph::{Rules, Severity};
use oomph_check::Project;

use crate::folder;

/// A scene with these lines from line 4 on, and then a trigger.
fn scene(lines: &str) -> String {
    format!(
        "[gd_scene format=3]\n\n[node name=\"Root\" type=\"Node2D\" groups=[\"a]\"]]\n{lines}\n\n\
         [node name=\"T\" type=\"OomphTrigger\" parent=\".\"]\nfires = &\"ring\"\n"
    )
}

fn unreadable(files: &[(&str, &str)]) -> Vec<(Severity, usize)> {
    let project = Project::read(folder(files).path()).unwrap();
    let found = project.check(&Rules::default(), &[]).findings;
    let found = found.iter().filter(|it| it.name == "unreadable-script");
    found.map(|it| (it.severity, it.place.line())).collect()
}

#[test]
fn no_value_or_key_hides_a_trigger() {
    for lines in [
        "a = inf\nb = -inf\nc = inf_neg\nd = nan",
        "a = Vector2(-inf, inf_neg)\nb = [nan, -inf]\nc = PackedFloat32Array(inf, -1e+30)",
        r#"a = "C:\\""#,
        r#"a = ["\\", "\\\"", &"\\", ^"a:b"]"#,
        "text = \"one\n[node name=\\\"x\\\"]\n; ( two\"",
        "metadata/é-1.x = 1\n\"a b=\" = null\n0:0/0/physics_layer_0/points = true",
        "a = Dictionary[StringName, ExtResource(\"1\")]({\n&\"k\": Array[int]([])\n})",
        "a = Object(InputEventKey,\"keycode\":0,\"script\":null)\n; it's a \" comment",
        "a = PoolIntArray( 1, ; (\n 2 )\nb = #ff0000",
    ] {
        for text in [scene(lines), scene(lines).replace('\n', "\r\n")] {
            let project = Project::read(folder(&[("a.tscn", &text)]).path()).unwrap();
            let mut found = project.check(&Rules::default(), &[]).findings;
            found.retain(|it| it.place.file().ends_with("a.tscn"));
            let found = Vec::from_iter(found.iter().map(|it| (it.name, it.place.text())));
            assert_eq!(
                found,
                [("signal-without-rule", "fires = &\"ring\"")],
                "{text}"
            );
        }
    }
}

#[test]
fn a_broken_scene_is_reported_at_its_line() {
    for lines in [
        "a = Vector2(1, 2",
        "a = [1)",
        "<<<<<<< HEAD",
        "=======",
        "[node name=\"A\"",
        "a = )",
    ] {
        let found = unreadable(&[("a.tscn", &scene(lines))]);
        assert_eq!(found, [(Severity::Warning, 4)], "{lines}");
    }
    let cut = "[gd_scene]\n[node name=\"A\"]\ntext = \"cut";
    assert_eq!(unreadable(&[("a.tscn", cut)]), [(Severity::Warning, 3)]);
}

#[test]
fn any_file_that_is_not_read_is_reported() {
    for (name, text, severity) in [
        ("a.tscn", "", Severity::Warning),
        (
            "a.tscn",
            "version https://git-lfs.github.com/spec/v1\n",
            Severity::Warning,
        ),
        ("a.cs", "c\0l\0a\0s\0s\0", Severity::Warning),
        ("project.godot", "[audio\n", Severity::Warning),
        (
            "default_bus_layout.tres",
            "bus/1/name = &\"",
            Severity::Warning,
        ),
        ("a.scn", "RSRC", Severity::Note),
        ("a.gd", "func f(:\n", Severity::Note),
    ] {
        assert_eq!(unreadable(&[(name, text)]), [(severity, 1)], "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_reported_if_it_stands_for_a_script() {
    let folder = folder(&[]);
    for (name, to) in [("a.gd", "gone"), ("a.png", "gone"), ("again", ".")] {
        std::os::unix::fs::symlink(to, folder.path().join(name)).unwrap();
    }
    let project = Project::read(folder.path()).unwrap();
    let found = project.unreadable();
    assert!(
        found.len() == 1 && found[0].place.file().ends_with("a.gd"),
        "{found:?}"
    );
}

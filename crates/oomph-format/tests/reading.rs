//! Reading declared types from files as people write and save them.

use oomph_format::*;

choice! {
    enum Hinge {
        /// On the left.
        Left = "left",
        /// On the right.
        Right = "right",
    }
}

declare! {
    /// A door.
    struct Door {
        /// What it is called.
        name: Name;
        /// How long it takes to open.
        open_s: f64 = 0.4, unit(Unit::Seconds), limits(0.0, 10.0), good(0.2, 0.6);
        /// Which way it swings.
        hinge: Hinge = "left";
        /// Its locks.
        locks: Map<u32>;
    }
}

fn read(bytes: impl AsRef<[u8]>) -> (Option<Door>, Vec<Diagnostic>) {
    let mut reader = Reader::new(Source::new("door.jsonc", bytes));
    (reader.read_document(), reader.finish())
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text =
        "\u{feff}// front\r\n{ \"_why\": 1, \"name\": \"é\", /* slow */ \"open_s\": .5, }\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let (door, problems) = read(bytes);
        assert!(problems.is_empty(), "{problems:?}");
        let door = door.unwrap();
        assert_eq!(
            (&*door.name, door.open_s, door.hinge),
            ("é", 0.5, Hinge::Left)
        );
    }
}

#[test]
fn a_word_in_place_of_a_number_is_not_only_told_to_take_quotes() {
    let (_, problems) = read(r#"{ "name": "a", "open_s": NaN }"#);
    assert!(problems[0].fix.contains("in digits"), "{problems:?}");
}

#[test]
fn one_pass_reports_every_error_with_its_line_and_fix() {
    let (_, problems) = read(
        "{\n\"open_s\": 99,\n\"hinge\": \"rihgt\",\n\"lock\": {},\n\"locks\": {\"a\": 1.5, \"a\": 1}}",
    );
    let found: Vec<_> = (problems.iter())
        .map(|found| (found.place.line(), found.name, found.fix.as_str()))
        .collect();
    assert_eq!(
        found,
        [
            (1, "missing-key", "add `\"name\"`. What it is called."),
            (2, "out-of-range", "use a number from 0 to 10 s"),
            (3, "unknown-name", "did you mean `right`?"),
            (4, "unknown-key", "did you mean `locks`?"),
            (5, "wrong-type", "write 2"),
            (5, "duplicate-key", "keep one of them"),
        ]
    );
    let shown = problems[2].to_string();
    assert!(
        shown.contains("door.jsonc:3:10") && shown.contains("3 | \"hinge\": \"rihgt\","),
        "{shown}"
    );
}

#[test]
fn limits_are_exact() {
    let nested = |depth: usize| {
        format!(
            "{{\"name\":\"\",\"_\":{}{}}}",
            "[".repeat(depth - 1),
            "]".repeat(depth - 1)
        )
    };
    assert!(read(nested(MAX_DEPTH)).1.is_empty());
    assert_eq!(read(nested(MAX_DEPTH + 1)).1[0].name, "nesting-too-deep");
    let padded = |size: usize| format!("{{\"name\":\"\"}}{}", " ".repeat(size - 11));
    assert!(read(padded(MAX_FILE_BYTES)).1.is_empty());
    assert_eq!(read(padded(MAX_FILE_BYTES + 1)).1[0].name, "file-too-large");
}

#[test]
fn every_truncation_is_an_error_that_prints() {
    let text = "{\r\n\t\"name\": \"日本\\u00e9\", /* é */ \"locks\": {\"a\": 1e2}\r\n}";
    for end in 0..text.len() {
        let (_, problems) = read(&text.as_bytes()[..end]);
        assert!(
            problems[0].to_string().contains("door.jsonc"),
            "cut at {end}"
        );
    }
}

#[test]
fn a_files_text_cannot_drive_the_terminal() {
    let (_, problems) = read("{\"name\": \"\", \"\\u001b[2J\": \"\u{1b}[2J\"}");
    assert!(!problems[0].to_string().contains('\u{1b}'));
}

#[test]
fn an_update_keeps_what_it_does_not_give() {
    let mut door = read(r#"{"name": "a", "open_s": 2, "locks": {"x": 1}}"#)
        .0
        .unwrap();
    let mut reader = Reader::new(Source::new("later", r#"{"name": "b", "locks": {"y": 2}}"#));
    door.update(&reader.parse()[0], &mut reader);
    assert_eq!((&*door.name, door.open_s, door.locks.len()), ("b", 2.0, 2));
}

#[test]
fn the_schema_carries_the_declaration() {
    let door = &json_schema("Door", &Door::shape())["definitions"]["Door"];
    assert_eq!(door["required"], json!(["name"]));
    assert_eq!(
        door["properties"]["open_s"],
        json!({
            "type": "number",
            "description": "How long it takes to open. Unit: s. Good range: 0.2 to 0.6.",
            "default": 0.4, "minimum": 0.0, "maximum": 10.0,
        })
    );
}

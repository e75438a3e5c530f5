//! Breaking a rule file's long lines, since the editor is narrow and a textarea wraps without an indent.

/// The editor's columns on a phone.
pub const WIDTH: usize = 44;

/// Only white space changes, and the slashes of a comment that takes more lines.
pub fn wrapped(text: &str) -> String {
    let mut out = String::new();
    for line in text.lines() {
        let content = line.trim_start();
        let margin = &line[..line.len() - content.len()];
        let (pieces, hang) = match content.starts_with("// ") {
            true => (Vec::from_iter(content.split_inclusive(' ')), "// "),
            // What goes on inside a bracket that this line opens is set in.
            false if content.contains('{') || content.contains("[\"res:") => {
                (pieces(content), "  ")
            }
            false => (pieces(content), ""),
        };
        let mut row = String::from(margin);
        for (at, piece) in pieces.iter().enumerate() {
            if at > 0 && row.len() + piece.trim_end().len() > WIDTH {
                out += &format!("{}\n", row.trim_end());
                row = format!("{margin}{hang}");
            }
            row += piece;
        }
        out += &format!("{row}\n");
    }
    out
}

/// A line, cut before each key or path that follows a comma, and before each object or list of paths that follows a key.
fn pieces(line: &str) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    let (mut in_text, mut is_escaped) = (false, false);
    for (at, letter) in line.char_indices() {
        let (before, rest) = line.split_at(at);
        if !in_text && rest.starts_with("//") {
            break;
        }
        let opens = before.ends_with(", ") && "\"{".contains(letter)
            || before.ends_with(": ") && (rest.starts_with("{ ") || rest.starts_with("[\"res:"));
        if !in_text && opens {
            pieces.push(&line[start..at]);
            start = at;
        }
        in_text ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
    }
    pieces.push(&line[start..]);
    pieces
}

#[test]
fn lines_break_between_keys_and_words_but_never_in_a_text() {
    let text = r#"// One two three four five six seven eight nine ten.
  { "type": "popup", "text": "a\", \"b, c, d, e, f", "size": [1, 2] }"#;
    let wanted = r#"// One two three four five six seven eight
// nine ten.
  { "type": "popup",
    "text": "a\", \"b, c, d, e, f",
    "size": [1, 2] }
"#;
    assert_eq!(wrapped(text), wanted);
}

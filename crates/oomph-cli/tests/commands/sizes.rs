//! Files past the size limit.

use crate::{complaint, with_file};

#[test]
fn each_kind_of_file_gets_advice_that_suits_it() {
    const EVENTS: &str = "give --events one at a time";
    for (start, call, advice) in [
        (
            r#"{"t": 0, "signal": "a"}"#,
            "trace impact --events big",
            EVENTS,
        ),
        (r#"{"t": 0, "signal": "a"}"#, "preview --events big", EVENTS),
        ("{}", "check big", "`extends`"),
        (r#"{"kind": "world"}"#, "check big", "each stand alone"),
        (r#"{"kind": "world"}"#, "preview big", "each stand alone"),
        (
            "# Game",
            "design --genre rpg --signals hit --gdd big",
            "give --gdd a copy",
        ),
    ] {
        let folder = with_file("big", format!("{start}\n{}", " ".repeat(8 << 20)));
        let said = complaint(folder.path(), call);
        assert!(
            said.contains(advice) && !said.contains("folder"),
            "{call}: {said}"
        );
    }
}

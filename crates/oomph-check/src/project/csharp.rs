//! What a C# script declares, and passes to Oomph.
//!
//! It reaches the singleton only through `Call`, so a scan of its tokens is enough. The C# grammar
//! would be several times the size of the rest of the command.

use std::sync::LazyLock;

use oomph::Name;
use oomph_format::Source;
use regex::Regex;

use super::syntax::{LONGEST_NAME, unquoted};
use super::{Project, Purpose, Script, Spelling};

/// Comments and strings come first, so that nothing inside them is taken for code.
static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?xs)
        //[^\n]* | /\*.*?\*/ | '(?:\\.|[^'\\])'
        | (?:(?i:oomph) | "Oomph"\s*\)) \s*[?!]?\.\s* Call(?:Deferred)? \s*\(\s*
          (?: "(?<method>fire|transition|load_rules|add_rules)" \s*,\s* | "watch" \s*,\s* (?<watched>[^,()]+(?:\([^()]*\))?) (?:,\s*)? )
          (?<name> \$?"(?:\\.|[^"\\\n])*" | [\w.]+ )? (?<more>\s*[^\s,)])?
        | (?<string>@"(?:""|[^"])*" | "(?:\\.|[^"\\\n])*")
        | \bdelegate \s+ void \s+ (?<signal>\w+)EventHandler\b
        | \b(?:string|StringName) \s+ (?<constant>\w+) \s*=\s* (?<value>"(?:\\.|[^"\\\n])*") \s*;
        | \bclass \s+ (?<class>\w+) (?:\s*:\s* (?<parent>\w+))?"#;
    Regex::new(pattern).expect("the pattern is fixed, and tested")
});

pub(super) fn read(source: &Source, project: &mut Project) {
    let mut script = Script {
        file: source.name().into(),
        ..Script::default()
    };
    for token in TOKENS.captures_iter(source.text()) {
        let text = |group| token.name(group).map(|found| found.as_str());
        let strings = ["string", "value"].into_iter().filter_map(text);
        project.strings.extend(
            strings
                .filter(|it| it.len() <= LONGEST_NAME)
                .filter_map(unquoted),
        );
        script.constants.extend(
            text("constant")
                .map(Name::from)
                .zip(text("value").and_then(unquoted)),
        );
        if let Some(signal) = token.name("signal") {
            script
                .signals
                .push((signal.as_str().into(), source.place(signal.range())));
        }
        if script.class.is_none() {
            (script.class, script.extends) = (
                text("class").map(Name::from),
                text("parent").map(Name::from),
            );
        }
        let purpose = match (text("method"), text("watched").map(str::trim)) {
            (Some("fire"), _) => Purpose::Fire,
            (Some("transition"), _) => Purpose::Transition,
            (Some(_), _) => Purpose::LoadRules,
            (_, Some("this")) => Purpose::WatchSelf,
            (_, Some(_)) => Purpose::WatchOther,
            _ => continue,
        };
        let written = token.name("name").unwrap_or(token.get_match());
        let spelling = spelling(text("name"), text("more").is_some());
        project.mention(purpose, spelling, source.place(written.range()));
    }
    project.scripts.push(script);
}

/// `goes_on` says that more of the expression follows.
fn spelling(written: Option<&str>, goes_on: bool) -> Spelling {
    let Some(written) = written else {
        return if goes_on {
            Spelling::UNKNOWN
        } else {
            Spelling::Exact(Name::default())
        };
    };
    match (unquoted(written.trim_start_matches('$')), goes_on) {
        (Some(text), _) if written.starts_with('$') && text.contains('{') => {
            let start = text.split('{').next().unwrap_or_default();
            let end = text.rsplit('}').next().filter(|_| !goes_on);
            Spelling::Made(start.into(), end.unwrap_or_default().into())
        }
        (Some(text), true) => Spelling::Made(text, Name::default()),
        (Some(text), false) => Spelling::Exact(text),
        (None, true) => Spelling::UNKNOWN,
        (None, false) => Spelling::Constant(written.into()),
    }
}

//! What a C# script declares, and passes to Oomph.
//!
//! It reaches the singleton only through `Call`, so a scan of its tokens is enough. The C# grammar
//! would be several times the size of the rest of the command.

use std::ops::Range;
use std::sync::LazyLock;

use oomph::Name;
use oomph_format::Source;
use regex::{Match, Regex};

use super::syntax::{LONGEST_NAME, unquoted};
use super::{Project, Purpose, Script, Spelling};

/// Comments and strings come first, so that nothing inside them is taken for code.
static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?xs)
        //[^\n]* | /\*.*?\*/ | '(?:\\.|[^'\\])'
        | (?:(?i:oomph) | "Oomph"\s*\)) \s*[?!]?\.\s* Call(?:Deferred)? \s*\(\s*
          "(?<method>fire|fire_at|watch|watch_ui|transition|load_rules|add_rules
            |set_parameter|set_parameter_at|bind_parameter)" \s*,
        | (?<string>@"(?:""|[^"])*" | "(?:\\.|[^"\\\n])*")
        | \bEmitSignal (?: \s*\(\s* (?:SignalName\. | nameof\s*\(\s* | ") )? (?<emitted>\w+) "?
        | \bdelegate \s+ void \s+ (?<signal>\w+)EventHandler\b
        | \b(?:string|StringName) \s+ (?<constant>\w+) \s*=\s* (?<value>"(?:\\.|[^"\\\n])*") \s*;
        | \bclass \s+ (?<class>\w+) (?:\s*:\s* (?<parent>\w+))?"#;
    Regex::new(pattern).expect("the pattern is fixed, and tested")
});

/// The parts of an expression. Type arguments are one piece with their `(`, as their commas part nothing.
static PIECES: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?xs)
        //[^\n]* | /\*.*?\*/ | '(?:\\.|[^'\\])' | @"(?:""|[^"])*" | \$?"(?:\\.|[^"\\\n])*"
        | <[\w\s,.<>]+>\( | [\w.]+ | \S"#;
    Regex::new(pattern).expect("the pattern is fixed, and tested")
});
/// A call that is never closed must not have the rest of the file read again.
const MOST_PIECES: usize = 500;
const LONGEST_QUOTE: usize = 200;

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
        if let Some(signal) = text("emitted") {
            // A draft quotes the whole statement.
            let Range { start, end } = token.get_match().range();
            let rest = source.text()[end..].chars().take(LONGEST_QUOTE);
            let rest = rest.take_while(|it| !";\r\n".contains(*it));
            let place = source.place(start..end + rest.map(char::len_utf8).sum::<usize>());
            script.emits.push((signal.into(), place));
        }
        if script.class.is_none() {
            (script.class, script.extends) = (
                text("class").map(Name::from),
                text("parent").map(Name::from),
            );
        }
        if let Some(method) = text("method") {
            read_call(method, token.get_match().range(), source, project);
        }
    }
    project.scripts.push(script);
}

/// `opening` is the call as far as the comma after the method's name.
fn read_call(method: &str, opening: Range<usize>, source: &Source, project: &mut Project) {
    if method == "watch_ui" {
        return project.node_class("OomphUI", &source.place(opening));
    }
    let arguments = arguments(source.text(), opening.end);
    let (purpose, nth) = match (method, &arguments[0][..]) {
        ("fire", _) => (Purpose::Fire, 0),
        ("fire_at", _) => (Purpose::Fire, 2),
        ("set_parameter" | "bind_parameter", _) => (Purpose::SetParameter, 0),
        ("set_parameter_at", _) => (Purpose::SetParameter, 1),
        ("transition", _) => (Purpose::Transition, 0),
        ("watch", [watched]) if watched.as_str() == "this" => (Purpose::WatchSelf, 1),
        ("watch", _) => (Purpose::WatchOther, 1),
        _ => (Purpose::LoadRules, 0),
    };
    let (spelling, written) = match arguments.get(nth).map(Vec::as_slice) {
        Some([first, rest @ ..]) => (spelling(first.as_str(), !rest.is_empty()), first.range()),
        // Its prefix may be left out.
        _ if method == "watch" => (Spelling::Exact(Name::default()), opening),
        _ => (Spelling::UNKNOWN, opening),
    };
    project.mention(purpose, spelling, source.place(written));
}

/// The pieces of each argument, from `start` to the end of the call. There is at least one argument.
fn arguments(code: &str, start: usize) -> Vec<Vec<Match<'_>>> {
    let (mut arguments, mut argument) = (Vec::new(), Vec::new());
    let mut depth = 0_usize;
    let after = |piece: &Match| PIECES.find_at(code, piece.end());
    for piece in std::iter::successors(PIECES.find_at(code, start), after).take(MOST_PIECES) {
        match piece.as_str() {
            comment if comment.starts_with("//") || comment.starts_with("/*") => continue,
            ")" | "]" | "}" if depth == 0 => break,
            "," if depth == 0 => {
                arguments.push(std::mem::take(&mut argument));
                continue;
            }
            ")" | "]" | "}" => depth -= 1,
            opener if opener.ends_with(['(', '[', '{']) => depth += 1,
            _ => {}
        }
        argument.push(piece);
    }
    arguments.push(argument);
    arguments
}

/// `written` starts an expression, and `goes_on` says that more of it follows.
fn spelling(written: &str, goes_on: bool) -> Spelling {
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

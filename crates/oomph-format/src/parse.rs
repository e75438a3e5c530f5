//! From text to [`Node`]s, within the format's limits.

use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, Scanner, ScannerOptions, ast};

use crate::{Data, Entry, Node, Source};

/// The largest file that loads: 8 MiB.
pub const MAX_FILE_BYTES: usize = 8 << 20;
/// The deepest nesting of objects and lists that loads.
pub const MAX_DEPTH: usize = 64;

const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(crate) struct Refusal {
    pub name: &'static str,
    pub range: Range<usize>,
    pub message: String,
    pub fix: &'static str,
}

/// Every top-level value of a file, which may hold several, one after another.
/// `too_large` is the fix for a file past the size limit.
pub(crate) fn document(source: &Source, too_large: &'static str) -> Vec<Result<Node, Refusal>> {
    if source.size() > MAX_FILE_BYTES {
        return vec![Err(Refusal {
            name: "file-too-large",
            range: 0..0,
            message: "the file is larger than the limit of 8 MiB".into(),
            fix: too_large,
        })];
    }
    let text = source.text();
    match top_level_ranges(text) {
        Ok(ranges) => ranges.into_iter().map(|range| value(text, range)).collect(),
        Err(refusal) => vec![Err(refusal)],
    }
}

/// Runs before the recursive parser, so that it also keeps deep nesting off the stack.
fn top_level_ranges(text: &str) -> Result<Vec<Range<usize>>, Refusal> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut ranges = Vec::new();
    let (mut depth, mut start) = (0, 0);
    while let Some(token) = scanner.scan().map_err(|error| syntax_error(&error, 0))? {
        if depth == 0 {
            start = scanner.token_start();
        }
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) | Token::Comma => continue,
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket if depth > 0 => depth -= 1,
            // A bracket closed too early. Nothing after it can be trusted to mean what it says.
            _ if depth == 0 => {
                return Err(Refusal {
                    name: "syntax",
                    range: start..scanner.token_end(),
                    message: "this is outside any `{ }` or `[ ]`".into(),
                    fix: "look above for a missing opening bracket, or a closing one too many",
                });
            }
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(Refusal {
                name: "nesting-too-deep",
                range: scanner.token_start()..scanner.token_end(),
                message: format!("the nesting is deeper than the limit of {MAX_DEPTH} levels"),
                fix: "look for brackets that are opened and never closed",
            });
        }
        if depth == 0 {
            ranges.push(start..scanner.token_end());
        }
    }
    if depth > 0 {
        ranges.push(start..text.len());
    }
    Ok(ranges)
}

/// The one value in this range of the text.
pub(crate) fn value(text: &str, range: Range<usize>) -> Result<Node, Refusal> {
    let offset = range.start;
    let parsed = jsonc_parser::parse_to_ast(&text[range.clone()], &Default::default(), &SYNTAX)
        .map_err(|error| syntax_error(&error, offset))?;
    let nothing = Node {
        range,
        data: Data::Null,
    };
    Ok(parsed.value.map_or(nothing, |value| convert(value, offset)))
}

fn convert(value: ast::Value<'_>, offset: usize) -> Node {
    let range = value.start() + offset..value.end() + offset;
    let data = match value {
        ast::Value::NullKeyword(_) => Data::Null,
        ast::Value::BooleanLit(boolean) => Data::Bool(boolean.value),
        ast::Value::NumberLit(number) => Data::Number(number.value.parse().unwrap_or(f64::NAN)),
        ast::Value::StringLit(text) => Data::Text(text.value.into()),
        ast::Value::Array(list) => {
            let items = list.elements.into_iter();
            Data::List(items.map(|item| convert(item, offset)).collect())
        }
        ast::Value::Object(object) => Data::Object(
            (object.properties.into_iter())
                .filter(|property| !property.name.as_str().starts_with('_'))
                .map(|property| Entry {
                    key: property.name.as_str().into(),
                    key_range: property.name.start() + offset..property.name.end() + offset,
                    value: convert(property.value, offset),
                })
                .collect(),
        ),
    };
    Node { range, data }
}

fn syntax_error(error: &ParseError, offset: usize) -> Refusal {
    use ParseErrorKind as Kind;
    let fix = match error.kind() {
        Kind::ExpectedComma => "put a comma after the value that ends here",
        Kind::ExpectedColonAfterObjectKey => "put a colon between the key and its value",
        Kind::ExpectedStringObjectProperty | Kind::SingleQuotedStringsNotAllowed => {
            "put keys and text in double quotes"
        }
        Kind::UnexpectedWord => "put keys and text in double quotes, and write a number in digits",
        Kind::UnterminatedArray => "close this list with `]`",
        Kind::UnterminatedObject => "close this object with `}`",
        Kind::UnterminatedCommentBlock => "close this comment with `*/`",
        Kind::String(_) => "close the text with `\"` on its line, and write a backslash as `\\\\`",
        Kind::UnexpectedToken => {
            "this is not JSON: use finite numbers, straight double quotes, and `//` for comments"
        }
        _ => "check the brackets, commas and quotes here: the file is JSON with comments",
    };
    let cause = error.kind().to_string();
    let mut letters = cause.chars();
    let first = letters.next().unwrap_or_default().to_ascii_lowercase();
    Refusal {
        name: "syntax",
        range: error.range().start + offset..error.range().end + offset,
        message: format!("{first}{}", letters.as_str()),
        fix,
    }
}

//! What a GDScript declares, and passes to Oomph.

use oomph::{Name, Severity};
use oomph_format::{Place, Source};
use tree_sitter::{Node, Tree};

use super::syntax::{LONGEST_NAME, descendants, first_error, parse, parts, text, unquoted};
use super::{Project, Purpose, Script, Spelling, outline};

/// How far into an expression its possible values are followed.
const DEEPEST: usize = 8;

pub(super) fn read(source: &Source, project: &mut Project) {
    if let Some(tree) = parse(tree_sitter_gdscript::LANGUAGE, source.text()) {
        let place = |node: Node| source.place(node.byte_range());
        let mut script = read_tree(&tree, source.text(), &place, project);
        script.methods = outline::read(&tree, source);
        project.scripts.push(script);
    }
}

/// Reads a script that is built into a scene, where no place can point inside it.
pub(super) fn read_built_in(code: &str, place: &Place, project: &mut Project) {
    if let Some(tree) = parse(tree_sitter_gdscript::LANGUAGE, code) {
        let script = read_tree(&tree, code, &|_| place.clone(), project);
        project.scripts.push(script);
    }
}

fn read_tree(
    tree: &Tree,
    code: &str,
    place: &dyn Fn(Node) -> Place,
    project: &mut Project,
) -> Script {
    // The grammar recovers at the next statement, and may lag behind Godot's, so this is only a note.
    if let Some(node) = first_error(tree) {
        let message = "cannot read the script here, so a signal near this may be missed";
        let fix = "mend it if Godot shows an error too, or else check its rules by hand";
        project.cannot_read(Severity::Note, place(node), message.into(), fix);
    }
    let mut script = Script {
        file: place(tree.root_node()).file().into(),
        ..Script::default()
    };
    for node in descendants(tree) {
        let name = node.child_by_field_name("name");
        let named = name.map(|name| Name::from(text(name, code)));
        match node.kind() {
            "signal_statement" => script.signals.extend(named.zip(name.map(place))),
            "class_name_statement" => script.class = named,
            "extends_statement" if script.extends.is_none() => {
                let parent = parts(node).first().map_or("", |parent| text(*parent, code));
                project.node_class(parent, &place(node));
                script.extends = Some(unquoted(parent).unwrap_or(parent.into()));
            }
            "const_statement" => {
                let value = node.child_by_field_name("value");
                script
                    .constants
                    .extend(named.zip(value.and_then(|it| string(it, code))));
            }
            "string" | "string_name" if node.byte_range().len() <= LONGEST_NAME => {
                project.strings.extend(string(node, code));
            }
            "attribute" => chain(node, code, place, project),
            "assignment" => assignment(node, code, place, project),
            _ => {}
        }
    }
    script
}

fn string(node: Node, code: &str) -> Option<Name> {
    matches!(node.kind(), "string" | "string_name").then(|| unquoted(text(node, code)))?
}

/// `trigger.fires = "hit"` and `area.area_name = "water"`.
fn assignment(node: Node, code: &str, place: &dyn Fn(Node) -> Place, project: &mut Project) {
    let [left, .., right] = parts(node)[..] else {
        return;
    };
    let purpose = match text(left, code).rsplit_once('.') {
        Some((_, "fires")) => Purpose::FireByNode,
        Some((_, "area_name")) => Purpose::Area,
        Some((_, "parameter_name")) => Purpose::SetParameter,
        _ => return,
    };
    for spelling in spellings(right, code, DEEPEST) {
        project.mention(purpose, spelling, place(right));
    }
}

/// `Oomph.fire(…)`, `Oomph.fire.bind(…)`, `Oomph.call_deferred("fire", …)` and their like.
fn chain(node: Node, code: &str, place: &dyn Fn(Node) -> Place, project: &mut Project) {
    let links = parts(node);
    let call = |link| match parts(link)[..] {
        [name, arguments] if link.kind() == "attribute_call" => Some((text(name, code), arguments)),
        _ => None,
    };
    for (at, pair) in links.windows(2).enumerate() {
        let receiver = text(pair[0], code);
        let (mut method, mut arguments) =
            match (call(pair[1]), links.get(at + 2).and_then(|it| call(*it))) {
                (Some((method, arguments)), _) => (Name::from(method), parts(arguments)),
                (None, Some(("bind" | "call" | "call_deferred", arguments))) => {
                    (text(pair[1], code).into(), parts(arguments))
                }
                _ => continue,
            };
        if method == "new" {
            project.node_class(receiver, &place(node));
        }
        if matches!(method.as_str(), "call" | "call_deferred" | "callv") && !arguments.is_empty() {
            let called = string(arguments.remove(0), code).unwrap_or_default();
            if let ("callv", &[list]) = (method.as_str(), &arguments[..]) {
                arguments = if list.kind() == "array" {
                    parts(list)
                } else {
                    vec![list]
                };
            }
            method = called;
        }
        // A variable that holds the singleton is named after it, as is `get_singleton("Oomph")`.
        let is_oomph = receiver.trim_matches('_').eq_ignore_ascii_case("oomph")
            || (receiver.starts_with("get_singleton") && receiver.contains("Oomph"));
        let (purpose, argument) = match (method.as_str(), &arguments[..]) {
            ("fire", [name, ..]) if is_oomph => (Purpose::Fire, Some(*name)),
            // `bind` may leave the tick and the id to the caller. Neither is ever a string.
            ("fire_at", [.., last]) if is_oomph => {
                let written = arguments
                    .iter()
                    .take(2)
                    .find(|it| string(**it, code).is_some());
                (
                    Purpose::Fire,
                    Some(*written.or(arguments.get(2)).unwrap_or(last)),
                )
            }
            ("set_parameter" | "bind_parameter", [name, ..])
            | ("set_parameter_at", [_, name, ..])
                if is_oomph =>
            {
                (Purpose::SetParameter, Some(*name))
            }
            ("watch_ui", _) if is_oomph => {
                project.node_class("OomphUI", &place(node));
                continue;
            }
            ("transition", [name, ..]) if is_oomph => (Purpose::Transition, Some(*name)),
            ("load_rules" | "add_rules", [path]) if is_oomph => (Purpose::LoadRules, Some(*path)),
            ("watch", [watched, prefix @ ..]) if is_oomph => match text(*watched, code) {
                "self" => (Purpose::WatchSelf, prefix.first().copied()),
                _ => (Purpose::WatchOther, prefix.first().copied()),
            },
            ("set_bus_name", [_, name]) if receiver == "AudioServer" => {
                (Purpose::NameBus, Some(*name))
            }
            _ => continue,
        };
        let spellings = argument.map(|argument| spellings(argument, code, DEEPEST));
        for spelling in spellings.unwrap_or(vec![Spelling::Exact(Name::default())]) {
            project.mention(purpose, spelling, place(argument.unwrap_or(node)));
        }
    }
}

/// What an expression can come to.
fn spellings(node: Node, code: &str, depth: usize) -> Vec<Spelling> {
    let field = |name| node.child_by_field_name(name);
    let deeper = |node: Option<Node>| match node.filter(|_| depth > 0) {
        Some(node) => spellings(node, code, depth - 1),
        None => vec![Spelling::UNKNOWN],
    };
    let ends = |node| match deeper(node).pop() {
        Some(Spelling::Exact(text)) => (text.clone(), text),
        Some(Spelling::Made(start, end)) => (start, end),
        _ => Default::default(),
    };
    let spelling = match node.kind() {
        "string" | "string_name" => string(node, code).map(Spelling::Exact),
        "parenthesized_expression" => return deeper(parts(node).pop()),
        "conditional_expression" => {
            return [deeper(field("left")), deeper(field("right"))].concat();
        }
        "identifier" | "attribute" => Some(Spelling::Constant(text(node, code).into())),
        "binary_operator" => match field("op").map(|sign| text(sign, code)) {
            Some("+") => Some(Spelling::Made(
                ends(field("left")).0,
                ends(field("right")).1,
            )),
            Some("%") => field("left")
                .and_then(|it| string(it, code))
                .and_then(|format| {
                    let (start, end) = (format.split_once('%')?.0, format.rsplit_once('%')?.1);
                    let end = end.split_once(char::is_alphabetic)?.1;
                    Some(Spelling::Made(start.into(), end.into()))
                }),
            _ => None,
        },
        _ => None,
    };
    vec![spelling.unwrap_or(Spelling::UNKNOWN)]
}

//! An `Oomph` that does nothing. It is written from ClassDB, so it has every member of the real one.

use godot::classes::class_db::ApiType;
use godot::classes::{ClassDb, FileAccess};
use godot::global::{type_convert, type_string, var_to_str};
use godot::prelude::*;

pub const PATH: &str = "res://addons/oomph/stand_in.gd";
/// What a game relies on even with no juice, such as a change of scene.
const BEHAVIOUR: &str = include_str!("stand_in.gd");
const CLASS: &str = "Oomph";
const NIL_IS_VARIANT: i64 = 1 << 17;

pub fn script() -> String {
    let classes = ClassDb::singleton();
    let signals = classes
        .class_get_signal_list_ex(CLASS)
        .no_inheritance(true)
        .done();
    let properties = classes
        .class_get_property_list_ex(CLASS)
        .no_inheritance(true)
        .done();
    let methods = classes
        .class_get_method_list_ex(CLASS)
        .no_inheritance(true)
        .done();
    let mut parts = vec![BEHAVIOUR.to_string()];
    parts.extend(signals.iter_shared().map(|it| signal(&it)));
    parts.extend(properties.iter_shared().map(|it| property(&it)));
    parts.extend(methods.iter_shared().map(|it| method(&it)));
    parts.join("\n")
}

fn text(info: &VarDictionary, key: &str) -> String {
    info.get_or_nil(&key.to_variant()).stringify().to_string()
}

fn number(info: &VarDictionary, key: &str) -> i64 {
    info.get_or_nil(&key.to_variant()).try_to().unwrap_or(0)
}

fn list(info: &VarDictionary, key: &str) -> Vec<Variant> {
    let items = info.get_or_nil(&key.to_variant()).try_to::<AnyArray>();
    items.map_or(Vec::new(), |items| items.iter_shared().collect())
}

fn arguments(info: &VarDictionary) -> Vec<VarDictionary> {
    list(info, "args").iter().map(Variant::to).collect()
}

/// Types are kept, since a game's `:=` needs them. Oomph's own classes are not there to be named.
fn type_of(info: &VarDictionary) -> String {
    let class = text(info, "class_name");
    match VariantType::from_ord(number(info, "type") as i32) {
        VariantType::NIL => "Variant".into(),
        VariantType::OBJECT if class.is_empty() || class.starts_with(CLASS) => "Object".into(),
        VariantType::OBJECT => class,
        _ => type_string(number(info, "type")).to_string(),
    }
}

fn signal(info: &VarDictionary) -> String {
    let names: Vec<_> = arguments(info).iter().map(|it| text(it, "name")).collect();
    format!("signal {}({})\n", text(info, "name"), names.join(", "))
}

fn property(info: &VarDictionary) -> String {
    let (name, mut classes) = (text(info, "name"), ClassDb::singleton());
    let accessors = [
        (
            "get",
            classes.class_get_property_getter(CLASS, name.as_str()),
        ),
        (
            "set",
            classes.class_get_property_setter(CLASS, name.as_str()),
        ),
    ];
    let accessors: Vec<_> = accessors
        .iter()
        .filter(|(_, method)| !method.is_empty())
        .map(|(kind, method)| format!("{kind} = {method}"))
        .collect();
    format!(
        "var {name}: {}:\n\t{}\n",
        type_of(info),
        accessors.join(", ")
    )
}

fn method(info: &VarDictionary) -> String {
    let (name, arguments, defaults) = (
        text(info, "name"),
        arguments(info),
        list(info, "default_args"),
    );
    let (mut names, mut declared) = (Vec::new(), Vec::new());
    for (index, argument) in arguments.iter().enumerate() {
        // Prefixed, so that none shadows a member of Node or counts as unused.
        let name = format!("_{}", text(argument, "name"));
        let default = (index + defaults.len())
            .checked_sub(arguments.len())
            .map_or(String::new(), |at| {
                format!(" = {}", var_to_str(&defaults[at]))
            });
        declared.push(format!("{name}: {}{default}", type_of(argument)));
        names.push(name);
    }
    let result: VarDictionary = info.get_or_nil(&"return".to_variant()).to();
    let is_void = number(&result, "type") == 0 && number(&result, "usage") & NIL_IS_VARIANT == 0;
    let value = BEHAVIOUR
        .contains(&format!("func _instead_of_{name}("))
        .then(|| format!("_instead_of_{name}([{}])", names.join(", ")));
    let (returns, body) = if is_void {
        ("void".into(), value.unwrap_or("pass".into()))
    } else {
        let value = value.unwrap_or_else(|| nothing(&result));
        (type_of(&result), format!("return {value}"))
    };
    format!(
        "func {name}({}) -> {returns}:\n\t{body}\n",
        declared.join(", ")
    )
}

/// The empty value of a type. A signal is there to be awaited, so it must still come.
fn nothing(info: &VarDictionary) -> String {
    match type_of(info).as_str() {
        "Signal" => "_soon(true)".into(),
        "String" => "\"\"".into(),
        _ => var_to_str(&type_convert(&Variant::nil(), number(info, "type"))).to_string(),
    }
}

/// The classes that go with the library and have no stand-in.
pub fn missing_classes() -> Vec<String> {
    let classes = ClassDb::singleton();
    let names = classes.get_class_list();
    let names = names.as_slice().iter().map(GString::to_string);
    names
        .filter(|name| name.starts_with(CLASS) && name != CLASS)
        .filter(|name| classes.class_get_api_type(name.as_str()) == ApiType::EXTENSION)
        .collect()
}

/// Those of `classes` that a scene or a script names.
pub fn used_by<'a>(path: &str, classes: &'a [String]) -> Vec<&'a String> {
    let read = || FileAccess::get_file_as_string(path).to_string();
    let without_comments = |mark: &str| {
        let text = read();
        let code = text
            .lines()
            .filter(|line| !line.trim_start().starts_with(mark));
        code.collect::<Vec<_>>().join("\n")
    };
    let text = match path.rsplit('.').next() {
        Some("tscn" | "tres") => read(),
        Some("gd") => without_comments("#"),
        Some("cs") => without_comments("//"),
        Some("scn") => node_types(path).unwrap_or_default(),
        _ => String::new(),
    };
    let words = || text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let is_named =
        |class: &&String| text.contains(class.as_str()) && words().any(|it| it == class.as_str());
    classes.iter().filter(is_named).collect()
}

fn node_types(path: &str) -> Option<String> {
    let state = try_load::<PackedScene>(path).ok()?.get_state()?;
    let types = (0..state.get_node_count()).map(|node| state.get_node_type(node).to_string());
    Some(types.collect::<Vec<_>>().join(" "))
}

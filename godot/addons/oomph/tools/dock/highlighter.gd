@tool
extends EditorSyntaxHighlighter
## Colours a rule file. Godot's own highlighter for JSON knows no comments.

const TEXT := r'"(?:[^"\\]|\\.)*"'
## Each token by the editor's name for its colour. The first that matches wins.
const TOKENS: Dictionary[String, String] = {
	"comment": r"//.*|/\*.*?(?:\*/|$)|^\s*\*.*",
	"member_variable": TEXT + r"(?=\s*:)",
	"string": TEXT,
	"number": r"-?\d[\d.eE+-]*",
	"keyword": "true|false|null",
	"symbol": r"[][{}:,]",
}

var _tokens := RegEx.create_from_string("(%s)" % ")|(".join(TOKENS.values()))


func _get_name() -> String:
	return "JSON with comments"


func _get_supported_languages() -> PackedStringArray:
	return ["jsonc"]


func _get_line_syntax_highlighting(line: int) -> Dictionary:
	var colors := {}
	for token in _tokens.search_all(get_text_edit().get_line(line)):
		var kind: String = TOKENS.keys()[token.strings.find(token.get_string(), 1) - 1]
		colors[token.get_start()] = {"color": _color(kind)}
		colors[token.get_end()] = {"color": _color("text")}
	return colors


func _color(of: String) -> Color:
	var setting := "text_editor/theme/highlighting/%s_color" % of
	return EditorInterface.get_editor_settings().get_setting(setting)

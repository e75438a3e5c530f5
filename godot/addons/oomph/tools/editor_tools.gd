@tool
extends RefCounted
## Buttons, colours and sizes in the editor's own look.


static func color(color_name: String) -> Color:
	return EditorInterface.get_editor_theme().get_color(color_name, "Editor")


static func icon(icon_name: String) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, "EditorIcons")


## A length on a screen of any density.
static func px(length: float) -> float:
	return roundf(length * EditorInterface.get_editor_scale())


static func button(parent: Node, title: String, look: String, tip: String, act: Callable) -> Button:
	var made := _plain(parent, title, look, tip)
	made.pressed.connect(act)
	return made


static func toggle(parent: Node, title: String, look: String, tip: String, act: Callable) -> Button:
	var made := _plain(parent, title, look, tip)
	made.toggle_mode = true
	made.toggled.connect(act)
	return made


## A label that gives way when there is no room.
static func label(parent: Node, text := "") -> Label:
	var made := Label.new()
	made.text = text
	made.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.mouse_filter = Control.MOUSE_FILTER_PASS
	parent.add_child(made)
	return made


## Draws small text whose baseline starts at a point, cut to a width.
static func write(on: Control, text: String, at: Vector2, ink: Color, width := -1.0) -> void:
	var font := on.get_theme_font("font", "Label")
	on.draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, width, int(px(11)), ink)


static func _plain(parent: Node, title: String, look: String, tip: String) -> Button:
	var made := Button.new()
	made.name = title
	made.icon = icon(look) if look else null
	made.tooltip_text = tip
	made.theme_type_variation = "FlatButton"
	parent.add_child(made)
	return made

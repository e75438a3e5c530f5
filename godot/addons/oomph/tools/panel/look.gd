extends RefCounted
## The panel's colours and controls. None takes the keyboard, which stays the game's.

const BACK := Color("161923")
const WELL := Color("262b3b")
const TEXT := Color("e6e9f2")
const DIM := Color("98a0b8")
const ACCENT := Color("ffb454")
const GOOD := Color("5fd3a0")
const BLUE := Color("6cb6ff")
const BAD := Color("ff7b84")
const FONT_SIZE := 13


static func box(color: Color, margin := Vector2(7, 3)) -> StyleBoxFlat:
	var style := StyleBoxFlat.new()
	style.bg_color = color
	style.set_corner_radius_all(4)
	style.content_margin_left = margin.x
	style.content_margin_right = margin.x
	style.content_margin_top = margin.y
	style.content_margin_bottom = margin.y
	return style


static func theme() -> Theme:
	var made := Theme.new()
	made.default_font = ThemeDB.fallback_font.duplicate()
	made.default_font_size = FONT_SIZE
	made.set_stylebox("panel", "PanelContainer", box(BACK, Vector2(8, 8)))
	made.set_stylebox("normal", "Button", box(WELL))
	made.set_stylebox("hover", "Button", box(WELL.lightened(0.12)))
	made.set_stylebox("disabled", "Button", box(Color(WELL, 0.5)))
	for state: String in ["pressed", "hover_pressed"]:
		made.set_stylebox(state, "Button", box(ACCENT))
		made.set_color("font_%s_color" % state, "Button", Color(BACK, 1.0))
	made.set_color("font_color", "Label", TEXT)
	return made


static func button(parent: Node, text: String, tip: String, act: Callable) -> Button:
	var made := _plain_button(parent, text, tip)
	made.pressed.connect(act)
	return made


static func toggle(parent: Node, text: String, tip: String, act: Callable) -> Button:
	var made := _plain_button(parent, text, tip)
	made.toggle_mode = true
	made.toggled.connect(act)
	return made


static func label(parent: Node, text := "", color := TEXT) -> Label:
	var made := Label.new()
	made.text = text
	made.add_theme_color_override("font_color", color)
	made.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	parent.add_child(made)
	return made


static func options(parent: Node) -> OptionButton:
	var made := OptionButton.new()
	made.focus_mode = Control.FOCUS_NONE
	made.fit_to_longest_item = false
	made.clip_text = true
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	parent.add_child(made)
	return made


static func row(parent: Node) -> HBoxContainer:
	var made := HBoxContainer.new()
	parent.add_child(made)
	return made


## Draws one line of text in a box, cut to its width.
static func write(on: Control, text: String, rect: Rect2, color: Color, right := false) -> void:
	var side := HORIZONTAL_ALIGNMENT_RIGHT if right else HORIZONTAL_ALIGNMENT_LEFT
	var at := Vector2(rect.position.x, roundf(rect.get_center().y + 4.0))
	on.draw_string(on.get_theme_default_font(), at, text, side, rect.size.x, FONT_SIZE - 1, color)


static func _plain_button(parent: Node, text: String, tip: String) -> Button:
	var made := Button.new()
	made.name = text
	made.text = text
	made.tooltip_text = tip
	made.focus_mode = Control.FOCUS_NONE
	parent.add_child(made)
	return made

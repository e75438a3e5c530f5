extends CanvasLayer
## A title at the top of the screen, and a line of help at the bottom.

const Launch := preload("launch.gd")

var title: String:
	set(text):
		_title.text = text
var help: String:
	set(text):
		_help.text = "" if Launch.host else text

var _title := _label(18, Control.PRESET_TOP_WIDE, 10.0)
var _help := _label(11, Control.PRESET_BOTTOM_WIDE, -24.0)


func _label(size: int, preset: Control.LayoutPreset, top: float) -> Label:
	var label := Label.new()
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.add_theme_font_size_override("font_size", size)
	label.add_theme_constant_override("outline_size", 4)
	label.add_theme_color_override("font_outline_color", Color("14121f"))
	label.set_anchors_preset(preset)
	label.offset_top = top
	add_child(label)
	return label

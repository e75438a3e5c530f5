@tool
extends VBoxContainer
## After a draft, the lines that the game's scripts still lack. A click opens the script there.

var list := ItemList.new()
var _heading := Label.new()


func _init() -> void:
	_heading.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_heading.custom_minimum_size.x = 100
	list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	list.custom_minimum_size.y = 130
	list.allow_reselect = true
	list.item_selected.connect(_open)
	var done := Button.new()
	done.name = "Done"
	done.text = "Done"
	done.tooltip_text = "Hide this list. The rule file's comments have these lines too."
	done.pressed.connect(hide)
	for part: Control in [_heading, list, done]:
		add_child(part)


func fill(genre: String, lines: Array) -> void:
	_heading.text = "Drafted as: %s. Click a line to copy it, and to see where it goes." % genre
	list.clear()
	for line: Dictionary in lines:
		var at := list.add_item("%s  %s" % [line.file.get_file(), line.code])
		var how := "Where this signal is emitted" if line.is_declaration else "Before"
		list.set_item_tooltip(at, "%s: %s:%d\n%s" % [how, line.file, line.line, line.code])
		list.set_item_metadata(at, line)
		# The line's own text finds it again, once others have been added above it.
		var own := FileAccess.get_file_as_string(line.file).split("\n")
		line.text = own[line.line - 1].strip_edges() if line.line <= own.size() else ""
	visible = not lines.is_empty()


func _open(at: int) -> void:
	var line: Dictionary = list.get_item_metadata(at)
	DisplayServer.clipboard_set(line.code)
	var script: Script = load(line.file) as Script if ResourceLoader.exists(line.file) else null
	if script:
		EditorInterface.set_main_screen_editor("Script")
		EditorInterface.edit_script(script, _present_place(line, script))


func _present_place(line: Dictionary, script: Script) -> int:
	var own := script.source_code.split("\n")
	for index in range(line.line - 1, own.size()):
		if own[index].strip_edges() == line.text:
			return index + 1
	return line.line

@tool
extends Node
## Rule files in the FileSystem dock and the script editor, which know nothing of `.jsonc`.

const Highlighter = preload("highlighter.gd")
const TEXT_FILES := "docks/filesystem/textfile_extensions"
## Godot compares files' times in whole seconds.
const RELOAD_DELAY_S := 1.1

var _highlighter := Highlighter.new()
var _reload_timer := Timer.new()


func _init() -> void:
	_reload_timer.one_shot = true
	_reload_timer.ignore_time_scale = true
	_reload_timer.timeout.connect(_reload_tabs)
	add_child(_reload_timer)


func _enter_tree() -> void:
	EditorInterface.get_script_editor().register_syntax_highlighter(_highlighter)
	# An export from a terminal has no FileSystem dock to show anything in.
	if DisplayServer.get_name() != "headless":
		_list_rule_files.call_deferred()


func _exit_tree() -> void:
	EditorInterface.get_script_editor().unregister_syntax_highlighter(_highlighter)


## Opens a file at a line, counted from 1. It returns why it cannot, or an empty string.
func open(file: String, line: int) -> String:
	if not FileAccess.file_exists(file):
		return "This comes from the built-in %s. Change it, and it is copied into your file." % file
	var scripts := EditorInterface.get_script_editor()
	# No call of the editor's opens a text file, but its own search shows a result in any.
	for link in scripts.get_incoming_connections():
		if link.signal.get_name() == "result_selected":
			EditorInterface.set_main_screen_editor("Script")
			link.callable.call(file, line, 0, 0)
			return ""
	EditorInterface.select_file(file)
	return "See line %d of %s." % [line, file]


## After Oomph has written a file, a tab that shows it must not keep the old text.
func note_save(path: String) -> void:
	if FileAccess.file_exists(path):
		EditorInterface.get_resource_filesystem().update_file(path)
		_reload_timer.start(RELOAD_DELAY_S)


func _list_rule_files() -> void:
	var settings := EditorInterface.get_editor_settings()
	var extensions: String = settings.get_setting(TEXT_FILES)
	if "jsonc" in extensions.split(","):
		return
	var files := EditorInterface.get_resource_filesystem()
	if files.is_scanning():
		files.filesystem_changed.connect(_list_rule_files, CONNECT_ONE_SHOT | CONNECT_DEFERRED)
		return
	settings.set_setting(TEXT_FILES, (extensions + ",jsonc").trim_prefix(","))
	# Otherwise the editor would list such a file at once, but open it only after a restart.
	var editor := EditorInterface.get_base_control().get_parent()
	editor.notification(EditorSettings.NOTIFICATION_EDITOR_SETTINGS_CHANGED)


## The script editor looks at the disk when it gets the focus back. It asks if a tab has changes.
func _reload_tabs() -> void:
	EditorInterface.get_script_editor().notification(NOTIFICATION_APPLICATION_FOCUS_IN)

@tool
extends Node
## Rule files in the FileSystem dock and the script editor, which know nothing of `.jsonc`.

const Highlighter = preload("highlighter.gd")
const TEXT_FILES := "docks/filesystem/textfile_extensions"
## Godot compares files' times in whole seconds.
const RELOAD_DELAY_S := 1.1

var _saved_path := ""
var _highlighter := Highlighter.new()
var _reload_timer := Timer.new()


func _init() -> void:
	_reload_timer.one_shot = true
	_reload_timer.ignore_time_scale = true
	_reload_timer.timeout.connect(_reload_tabs)
	add_child(_reload_timer)


func _enter_tree() -> void:
	EditorInterface.get_script_editor().register_syntax_highlighter(_highlighter)
	var settings := EditorInterface.get_editor_settings()
	var extensions: String = settings.get_setting(TEXT_FILES)
	# An export from a terminal has no FileSystem dock to show anything in.
	if "jsonc" not in extensions.split(",") and DisplayServer.get_name() != "headless":
		settings.set_setting(TEXT_FILES, (extensions + ",jsonc").trim_prefix(","))
		_announce_setting.call_deferred()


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


## Why the rules must not be changed now, or an empty string. A save would cost what has been typed.
func objection() -> String:
	for tab in EditorInterface.get_script_editor().get_open_script_editors():
		var code := tab.get_base_editor() as CodeEdit
		# A tab does not say which file it shows.
		var is_jsonc := code and code.syntax_highlighter is Highlighter
		if is_jsonc and code.get_version() != code.get_saved_version():
			return "A .jsonc file has unsaved changes in the script editor. Save it first."
	return ""


## After Oomph has written a file, a tab that shows it must not keep the old text.
func note_save(path: String) -> void:
	if FileAccess.file_exists(path):
		_saved_path = path
		_reload_timer.start(RELOAD_DELAY_S)
		_list_file()


## Otherwise the editor would list a rule file at once, but open it only after a restart.
func _announce_setting() -> void:
	var files := EditorInterface.get_resource_filesystem()
	if files.is_scanning():
		files.sources_changed.connect(_announce_setting.unbind(1), CONNECT_ONE_SHOT | CONNECT_DEFERRED)
		return
	# The editor answers with a full scan, unless a quick one is running. As it starts, a full scan
	# would free the folders from under the thread that reads scripts' help, and crash it.
	files.scan_sources()
	EditorInterface.get_editor_settings().mark_setting_changed(TEXT_FILES)
	var editor := EditorInterface.get_base_control().get_parent()
	editor.notification(EditorSettings.NOTIFICATION_EDITOR_SETTINGS_CHANGED)


## The script editor looks at the disk when it gets the focus back. It asks if a tab has changes.
func _reload_tabs() -> void:
	_list_file()
	EditorInterface.get_script_editor().notification(NOTIFICATION_APPLICATION_FOCUS_IN)


func _list_file() -> void:
	var files := EditorInterface.get_resource_filesystem()
	if not files.is_scanning() and files.get_file_type(_saved_path).is_empty():
		files.update_file(_saved_path)

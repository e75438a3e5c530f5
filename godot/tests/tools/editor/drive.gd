@tool
extends EditorPlugin
## Runs the tests of the dock and the timeline in the real editor. The first user argument is a
## folder for screenshots, and a second names one of the tests.

const SCENE := "res://addons/test/scene.tscn"


func _ready():
	OS.low_processor_usage_mode_sleep_usec = 4000
	for frame in 5:
		await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	get_window().mode = Window.MODE_WINDOWED
	get_window().size = Vector2i(1360, 860)
	EditorInterface.open_scene_from_path(SCENE)
	EditorInterface.set_main_screen_editor("2D")
	var dock: Node = get_tree().root.find_children("Oomph", "VBoxContainer", true, false)[0]
	var page: Node = dock
	while not page.get_parent() is TabContainer:
		page = page.get_parent()
	page.show()
	var checks := 0
	var failures := 0
	var named := OS.get_cmdline_user_args().slice(1)
	for title in named if named else PackedStringArray(["dock", "tracks", "playing", "files"]):
		var test: Node = load("res://addons/test/%s.gd" % title).new()
		test.dock = dock
		add_child(test)
		await test.frames(3)
		await test.run()
		checks += test.checks
		failures += test.failures
	print("%d passed, %d failed" % [checks - failures, failures])
	get_tree().quit(failures)

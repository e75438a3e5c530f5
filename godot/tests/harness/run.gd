extends SceneTree
## Runs each `test_…` function of each test file, and exits with 1 if any fails.
##
## Files named `test_*.gd` run headless. Files named `pixels_*.gd` run in each renderer, in a
## window of 640 × 360. Both extend OomphTest, and run at a fixed 60 fps. The arguments are the
## files' prefix and a filter: `part of a path`, or `part of a path:part of a name`.

const Log = preload("log.gd")

var _log := Log.new()
var _passed := 0
var _failures: Array[String] = []


func _initialize():
	_run.call_deferred()


func _run():
	var arguments := OS.get_cmdline_user_args()
	var filter := ((arguments[1] if arguments.size() > 1 else "") + ":").split(":")
	await _reset()
	print("-- tests begin --")
	OS.add_logger(_log)
	for path in _files("res://tests", arguments[0]):
		if filter[0].is_empty() or filter[0] in path:
			await _run_file(path, filter[1])
	# Godot reports a leak for any sound that is still playing as it quits.
	for frame in 30:
		await process_frame
	for entry in _log.take():
		_failures.append("after the last test: " + entry)
	OS.remove_logger(_log)
	print("-- tests end --")
	for failure in _failures:
		print("FAILED ", failure)
	print("%d passed, %d failed" % [_passed, _failures.size()])
	quit(0 if _failures.is_empty() and _passed > 0 else 1)


func _files(folder: String, prefix: String) -> Array:
	var found := []
	for file in DirAccess.get_files_at(folder):
		if file.begins_with(prefix) and file.ends_with(".gd"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		found += _files(folder.path_join(inner), prefix)
	return found


func _run_file(path: String, filter: String):
	var script: GDScript = load(path)
	if script == null or not script.can_instantiate():
		_failures.append("%s does not load: %s" % [path, _log.take()])
		return
	for method in script.get_script_method_list():
		if method.name.begins_with("test_") and (filter.is_empty() or filter in method.name):
			await _run_test(script, method.name)


func _run_test(script: GDScript, method: String):
	var test: OomphTest = script.new()
	test.name = "Test"
	test.messages = _log
	root.add_child(test)
	await process_frame
	await test.call(method)
	var problems: Array = test.problems
	if test.checks == 0:
		problems.append("it checked nothing")
	test.queue_free()
	await _reset()
	for entry in _log.take():
		problems.append("unexpected in the log: " + entry)
	if problems.is_empty():
		_passed += 1
	else:
		_failures.append("%s:%s\n    %s" % [script.resource_path, method, "\n    ".join(problems)])


func _reset():
	paused = false
	physics_interpolation = false
	Engine.physics_ticks_per_second = 60
	if current_scene:
		unload_current_scene()
	Oomph.stop_all()
	Oomph.game_time_scale = 1.0
	for slider in ["shake", "flash", "hit_pause", "screen_effects", "particles", "rumble"]:
		Oomph.set_comfort(slider, 1.0)
	Oomph.set_comfort("reduced_motion", false)
	# One test's flash must not hold back the next one's. Tests of the limiter turn it on.
	Oomph.set_comfort("flash_limiter", false)
	# The test's nodes have gone by the next frame, and need its rules no more.
	await process_frame
	Oomph.load_rules("res://tests/harness/silence.jsonc")
	Oomph.fire("silence")
	for frame in 3:
		await process_frame

extends OomphTest
## A slow scene, behind a transition.

const SLOW := """extends Node
static func _static_init() -> void:
	OS.delay_msec(400)
"""
const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="user://%s.gd" id="1"]
[node name="Slow" type="Node"]
script = ExtResource("1")
"""


func slow_scene(title: String) -> String:
	rules({"transitions": {"go": {"wipe": "iris", "out_s": 0.05, "in_s": 0.05}}})
	write("user://%s.gd" % title, SLOW)
	write("user://%s.tscn" % title, SCENE % title)
	return "user://%s.tscn" % title


func test_frames_go_on_under_the_cover_while_it_loads():
	var result := []
	Oomph.transition("go", slow_scene("slow")).connect(result.append)
	await Oomph.transition_covered
	var covered := 0
	while get_tree().current_scene == null:
		covered += 1
		check_eq(trace().fade.alpha, 1.0)
		OS.delay_msec(10)
		await frames(1)
	check(covered > 5, "%d frames" % covered)
	await frames(10)
	check_eq([result, get_tree().current_scene.name, trace().has("fade")], [[true], &"Slow", false])


func test_one_that_is_stopped_while_it_loads_changes_no_scene():
	var result := []
	var path := slow_scene("stopped")
	Oomph.transition("go", path).connect(result.append)
	await Oomph.transition_covered
	Oomph.stop_all()
	while (
		ResourceLoader.load_threaded_get_status(path) != ResourceLoader.THREAD_LOAD_INVALID_RESOURCE
	):
		OS.delay_msec(10)
		await frames(1)
	check_eq([result, get_tree().current_scene == null], [[false], true])

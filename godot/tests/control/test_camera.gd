extends OomphTest
## The follow camera, read from the viewport as it would be drawn.

const Course := preload("course.gd")

const SIZE := Vector2(1000, 600)


class Runner:
	extends Node2D

	var speed := 240.0
	var on_frames := false
	var before := 0.0

	func _physics_process(delta):
		before = position.x
		if not on_frames:
			position.x += speed * delta

	func _process(delta):
		if on_frames:
			position.x += speed * delta

	func drawn() -> float:
		if not is_physics_interpolated_and_enabled():
			return position.x
		return lerpf(before, position.x, Engine.get_physics_interpolation_fraction())


## Notes what is about to be drawn, once the camera has moved.
class Witness:
	extends Node

	signal seen

	func _init():
		process_priority = 2000

	func _process(_delta):
		seen.emit()


var camera: OomphCamera2D
var view: SubViewport
var witness: Witness


func _ready():
	rules({"rules": []})


func follow(target: Node2D, tuning := "default"):
	camera = OomphCamera2D.new()
	camera.tuning = tuning
	camera.target = target
	view = add(SubViewport.new())
	view.size = SIZE
	view.add_child(camera)
	witness = add(Witness.new())


func centre() -> Vector2:
	return view.canvas_transform.affine_inverse() * (SIZE / 2)


func watch(frames: int):
	for frame in frames:
		await witness.seen


## The spread, over 60 frames, of the target's place on the screen and of the scenery's steps.
func spreads(runner: Runner) -> Array:
	await watch(300)
	var places := []
	var steps := []
	for frame in 60:
		var before := centre().x
		await watch(1)
		places.append(runner.drawn() - centre().x)
		steps.append(centre().x - before)
	return [places.max() - places.min(), steps.max() - steps.min(), steps.min()]


# 25 Hz at this run's 60 fps is the same ratio as 60 Hz at 144 fps.
func test_no_judder_with_more_frames_than_ticks():
	Engine.physics_ticks_per_second = 25
	var runner: Runner = add(Runner.new())
	follow(runner)
	check_near((await spreads(runner))[0], 0.0, 0.01)

	get_tree().physics_interpolation = true
	var found := await spreads(runner)
	check_near(found[0], 0.0, 0.01)
	check_near(found[1], 0.0, 0.01)
	get_tree().physics_interpolation = false

	runner.on_frames = true
	found = await spreads(runner)
	check_near(found[0], 0.0, 0.01)
	check_near(found[1], 0.0, 0.01)


func test_on_whole_pixels_the_target_keeps_its_place():
	var runner: Runner = add(Runner.new())
	runner.speed = 37.3
	follow(runner, "pixel_art")
	var places := {}
	await watch(1)
	for frame in 400:
		var before := centre().x
		await watch(1)
		check(centre().x >= before and centre().x == roundf(centre().x))
		if frame > 200:
			places[roundf(runner.position.x) - centre().x] = true
	check_eq(places.size(), 1)


func test_it_sits_out_a_jump_and_follows_a_landing():
	var course = add(Course.new())
	course.ground()
	await course.stand()
	follow(course.body)
	await watch(2)
	var rest := centre().y
	Input.action_press("ui_accept")
	await course.until(func(): return course.body.position.y < -95)
	check_near(centre().y, rest, 0.01)
	course.block(Rect2(-50, -60, 100, 10))
	await watch(120)
	check_near(centre().y, rest - 60, 0.2)


func test_it_glides_snaps_and_keeps_to_its_limits():
	var target: Node2D = add(Node2D.new())
	follow(target)
	await watch(2)
	target.position = Vector2(3000, 500)
	await watch(1)
	check(centre().x < 400)
	camera.snap()
	await watch(1)
	check_near(centre().distance_to(target.position), 0.0, 0.01)
	camera.limit_right = 3000
	await watch(1)
	check_near(centre().x, 3000 - SIZE.x / 2, 0.01)
	check_near(camera.global_position.x, centre().x, 0.01)


func test_it_frames_a_group_and_gives_the_games_zoom_back():
	var pair := [add(Node2D.new()), add(Node2D.new())]
	pair[1].position.x = SIZE.x / 2 / 0.8 - 240
	pair[1].add_to_group("framed")
	follow(pair[0])
	camera.zoom = Vector2(2, 2)
	camera.target_group = "framed"
	await watch(2)
	check_near(camera.zoom.x, 1.6, 0.001)
	check_near(centre().x, pair[1].position.x / 2, 0.01)
	pair[1].free()
	await watch(200)
	check_eq(camera.zoom, Vector2(2, 2))


func test_a_freed_target_leaves_the_view_where_it_was():
	var runner: Runner = add(Runner.new())
	follow(runner)
	await watch(30)
	var last := centre()
	runner.free()
	await watch(10)
	check_eq([centre(), camera.target], [last, null])


func test_a_saved_scene_keeps_its_target_and_a_script_may_extend_it():
	var script := GDScript.new()
	script.source_code = "extends OomphCamera2D\nfunc _process(_delta: float) -> void: pass"
	script.reload()
	var level := Node2D.new()
	var target: Node2D = add(Node2D.new(), {"name": "Target", "position": Vector2(70, 9)}, level)
	var saved: Camera2D = add(OomphCamera2D.new(), {"script": script, "target": target}, level)
	for node in [target, saved]:
		node.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	var loaded: Node2D = add(scene.instantiate())
	check_eq(loaded.get_child(1).target, loaded.get_node("Target"))
	loaded.get_node("Target").position.x = 700
	await frames(2)
	check_eq(loaded.get_child(1).position, Vector2(700, 9))


func test_as_a_child_it_follows_its_body():
	var course = add(Course.new())
	course.ground()
	var child: Camera2D = add(OomphCamera2D.new(), {"tuning": "top_down"}, course.body)
	await course.stand()
	course.body.position.x = 300
	await frames(120)
	check_near(child.global_position.x, 300.0 - 24.0, 0.01)

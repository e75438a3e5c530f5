extends "../harness/stage.gd"
## Camera effects on top of a camera that something else drives, and on what hangs under it.

const JOLTS := [
	{"type": "camera_shake", "trauma": 1, "duration_s": 0.5},
	{"type": "camera_kick", "distance": 20, "direction": [1, 0], "duration_s": 0.5},
	{"type": "camera_zoom", "zoom": 1.5, "duration_s": 0.5},
]


## As camera addons do: it writes all of the camera, late in each frame and each tick.
class Rig:
	extends Node
	var place: Callable

	func _init():
		process_priority = 300
		process_physics_priority = 300

	func _process(_delta):
		place.call()

	func _physics_process(_delta):
		place.call()


func test_a_camera_that_an_addon_drives_is_jolted_and_left_as_that_put_it():
	for is_3d in [false, true]:
		var body := scene(is_3d)
		var viewport := get_viewport()
		var camera = viewport.get_camera_3d() if is_3d else viewport.get_camera_2d()
		var away = camera.position - body.position
		var keys := ["fov", "h_offset", "rotation"] if is_3d else ["zoom", "offset", "rotation"]
		var own := keys.map(camera.get)
		var rig = add(Rig.new())
		rig.place = func():
			check_eq(keys.map(camera.get), own)
			body.position.x += 0.125 if is_3d else 4.0
			camera.position = body.position + away
			for index in keys.size():
				camera.set(keys[index], own[index])
		await frames(3)
		var still := box_of(await picture())
		for jolt in JOLTS:
			rule(jolt)
			Oomph.fire("hit")
			var most := 0.0
			for frame in 12:
				var box := box_of(await picture())
				most = maxf(most, box.position.distance_to(still.position))
			check(most > 3.0 and most < 60.0, str(jolt, most))
			await frames(50)
			check_eq(box_of(await picture()), still, str(jolt))
		rig.free()
		camera.free()
		body.free()


func test_a_weapon_keeps_its_place_through_a_recoil_and_trails_in_a_turn():
	var wall := scene(true)
	wall.material_override = unshaded(Color.RED)
	var camera := get_viewport().get_camera_3d()
	var gun := cube({"position": Vector3(0.4, -0.3, -1), "scale": Vector3.ONE * 0.15}, camera)
	var before := await picture()
	rule({"type": "camera_recoil", "angle_deg": 5})
	var handle := Oomph.fire("hit", gun)
	await frames(3)
	var thrown := await picture()
	check_near(box_of(thrown).position, box_of(before).position, 1.0, "the weapon")
	check(box_of(thrown, Color.RED).position.y > box_of(before, Color.RED).position.y + 12)
	await check_at_rest(before, handle)
	rule({"type": "sway", "hold": true})
	Oomph.fire("hit", gun)
	for frame in 30:
		camera.rotate_y(-0.06)
		await frames()
	check(box_of(await picture()).position.x < box_of(before).position.x - 4, "it trails")


## It is here since the headless tests also run in templates that have no CSG.
func test_the_follow_camera_passes_csg_that_is_ignored():
	rules({})
	var solid := {"size": Vector3(20, 20, 0.3), "position": Vector3(0, 0, 2), "use_collision": true}
	var wall = add(CSGBox3D.new(), solid)
	var camera = add(OomphCamera3D.new(), {"target": add(Node3D.new())})
	await frames(5)
	check(camera.position.z < 2, str(camera.position))
	wall.add_to_group("oomph_ignore")
	camera.snap()
	await frames(5)
	check(camera.position.z > 4, str(camera.position))

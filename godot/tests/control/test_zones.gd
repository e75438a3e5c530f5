extends OomphTest
## What steers an `OomphCamera2D`: zones, points of interest and the aim.

const Course := preload("course.gd")

var hero := Node2D.new()
var camera := OomphCamera2D.new()


func _ready():
	rules({"cameras": {"default": {"window": [0, 0], "look_ahead": 0, "aim_lead": 100}}})
	camera.target = hero
	add_child(hero)
	add_child(camera)


func zone(rect: Rect2, properties := {}) -> OomphCameraZone2D:
	var it = add(OomphCameraZone2D.new(), properties)
	it.add_child(Course.shape_of(rect))
	return it


func test_the_view_keeps_to_one_room_and_turning_back_in_mid_blend_does_not_jump():
	var rooms := [zone(Rect2(-320, -180, 640, 360)), zone(Rect2(320, -180, 640, 360))]
	hero.position.x = 315
	camera.snap()
	await frames(5)
	check_eq([camera.global_position, camera.get_zone()], [Vector2.ZERO, rooms[0]])
	var pace := 0.0
	var furthest := 0.0
	for frame in 120:
		hero.position.x = 325 if frame < 10 else 315
		var before := camera.global_position.x
		await frames()
		check_near(camera.global_position.x - before, pace, 22.0, "frame %d" % frame)
		pace = camera.global_position.x - before
		furthest = maxf(furthest, before)
	check(furthest > 300 and furthest < 640, str(furthest))
	check_eq(camera.global_position, Vector2.ZERO)


func test_the_highest_priority_counts_and_a_freed_zone_blends_out():
	var near := zone(Rect2(-50, -50, 100, 100), {"zoom": 2.0, "priority": 1, "limit_view": false})
	await frames(2)
	zone(Rect2(-50, -50, 100, 100), {"zoom": 0.5, "limit_view": false})
	await frames(120)
	check_near(camera.zoom.x, 2.0, 0.001)
	near.free()
	await frames(3)
	check(camera.zoom.x > 1.4, str(camera.zoom))
	await frames(120)
	check_near(camera.zoom.x, 0.5, 0.001)


func test_a_point_of_interest_and_the_aim_draw_the_view():
	var point = add(OomphCameraInterest2D.new(), {"position": Vector2(160, 0)})
	await frames(120)
	check_near(camera.global_position, Vector2(80, 0), 0.1)
	point.hide()
	camera.aim_input = Vector2(0, -5)
	await frames(120)
	check_near(camera.global_position, Vector2(0, -100), 0.1)
	camera.aim_input = Vector2.ZERO
	camera.follow_pointer = true
	await frames(120)
	var pointer := (get_viewport().get_mouse_position() - Vector2(320, 180)) / 180.0
	check_near(camera.global_position, pointer.limit_length() * 100.0, 0.1)
	check(camera.global_position.length() > 1.0)

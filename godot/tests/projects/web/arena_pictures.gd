extends "res://page.gd"
## Lets the arena play itself, and then stops it to look at one hit at a time.

const FOE := Vector2(420, 200)

var _arena: Node


func _ready():
	_arena = load("res://demos/arena/arena.tscn").instantiate()
	add_child(_arena)
	RenderingServer.render_loop_enabled = false
	while _arena.Run.score < 30:
		await frames()
	RenderingServer.render_loop_enabled = true
	await frames(3)
	await screenshot("playing")
	_arena.process_mode = Node.PROCESS_MODE_DISABLED
	var field = _arena.field
	for actor in field.get_children().filter(func(it): return it != field.ship):
		actor.hide()
	field.ship.position = _on_screen(Vector2(160, 200))
	var foe = field.Foe.new("drone")
	foe.position = _on_screen(FOE)
	field.add_child(foe)
	await _rest()
	await screenshot("rest")

	foe.hurt(foe.position + Vector2(0, 60), Vector2.DOWN)
	await screenshot("flash")
	await _rest()
	foe.hurt(foe.position, Vector2.RIGHT)
	await frames(2)
	await screenshot("kill")
	await frames(33)
	await screenshot("popup")
	await _rest()

	field.ship._safe_s = 0.0
	field.ship.hurt(_on_screen(FOE))
	await screenshot("shake")
	await frames(7)
	await screenshot("vignette")
	get_tree().quit()


func _on_screen(point: Vector2) -> Vector2:
	return get_viewport().canvas_transform.affine_inverse() * point


func _rest():
	Oomph.stop_all()
	RenderingServer.render_loop_enabled = false
	await frames(40)
	RenderingServer.render_loop_enabled = true
	await frames()

extends "../common/level_3d.gd"
## A first-person range: five targets, and a platform to climb and jump from.

const Gun := preload("gun.gd")
const STONE := Color("b5aca6")
const TARGETS: Array[Vector3] = [
	Vector3(0, 0, -8),
	Vector3(-4, 0, -10),
	Vector3(3.5, 0, -11),
	Vector3(7, 0, -13),
	Vector3(-1, 0, -14),
]

var walker := Walker.new(1.8)

var _health: Dictionary[Node3D, int] = {}


func _ready() -> void:
	Launch.load_rules("res://demos/range/juice.jsonc")
	_build_yard()
	for at in TARGETS:
		_add_target(at)
	var gun := Gun.new()
	gun.struck.connect(_on_struck)
	walker.motor.tuning = "first_person"
	walker.camera.tuning = "first_person"
	walker.camera.add_child(gun)
	walker.position.z = 4.0
	begin(walker, _play_itself)
	caption.help = "Click to look and shoot, or use the arrows and Shift. WASD walks, Space jumps."
	var dot := ColorRect.new()
	dot.color = Models.INK
	dot.custom_minimum_size = Vector2(3, 3)
	dot.mouse_filter = Control.MOUSE_FILTER_IGNORE
	caption.add_child(dot)
	dot.set_anchors_and_offsets_preset(Control.PRESET_CENTER)


func _build_yard() -> void:
	Models.solid(self, Color("c4b391"), Vector3(24, 1, 26), Vector3(0, -0.5, -5))
	for row in 8:
		Models.box(self, Color("b3a07c"), Vector3(24, 0.02, 0.12), Vector3(0, 0, 4 - row * 3))
	for side: float in [-1.0, 1.0]:
		Models.solid(self, STONE, Vector3(0.6, 2.4, 26), Vector3(12 * side, 1.2, -5))
		Models.solid(self, STONE, Vector3(24, 2.4, 0.6), Vector3(0, 1.2, 13 * side - 5))
	for tree in 9:
		Models.pine(self, Vector3(tree * 3.4 - 14, 0, -21.0 - tree * 7 % 3), 6.0 + tree * 5 % 3)
	for step in 5:
		var at := Vector3(5, step * 0.25 - 0.5, 2.0 - step * 0.45)
		Models.solid(self, STONE.darkened(step % 2 * 0.08), Vector3(3, 1.5, 0.45), at)
	Models.solid(self, STONE, Vector3(3, 1.25, 3), Vector3(5, 0.625, -1.5))
	for at: Vector3 in [Vector3(-7, 0, -8), Vector3(-6.1, 0, -8.3), Vector3(9, 0, -9)]:
		Models.crate(self, at, at.x)


func _add_target(at: Vector3) -> void:
	var body := AnimatableBody3D.new()
	var shape := CollisionShape3D.new()
	var ball := SphereShape3D.new()
	ball.radius = 0.65
	shape.shape = ball
	body.add_child(shape)
	body.add_child(Models.brute())
	body.position = at + Vector3.UP * 0.75
	body.rotation.y = -PI / 2.0
	add_child(body)
	_health[body] = 4


func _on_struck(body: Node3D, point: Vector3, direction: Vector3) -> void:
	if body not in _health:
		return
	_health[body] -= 1
	if _health[body] > 0:
		Oomph.fire("enemy_hit", body, {"position": point, "direction": direction})
		return
	_health.erase(body)
	Oomph.fire("enemy_killed", body, {"direction": direction, "score": 100})
	body.queue_free()
	if _health.is_empty():
		caption.title = "Range cleared"


func _play_itself(guide: Guide) -> void:
	for to: Vector3 in [Vector3(0, 0, -3), Vector3(-4, 0, -4), Vector3(5, 0, 3.5)]:
		await guide.go(to, _next_target())
		if to.z < 0.0:
			await _shoot_one(guide)
	await guide.go(Vector3(5, 0, -2), _next_target())
	await _shoot_one(guide)
	guide.hold(&"leap", 0.4)
	await guide.go(Vector3(4, 0, -7), _next_target())
	while not _health.is_empty():
		await _shoot_one(guide)
	await guide.pause(1.5)
	Ending.quit(self, "with %d targets down" % TARGETS.size())


func _next_target() -> Vector3:
	var next: Node3D = _health.keys()[0]
	return next.position


func _shoot_one(guide: Guide) -> void:
	var left := _health.size()
	guide.stop()
	while _health.size() == left:
		if guide.aim(_next_target()) < 0.03:
			Input.action_press(&"act")
		await get_tree().physics_frame
	guide.stop()
	await guide.pause(0.4)

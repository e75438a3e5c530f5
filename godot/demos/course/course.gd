extends "../common/level_3d.gd"
## A third-person course: stairs, gaps, a dash seen from the side, a slope and a narrow lane.

const GRASS := Color("8fbf6a")
const STONE := Color("c4b391")
const EARTH := Color("8a6a52")
const FLAG := Vector3(27, 0.3, -10)
const GEMS: Array[Vector3] = [
	Vector3(0, 2.3, -13),
	Vector3(0, 3.6, -17.4),
	Vector3(0, 3.1, -26.5),
	Vector3(9.5, 4.4, -27),
	Vector3(27, 1.1, -19),
]

var walker := Walker.new(1.4)

var _gems: Array[Node3D] = []
var _falls := 0
var _is_won := false


func _ready() -> void:
	Launch.load_rules("res://demos/course/juice.jsonc")
	_build_islands()
	_build_lane()
	_steer_the_camera()
	for at in GEMS:
		_gems.append(Models.box(self, Models.GOLD, Vector3.ONE * 0.35, at))
		_gems[-1].rotation = Vector3(0.6, 0, 0.6)
	var knight := Models.knight()
	knight.position.y = 0.7
	knight.rotation.y = PI / 2.0
	walker.add_child(knight)
	walker.motor.model = knight
	walker.motor.tuning = "knight"
	walker.motor.dash_action = &"act"
	walker.camera.tuning = "behind"
	begin(walker, _play_itself)
	caption.help = "WASD runs, Space jumps, Shift dashes. Click to look with the mouse."


func _physics_process(delta: float) -> void:
	for gem: Node3D in _gems.duplicate():
		gem.rotate_y(2.0 * delta)
		if gem.position.distance_to(walker.position + Vector3.UP * 0.7) < 1.1:
			Oomph.fire("pickup", gem, {"score": 100})
			_gems.erase(gem)
			gem.queue_free()
	if walker.position.y < -8.0:
		_falls += 1
		walker.position = Vector3.ZERO
		walker.reset_physics_interpolation()
		walker.motor.reset()
		walker.camera.snap()
	if not _is_won and walker.position.distance_to(FLAG) < 1.8:
		_is_won = true
		caption.title = "You made it"
		Oomph.fire("checkpoint", walker)


## `top` is the middle of its upper face.
func _island(size: Vector2, top: Vector3) -> void:
	Models.solid(self, GRASS, Vector3(size.x, 0.3, size.y), top + Vector3.DOWN * 0.15)
	Models.solid(self, EARTH, Vector3(size.x - 0.2, 3, size.y - 0.2), top + Vector3.DOWN * 1.8)


func _build_islands() -> void:
	Models.box(self, Color("6db4e0"), Vector3(400, 1, 400), Vector3(0, -3, 0))
	_island(Vector2(12, 15), Vector3(0, 0, -3.3))
	for step in 6:
		var at := Vector3(0, step * 0.25 - 0.5, -8.2 - step * 0.45)
		Models.solid(self, STONE.darkened(step % 2 * 0.08), Vector3(4, 1.5, 0.45), at)
	_island(Vector2(7, 5.4), Vector3(0, 1.5, -13.35))
	_island(Vector2(4, 4), Vector3(0, 1.5, -20.5))
	_island(Vector2(9, 4), Vector3(2.5, 2.3, -27))
	_island(Vector2(6, 4), Vector3(15.3, 2.3, -27))
	var slope := Models.solid(self, STONE, Vector3(6.4, 0.4, 3), Vector3(21.25, 1.11, -27))
	slope.rotation.z = -atan2(2.0, 6.0)
	_island(Vector2(7, 24), Vector3(27.5, 0.3, -18))
	for at: Vector3 in [Vector3(-4.5, 0, -6), Vector3(4.6, 0, -4), Vector3(-2.8, 1.5, -14)]:
		Models.pine(self, at, 3.4)
	for x: float in [-1.2, 14.5, 17.0]:
		Models.pine(self, Vector3(x, 2.3, -28.5), 3.0)
	Models.crate(self, Vector3(3, 0, -6.5), 0.3)


func _build_lane() -> void:
	for x: float in [25.0, 29.0]:
		Models.solid(self, STONE, Vector3(0.6, 4, 9), Vector3(x, 2.3, -19.5))
	Models.solid(self, STONE, Vector3(7, 5, 0.6), Vector3(27.5, 2.8, -29.6))
	Models.cone(self, Models.STEEL, Vector3(0.05, 0.05, 3.2), FLAG + Vector3.UP * 1.6)
	Models.box(self, Color("ff4f7b"), Vector3(1.1, 0.7, 0.04), FLAG + Vector3(0.55, 2.8, 0))


func _steer_the_camera() -> void:
	var zone := OomphCameraZone3D.new()
	var shape := CollisionShape3D.new()
	var box := BoxShape3D.new()
	box.size = Vector3(17, 12, 8)
	shape.shape = box
	zone.add_child(shape)
	zone.position = Vector3(9.5, 2, -27)
	zone.tuning = "side"
	zone.blend_s = 1.0
	add_child(zone)
	var interest := OomphCameraInterest3D.new()
	interest.position = FLAG + Vector3.UP
	add_child(interest)


func _play_itself(guide: Guide) -> void:
	for z: float in [-15.6, -22.1]:
		await guide.go(Vector3(0, 0, z))
		guide.hold(&"leap", 0.45)
	await guide.go(Vector3(0, 0, -27))
	await guide.go(Vector3(6.8, 0, -27))
	guide.hold(&"leap", 0.45)
	guide.hold(&"act", 0.1, 0.35)
	for to: Vector3 in [Vector3(26.5, 0, -27), Vector3(27, 0, -24), FLAG + Vector3.FORWARD]:
		await guide.go(to)
	guide.stop()
	await guide.pause(1.5)
	if _is_won:
		var taken := GEMS.size() - _gems.size()
		Ending.quit(self, "with %d of %d gems and %d falls" % [taken, GEMS.size(), _falls])

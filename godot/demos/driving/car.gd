extends Node3D
## An arcade car that keeps to its track. Bends push it outwards.

signal hit_wall

const Shapes = preload("shapes.gd")
const Track = preload("track.gd")
const TOP_SPEED := 46.0
const ACCELERATION := 12.0
const BRAKING := 30.0
const DRAG := 7.0
## Metres sideways for each metre ahead, at full lock.
const GRIP := 0.3
const OUTWARD_PUSH := 0.17
const ROOM := Track.HALF_WIDTH - 1.0

var along := -14.0
var across := 0.0
var speed := 0.0
var steering := 0.0
var _track: Track


func _init(track: Track) -> void:
	_track = track
	var red := Color("ff5a4f")
	var dark := Color("191a26")
	_add(Shapes.box(red, Vector3(1.8, 0.45, 3.8)), Vector3(0, 0.5, 0))
	_add(Shapes.box(Color("27336e"), Vector3(1.4, 0.4, 1.6)), Vector3(0, 0.92, 0.1))
	_add(Shapes.box(red, Vector3(1.42, 0.06, 1.3)), Vector3(0, 1.14, 0.1))
	_add(Shapes.box(dark, Vector3(1.9, 0.07, 0.45)), Vector3(0, 1.05, 1.75))
	for side: float in [-1.0, 1.0]:
		_add(Shapes.box(dark, Vector3(0.08, 0.3, 0.2)), Vector3(0.6 * side, 0.87, 1.75))
		_add(Shapes.box(Color("ffe9b0"), Vector3(0.45, 0.13, 0.05)), Vector3(0.58 * side, 0.55, 1.91))
		for end: float in [-1.2, 1.2]:
			var wheel := _add(Shapes.cone(dark, 0.36, 0.36, 0.36), Vector3(0.86 * side, 0.36, end))
			wheel.rotation.z = PI / 2.0
	drive(0.0, 0.0, 0.0)


## `pedal` and `wheel` go from -1 to 1.
func drive(pedal: float, wheel: float, delta: float) -> void:
	var rate := ACCELERATION if pedal > 0.0 else BRAKING if pedal < 0.0 else DRAG
	speed = move_toward(speed, TOP_SPEED * maxf(pedal, 0.0), rate * delta)
	steering = move_toward(steering, wheel, 6.0 * delta)
	along += speed * delta
	across += (steering * GRIP - _track.bend(along) * speed * OUTWARD_PUSH) * speed * delta
	transform = _track.at(along, clampf(across, -ROOM, ROOM))
	rotate_y(-0.25 * steering * share_of_top_speed())
	if absf(across) > ROOM:
		across = signf(across) * (ROOM - 0.6)
		steering = -signf(across) * 0.6
		speed *= 0.55
		hit_wall.emit()


func share_of_top_speed() -> float:
	return speed / TOP_SPEED


func _add(mesh: Mesh, at: Vector3) -> MeshInstance3D:
	return Shapes.place(self, mesh, Transform3D(Basis(), at))

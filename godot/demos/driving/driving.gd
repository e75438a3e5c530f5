extends Node3D
## Two laps with the racing profile. The bound `speed` gives the engine, the wind and the wide view.

const Caption = preload("../common/caption.gd")
const Car = preload("car.gd")
const Launch = preload("../common/launch.gd")
const Shapes = preload("shapes.gd")
const Track = preload("track.gd")
const LAPS := 2
## Each is a share of the way round, and metres to the right.
const BOOST_PADS: Array[Vector2] = [Vector2(0.42, 0), Vector2(0.74, -3)]
const ITEMS: Array[Vector2] = [Vector2(0.08, 0), Vector2(0.3, 3), Vector2(0.58, 0), Vector2(0.9, 2)]

var track := Track.new()
var car := Car.new(track)
var lap := 1
## Whether it drives itself.
var has_pilot := Launch.plays_itself
var _camera := Camera3D.new()
var _caption := Caption.new()
var _items: Array[Node3D] = []
var _camera_across := 0.0
var _drift := 0
var _seconds := 0.0


func _ready() -> void:
	Launch.load_rules("res://demos/driving/juice.jsonc")
	_camera.fov = 55.0
	for part: Node in [track, car, _camera, _caption]:
		add_child(part)
	for pad in BOOST_PADS:
		var plate := Shapes.box(Color("4fe3ff"), Vector3(3.5, 0.06, 7))
		Shapes.place(self, plate, track.at(pad.x * track.length, pad.y))
	for item in ITEMS:
		var gem := Shapes.box(Color("ffd166"), Vector3.ONE)
		_items.append(Shapes.place(self, gem, track.at(item.x * track.length, item.y, 1.1)))
	_caption.help = "Up: accelerate    Down: brake    Left, Right: steer"
	car.hit_wall.connect(Oomph.fire.bind("wall_hit", car))
	set_the_scene()


func _process(delta: float) -> void:
	_seconds += delta
	var before := car.along
	var input := _pilot() if has_pilot else _controls()
	car.drive(input.y if lap <= LAPS else 0.0, input.x, delta)
	_collect(before)
	_count_laps()
	_follow(delta)
	var cornering := car.steering * car.share_of_top_speed()
	Oomph.set_parameter("steering", cornering)
	Oomph.set_parameter("intensity", car.share_of_top_speed())
	if absf(cornering) > 0.7 and _drift == 0:
		_drift = Oomph.fire("drift", car)
	elif absf(cornering) < 0.5 and _drift != 0:
		Oomph.stop(_drift)
		_drift = 0
	_caption.title = "Lap %d/%d    %d km/h" % [mini(lap, LAPS), LAPS, car.speed * 3.6]


func set_the_scene() -> void:
	Oomph.bind_parameter("speed", car, "speed", Car.TOP_SPEED)
	Oomph.fire("race_started", car)


func _controls() -> Vector2:
	return Vector2(Input.get_axis("ui_left", "ui_right"), Input.get_axis("ui_down", "ui_up"))


## It rolls off slowly, then goes flat out, and meets the wall once.
func _pilot() -> Vector2:
	var wheel := track.bend(car.along) * car.speed * Car.OUTWARD_PUSH / Car.GRIP - 0.3 * car.across
	var is_careless := _seconds > 11.0 and _seconds < 11.7
	return Vector2(1.0 if is_careless else clampf(wheel, -1, 1), 0.25 if _seconds < 3.0 else 1.0)


func _passed(place: Vector2, before: float) -> bool:
	var gap := fposmod(place.x * track.length - before, track.length)
	return gap < car.along - before and absf(car.across - place.y) < 2.4


func _collect(before: float) -> void:
	for pad in BOOST_PADS:
		if _passed(pad, before):
			car.speed = 1.25 * Car.TOP_SPEED
			Oomph.fire("boost", car)
	for index in ITEMS.size():
		_items[index].rotation = Vector3(0.6, 2.0 * _seconds, 0.6)
		if _items[index].visible and _passed(ITEMS[index], before):
			_items[index].hide()
			Oomph.fire("item", car)


func _count_laps() -> void:
	if car.along < lap * track.length:
		return
	lap += 1
	for item in _items:
		item.show()
	if lap <= LAPS:
		Oomph.fire("lap", car, {"lap": lap})
		return
	await Oomph.wait(Oomph.fire("finish", car))
	if Launch.plays_itself:
		Oomph.clear_parameter("speed")
		Oomph.fire("race_ended")
		await get_tree().create_timer(1.0).timeout
		Launch.quit(self)
	car.along -= LAPS * track.length
	lap = 1


func _follow(delta: float) -> void:
	_camera_across = lerpf(_camera_across, car.across, 1.0 - exp(-8.0 * delta))
	var ahead := track.at(car.along + 6.0, _camera_across, 1.3).origin
	_camera.look_at_from_position(track.at(car.along - 7.0, _camera_across, 2.9).origin, ahead)

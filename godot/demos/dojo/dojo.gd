extends Node
## The smallest use of Oomph: hit a dummy. The one `fire` in `_strike` is all the juice.

const Yard2D = preload("../common/yard_2d.gd")
const Yard3D = preload("../common/yard_3d.gd")
const Caption = preload("../common/caption.gd")
const Launch = preload("../common/launch.gd")

const BLOWS: Dictionary[String, int] = {
	"glancing": 2, "standard": 8, "heavy": 20, "critical": 40, "explosive": 60
}
## Lengths here are in the 2D yard's pixels.
const WALK_SPEED := 170.0
const REACH := 64.0
const LUNGE := 22.0

var _yard: Node
var _caption := Caption.new()
var _is_3d := false
var _juicy := true
var _blow := 2
var _hero_x := -64.0
var _lunge := 0.0


func _ready() -> void:
	add_child(_caption)
	_build_yard()
	set_the_scene()
	if Launch.plays_itself:
		_autoplay()


func _process(delta: float) -> void:
	_hero_x += Input.get_axis("ui_left", "ui_right") * WALK_SPEED * delta
	_hero_x = clampf(_hero_x, -260.0, -40.0)
	_lunge = move_toward(_lunge, 0.0, 6.0 * delta)
	_yard.place_hero(_hero_x + LUNGE * _lunge * _lunge)
	var juice := "Strength" if Launch.host else "Juice on" if _juicy else "Juice OFF"
	_caption.title = "%s: %s hit" % [juice, BLOWS.keys()[_blow]]
	_caption.help = "Arrows: walk    Space: hit    1-5: strength    J: juice on/off    Tab: 2D/3D"


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept") or (event is InputEventMouseButton and event.pressed):
		_strike()
	elif event is InputEventKey and event.pressed and not event.echo:
		match event.keycode:
			KEY_J:
				_juicy = not _juicy or Launch.host != null
			KEY_TAB:
				_is_3d = not _is_3d
				_build_yard()
			KEY_1, KEY_2, KEY_3, KEY_4, KEY_5:
				_blow = event.keycode - KEY_1


func set_the_scene() -> void:
	Oomph.fire("fight_started")


func _strike() -> void:
	_lunge = 1.0
	_yard.place_hero(_hero_x + LUNGE)
	if _juicy and -_hero_x <= REACH + LUNGE:
		Oomph.fire("damaged", _yard.dummy, {"damage": BLOWS.values()[_blow]})


func _build_yard() -> void:
	if _yard:
		_yard.free()
	_yard = Yard3D.new() if _is_3d else Yard2D.new()
	add_child(_yard)


func _autoplay() -> void:
	for is_3d: bool in [false, true]:
		_is_3d = is_3d
		_build_yard()
		for blow: int in [-1, 1, 2, 4]:
			_juicy = blow >= 0 or Launch.host != null
			_blow = absi(blow)
			await get_tree().create_timer(0.25).timeout
			_strike()
			await get_tree().create_timer(0.45).timeout
	Oomph.fire("fight_ended")
	await get_tree().create_timer(0.8).timeout
	Launch.quit(self)

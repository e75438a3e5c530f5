extends Node
## A yard in which any signal can be played, with what each card of the gallery needs to show.

const Yard2D = preload("../common/yard_2d.gd")
const Yard3D = preload("../common/yard_3d.gd")

const HERO_X := -110.0
## These show only on something that moves.
const MOVING: Array[String] = [
	"trail", "ribbon", "lean", "dash", "drift", "hit_pause", "time_scale", "walk"
]
## A game would remove their target.
const FATAL: Array[String] = [
	"kill", "explosion", "shatter", "dissolve", "corpse", "enemy_killed", "boss_killed",
	"player_died", "death"
]
const PAYLOAD := {"damage": 12, "score": 100, "speed": 500, "lap": 2, "status": "burning"}

var yard: Node
## Whether the card `parameter` moves its parameter by itself.
var sweeps := true

var _label := Label.new()
var _chosen := ""
## How far the dummy has been pushed or has hopped, in pixels.
var _shift := Vector2.ZERO
var _dash := 0.0
var _played_s := 0.0


func _ready() -> void:
	Oomph.knockback.connect(_push.unbind(2))
	Oomph.emitted.connect(_hop.unbind(3))
	_label.text = "You have 1,250 gold. Well done!"
	_label.position = Vector2(20, 60)
	_label.hide()
	var layer := CanvasLayer.new()
	layer.add_child(_label)
	add_child(layer)


func _process(delta: float) -> void:
	_shift = _shift.lerp(Vector2.ZERO, 1.0 - exp(-6.0 * delta))
	_dash = move_toward(_dash, 0.0, 2.0 * delta)
	yard.place_dummy(_shift + Vector2(130.0 * sin(PI * _dash), 0))
	_played_s += delta
	if sweeps and _chosen == "parameter":
		Oomph.set_parameter("heat", pingpong(_played_s * 1.5, 1.0))


func build(is_3d: bool, is_day: bool, is_pixel_art: bool) -> void:
	if yard:
		yard.free()
	yard = Yard3D.new() if is_3d else Yard2D.new()
	yard.is_day = is_day
	if is_pixel_art and not is_3d:
		yard.sharpness = 0.5
	add_child(yard)
	yard.place_hero(HERO_X)
	_give_clip(yard.dummy)


func play(chosen: String) -> void:
	Oomph.stop_all()
	yard.dummy.show()
	_chosen = chosen
	_played_s = 0.0
	_dash = 1.0 if chosen in MOVING else 0.0
	_label.visible = chosen in ["count", "reveal", "fly"]
	var payload := PAYLOAD.merged({"source": yard.hero, "flat": yard is Node2D, "label": _label})
	Oomph.fire(chosen, yard.hero if chosen == "camera_lerp" else yard.dummy, payload)
	yard.dummy.visible = chosen not in FATAL


func _push() -> void:
	_shift.x = 50.0


func _hop() -> void:
	_shift.y = -30.0


func _give_clip(dummy: Node) -> void:
	var spin := Animation.new()
	spin.length = 0.4
	var track := spin.add_track(Animation.TYPE_VALUE)
	spin.track_set_path(track, ".:rotation" if dummy is Node2D else ".:rotation:z")
	spin.track_insert_key(track, 0.0, 0.0)
	spin.track_insert_key(track, spin.length, TAU)
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("spin", spin)
	dummy.add_child(player)

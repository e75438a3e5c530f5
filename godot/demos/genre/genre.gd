extends Node2D
## Dodge a bullet pattern. A graze fires the Oomph signal `graze` by itself.

const Caption = preload("../common/caption.gd")
const Launch = preload("../common/launch.gd")
## As in the design.
const ARENA := Vector2(640, 360)
const SPEED := 150.0

var _caption := Caption.new()
var _autoplay := Launch.plays_itself
var _time := 0.0
var _grazes := 0
var _hits := 0

@onready var _ship: Node2D = $Ship
@onready var _bullets: OomphBullets2D = $Bullets


func _ready() -> void:
	Launch.load_rules("res://demos/genre/juice.jsonc")
	add_child(_caption)
	_caption.help = "Arrows: move    Space: level layouts"
	_bullets.grazed.connect(func(_at: Vector2) -> void: _grazes += 1)
	_bullets.hit.connect(_on_hit)
	_bullets.finished.connect(_bullets.play)
	if _autoplay:
		get_tree().create_timer(4.0).timeout.connect(_show_levels)


func _process(delta: float) -> void:
	_time += delta
	var steer := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if _autoplay:
		steer = Vector2(cos(_time * 2.0), -0.3 * cos(_time)) * 0.6
	_ship.position = (_ship.position + steer * SPEED * delta).clamp(Vector2.ZERO, ARENA)
	_caption.title = "Grazes: %d    Hits: %d" % [_grazes, _hits]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		_show_levels()


func _show_levels() -> void:
	get_tree().change_scene_to_file("res://demos/genre/levels.tscn")


func _on_hit(_at: Vector2) -> void:
	_hits += 1
	Oomph.fire("player_hit", _ship)

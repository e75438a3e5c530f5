extends CharacterBody2D
## The player. The motor runs and jumps, and the combo times the sword; this gives them a body.

signal struck(area: Rect2, chain: int)

const Art := preload("art.gd")

const LAYER := 2
const ROLL_SPEED := 460.0
const REACH := 54.0

var motor := OomphPlatformer2D.new()
var combo := OomphCombo.new()

var _sprite := Art.sprite(Art.HERO, Vector2(25, 32))
var _facing := 1.0
var _safe_s := 0.0


func _init() -> void:
	collision_layer = LAYER
	floor_constant_speed = true
	motor.tuning = "demo"
	motor.jump_action = "jump"
	motor.left_action = "left"
	motor.right_action = "right"
	combo.input_actions = ["attack", "dodge"]
	combo.phase_started.connect(_on_phase_started)
	for part: Node in [Art.box(Rect2(-11, -32, 22, 32)), _sprite, motor, combo]:
		add_child(part)


func _physics_process(delta: float) -> void:
	_safe_s -= delta
	var heading := Input.get_axis("left", "right")
	if heading != 0.0 and combo.get_phase() != &"active":
		_facing = signf(heading)
	if Input.is_action_pressed("down"):
		motor.drop_through()
	if _is_rolling():
		velocity.x = _facing * ROLL_SPEED
	_sprite.flip_h = _facing < 0.0
	var lean := _facing * 0.5 if _is_rolling() else velocity.x * 0.0004
	_sprite.rotation = lerpf(_sprite.rotation, lean, minf(20.0 * delta, 1.0))
	queue_redraw()


func _draw() -> void:
	if combo.get_phase() != &"active" or _is_rolling():
		return
	var swing := clampf(combo.get_frame() / 4.0, 0.0, 1.0)
	var downward := -1.0 if combo.get_action() == &"backslash" else 1.0
	var spread := 0.25 if combo.get_action() == &"thrust" else 1.2
	var blade := PackedVector2Array()
	for step in 24:
		# Out along the crescent's edge, and back along its inside.
		var along := step / 12.0 if step <= 12 else (24 - step) / 12.0
		var radius := REACH if step <= 12 else REACH - sin(along * PI) * 20.0 / spread ** 0.5
		var angle := lerpf(-spread, spread * (2.0 * swing - 1.0) + 0.3, along) * downward
		blade.append(Vector2.from_angle(angle) * radius * Vector2(_facing, 0.6))
	draw_set_transform(Vector2(0, -18))
	draw_colored_polygon(blade, Art.PAPER)


func hurt(source: Node2D) -> void:
	if _safe_s > 0.0 or _is_rolling():
		return
	_safe_s = 0.5
	combo.interrupt()
	Oomph.fire("hurt", self, {"source": source, "position": position + Vector2(0, -16)})


func _is_rolling() -> bool:
	return combo.get_action() == &"roll" and combo.get_phase() == &"active"


func _on_phase_started(action: StringName, phase: StringName, chain: int) -> void:
	if phase == &"active" and action != &"roll":
		Oomph.fire("swing", self)
		struck.emit(Rect2(position + Vector2(0, -44), Vector2(_facing * REACH, 44)).abs(), chain)

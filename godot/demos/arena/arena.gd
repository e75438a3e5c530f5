extends Node2D
## A level of the arena shooter: three waves, or the boss. How it all feels is in juice/.

const Boss := preload("boss.gd")
const Controls := preload("controls.gd")
const Ending := preload("../common/ending.gd")
const Field := preload("field.gd")
const Ground := preload("ground.gd")
const Hud := preload("hud.gd")
const Launch := preload("../common/launch.gd")
const Pilot := preload("pilot.gd")
const Run := preload("run.gd")
const FIRST_LEVEL := "res://demos/arena/arena.tscn"
const BOSS_LEVEL := "res://demos/arena/lair.tscn"
## Each letter is a foe, and each space a rest.
const WAVES: Array[String] = [
	"ooo oooo ooooo",
	"oo>> ooooH >>ooo oooo",
	"Hoooo >>>ooo Hoooo >>oooo oooooo",
]
const LETTERS: Dictionary[String, String] = {"o": "drone", ">": "dart", "H": "hulk"}

@export var has_boss := false

var field := Field.new()
var hud := Hud.new()

var _mood := "explore"
var _ambience := 0
var _is_over := false


func _ready() -> void:
	get_tree().physics_interpolation = true
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	if not Run.is_under_way:
		Run.begin()
	add_child(Ground.new(Color("ff5c7a") if has_boss else Color("4d9fff")))
	add_child(Pilot.new(field) if Launch.plays_itself else Controls.new(field.ship))
	add_child(field)
	add_child(hud)
	hud.ship = field.ship
	field.ship.position.y = 90.0 if has_boss else 0.0
	field.ship.reset_physics_interpolation()
	field.ship.died.connect(_lose)
	_add_camera()
	await _pause(0.1)
	set_the_scene()
	if has_boss:
		_fight_boss()
	else:
		_fight_waves()


func _exit_tree() -> void:
	get_tree().physics_interpolation = false


func _process(delta: float) -> void:
	field.step(delta)


func _unhandled_input(event: InputEvent) -> void:
	if Controls.is_press(event, KEY_TAB, JOY_BUTTON_Y):
		Run.choose_tier(Run.tier + 1)
		set_the_scene()
	elif _is_over and Controls.is_press(event, KEY_ENTER, JOY_BUTTON_START):
		_is_over = false
		Run.score = 0
		Run.gems = 0
		Oomph.transition("level", FIRST_LEVEL)


func _add_camera() -> void:
	var camera := OomphCamera2D.new()
	var view := Field.Actor.BOUNDS.grow(36.0)
	camera.tuning = "arena"
	camera.target = field.ship
	camera.limit_left = int(view.position.x)
	camera.limit_top = int(view.position.y)
	camera.limit_right = int(view.end.x)
	camera.limit_bottom = int(view.end.y)
	add_child(camera)


func set_the_scene() -> void:
	Oomph.stop(_ambience)
	_ambience = Oomph.fire("level_entered")
	_set_mood(_mood)


func _set_mood(mood: String) -> void:
	_mood = mood
	Oomph.fire("mood_changed", {"mood": mood})


func _fight_waves() -> void:
	await _pause(0.8)
	for wave in range(Run.first_wave, WAVES.size()):
		hud.status = "Wave %d of %d" % [wave + 1, WAVES.size()]
		Oomph.fire("wave_started", {"wave": wave + 1})
		_set_mood("combat")
		await _pause(0.8)
		for letter in WAVES[wave]:
			if letter != " ":
				field.spawn(LETTERS[letter])
			await _pause(0.9 if letter == " " else 0.1)
		if not field.foes.is_empty():
			await field.cleared
		await _pause(0.6)
	if field.ship.hearts > 0:
		field.sweep()
		_set_mood("explore")
		Oomph.fire("level_cleared", field.ship)
		await _pause(2.0)
		Oomph.transition("level", BOSS_LEVEL)


func _fight_boss() -> void:
	await _pause(1.1)
	var boss := Boss.new()
	boss.position = Vector2(0, -60)
	field.add_child(boss)
	hud.boss = boss
	hud.status = "The Warden"
	_set_mood("boss")
	Oomph.fire("boss_appeared", boss)
	await _pause(2.2)
	field.enlist(boss)
	boss.called_for_help.connect(field.spawn)
	await boss.died
	field.sweep()
	if field.ship.hearts > 0:
		_win(boss)


func _win(boss: Boss) -> void:
	_set_mood("silence")
	Oomph.fire("boss_crumbled", boss)
	await _pause(1.3)
	Oomph.fire("boss_killed", boss)
	boss.queue_free()
	await _pause(1.0)
	Oomph.fire("game_won", field.ship, {"score": Run.score})
	hud.status = "You won. Enter or Start plays again"
	_is_over = true
	if Launch.plays_itself:
		await _pause(4.5)
		Ending.quit(self, "with %d points and %d deaths" % [Run.score, Run.deaths])


func _lose() -> void:
	Run.deaths += 1
	hud.status = "Try again"
	_set_mood("silence")
	await _pause(1.4)
	Oomph.transition("level", scene_file_path)


## A tween dies with the level, as a tree's timer would not.
func _pause(seconds: float) -> Signal:
	return create_tween().tween_interval(seconds).finished

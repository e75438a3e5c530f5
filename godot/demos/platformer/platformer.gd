extends Node2D
## A short course on which each of the motor's aids can be switched off, to feel what it does.

const Autoplay := preload("autoplay.gd")
const Backdrop := preload("backdrop.gd")
const Brute := preload("brute.gd")
const Controls := preload("controls.gd")
const Hero := preload("hero.gd")
const Launch := preload("../common/launch.gd")
const Level := preload("level.gd")
const Switches := preload("switches.gd")
const Trace := preload("trace.gd")

const SCREEN := Vector2i(960, 540)

var hero: Hero
var level := Level.new()
var camera := OomphCamera2D.new()
var switches: Switches

var _checkpoint := Level.START
var _projects_screen: Vector2i


func _ready() -> void:
	Launch.load_rules("res://demos/platformer/juice.jsonc")
	Controls.register()
	get_tree().physics_interpolation = true
	_projects_screen = get_window().content_scale_size
	get_window().content_scale_size = SCREEN

	hero = Hero.new()
	hero.position = _checkpoint
	level.checkpoint_reached.connect(func(place: Vector2) -> void: _checkpoint = place)
	var brute := Brute.new(hero)
	brute.position = Level.ARENA
	switches = Switches.new(hero.motor, camera)

	camera.target = hero
	camera.tuning = "demo"
	camera.target_group = Brute.FIGHTING
	camera.limit_left = int(Level.BOUNDS.position.x)
	camera.limit_top = int(Level.BOUNDS.position.y)
	camera.limit_right = int(Level.BOUNDS.end.x)
	camera.limit_bottom = int(Level.BOUNDS.end.y)

	for part: Node in [Backdrop.new(), level, Trace.new(hero), brute, hero, camera, switches]:
		add_child(part)
	if Launch.plays_itself:
		await play_itself()
		Launch.quit(self)


func _exit_tree() -> void:
	get_tree().physics_interpolation = false
	get_window().content_scale_size = _projects_screen


func _physics_process(_delta: float) -> void:
	if hero.position.y > Level.BOUNDS.end.y + 40.0:
		Oomph.fire("death", hero)
		hero.position = _checkpoint
		hero.reset_physics_interpolation()
		hero.motor.reset()
		camera.snap()


func play_itself() -> void:
	var autoplay := Autoplay.new()
	add_child(autoplay)
	await autoplay.play(hero, level.ferry)

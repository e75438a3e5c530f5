extends Node3D
## What the 3D levels extend: daylight, a caption, and physics interpolation while they last.

const Caption := preload("caption.gd")
const Ending := preload("ending.gd")
const Guide := preload("guide.gd")
const Launch := preload("launch.gd")
const Models := preload("models.gd")
const Walker := preload("walker.gd")

var caption := Caption.new()


## A game sets this in its project. Meshes that are added before it is set lose their places.
func _enter_tree() -> void:
	get_tree().physics_interpolation = true


func _exit_tree() -> void:
	get_tree().physics_interpolation = false


## Call it once the level is built. `plays` takes a guide, and is for `--autoplay`.
func begin(walker: Walker, plays: Callable) -> void:
	Models.light(self, true, 30.0)
	add_child(walker)
	add_child(caption)
	if Launch.plays_itself:
		var guide := Guide.new(walker)
		add_child(guide)
		await guide.pause(0.5)
		plays.call(guide)

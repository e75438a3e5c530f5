extends Node2D
## Prints what an exported game finds. A comment that names OomphCombo is no use of it.

const FILES := [
	"hit.wav",
	"raw/tail.wav",
	"mark.svg",
	"burst.tscn",
	"glow.svg",
	"designs/caves.jsonc",
	"secret.jsonc"
]
## What follows "Oomph" in the name of each class that games may use.
const CLASSES := (
	"Area2D Area3D Bullets2D Camera2D Combo " + "JumpGrace Layout Platformer2D State Trigger"
)


func _ready():
	var signals := Oomph.get_signals()
	signals.sort()
	print("signals ", " ".join(signals))
	print("has ", " ".join(FILES.filter(exists)))
	print("tools ", exists("addons/oomph/tools/probe.gd"))
	print("workbench ", has_class("Workbench"))
	var missing := Array(CLASSES.split(" ")).filter(func(it): return not has_class(it))
	print("missing classes ", missing)
	if has_class("Layout"):
		var level = ClassDB.class_call_static("Oomph" + "Layout", "generate", "res://designs/caves.jsonc")
		print("layout ", level.get_size() > Vector2i.ONE)
	print("autoloads ", " ".join(autoloads()))
	print("members ", " ".join(members()))
	await get_tree().process_frame
	var handle := Oomph.fire("hit", self, {"damage": 1})
	await get_tree().process_frame
	print("spawned ", get_tree().has_group("bursts"))
	print("awaited ", await Oomph.wait(handle))
	Oomph.fire("inherited", self)
	await Oomph.finished
	Oomph.restore_state(Oomph.save_state())
	Oomph.set_comfort("reduced_motion", true)
	print("comfort ", Oomph.get_comfort("reduced_motion"))
	Early.travel()


func has_class(ending: String) -> bool:
	return ClassDB.class_exists("Oomph" + ending)


func exists(file: String) -> bool:
	return ResourceLoader.exists("res://" + file) or FileAccess.file_exists("res://" + file)


func autoloads() -> Array:
	var names := ProjectSettings.get_property_list().map(func(it): return it.name)
	return names.filter(func(it): return it.begins_with("autoload/")).map(
		func(it): return it.get_file()
	)


## What Oomph has and a Node has not. A method has its counts of arguments and of defaults.
func members() -> Array:
	var found := []
	for method in Oomph.get_method_list():
		if method.name != "free" and not ClassDB.class_has_method("Node", method.name):
			found.append("%s/%d/%d" % [method.name, method.args.size(), method.default_args.size()])
	for event in Oomph.get_signal_list():
		if not has_signal(event.name):
			found.append("%s/%d" % [event.name, event.args.size()])
	for property in Oomph.get_property_list():
		if property.type != TYPE_NIL and property.name not in self:
			found.append(property.name)
	found.sort()
	return found.filter(func(it): return it[0] not in "_@")

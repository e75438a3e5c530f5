extends Node
## Reads the trace in every frame, and says which kinds of effect have left their mark in it.

## For each kind, the places in the trace of which one must have left its rest.
const MARKS := {
	"hit_pause": "time_scale",
	"time_scale": "time_scale",
	"camera_shake": "camera/trauma",
	"camera_kick": "camera/offset",
	"camera_zoom": "camera/zoom",
	"camera_lerp": "camera/pan",
	"camera_spring": "camera/zoom",
	"camera_bob": "camera/shift",
	"camera_roll": "camera/rotation_deg",
	"camera_recoil": "camera/rotation_deg",
	"flash_overlay": "overlay/alpha",
	"screen_fade": "fade/alpha",
	"screen_effect": "screen_effects",
	"banner": "banner/alpha",
	"hit_flash": "targets/flash replicas/flash",
	"tint": "targets/tint",
	"blink": "targets/hidden",
	"squash": "targets/scale",
	"punch": "targets/offset targets/rotation_deg",
	"vibrate": "targets/offset",
	"resize": "targets/scale",
	"fade": "targets/opacity",
	"slide": "targets/offset",
	"spring": "targets/scale targets/offset targets/slant",
	"sway": "targets/offset",
	"trail": "ghosts",
	"ribbon": "triangles",
	"outline": "replicas/outline",
	"dissolve": "replicas/dissolve",
	"shatter": "replicas/pieces",
	"tilt": "targets/tilt",
	"count": "targets/count",
	"reveal": "targets/revealed",
	"particle_emit": "particles",
	"popup": "popups",
	"decal": "decals",
	"corpse": "replicas/target",
	"slash": "triangles",
	"flipbook": "particles",
	"light_flash": "lights",
	"spawn": "spawns",
	"fly": "flyers",
	"play_sound": "commands/play_sound",
	"audio_duck": "duck_db",
	"audio_filter": "audio_filters",
	"music_state": "commands/play_stem",
	"music_layers": "commands/fade_sound",
	"rumble": "rumble",
	"knockback": "commands/knockback",
	"property": "commands/property",
	"emit": "commands/emit",
	"call": "commands/call",
	"animate": "commands/animate",
}
const ONE_AT_REST := ["time_scale", "zoom", "scale"]

var seen := {}


## The kinds of effect that rule text names.
static func kinds_in(rules: String) -> Array:
	var found := RegEx.create_from_string(r'(?<!"trigger": ){ "type": "(\w+)"').search_all(rules)
	return found.map(func(it): return it.get_string(1))


func _process(_delta):
	var line: Dictionary = JSON.parse_string(Oomph.trace_line())
	line.targets = line.targets.values()
	for command in line.commands:
		seen["commands/" + command.type] = true
	for key in line:
		_note(key, line[key])


func saw(kind: String) -> bool:
	return Array(MARKS[kind].split(" ")).any(func(path): return path in seen)


## The kinds in rule text that have left no mark. A `play` shows only by the rule that it runs.
func missed(rules: String) -> Array:
	return kinds_in(rules).filter(func(kind): return kind != "play" and not saw(kind))


func _note(path: String, value):
	if value is Dictionary:
		for key in value:
			_note(path + "/" + key, value[key])
	elif value is Array:
		for part in value:
			_note(path, part)
	elif (value is bool or value is float) and float(value) != float(path.get_file() in ONE_AT_REST):
		while path:
			seen[path] = true
			path = path.get_base_dir()

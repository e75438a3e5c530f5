extends RefCounted
## Loads the editor's text, with the page's switches laid over it.

## Oomph loads rules from files alone. site/problems.js looks for the first one's name in errors.
const EDITED := "user://playground/edited.jsonc"
const SWITCHES := "user://playground/switches.jsonc"
const SILENCE := "user://playground/silence.jsonc"
const MUSIC := "res://demos/music.jsonc"
const OURS := "playground_"

## The signals that it has rules for.
var signals: Array = []
## The text and the switches that are in force.
var laid: Array = []

## The last wish whose text loaded.
var _good := {}
var _is_loaded := false


## Starts on another entry, whose own text is what plays if a link's text has an error.
func begin(wish: Dictionary) -> void:
	# Rules with no parameters make Oomph forget those that the last entry set.
	_load("{}", wish)
	_good = wish.merged({"text": wish.original}, true)
	laid = []


## Loads the wished text. If that has an error, nothing changes.
func try(wish: Dictionary) -> bool:
	_is_loaded = _load(wish.text, wish)
	if _is_loaded:
		_good = wish
	return _is_loaded


## After `try`: goes back to the last good text if need be, and silences it if the juice is off.
func settle(wish: Dictionary) -> void:
	var wanted := [_good.text, wish.style, wish.music, wish.juice]
	if not _is_loaded and wanted == laid:
		return
	if not _is_loaded:
		_load(_good.text, wish)
	laid = wanted
	signals = Array(Oomph.get_signals()).filter(_is_theirs)
	if not wish.juice:
		_silence(_good.ids, _good.transitions)


## The wished signal if it has a rule, or else the first that has.
func choose(wished: String) -> String:
	return wished if wished in signals else signals[0] if signals else ""


## Ends all that is playing, the music too.
func hush() -> void:
	Oomph.stop_all()
	if laid:
		Oomph.fire(OURS + "hush")


func _is_theirs(signal_name: String) -> bool:
	return not signal_name.begins_with(OURS)


func _load(text: String, wish: Dictionary) -> bool:
	var hush_rule := _rule(OURS + "hush", {"type": "music_state", "state": "off", "fade_s": 0.1})
	var switches := {"extends": [EDITED], "rules": [hush_rule]}
	if wish.style:
		switches.settings = {"style": wish.style}
	if wish.music:
		switches.extends.push_front(MUSIC)
		switches.rules.append(_rule(OURS + "music", {"type": "music_state", "state": "boss"}))
	_write(EDITED, text)
	_write(SWITCHES, JSON.stringify(switches))
	return Oomph.load_rules(SWITCHES)


## Tunings and parameters stay, so the game plays as it did. Each signal keeps an empty rule, since
## Oomph warns of one that has none.
func _silence(ids: Array, transitions: Array) -> void:
	var silence := {"rules": [], "transitions": {}}
	for id: String in ids:
		silence.rules.append({"id": id, "trigger": OURS + "never", "effect": []})
	for signal_name: String in signals:
		silence.rules.append({"id": OURS + "no_" + signal_name, "trigger": signal_name, "effect": []})
	for transition: String in transitions:
		silence.transitions[transition] = {}
	_write(SILENCE, JSON.stringify(silence))
	Oomph.add_rules(SILENCE)


func _rule(signal_name: String, effect: Dictionary) -> Dictionary:
	return {"id": signal_name, "trigger": signal_name, "effect": effect}


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)

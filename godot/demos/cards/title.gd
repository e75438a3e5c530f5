extends ColorRect
## The title and its options. The node `Feel` gives the buttons their juice.

const Launch = preload("../common/launch.gd")
const Pilot = preload("pilot.gd")

static var _is_juicy := not "--plain" in OS.get_cmdline_user_args()


func _ready() -> void:
	_set_juice(_is_juicy)
	%Juice.button_pressed = _is_juicy
	%Still.button_pressed = Oomph.get_comfort("reduced_motion")
	%Volume.value = AudioServer.get_bus_volume_linear(0)
	%Juice.visible = not Launch.host
	%Still.visible = not Launch.host
	Oomph.fire("ui_open", %Menu)
	%Play.grab_focus()
	if Launch.plays_itself and not get_tree().root.has_node("Pilot"):
		get_tree().root.add_child.call_deferred(Pilot.new())


func _swap(old: Control, new: Control, first: Control) -> void:
	await Oomph.wait(Oomph.fire("ui_close", old))
	old.hide()
	new.show()
	Oomph.fire("ui_open", new)
	first.grab_focus()


func _show_options() -> void:
	_swap(%Menu, %Options, %Volume)


func _show_menu() -> void:
	_swap(%Options, %Menu, %ShowOptions)


func _play() -> void:
	Oomph.transition("to_table", "res://demos/cards/table.tscn", {"target": %Play})


func _quit() -> void:
	Launch.quit(self)


func _set_volume(volume: float) -> void:
	AudioServer.set_bus_volume_linear(0, volume)


func _set_still(is_still: bool) -> void:
	Oomph.set_comfort("reduced_motion", is_still)


func _set_juice(is_juicy: bool) -> void:
	_is_juicy = is_juicy
	Launch.load_rules("res://demos/cards/%s.jsonc" % ("juice" if is_juicy else "plain"))

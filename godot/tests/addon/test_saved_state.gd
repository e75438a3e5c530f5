extends OomphTest
## A state lives in memory only. One that went through a file is refused, and changes nothing.

## What `var_to_str` made of a state in version 1.
const STORED := 'Object(OomphState,"script":null)'


func test_a_state_that_version_1_wrote_to_a_file_is_refused_with_the_reason():
	rule({"type": "camera_shake", "duration_s": 1})
	var handle := Oomph.fire("hit")
	await frames(2)
	var state = str_to_var(STORED)
	check_logged("OomphState")
	Oomph.restore_state(state)
	await frames(2)
	check_logged("lives in memory only")
	check(Oomph.is_running(handle), "what was running plays on")


func test_a_restore_leaves_the_rules_the_comfort_settings_and_the_speed():
	rule({"type": "camera_shake", "duration_s": 1})
	var state := Oomph.save_state()
	rules({"id": "later", "trigger": "later", "effect": []})
	Oomph.set_comfort("rumble", 0.25)
	Oomph.game_time_scale = 0.5
	Oomph.restore_state(state)
	await frames(2)
	check_eq(Oomph.get_signals(), PackedStringArray(["later"]))
	check_eq([Oomph.get_comfort("rumble"), Oomph.game_time_scale], [0.25, 0.5])
	Oomph.set_comfort("rumble", 1.0)
	Oomph.game_time_scale = 1.0

extends OomphTest
## The built-in sword, played through real input actions.

var combo: OomphCombo
var tick := 0
var events := []


func _ready():
	rules({"rules": []})


func make_combo():
	for action in ["attack", "dodge"]:
		if not InputMap.has_action(action):
			InputMap.add_action(action)
	combo = OomphCombo.new()
	combo.input_actions = ["attack", "dodge"]
	combo.phase_started.connect(
		func(action, phase, chain): events.append("%d %s %s %d" % [tick, action, phase, chain])
	)
	combo.action_ended.connect(func(action): events.append("%d %s ended" % [tick, action]))
	add(Node2D.new()).add_child(combo)


## Holds each action for the tick that it is keyed by.
func play(presses: Dictionary):
	await get_tree().physics_frame
	events.clear()
	tick = 0
	while tick < 60:
		if tick in presses:
			Input.action_press(presses[tick])
		await get_tree().physics_frame
		if tick in presses:
			Input.action_release(presses[tick])
		tick += 1


func second_start(presses: Dictionary) -> Array:
	await play(presses)
	return events.filter(func(event): return "anticipation" in event).slice(1)


func test_phases_start_on_their_ticks():
	make_combo()
	await play({0: "attack"})
	check_eq(
		events,
		["0 slash anticipation 1", "2 slash active 1", "6 slash recovery 1", "18 slash ended"]
	)


func test_the_cancel_window_has_exact_edges():
	make_combo()
	check_eq(await second_start({0: "attack", 8: "attack"}), ["9 backslash anticipation 2"])
	check_eq(await second_start({0: "attack", 9: "attack"}), ["9 backslash anticipation 2"])
	check_eq(await second_start({0: "attack", 25: "attack"}), ["25 backslash anticipation 2"])
	check_eq(await second_start({0: "attack", 26: "attack"}), ["26 slash anticipation 1"])


func test_a_press_waits_nine_ticks_and_no_longer():
	make_combo()
	check_eq(await second_start({0: "dodge", 12: "attack"}), ["21 slash anticipation 1"])
	check_eq(await second_start({0: "dodge", 11: "attack"}), [])


func test_code_starts_interrupts_and_spends():
	make_combo()
	combo.tuning = "brute"
	check_eq([combo.start("nonsense"), combo.start("smash")], [false, true])
	check_eq([combo.get_action(), combo.get_phase()], [&"smash", &"anticipation"])
	combo.press("taunt")
	check_eq([combo.spend("taunt"), combo.spend("taunt")], [true, false])
	combo.interrupt()
	await get_tree().physics_frame
	await get_tree().physics_frame
	check_eq([combo.get_action(), events], [&"", ["0 smash anticipation 1", "0 smash ended"]])

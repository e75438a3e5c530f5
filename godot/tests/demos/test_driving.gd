extends OomphTest
## The driving demo.

const SIGNALS := ["boost", "drift", "wall_hit", "item", "lap", "finish"]


func test_a_race_plays_every_rule_of_the_profile_and_the_view_opens_with_speed():
	var demo = add(load("res://demos/driving/driving.tscn").instantiate())
	var fired := {}
	var echo := func(it): return {"id": it, "trigger": it, "effect": {"type": "emit", "name": it}}
	write(RULES_PATH, JSON.stringify({"rules": SIGNALS.map(echo)}))
	Oomph.add_rules(RULES_PATH)
	Oomph.emitted.connect(func(signal_name, _target, _payload): fired[str(signal_name)] = true)
	Input.action_press("ui_up", 0.05)
	await frames(30)
	check(demo.car.speed > 0.0 and trace().camera.zoom == 1.0, "slow: %s" % trace().camera)
	Input.action_release("ui_up")
	demo.has_pilot = true
	var widest := 1.0
	for frame in 3000:
		await frames(1)
		widest = minf(widest, trace().camera.zoom)
		if demo.lap > demo.LAPS:
			break
	await frames(2)
	check(widest < 0.81, "fast: %s" % widest)
	for signal_name in SIGNALS:
		check(fired.has(signal_name), signal_name)

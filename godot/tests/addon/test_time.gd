extends OomphTest

const FRAME := 1.0 / 60.0


class Counter:
	extends Node
	var deltas := []

	func _process(delta):
		deltas.append(delta)

	func frozen() -> int:
		return deltas.filter(func(delta): return delta < 1e-5).size()


func test_a_pause_of_four_frames_freezes_exactly_four():
	rule({"type": "hit_pause", "frames": 4})
	var counter = add(Counter.new())
	Oomph.fire("hit")
	await frames(10)
	check_eq(counter.frozen(), 4)
	check_eq(Engine.time_scale, 1.0)

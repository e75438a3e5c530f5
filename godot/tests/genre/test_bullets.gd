extends OomphTest

## One bullet of radius 4 falls from (100, 0) at 120 px/s, through an arena 200 px high.
const DROP := {
	"kind": "bullets",
	"arena": [200, 200],
	"emitters": [{"type": "fixed", "at": [100, 0], "volleys": 1}],
}
const CORNER := Vector2(50, 20)

var player: Node2D
var bullets: OomphBullets2D
var seen := []


func _start(player_at: Vector2, design := DROP):
	rules({"rules": [{"id": "g", "trigger": "graze", "effect": {"type": "emit", "name": "near"}}]})
	write("user://pattern.jsonc", JSON.stringify(design))
	player = add(Node2D.new(), {"position": CORNER + player_at})
	var properties := {"design": "user://pattern.jsonc", "target": player, "position": CORNER}
	bullets = add(OomphBullets2D.new(), properties)
	bullets.hit.connect(func(at): seen.append(["hit", at.round()]))
	bullets.grazed.connect(func(at): seen.append(["grazed", at.round()]))
	bullets.finished.connect(func(): seen.append("finished"))


func _on_emitted(_name, target, payload):
	seen.append([target, payload.position.round(), payload.direction.round()])


func test_bullets_come_in_batches():
	var ring := {"type": "ring", "at": [100, 100], "count": 4, "radius": 6}
	_start(Vector2.ZERO, {"kind": "bullets", "emitters": [DROP.emitters[0], ring]})
	bullets.advance(0.25)
	var rounded := Array(bullets.get_positions()).map(func(at): return Vector2i(at.round()))
	var ring_cells := [Vector2i(100, 130), Vector2i(70, 100), Vector2i(100, 70), Vector2i(130, 100)]
	check_eq(rounded, [Vector2i(100, 30)] + ring_cells)
	check_near(bullets.get_velocities()[2], Vector2(-120, 0), 0.001)
	check_eq(Array(bullets.get_radii()), [4.0, 6.0, 6.0, 6.0, 6.0])
	check_eq(Array(bullets.get_emitters()), [0, 1, 1, 1, 1])
	check_eq(bullets.count_touching(Vector2(100, 100), 24.5), 4)
	check_eq(bullets.count_touching(Vector2(100, 100), 23.5), 0)


func test_a_graze_fires_an_oomph_signal_on_the_target():
	_start(Vector2(115, 60))
	Oomph.emitted.connect(_on_emitted)
	await frames(130)
	var at := CORNER + Vector2(100, 60)
	check_eq(seen, [["grazed", at], [player, at, Vector2.DOWN], "finished"])
	check(not bullets.is_playing(), "it has stopped")


func test_a_hit_is_no_graze():
	_start(Vector2(103, 60))
	await frames(40)
	check_eq(seen, [["hit", CORNER + Vector2(100, 54)], "finished"])


func test_bullets_keep_the_games_time():
	_start(Vector2.ZERO)
	Oomph.game_time_scale = 0.5
	await frames(3)
	var before := bullets.get_positions()[0]
	await frames(30)
	check_near(bullets.get_positions()[0] - before, Vector2(0, 30), 0.01)


func test_a_freed_target_is_not_hit():
	_start(Vector2(100, 60))
	await frames(5)
	player.free()
	await frames(130)
	check_eq(seen, ["finished"])


func test_a_handler_may_restart_the_pattern_and_free_the_target():
	_start(Vector2(100, 60), {"kind": "bullets", "emitters": [DROP.emitters[0], DROP.emitters[0]]})
	bullets.hit.connect(func(_at): bullets.play())
	bullets.hit.connect(func(_at): player.free())
	bullets.advance(1.0)
	check_eq(seen.size(), 1, "the second bullet belongs to the run that was stopped")
	check(bullets.is_playing() and bullets.get_positions().is_empty(), "it starts afresh")


func test_a_seed_decides_the_jitter():
	_start(Vector2.ZERO, {"kind": "bullets", "emitters": [{"type": "ring", "jitter_deg": 9}]})
	var runs := []
	for run_seed in [-5, 6, -5]:
		bullets.play(run_seed)
		bullets.advance(0.2)
		runs.append(bullets.get_positions())
	check(runs[0] == runs[2] and runs[0] != runs[1])


func test_wild_values_do_no_harm():
	_start(Vector2(100, 60))
	bullets.advance(NAN)
	bullets.advance(-1.0)
	bullets.scale = Vector2.ZERO
	bullets.colors = []
	await frames(3)
	check(bullets.get_positions()[0].is_finite())


func test_a_faulty_design_is_reported_and_changes_nothing():
	_start(Vector2.ZERO)
	write("user://faulty.jsonc", '{"kind": "bullets",\n"emitters": [{"type": "rign"}]}')
	check(not bullets.load_design("user://faulty.jsonc"))
	check_logged("faulty.jsonc:2")
	check(not bullets.load_design("user://absent.jsonc"))
	check_logged("cannot read `user://absent.jsonc`")
	check(not bullets.load_design({"kind": "layout", "generator": {"type": "caves"}}))
	check_logged("is `layout`, but `bullets` is needed")
	check(bullets.is_playing())
	add(OomphBullets2D.new()).play()
	check_logged("no bullets to play")


func test_a_handler_may_free_the_level():
	var twice := DROP.duplicate(true)
	twice.emitters.append(twice.emitters[0])
	_start(Vector2(100, 60), twice)
	var level = add(Node2D.new())
	bullets.reparent(level)
	bullets.hit.connect(func(_at): level.free())
	await frames(60)
	check(not is_instance_valid(bullets))
	check_eq(seen.filter(func(it): return it[0] == "hit").size(), 1)
	# Godot says this of any node that is freed in its own signal.
	messages.take("while a signal is being emitted")

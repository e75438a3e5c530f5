extends OomphTest


class Enemy:
	extends Sprite2D
	signal hurt(damage: float)


func _trigger(properties: Dictionary, parent: Node) -> Node:
	properties.merge({"source_signal": "hurt", "fires": "hit"})
	return add(OomphTrigger.new(), properties, parent)


func test_it_fires_at_its_parent_with_the_arguments():
	rule([{"type": "camera_shake", "trauma": "@signal.damage"}, {"type": "hit_flash"}])
	add(Camera2D.new())
	var enemy: Enemy = add(Enemy.new())
	var trigger := _trigger({}, enemy)
	enemy.hurt.emit(0.7)
	await frames(1)
	check_near(trace().camera.trauma, 0.7, 1e-4, "the payload")
	check_eq(trace().targets.keys(), [str(enemy.get_instance_id())], "the target")
	trigger.free()
	check(not enemy.hurt.has_connections(), "it lets go")


func test_the_source_and_the_target_can_be_other_nodes_and_can_change():
	rule({"type": "hit_flash"})
	var enemy: Enemy = add(Enemy.new(), {"name": "Enemy"})
	var icon: Node = add(Sprite2D.new(), {"name": "Icon"})
	var trigger := _trigger({"source": ^"../Enemy"}, self)
	trigger.target = ^"../Icon"
	enemy.hurt.emit(1.0)
	await frames(1)
	check_eq(trace().targets.keys(), [str(icon.get_instance_id())], "the target")
	icon.free()
	enemy.hurt.emit(1.0)
	trigger.free()


func test_it_fires_as_its_parent_leaves():
	rule({"type": "camera_shake", "trauma": 0.5})
	add(Camera2D.new())
	var enemy: Enemy = add(Enemy.new())
	_trigger({"source_signal": "tree_exiting"}, enemy)
	enemy.free()
	await frames(1)
	check_near(trace().camera.trauma, 0.5, 1e-4, "trauma")


func test_a_wrong_signal_is_reported():
	rule({"type": "hit_flash"})
	_trigger({"source_signal": "hrut"}, add(Enemy.new()))
	check_logged("Set Source Signal")

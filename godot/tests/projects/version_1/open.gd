extends SceneTree
## Opens the files beside it, which are as version 1 stored them and are never edited.


func _initialize():
	var wrong := []
	DirAccess.copy_absolute("res://comfort.cfg", "user://oomph_comfort.cfg")
	var comfort := ConfigFile.new()
	comfort.load("res://comfort.cfg")
	for setting in comfort.get_section_keys("comfort"):
		if Oomph.get_comfort(setting) != comfort.get_value("comfort", setting):
			wrong.append(setting)
	var scene: PackedScene = load("res://nodes.tscn")
	var stored := scene.get_state()
	var opened := scene.instantiate()
	for index in stored.get_node_count():
		var node := opened.get_node(stored.get_node_path(index))
		if node.get_class() != stored.get_node_type(index):
			wrong.append(node.name)
		for nth in stored.get_node_property_count(index):
			var property := stored.get_node_property_name(index, nth)
			if node.get(property) != stored.get_node_property_value(index, nth):
				wrong.append("%s:%s" % [node.name, property])
	opened.free()
	Oomph.load_rules("shooter")
	await process_frame
	await process_frame
	print("all is as it was stored" if wrong.is_empty() else "lost: %s" % [wrong])
	quit()

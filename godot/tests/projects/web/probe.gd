extends Node
## The main scene of the web tests. Its last argument names the script to run.


func _ready():
	var path := "res://%s.gd" % OS.get_cmdline_user_args()[-1]
	var script: GDScript = load(path)
	if script.get_instance_base_type() == "SceneTree":
		# A release template takes no --script.
		get_tree().set_script(script)
		get_tree().call_deferred("_initialize")
	else:
		get_tree().root.add_child.call_deferred(script.new())

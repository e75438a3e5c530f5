extends SceneTree
## Prints what scripts and scenes can rely on in the addon, a fact a line, each after "fact ".
##
## A later version may add facts and never lose one. So a method has a line for each number of
## arguments that it takes, and a class one for each ancestor.

const ADDON := "res://addons/oomph/"
## These serve the addon's own scripts, and change with them. No manual has named them.
const INTERNAL := ["OomphDriver", "OomphSnapshot", "OomphWait", "OomphWorkbench"]


func _initialize():
	for type in ClassDB.get_class_list():
		if is_ours(type) and type not in INTERNAL:
			describe_class(type)
	for script in ProjectSettings.get_global_class_list():
		if script.path.begins_with(ADDON):
			describe_script(script["class"], load(script.path))
	for file in DirAccess.get_files_at(ADDON):
		if file.ends_with(".tscn"):
			var node: Node = load(ADDON + file).instantiate()
			fact("%s is a scene of %s" % [ADDON + file, node.get_script().get_global_name()])
			node.free()
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("oomph/"):
			fact("setting %s = %s" % [setting.name, text(ProjectSettings.get(setting.name))])
	for singleton in Engine.get_singleton_list():
		if is_ours(singleton):
			fact("%s is a singleton" % singleton)
	quit()


func is_ours(type: String) -> bool:
	return ClassDB.class_exists(type) and ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION


func describe_class(type: String) -> void:
	describe_ancestors(type, ClassDB.get_parent_class(type))
	var made: Object = ClassDB.instantiate(type) if can_make(type) else null
	if made:
		fact("%s.new()" % type)
	var declarer := type
	while is_ours(declarer):
		for method in ClassDB.class_get_method_list(declarer, true):
			describe_method(type, method)
		for property in ClassDB.class_get_property_list(declarer, true):
			describe_property(type, property, made)
		for it in ClassDB.class_get_signal_list(declarer, true):
			fact("%s signal %s(%s)" % [type, it.name, ", ".join(it.args.map(type_of))])
		for it in ClassDB.class_get_integer_constant_list(declarer, true):
			fact("%s.%s = %d" % [type, it, ClassDB.class_get_integer_constant(declarer, it)])
		declarer = ClassDB.get_parent_class(declarer)
	if made and not made is RefCounted:
		made.free()


func can_make(type: String) -> bool:
	return ClassDB.can_instantiate(type) and not Engine.has_singleton(type)


func describe_script(type: String, script: Script) -> void:
	fact("%s is %s" % [type, script.resource_path])
	describe_ancestors(type, script.get_instance_base_type())
	for method in script.get_script_method_list():
		describe_method(type, method)
	var constants := script.get_script_constant_map()
	for it in constants:
		fact("%s.%s: %s" % [type, it, type_string(typeof(constants[it]))])


func describe_ancestors(type: String, parent: String) -> void:
	while parent:
		fact("%s extends %s" % [type, parent])
		parent = ClassDB.get_parent_class(parent)


func describe_method(type: String, method: Dictionary) -> void:
	if method.name[0] in "_@":
		return
	var name := "%s.%s" % [type, method.name]
	var prefix := "static " if method.flags & METHOD_FLAG_STATIC else ""
	var types: Array = method.args.map(type_of)
	var required: int = types.size() - method.default_args.size()
	for count in range(required, types.size() + 1):
		var taken := ", ".join(types.slice(0, count))
		fact("%s%s(%s) -> %s" % [prefix, name, taken, type_of(method["return"])])
	for nth in method.default_args.size():
		fact("%s argument %d = %s" % [name, required + nth + 1, text(method.default_args[nth])])


## A scene leaves out a value that is the default, so a new default would change old scenes.
func describe_property(type: String, property: Dictionary, made: Object) -> void:
	if property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
		return
	var name := "%s.%s" % [type, property.name]
	fact("%s: %s" % [name, type_of(property)])
	if made:
		fact("%s = %s" % [name, text(made.get(property.name))])
	if property.usage & PROPERTY_USAGE_STORAGE:
		fact("%s is stored" % name)


func type_of(info: Dictionary) -> String:
	if info["class_name"]:
		return info["class_name"]
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if info.hint == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % info.hint_string
	return type_string(info.type)


func text(value) -> String:
	return var_to_str(value).replace("\n", " ")


func fact(line: String) -> void:
	print("fact ", line)

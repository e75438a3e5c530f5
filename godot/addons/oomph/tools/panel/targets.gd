extends RefCounted
## Finding nodes that a rule could be tried on.

const MOST := 30
const CLASSES: Array[String] = [
	"CharacterBody2D",
	"CharacterBody3D",
	"RigidBody2D",
	"RigidBody3D",
	"AnimatedSprite2D",
	"Sprite2D",
	"SpriteBase3D",
	"MeshInstance3D",
	"Polygon2D",
	"BaseButton",
]


## The visible ones: bodies before bare pictures, and then the nearest to the view's centre first.
static func find(root: Window, tools: Node) -> Array[Node]:
	var found: Array[Node] = []
	for type in CLASSES:
		var scored := []
		for node in root.find_children("*", type, true, false):
			if node.is_visible_in_tree() and not tools.is_ancestor_of(node):
				scored.append([_off_centre(node), node.get_instance_id()])
		scored.sort()
		for pair: Array in scored.slice(0, MOST - found.size()):
			found.append(instance_from_id(pair[1]))
	return found


static func _off_centre(node: Node) -> float:
	var centre := node.get_viewport().get_visible_rect().get_center()
	if node is CanvasItem:
		return centre.distance_to(node.get_global_transform_with_canvas().origin)
	var camera := node.get_viewport().get_camera_3d()
	if camera == null or camera.is_position_behind(node.global_position):
		return INF
	return centre.distance_to(camera.unproject_position(node.global_position))

extends "stage.gd"
## Where the cookbook's transition leads.


func _ready():
	get_node("Scenery").modulate = Color(2.0, 1.1, 0.8)
	enemy.hide()
	chest.show()

extends Node

signal coin_collected


func _ready():
	Oomph.fire("tap", self)
	coin_collected.emit()

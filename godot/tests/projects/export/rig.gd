extends Camera2D
## Nothing opens this, but the export must warn of it.

var grace := OomphJumpGrace.new()

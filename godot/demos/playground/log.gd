extends Logger
## Collects Oomph's errors and warnings, which `load_rules` prints and does not return.

const PREFIX := "Oomph: "

var _messages: Array[Dictionary] = []
var _mutex := Mutex.new()


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_notifies: bool,
	type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	var text := rationale if rationale else code
	if text.begins_with(PREFIX):
		_mutex.lock()
		_messages.append({"text": text.trim_prefix(PREFIX), "is_error": type != ERROR_TYPE_WARNING})
		_mutex.unlock()


func take() -> Array[Dictionary]:
	_mutex.lock()
	var taken := _messages
	_messages = []
	_mutex.unlock()
	return taken

extends Logger
## Collects the errors and warnings that Godot logs, from any thread.

var _entries: Array[String] = []
var _mutex := Mutex.new()


func _log_error(_function, file, line, code, rationale, _notify, _type, _backtraces):
	_mutex.lock()
	_entries.append("%s %s (%s:%d)" % [code, rationale, file, line])
	_mutex.unlock()


## Removes and returns the entries that contain `text`.
func take(text := "") -> Array:
	_mutex.lock()
	var taken := _entries.filter(func(entry): return text.is_empty() or text in entry)
	_entries.assign(_entries.filter(func(entry): return entry not in taken))
	_mutex.unlock()
	return taken

extends Node
## What the web tests extend: ways to ask things of browser.mjs.


func frames(count := 1):
	for frame in count:
		await get_tree().process_frame


## The time of the page's audio.
func now() -> float:
	return JavaScriptBridge.eval("probe.now()", true)


func seconds(length: float):
	var end := now() + length
	while now() < end:
		await frames()


## Has this frame's picture saved.
func screenshot(title: String):
	JavaScriptBridge.eval("probe.screenshot('%s')" % title, true)
	await frames()


## Logs where this frame is in the recording.
func mark(title: String):
	print("mark %s %f" % [title, now()])


func start_listening():
	while not JavaScriptBridge.eval("probe.isRecording()", true):
		await frames()

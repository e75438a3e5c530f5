@tool
extends Tree
## The rules and tunings by section, each with its findings under it.

signal chosen(key: String, about: String)
signal finding_clicked(finding: Dictionary)

const ICONS: Dictionary[String, String] = {
	"error": "StatusError", "warning": "StatusWarning", "note": "NodeInfo"
}

var items: Dictionary[String, TreeItem] = {}
var _is_filling := false
var _unfolded := {"rules": true}


func _init() -> void:
	hide_root = true
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	scroll_horizontal_enabled = false
	allow_reselect = true
	item_selected.connect(_tell)
	item_mouse_selected.connect(_open_finding.unbind(2))
	item_collapsed.connect(_remember_fold)


func fill(subjects: Array, findings: Array, selected: String) -> void:
	_is_filling = true
	clear()
	items.clear()
	create_item()
	for finding: Dictionary in findings:
		if finding.subject.is_empty():
			_add_finding(get_root(), finding)
	var sections := {}
	for subject: Dictionary in subjects:
		if subject.section not in sections:
			var heading := create_item()
			heading.set_text(0, subject.section.capitalize().replace("3d", "3D"))
			heading.set_selectable(0, false)
			heading.set_metadata(0, subject.section)
			heading.collapsed = not _unfolded.get(subject.section, false)
			sections[subject.section] = heading
		_add_subject(sections[subject.section], subject)
	for finding: Dictionary in findings:
		if finding.subject in items:
			_add_finding(items[finding.subject], finding)
	if selected in items:
		items[selected].select(0)
	_is_filling = false


func show_chosen(key: String) -> void:
	if key in items and (get_selected() == null or get_selected().get_metadata(0) != key):
		_is_filling = true
		items[key].select(0)
		_is_filling = false


func _add_subject(heading: TreeItem, subject: Dictionary) -> void:
	var item := create_item(heading)
	var about := "Fired by %s. " % subject.trigger if subject.trigger else ""
	item.set_text(0, subject.name if subject.name else subject.section)
	if subject.inherited:
		about += "Inherited: a change adds an override."
		item.set_custom_color(0, Color(get_theme_color("font_color"), 0.6))
	item.set_tooltip_text(0, about)
	item.set_metadata(0, subject.key)
	items[subject.key] = item


func _add_finding(parent: TreeItem, finding: Dictionary) -> void:
	var item := create_item(parent)
	var words := [finding.file, finding.line, finding.message, finding.name, finding.fix]
	item.set_meta("finding", finding)
	item.set_text(0, finding.message)
	item.set_icon(0, get_theme_icon(ICONS[finding.severity], "EditorIcons"))
	item.set_tooltip_text(0, "%s:%d: %s (%s)\nFix: %s" % words)
	item.set_metadata(0, finding.subject)


func _tell() -> void:
	if not _is_filling:
		chosen.emit(get_selected().get_metadata(0), get_selected().get_tooltip_text(0))


func _open_finding() -> void:
	if get_selected() and get_selected().has_meta("finding"):
		finding_clicked.emit(get_selected().get_meta("finding"))


func _remember_fold(item: TreeItem) -> void:
	_unfolded[item.get_metadata(0)] = not item.collapsed

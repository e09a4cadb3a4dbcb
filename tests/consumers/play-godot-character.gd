# Plays clip.tres in Godot 3 on the imported model that request.json names. Prints every mesh's
# weights and every bone's rotation in the model's space at its times, and tracks that lead nowhere.
extends SceneTree


func list(node):
	var nodes = [node]
	for child in node.get_children():
		nodes += list(child)
	return nodes


func read_weights(instance):
	var weights = []
	for i in instance.mesh.get_blend_shape_count():
		weights.append(instance.get("blend_shapes/" + instance.mesh.get_blend_shape_name(i)))
	return weights


func read_rotation(transform):
	var turn = transform.basis.get_rotation_quat()
	return [turn.x, turn.y, turn.z, turn.w]


func leads_somewhere(model, path):
	var node = model.get_node_or_null(path)
	if node is Skeleton:
		return node.find_bone(path.get_subname(0)) >= 0
	return node != null and (path.get_subname_count() == 0 or node.get(path.get_subname(0)) != null)


func _initialize():
	var file = File.new()
	file.open("res://request.json", File.READ)
	var request = parse_json(file.get_as_text())
	var model = load("res://" + request.model).instance()
	var clip = load("res://clip.tres")
	var player = AnimationPlayer.new()
	var shown = {"frames": [], "lost": []}

	player.playback_process_mode = AnimationPlayer.ANIMATION_PROCESS_MANUAL
	model.add_child(player)
	root.add_child(model)
	yield(self, "idle_frame")

	for i in clip.get_track_count():
		if not leads_somewhere(model, clip.track_get_path(i)):
			shown.lost.append(str(clip.track_get_path(i)))

	player.add_animation("clip", clip)
	player.play("clip")
	for time in request.times:
		var frame = {"weights": {}, "rotations": {}}

		player.seek(time, true)
		for node in list(model):
			if node is MeshInstance:
				frame.weights[node.name] = read_weights(node)
			elif node is Skeleton:
				for bone in node.get_bone_count():
					frame.rotations[node.get_bone_name(bone)] = read_rotation(
						node.global_transform * node.get_bone_global_pose(bone))
			elif node is Spatial:
				frame.rotations[node.name] = read_rotation(node.global_transform)
		shown.frames.append(frame)

	print(to_json(shown))
	quit()

# Plays clip.tres in Godot 3 on a mesh, a sprite, a node and a bone. Prints what they show at the
# times in request.json, and the events that fired.
extends SceneTree


class Stage:
	extends Spatial

	var events = []

	func on_cue(event):
		events.append(event)


var stage = Stage.new()


func add(node, node_name):
	node.name = node_name
	stage.add_child(node)
	return node


func make_mesh(shapes):
	var mesh = ArrayMesh.new()
	var arrays = []
	var targets = []

	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PoolVector3Array([Vector3.ZERO, Vector3.RIGHT, Vector3.UP])
	for shape in shapes:
		mesh.add_blend_shape(shape)
		targets.append(arrays)
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, targets)
	return mesh


func get_angles(basis):
	var angles = basis.get_euler()
	return [angles.x, angles.y, angles.z]


func _initialize():
	var file = File.new()
	file.open("res://request.json", File.READ)
	var request = parse_json(file.get_as_text())

	var face = add(MeshInstance.new(), "Head")
	var sprite = add(Sprite.new(), "Mouth")
	var neck = add(Spatial.new(), "Neck")
	var skeleton = add(Skeleton.new(), "Skeleton")
	var player = add(AnimationPlayer.new(), "Player")

	face.mesh = make_mesh(request.shapes)
	sprite.hframes = 9
	skeleton.add_bone("Head")
	player.playback_process_mode = AnimationPlayer.ANIMATION_PROCESS_MANUAL
	player.method_call_mode = AnimationPlayer.ANIMATION_METHOD_CALL_IMMEDIATE
	root.add_child(stage)
	yield(self, "idle_frame")

	var shown = {"weights": [], "frames": [], "node": [], "bone": [], "events": stage.events}
	var now = 0.0

	player.add_animation("clip", load("res://clip.tres"))
	player.play("clip")
	for time in request.times:
		# A discrete key is applied one step late, so each time is reached in two.
		player.advance((time - now) * 0.99)
		player.advance(time - player.current_animation_position)
		now = time

		var weights = []
		for shape in request.shapes:
			weights.append(face.get("blend_shapes/" + shape))
		shown.weights.append(weights)
		shown.frames.append(sprite.frame)
		shown.node.append(get_angles(neck.transform.basis))
		shown.bone.append(get_angles(skeleton.get_bone_pose(0).basis))

	print(to_json(shown))
	quit()

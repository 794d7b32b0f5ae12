# Draws the street that the JSON in STREET describes, and prints the mean milliseconds of a frame.
extends SceneTree

const WARM_UP = 15
const TIMED = 30

var street = parse_json(OS.get_environment("STREET"))
var pivot = Spatial.new()
var frames = 0
var started = 0


func _initialize():
	for part in [pivot, sun(), rain(), solid(PlaneMesh.new(), Vector3.ZERO, Vector3(street.Ground, 1, street.Ground))]:
		root.add_child(part)
	var cube = CubeMesh.new()
	for box in street.Boxes:
		root.add_child(solid(cube, vector(box.Centre), vector(box.Half)))
	pivot.translation = vector(street.Camera.target)
	pivot.add_child(camera())


func _idle(_delta):
	frames += 1
	pivot.rotation.y = street.Turn * (frames % 50)
	if frames == WARM_UP:
		started = OS.get_ticks_usec()
	if frames != WARM_UP + TIMED:
		return
	print("frame ", (OS.get_ticks_usec() - started) / 1000.0 / TIMED)
	if street.Picture != "":
		var picture = root.get_texture().get_data()
		picture.flip_y()
		picture.save_png(street.Picture)
	quit()


func vector(list):
	return Vector3(list[0], list[1], list[2])


func solid(mesh, centre, half):
	var node = MeshInstance.new()
	node.mesh = mesh
	node.translation = centre
	node.scale = half
	return node


func camera():
	var air = Environment.new()
	air.background_mode = Environment.BG_SKY
	air.background_sky = ProceduralSky.new()
	air.fog_enabled = true
	air.adjustment_enabled = true
	air.adjustment_saturation = street.Saturation
	air.ss_reflections_enabled = street.Reflections
	var node = Camera.new()
	node.environment = air
	node.fov = street.Camera.fov
	node.transform = Transform(Basis(), vector(street.Camera.eye) - pivot.translation).looking_at(Vector3.ZERO, Vector3.UP)
	return node


func sun():
	var node = DirectionalLight.new()
	node.rotation_degrees = Vector3(-50, 30, 0)
	node.shadow_enabled = true
	node.directional_shadow_mode = DirectionalLight.SHADOW_ORTHOGONAL
	return node


func rain():
	var box = vector(street.Rain.Half)
	var node = Particles.new()
	node.amount = street.Drops
	node.lifetime = 4
	node.preprocess = node.lifetime
	node.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
	node.translation = vector(street.Rain.Centre) + Vector3(0, box.y, 0)
	node.visibility_aabb = AABB(-2 * box, 4 * box)
	node.process_material = ParticlesMaterial.new()
	node.process_material.emission_shape = ParticlesMaterial.EMISSION_SHAPE_BOX
	node.process_material.emission_box_extents = Vector3(box.x, 0, box.z)
	node.process_material.gravity = Vector3(0, -4 * box.y / pow(node.lifetime, 2), 0)
	node.draw_pass_1 = QuadMesh.new()
	node.draw_pass_1.size = Vector2(0.015, 0.3)
	node.draw_pass_1.material = SpatialMaterial.new()
	node.draw_pass_1.material.albedo_color = Color(1, 1, 1, 0.4)
	node.draw_pass_1.material.flags_transparent = true
	node.draw_pass_1.material.flags_unshaded = true
	return node

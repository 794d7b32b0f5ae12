"""Makes the tests' levels, in the folder that is named after "--". Each test says what it expects of them."""

import os
import sys

import bpy

FOLDER = sys.argv[sys.argv.index("--") + 1]


def path(name: str) -> str:
    return os.path.join(FOLDER, name)


def square(name: str, location: tuple[float, float, float], side: float = 2) -> bpy.types.Object:
    """Adds a flat square of two triangles, with a material of its own name."""
    bpy.ops.mesh.primitive_plane_add(size=side, location=location)
    obj = bpy.context.object
    obj.name = name
    obj.data.materials.append(bpy.data.materials.new(name))
    obj.active_material.use_nodes = True
    return obj


def paint(obj: bpy.types.Object, file: str) -> None:
    image = bpy.data.images.new(os.path.basename(file), 4, 4)
    image.pixels = [1, 0, 0, 1] * 16
    image.filepath_raw = file
    image.file_format = "PNG"
    image.save()
    tree = obj.active_material.node_tree
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    tree.links.new(node.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])


def move_to_new_collection(obj: bpy.types.Object) -> bpy.types.LayerCollection:
    collection = bpy.data.collections.new(obj.name)
    bpy.context.scene.collection.children.link(collection)
    obj.users_collection[0].objects.unlink(obj)
    collection.objects.link(obj)
    return bpy.context.view_layer.layer_collection.children[collection.name]


def make_yard() -> None:
    """A yard that every format can hold."""
    square("Ground", (0, 0, 0), 20)
    paint(square("Roof", (4, 6, 3)), path("textures/tiles.png"))
    bpy.ops.wm.save_as_mainfile(filepath=path("yard.blend"), compress=True)
    bpy.ops.file.make_paths_relative()
    bpy.ops.wm.save_mainfile()
    bpy.ops.export_scene.gltf(filepath=path("yard.glb"))
    bpy.ops.export_scene.fbx(filepath=path("yard.fbx"), path_mode="RELATIVE")
    bpy.ops.wm.obj_export(filepath=path("yard.obj"), path_mode="RELATIVE")


def add_hidden_things() -> None:
    square("Cutter", (-8, 8, 3)).hide_render = True
    move_to_new_collection(square("Draft", (-8, 4, 3))).collection.hide_render = True
    square("Lid", (-8, 0, 3)).hide_set(True)
    square("Awning", (-8, -4, 3)).hide_viewport = True
    move_to_new_collection(square("Attic", (-8, -8, 3))).hide_viewport = True


def add_instances() -> None:
    source = move_to_new_collection(square("Tree", (0, 0, 5)))
    source.exclude = True
    for x in (0, 4):
        bpy.ops.object.collection_instance_add(collection="Tree", location=(x, -8, 0))

    points = square("Scatter", (8, -2, 4))
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    if bpy.app.version < (4, 0):
        tree.inputs.new("NodeSocketGeometry", "In")
        tree.outputs.new("NodeSocketGeometry", "Out")
    else:
        tree.interface.new_socket("In", in_out="INPUT", socket_type="NodeSocketGeometry")
        tree.interface.new_socket("Out", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeMeshGrid", "GeometryNodeInstanceOnPoints", "NodeGroupOutput")
    start, grid, scatter, end = (tree.nodes.new(kind) for kind in kinds)
    tree.links.new(start.outputs[0], scatter.inputs["Points"])
    tree.links.new(grid.outputs[0], scatter.inputs["Instance"])
    tree.links.new(scatter.outputs[0], end.inputs[0])
    points.modifiers.new("Scatter", "NODES").node_group = tree


def add_details() -> None:
    child = square("Porch", (0, 3, 0))
    child.parent = bpy.data.objects["Lid"]
    child.parent.rotation_euler.z = -1.5707963
    paint(child, path("../elsewhere.png"))
    bpy.ops.curve.primitive_bezier_circle_add(location=(-3, 7, 2))
    bpy.context.object.data.dimensions = "2D"
    bpy.context.object.data.fill_mode = "BOTH"
    bpy.ops.object.camera_add(location=(0, -9, 2), rotation=(1.5707963, 0, 0))
    bpy.context.object.name = "Gate"
    bpy.ops.object.light_add(type="SPOT", location=(1, 2, 6))
    bpy.data.scenes.new("Cellar").collection.objects.link(bpy.data.objects["Ground"])


def add_scripts() -> None:
    """Adds both kinds of script that a file can run as it opens. Each writes a marker."""
    text = bpy.data.texts.new("start.py")
    text.write(f"open({path('marker-text')!r}, 'w').close()")
    text.use_module = True
    driver = bpy.data.objects["Gate"].driver_add("color", 0).driver
    driver.expression = f"open({path('marker-driver')!r}, 'w').write('x')"


bpy.data.batch_remove(list(bpy.data.objects))
os.makedirs(path("textures"))
make_yard()
add_hidden_things()
add_instances()
add_details()
add_scripts()
bpy.context.view_layer.objects.active = bpy.data.objects["Ground"]
bpy.data.objects["Ground"].select_set(True)
bpy.ops.object.mode_set(mode="EDIT")
bpy.ops.wm.save_as_mainfile(filepath=path("town.blend"))

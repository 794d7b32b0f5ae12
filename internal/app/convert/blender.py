"""Writes a level as a GLB, from inside Blender. It reads and writes files in its own folder: see blender.go.

Blender's glTF exporter treats instances and hidden objects differently in each version. So this script asks
Blender what a render would show, has the exporter write each mesh once, and writes the nodes itself.
"""

from __future__ import annotations

import dataclasses
import importlib.util
import json
import os
import struct
from typing import Any, Iterable, Iterator

import bpy
from mathutils import Matrix

FOLDER = os.path.dirname(os.path.abspath(__file__))
OLDEST_BLENDER = (3, 4)
MOST_NAMES_LISTED = 5
# Blender has Z up, and glTF has Y up.
TO_Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))
TO_Z_UP = TO_Y_UP.inverted()

JSON = dict[str, Any]
report: JSON = {"warnings": [], "outside": [], "files": []}


class Refusal(Exception):
    """A fault in the level, in words for its author."""


@dataclasses.dataclass
class Node:
    """An object, or one instance of an object."""

    name: str
    world: Matrix
    parent: Node | None
    extras: JSON
    # The name of the object that the exporter is given for this node's mesh, camera or light.
    prototype: str | None = None


def progress(done: float) -> None:
    with open(os.path.join(FOLDER, "progress"), "w", encoding="ascii") as file:
        file.write(str(done))


def warn_of(problem: str, names: Iterable[str]) -> None:
    listed = sorted(set(names))
    if not listed:
        return
    text = ", ".join(listed[:MOST_NAMES_LISTED])
    if len(listed) > MOST_NAMES_LISTED:
        text += f" and {len(listed) - MOST_NAMES_LISTED} more"
    report["warnings"].append(f"{problem}: {text}")


def load(path: str, file_format: str) -> None:
    if bpy.app.version < OLDEST_BLENDER:
        raise Refusal(f"Blender {bpy.app.version_string} is too old; install Blender 3.4 or newer")
    if not importlib.util.find_spec("numpy"):  # Debian's Blender does not bring it.
        raise Refusal("Blender's glTF exporter needs Python's NumPy; install it, as with: apt install python3-numpy")
    try:
        if file_format == "blend":
            bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=False)
            return
        bpy.data.batch_remove([*bpy.data.objects, *bpy.data.materials])  # the default cube, camera and light
        if file_format == "obj":
            bpy.ops.wm.obj_import(filepath=path)
            report["files"] += material_libraries(path)
        else:
            bpy.ops.import_scene.fbx(filepath=path, use_anim=False, use_image_search=False)
    except RuntimeError as error:
        reason = str(error).strip().splitlines()[-1].removeprefix("Error: ")
        remedy = "copy or save it again, or install a newer Blender"
        if file_format == "fbx":
            remedy = "export it again as binary FBX 7.1 or newer"
        raise Refusal(f"Blender {bpy.app.version_string} cannot open it ({reason}); {remedy}") from error


def material_libraries(path: str) -> list[str]:
    with open(path, "rb") as file:
        names = [os.fsdecode(line[len(b"mtllib") :].strip().strip(b'"')) for line in file if line.startswith(b"mtllib")]
    paths = [os.path.join(os.path.dirname(path), name) for name in names]
    warn_of("materials are left out, since their file is missing", (os.path.basename(p) for p in paths if not os.path.isfile(p)))
    return paths


def choose_scene(wanted: str) -> bpy.types.Scene:
    names = [scene.name for scene in bpy.data.scenes]
    folded = [name.casefold() for name in names]
    if not wanted:
        chosen = names.index(bpy.context.scene.name)
    elif wanted.casefold() in folded:
        chosen = folded.index(wanted.casefold())
    elif wanted.isdecimal() and int(wanted) < len(names):
        chosen = int(wanted)
    else:
        raise Refusal(f'there is no scene "{wanted}"; the scenes are {", ".join(names)}')
    report["scenes"] = names
    report["chosen"] = chosen
    if not wanted and len(names) > 1:
        report["warnings"].append(f'of the file\'s scenes ({", ".join(names)}), only "{names[chosen]}" is read')
    return bpy.data.scenes[chosen]


def is_inside(path: str, folder: str) -> bool:
    return os.path.normcase(os.path.realpath(path)).startswith(os.path.join(os.path.normcase(os.path.realpath(folder)), ""))


def path_of(block: bpy.types.Image | bpy.types.Library) -> str:
    return os.path.normpath(bpy.path.abspath(block.filepath, library=block.library))


def check_libraries(folder: str, allow_outside: bool) -> None:
    missing = []
    for library in bpy.data.libraries:
        if library.packed_file:
            continue
        path = path_of(library)
        report["files"].append(path)
        if not os.path.isfile(path):
            missing.append(library.filepath)
        elif not allow_outside and not is_inside(path, folder):
            report["outsideLibrary"] = path
            raise Refusal("a linked file is outside the level's folder")
    warn_of("linked files are missing, so what they hold is left out", missing)


def shader_nodes(tree: bpy.types.NodeTree | None) -> Iterator[bpy.types.Node]:
    for node in tree.nodes if tree else ():
        yield node
        if node.type == "GROUP":
            yield from shader_nodes(node.node_tree)


def check_textures(materials: set[bpy.types.Material], folder: str, allow_outside: bool) -> None:
    """Removes the images that are missing, or that the level may not use."""
    nodes = [node for material in materials for node in shader_nodes(material.node_tree)]
    images = {node.image for node in nodes if getattr(node, "image", None)}
    missing = []
    for image in sorted(images, key=lambda image: image.name):
        if image.packed_file or image.source == "GENERATED":
            continue
        path = path_of(image)
        if not os.path.isfile(path):
            missing.append(image.filepath)
            report["files"].append(path)
            bpy.data.images.remove(image)
        elif allow_outside or is_inside(path, folder):
            report["files"].append(path)
        else:
            report["outside"].append(path)
            bpy.data.images.remove(image)
    warn_of("textures are missing, and are left out", missing)


def is_procedural(material: bpy.types.Material) -> bool:
    kinds = {node.type for node in shader_nodes(material.node_tree)}
    return "TEX_IMAGE" not in kinds and any(kind.startswith("TEX_") and kind != "TEX_COORD" for kind in kinds)


def show_as_rendered(layer: bpy.types.ViewLayer) -> None:
    """Makes the viewport show what a render does, since a script can evaluate only the viewport."""
    for collection in bpy.data.collections:
        collection.hide_viewport = collection.hide_render
    for obj in bpy.data.objects:
        obj.hide_viewport = obj.hide_render
        obj.show_instancer_for_viewport = obj.show_instancer_for_render
        if obj.display_type in {"BOUNDS", "WIRE"}:
            obj.display_type = "TEXTURED"
        for modifier in obj.modifiers:
            modifier.show_viewport = modifier.show_render
    for particles in bpy.data.particles:
        particles.display_percentage = 100
        particles.display_method = "RENDER"
    unhide(layer.layer_collection)
    layer.update()
    for obj in layer.objects:
        if obj.hide_get(view_layer=layer):
            obj.hide_set(False, view_layer=layer)


def unhide(collection: bpy.types.LayerCollection) -> None:
    for child in collection.children:
        child.hide_viewport = False
        unhide(child)


def custom_properties(obj: bpy.types.Object) -> JSON:
    return {key: value for key, value in obj.items() if isinstance(value, (bool, int, float, str))}


class Level:
    """What a scene shows, as a tree of nodes that share prototypes."""

    def __init__(self, depsgraph: bpy.types.Depsgraph) -> None:
        self.nodes: list[Node] = []
        self.object_nodes: dict[bpy.types.Object, Node] = {}
        self.prototypes: dict[tuple[Any, ...], bpy.types.Object] = {}
        self.materials: set[bpy.types.Material] = set()
        self.shown: set[bpy.types.Object] = set()
        for instance in depsgraph.object_instances:
            self.add(instance, depsgraph)

    def add(self, instance: bpy.types.DepsgraphObjectInstance, depsgraph: bpy.types.Depsgraph) -> None:
        # A curve, a text or a metaball comes a second time, as an instance of its mesh.
        obj = instance.object
        self.shown.add(obj.original)
        if obj.type not in {"MESH", "CAMERA", "LIGHT"} or not instance.show_self:
            return
        if obj.type == "MESH" and not obj.data.polygons:
            return
        if instance.is_instance:
            parent = self.node_of(instance.parent.original, depsgraph)
            node = Node(obj.name, instance.matrix_world.copy(), parent, custom_properties(obj.original))
            self.nodes.append(node)
        else:
            node = self.node_of(obj.original, depsgraph)
        node.prototype = self.prototype_of(obj).name

    def node_of(self, obj: bpy.types.Object, depsgraph: bpy.types.Depsgraph) -> Node:
        if obj not in self.object_nodes:
            parent = self.node_of(obj.parent, depsgraph) if obj.parent else None
            node = Node(obj.name, obj.evaluated_get(depsgraph).matrix_world.copy(), parent, custom_properties(obj))
            self.object_nodes[obj] = node
            self.nodes.append(node)
        return self.object_nodes[obj]

    def prototype_of(self, obj: bpy.types.Object) -> bpy.types.Object:
        materials = [slot.material.original if slot.material else None for slot in obj.material_slots]
        key = (obj.data.as_pointer(), *materials)
        if key not in self.prototypes:
            data = obj.data.original
            if obj.type == "MESH":
                data = bpy.data.meshes.new_from_object(obj)
                for slot, material in enumerate(materials[: len(data.materials)]):
                    data.materials[slot] = material
                self.materials.update(material for material in materials if material)
            self.prototypes[key] = bpy.data.objects.new(f"squall prototype {len(self.prototypes)}", data)
        return self.prototypes[key]


def export_prototypes(prototypes: list[bpy.types.Object], path: str) -> None:
    bpy.data.batch_remove(set(bpy.data.objects) - set(prototypes))
    for obj in prototypes:
        bpy.context.scene.collection.objects.link(obj)
    wanted = {
        "export_format": "GLB",
        "export_cameras": True,
        "export_lights": True,
        "export_extras": True,
        "export_animations": False,
        "export_skins": False,
        "export_morph": False,
        "use_active_scene": True,
    }
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    bpy.ops.export_scene.gltf(filepath=path, **{key: value for key, value in wanted.items() if key in known})


def columns(matrix: Matrix) -> list[float]:
    return [value for column in matrix.col for value in column]


def place_nodes(document: JSON, nodes: list[Node], name: str, metres: float) -> None:
    """Replaces the exporter's nodes, which are the prototypes, with the level's."""
    exported = document.get("nodes", [])
    by_name = {node.get("name"): node for node in exported}
    entries: list[JSON] = []
    numbers: dict[int, int] = {}
    roots = []
    for node in nodes:
        # Blender 3 turns a camera or a light by giving it a child. Later versions turn the node itself.
        content = by_name.get(node.prototype, {})
        if "children" in content:
            content = exported[content["children"][0]]
        entry = {key: content[key] for key in ("mesh", "camera", "extensions") if key in content}
        entry["name"] = node.name
        if node.extras:
            entry["extras"] = node.extras
        numbers[id(node)] = len(entries)
        entries.append(entry)

    worlds: dict[int, Matrix] = {}
    for node, entry in zip(nodes, entries):
        world = TO_Y_UP @ Matrix.Scale(metres, 4) @ node.world
        if "camera" not in entry and "extensions" not in entry:  # A camera or a light points along -Z in both.
            world = world @ TO_Z_UP
        worlds[id(node)] = world
        if node.parent and worlds[id(node.parent)].determinant() != 0:
            entry["matrix"] = columns(worlds[id(node.parent)].inverted_safe() @ world)
            entries[numbers[id(node.parent)]].setdefault("children", []).append(numbers[id(node)])
        else:
            entry["matrix"] = columns(world)
            roots.append(numbers[id(node)])
    document.update(nodes=entries, scenes=[{"name": name, "nodes": roots}], scene=0)


def read_glb(path: str) -> tuple[JSON, bytes]:
    """Returns the JSON, and the chunks that follow it."""
    with open(path, "rb") as file:
        _, _, _, length, _ = struct.unpack("<4sIII4s", file.read(20))
        return json.loads(file.read(length)), file.read()


def write_glb(path: str, document: JSON, rest: bytes) -> None:
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    with open(path, "wb") as file:
        file.write(struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(rest), len(text), b"JSON"))
        file.write(text)
        file.write(rest)


def convert(request: JSON) -> None:
    folder = os.path.dirname(request["path"])
    progress(0.1)
    load(request["path"], request["format"])
    check_libraries(folder, request["allowOutside"])
    scene = choose_scene(request["scene"]) if request["format"] == "blend" else bpy.context.scene
    progress(0.3)

    if bpy.context.mode != "OBJECT":  # The file was saved in the middle of an edit.
        bpy.ops.object.mode_set(mode="OBJECT")
    layer = bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]
    show_as_rendered(layer)
    with bpy.context.temp_override(scene=scene, view_layer=layer):
        level = Level(bpy.context.evaluated_depsgraph_get())
    if not any(obj.type == "MESH" for obj in level.prototypes.values()):
        raise Refusal("Blender finds no faces in it that a render would show; check that it opens there, and is not all hidden")
    hidden = [obj.name for obj in scene.objects if obj.type == "MESH" and obj not in level.shown]
    warn_of("objects that a render would not show are left out", hidden)
    warn_of("procedural materials come out plain until they are baked to images", (m.name for m in level.materials if is_procedural(m)))
    check_textures(level.materials, folder, request["allowOutside"])
    progress(0.5)

    output = os.path.join(FOLDER, "level.glb")
    metres = 1.0 if scene.unit_settings.system == "NONE" else scene.unit_settings.scale_length
    export_prototypes(list(level.prototypes.values()), output)
    progress(0.9)
    document, rest = read_glb(output)
    place_nodes(document, level.nodes, scene.name, metres)
    write_glb(output, document, rest)


def main() -> None:
    with open(os.path.join(FOLDER, "request.json"), encoding="utf-8") as file:
        request = json.load(file)
    try:
        convert(request)
    except Refusal as refusal:
        report["error"] = str(refusal)
    with open(os.path.join(FOLDER, "report.json"), "w", encoding="utf-8") as file:
        json.dump(report, file)


main()

"""Builds the yard in Blender, and exports it as yard.glb beside this file.

    blender --background --factory-startup --python examples/levels/yard.py

Leave out --background to look at the result and edit it. Blender's up is Z, and the player starts out facing +Y.
"""
import math
import os

import bpy
from mathutils import Matrix

FRAMES_PER_SECOND = 24


def finish(name, material, properties):
    """Names the object that was just added, and gives it a material and custom properties."""
    thing = bpy.context.object
    thing.name = name
    if material:
        thing.data.materials.append(bpy.data.materials.get(material) or bpy.data.materials.new(material))
    for key, value in properties.items():
        thing[key] = value
    return thing


def box(title, low, high, material, **properties):
    bpy.ops.mesh.primitive_cube_add(size=1, location=[(a + b) / 2 for a, b in zip(low, high)])
    bpy.context.object.data.transform(Matrix.Diagonal([b - a for a, b in zip(low, high)] + [1]))
    return finish(title, material, properties)


def animate(thing, path, interpolation, keys):
    """`keys` maps a time in seconds to the Z part of the location or the rotation."""
    for seconds, value in keys.items():
        getattr(thing, path).z = value
        thing.keyframe_insert(path, frame=seconds * FRAMES_PER_SECOND)
    for curve in thing.animation_data.action.fcurves:
        for key in curve.keyframe_points:
            key.interpolation = interpolation


def add_ground():
    """Four slabs leave a hole for the pool."""
    box("Lawn", (-12, -8, -3), (5, 12, 0), "grass")
    box("Lawn east", (11, -8, -3), (12, 12, 0), "grass")
    box("Lawn south", (5, -8, -3), (11, -3, 0), "grass")
    box("Lawn north", (5, 3, -3), (11, 12, 0), "grass")
    box("Pool floor", (5, -3, -3), (11, 3, -2.5), "stone")
    box("Pool", (5, -3, -2.5), (11, 3, -0.2), "water", sensor=True, name="water")


def add_buildings():
    for step in range(1, 6):
        box(f"Step {step}", (-1.5, 3.5 + step / 2, 0), (1.5, 4 + step / 2, step / 4), "paving")
    box("Terrace", (-3, 6.5, 0), (3, 11, 1.5), "stone")
    box("Tower", (-9, 7, 0), (-5, 11, 4), "stone")
    box("Ladder", (-7.4, 6.8, 0), (-6.6, 7, 4), None, sensor=True, name="ladder")
    box("Shelf", (4, 7, 0.85), (7, 10, 1), "wood", oneWay=True)
    box("Crate", (2.5, -0.5, 0), (3.5, 0.5, 1), "wood", type="dynamic", shape="box", mass=20)


def add_markers():
    bpy.ops.object.empty_add(type="ARROWS", location=(0, -3, 0))
    finish("Spawn", None, {})
    bpy.ops.object.empty_add(type="CUBE", location=(0, 9, 2.5))
    finish("Goal", None, {"sensor": True, "shape": "box"})


def add_decoration():
    for place in [(-3, 3, 0.3), (3, 4, 0.3)]:
        bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=1, radius=0.7, location=place)
        finish("Bush", "leaves", {"collide": False})


def add_machines():
    lift = box("Lift", (-11.5, 8, -0.1), (-9, 10.5, 0.1), "steel")
    animate(lift, "location", "BEZIER", {0: 0, 1: 0, 4: 3.9, 5: 3.9, 8: 0})
    bpy.ops.mesh.primitive_cylinder_add(vertices=8, radius=2.5, depth=0.4, location=(-7, 0, 0))
    turntable = finish("Turntable", "steel", {"shape": "hull"})
    animate(turntable, "rotation_euler", "LINEAR", {0: 0, 8: 2 * math.pi})


for thing in list(bpy.data.objects):
    bpy.data.objects.remove(thing)
scene = bpy.context.scene
scene.render.fps, scene.frame_start, scene.frame_end = FRAMES_PER_SECOND, 0, 8 * FRAMES_PER_SECOND
add_ground()
add_buildings()
add_markers()
add_decoration()
add_machines()
bpy.ops.export_scene.gltf(
    filepath=os.path.join(os.path.dirname(os.path.abspath(__file__)), "yard.glb"),
    export_extras=True,
    export_apply=True,
    export_normals=False,
    export_texcoords=False,
)

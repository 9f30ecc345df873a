// Reads a .scene file; bench/scene.lua describes the format.
#ifndef BASELINE_SCENE_H
#define BASELINE_SCENE_H

#include <LinearMath/btTransform.h>
#include <string>
#include <vector>

struct Box {
  btTransform pose;
  btVector3 halfSize;
};

struct Mesh {
  std::vector<btScalar> vertices;
  std::vector<int> indices;
};

struct Scene {
  double centerX = 0, centerZ = 0, halfX = 0, halfZ = 0, killHeight = 0;
  std::vector<Box> boxes;
  std::vector<Mesh> meshes;
  std::vector<btVector3> spawns;
};

// Throws std::runtime_error if a file cannot be read.
Scene readScene(const std::string &path);

#endif

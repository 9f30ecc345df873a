#include "scene.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

// Calls `read(keyword, fields)` for each line.
template <typename Reader> static void readRecords(const std::string &path, Reader read) {
  std::ifstream file(path);
  if (!file)
    throw std::runtime_error("cannot open " + path);
  for (std::string line, keyword; std::getline(file, line);) {
    std::istringstream fields(line);
    if (!(fields >> keyword))
      continue;
    read(keyword, fields);
    if (!fields)
      throw std::runtime_error(std::string(path).append(": cannot read: ").append(line));
  }
}

static btVector3 readVector(std::istream &fields) {
  btScalar x = 0, y = 0, z = 0;
  fields >> x >> y >> z;
  return {x, y, z};
}

static Box readBox(std::istream &fields) {
  btVector3 center = readVector(fields), halfSize = readVector(fields), axis = readVector(fields);
  btScalar w = 1;
  fields >> w;
  return {btTransform(btQuaternion(axis.x(), axis.y(), axis.z(), w), center), halfSize};
}

static Mesh readMesh(const std::string &path) {
  Mesh mesh;
  readRecords(path, [&](const std::string &keyword, std::istream &fields) {
    if (keyword == "v") {
      btVector3 v = readVector(fields);
      mesh.vertices.insert(mesh.vertices.end(), {v.x(), v.y(), v.z()});
    } else if (keyword == "f") {
      int a = 0, b = 0, c = 0;
      fields >> a >> b >> c;
      mesh.indices.insert(mesh.indices.end(), {a - 1, b - 1, c - 1});
    }
  });
  return mesh;
}

Scene readScene(const std::string &path) {
  Scene scene;
  std::string folder = path.substr(0, path.find_last_of('/') + 1), name;
  readRecords(path, [&](const std::string &keyword, std::istream &fields) {
    if (keyword == "border")
      fields >> scene.centerX >> scene.centerZ >> scene.halfX >> scene.halfZ;
    else if (keyword == "kill")
      fields >> scene.killHeight;
    else if (keyword == "box")
      scene.boxes.push_back(readBox(fields));
    else if (keyword == "spawn")
      scene.spawns.push_back(readVector(fields));
    else if (keyword == "mesh" && fields >> name)
      scene.meshes.push_back(readMesh(folder + name));
  });
  return scene;
}

/* Cuts a glTF file's JSON down to what collision uses, before tinygltf reads it.
 *
 * tinygltf refuses a whole file for a fault in any part, such as a camera or a texture. It also ignores a
 * value of the wrong type, and so would lose geometry in silence. Here, an item with a fault becomes an empty
 * one, and the fault is kept for the case that the item is used. */
#ifndef SF_IMPORTER_GLTF_TRIM_HPP
#define SF_IMPORTER_GLTF_TRIM_HPP

#include "importer/gltf/fault.hpp"

#include <map>
#include <vector>

namespace gltf {

/* The most nodes of a scene, and the most items in any list of the file. */
constexpr size_t MAX_ITEMS = 250000;

/* One JSON value. The members of a list follow it, and so do the keys and values of an object. */
struct Token {
  enum Kind { NOTHING, FLAG, INTEGER, NUMBER, TEXT, LIST, OBJECT } kind;
  double number; /* or how many members it has */
  std::string text;
};

struct Trimmed {
  std::string json;
  std::map<std::string, std::string> faults; /* by the item's name, such as "meshes[2]" */
  /* tinygltf refuses indices that have no view, so an accessor with none gets this one. */
  int no_view;

  /* These do not go through tinygltf. It would load every buffer, refuse odd strides, and change large
   * integers in extras. */
  std::vector<size_t> view_strides;
  std::vector<std::string> buffer_uris;
  std::vector<std::vector<Token>> node_extras;
  std::vector<std::string> material_names;
};

Trimmed trim(const char *text, size_t size);
std::string item_name(const char *list, size_t index);

} // namespace gltf

#endif

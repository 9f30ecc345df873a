#include "importer/gltf/trim.hpp"

#include "importer/gltf/extensions.hpp"
#include "importer/gltf/json.hpp"

#include <climits>

namespace gltf {

namespace {

/* A name is cut to this many bytes, since each group of a level repeats it. */
constexpr size_t MAX_NAME_LENGTH = 1023;
/* This is longer than any of the words that glTF defines. */
constexpr size_t MAX_WORD_LENGTH = 32;
constexpr int FIRST_TRIANGLE_MODE = 4, MODE_COUNT = 7, FIRST_COMPONENT_TYPE = 5120, FLOAT_TYPE = 5126;

/* The length of each list. */
struct Counts {
  size_t nodes, meshes, skins, accessors, views, buffers, materials;
};

const Json &extension(const Json &item, const char *name) {
  return member(member(item, "extensions"), name);
}

std::string text_of(const Json &value) {
  return value.is_string() ? value.get<std::string>() : "";
}

std::string name_of(const Json &item) {
  return text_of(member(item, "name")).substr(0, MAX_NAME_LENGTH);
}

/* ---- Bytes ---- */

Json trim_meshopt(const Json &source, const Counts &counts) {
  Copy copy(source);
  copy.needs({"buffer", "byteLength", "byteStride", "count", "mode"}).index("buffer", counts.buffers);
  return copy.size("byteOffset")
      .size("byteLength")
      .size("byteStride")
      .size("count")
      .text("mode")
      .text("filter")
      .result;
}

Json trim_view(const Json &source, const Counts &counts) {
  Copy view(source);
  view.needs({"buffer", "byteLength"}).index("buffer", counts.buffers).size("byteOffset").size("byteLength");
  Copy(source).size("byteStride");
  for (const char *name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    if (!extension(source, name).is_null()) {
      view.result["extensions"]["EXT_meshopt_compression"] = trim_meshopt(extension(source, name), counts);
    }
  }
  return view.result;
}

Json trim_sparse(const Json &source, const Counts &counts) {
  try {
    Json sparse = Copy(source).needs({"count", "indices", "values"}).size("count").result;
    for (const char *part : {"indices", "values"}) {
      Copy copy(member(source, part));
      sparse[part] = copy.needs({"bufferView"}).index("bufferView", counts.views).size("byteOffset").result;
    }
    sparse["indices"].update(
        Copy(member(source, "indices")).needs({"componentType"}).size("componentType").result);
    return sparse;
  } catch (const Fault &fault) {
    throw Fault(std::string("in its sparse part, ") + fault.what());
  }
}

Json trim_accessor(const Json &source, const Counts &counts) {
  Copy accessor(source);
  accessor.needs({"componentType", "count", "type"}).size("componentType").size("count").text("type");
  accessor.index("bufferView", counts.views).size("byteOffset").flag("normalized");
  accessor.result.emplace("bufferView", counts.views);
  const Json &type = accessor.result["type"], &component = accessor.result["componentType"];
  require(type == "SCALAR" || type == "VEC2" || type == "VEC3" || type == "VEC4" || type == "MAT4",
          "its type does not suit its use");
  require(component >= FIRST_COMPONENT_TYPE && component <= FLOAT_TYPE, "its componentType is unknown");
  if (!member(source, "sparse").is_null()) {
    accessor.result["sparse"] = trim_sparse(member(source, "sparse"), counts);
  }
  return accessor.result;
}

/* ---- Meshes ---- */

/* A wrong accessor for skinning becomes -1, and is a fault only if there is a skin. */
Json trim_attributes(const Json &source, size_t limit) {
  Json attributes = Copy(source).index("POSITION", limit).result;
  for (const auto &each : source.items()) {
    if (each.key().rfind("JOINTS_", 0) == 0 || each.key().rfind("WEIGHTS_", 0) == 0) {
      attributes[each.key()] = whole_number(each.value(), limit);
    }
  }
  return attributes;
}

/* The same goes for a morph target, until it has a weight. */
Json trim_target(const Json &source, const Counts &counts) {
  const Json &position = member(source, "POSITION");
  return position.is_null() ? Json::object() : Json{{"POSITION", whole_number(position, counts.accessors)}};
}

Json trim_draco(const Json &source, const Counts &counts) {
  Json draco = Copy(source).needs({"bufferView", "attributes"}).index("bufferView", counts.views).result;
  draco["attributes"] = trim_attributes(member(source, "attributes"), MAX_ITEMS);
  return draco;
}

/* Returns null for points, for lines, and for a primitive with no positions, which glTF says to skip. */
Json trim_primitive(const Json &source, const Counts &counts) {
  Copy primitive(source);
  int mode = primitive.size("mode").result.value("mode", +FIRST_TRIANGLE_MODE);
  require(mode < MODE_COUNT, "a primitive's mode is unknown");
  if (mode < FIRST_TRIANGLE_MODE) {
    return nullptr;
  }
  primitive.needs({"attributes"}).index("indices", counts.accessors);
  primitive.result["attributes"] = trim_attributes(member(source, "attributes"), counts.accessors);
  primitive.result["material"] = whole_number(member(source, "material"), counts.materials);
  for (const Json &target : list_member(source, "targets")) {
    primitive.result["targets"].push_back(trim_target(target, counts));
  }
  const char *draco = "KHR_draco_mesh_compression";
  if (!extension(source, draco).is_null()) {
    primitive.result["extensions"][draco] = trim_draco(extension(source, draco), counts);
  }
  return primitive.result["attributes"].contains("POSITION") ? primitive.result : nullptr;
}

Json trim_mesh(const Json &source, const Counts &counts) {
  Json mesh = Copy(source).numbers("weights", 0).result;
  for (const Json &each : list_member(source, "primitives")) {
    Json primitive = trim_primitive(each, counts);
    if (!primitive.is_null()) {
      mesh["primitives"].push_back(std::move(primitive));
    }
  }
  return mesh;
}

Json trim_skin(const Json &source, const Counts &counts) {
  Json skin =
      Copy(source).indices("joints", counts.nodes).index("inverseBindMatrices", counts.accessors).result;
  require(skin.contains("joints"), "it has no joints");
  return skin;
}

/* ---- Nodes ---- */

Json trim_node(const Json &source, const Counts &counts) {
  constexpr size_t MATRIX_SIZE = 16;
  Copy node(source);
  node.indices("children", counts.nodes)
      .index("mesh", counts.meshes)
      .index("skin", counts.skins)
      .numbers("weights", 0);
  node.numbers("matrix", MATRIX_SIZE).numbers("translation", 3).numbers("rotation", 4).numbers("scale", 3);
  node.result["name"] = name_of(source);
  const char *instancing = "EXT_mesh_gpu_instancing";
  if (!extension(source, instancing).is_null()) {
    Copy attributes(member(extension(source, instancing), "attributes"));
    for (const auto &each : attributes.source.items()) {
      attributes.index(each.key().c_str(), counts.accessors);
    }
    node.result["extensions"][instancing] = attributes.result;
  }
  return node.result;
}

Json trim_scene(const Json &source, const Counts &counts) {
  return Copy(source).indices("nodes", counts.nodes).result;
}

/* A wrong accessor becomes -1, and is a fault only if the channel is used. */
void add_channel(const Json &channel, const Json &samplers, const Counts &counts, Json &animation) {
  int node = whole_number(member(member(channel, "target"), "node"), counts.nodes);
  std::string path = text_of(member(member(channel, "target"), "path"));
  if (node < 0 || (path != "translation" && path != "rotation" && path != "scale")) {
    return;
  }
  int index = whole_number(member(channel, "sampler"), samplers.is_array() ? samplers.size() : 0);
  static const Json NO_SAMPLER;
  const Json &sampler = index >= 0 ? samplers[(size_t)index] : NO_SAMPLER;
  const Json &interpolation = member(sampler, "interpolation");
  animation["channels"].push_back(
      {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
  animation["samplers"].push_back(
      {{"input", whole_number(member(sampler, "input"), counts.accessors)},
       {"output", whole_number(member(sampler, "output"), counts.accessors)},
       {"interpolation",
        interpolation.is_null() ? "LINEAR" : text_of(interpolation).substr(0, MAX_WORD_LENGTH)}});
}

/* All animations play together, so they become one. */
Json join_animations(const Json &animations, const Counts &counts) {
  Json joined = Json::object();
  for (const Json &animation : animations) {
    for (const Json &channel : member(animation, "channels")) {
      add_channel(channel, member(animation, "samplers"), counts, joined);
    }
  }
  return joined;
}

void add_tokens(const Json &value, std::vector<Token> &tokens) {
  if (value.is_structured()) {
    tokens.push_back({value.is_array() ? Token::LIST : Token::OBJECT, (double)value.size(), ""});
    for (auto each = value.begin(); each != value.end(); ++each) {
      if (value.is_object()) {
        tokens.push_back({Token::TEXT, 0, each.key()});
      }
      add_tokens(*each, tokens);
    }
  } else if (value.is_number()) {
    tokens.push_back({value.is_number_integer() ? Token::INTEGER : Token::NUMBER, value.get<double>(), ""});
  } else if (value.is_boolean()) {
    tokens.push_back({Token::FLAG, value.get<bool>() ? 1.0 : 0.0, ""});
  } else {
    tokens.push_back({value.is_string() ? Token::TEXT : Token::NOTHING, 0, text_of(value)});
  }
}

/* ---- The whole file ---- */

size_t count_of(const Json &root, const char *list) {
  size_t count = list_member(root, list).size();
  if (count > MAX_ITEMS) {
    throw Fault(std::string("it has more than 250,000 ") + list);
  }
  return count;
}

Counts count_lists(const Json &root) {
  count_of(root, "scenes");
  return {count_of(root, "nodes"),
          count_of(root, "meshes"),
          count_of(root, "skins"),
          count_of(root, "accessors"),
          count_of(root, "bufferViews"),
          count_of(root, "buffers"),
          member(root, "materials").is_array() ? count_of(root, "materials") : 0};
}

void keep_aside(const Json &root, const Counts &counts, Trimmed &trimmed) {
  for (const Json &buffer : member(root, "buffers")) {
    trimmed.buffer_uris.push_back(text_of(member(buffer, "uri")));
  }
  for (const Json &view : member(root, "bufferViews")) {
    trimmed.view_strides.push_back((size_t)std::max(whole_number(member(view, "byteStride"), INT_MAX), 0));
  }
  for (size_t i = 0; i < counts.materials; i++) {
    trimmed.material_names.push_back(name_of(member(root, "materials")[i]));
  }
  for (const Json &node : member(root, "nodes")) {
    trimmed.node_extras.emplace_back();
    if (member(node, "extras").is_object()) {
      add_tokens(member(node, "extras"), trimmed.node_extras.back());
    }
  }
}

} // namespace

std::string item_name(const char *list, size_t index) {
  return list + ("[" + std::to_string(index) + "]");
}

Trimmed trim(const char *text, size_t size) {
  const Json root = parse_json(text, size);
  require(text_of(member(member(root, "asset"), "version")).rfind('2', 0) == 0, "it is not glTF 2");
  check_required_extensions(root);
  const Counts counts = count_lists(root);
  Trimmed trimmed;
  trimmed.no_view = (int)counts.views;
  keep_aside(root, counts, trimmed);

  Json result = Copy(root).index("scene", member(root, "scenes").size()).result;
  auto trim_list = [&](const char *list, Json (*trim_item)(const Json &, const Counts &), const Json &empty) {
    Json &items = result[list];
    for (const Json &item : member(root, list)) {
      try {
        items.push_back(trim_item(item, counts));
      } catch (const Fault &fault) {
        trimmed.faults[item_name(list, items.size())] = fault.what();
        items.push_back(empty);
      }
    }
  };
  const Json empty_view = {{"buffer", 0}, {"byteLength", 0}};
  trim_list("bufferViews", trim_view, empty_view);
  result["bufferViews"].push_back(empty_view);
  trim_list("accessors", trim_accessor,
            {{"bufferView", counts.views}, {"componentType", FLOAT_TYPE}, {"count", 0}, {"type", "SCALAR"}});
  trim_list("meshes", trim_mesh, Json::object());
  trim_list("skins", trim_skin, {{"joints", Json::array()}});
  trim_list("nodes", trim_node, Json::object());
  trim_list("scenes", trim_scene, Json::object());
  result["animations"].push_back(join_animations(member(root, "animations"), counts));
  /* A name may have been cut within a character. */
  trimmed.json = result.dump(-1, ' ', false, Json::error_handler_t::ignore);
  return trimmed;
}

} // namespace gltf

/* Parses JSON within limits, and copies values of checked types from it. */
#ifndef SF_IMPORTER_GLTF_JSON_HPP
#define SF_IMPORTER_GLTF_JSON_HPP

#include "importer/gltf/fault.hpp"

#include <nlohmann/json.hpp>

namespace gltf {

using Json = nlohmann::json;

/* Returns an object, or throws. */
Json parse_json(const char *text, size_t size);
/* It is null if the key is missing, or if `object` is no object. */
const Json &member(const Json &object, const char *key);
/* It is empty if the key is missing. */
const Json &list_member(const Json &object, const char *key);
/* Returns -1 unless the value is a whole number from 0 to below `limit`. */
int whole_number(const Json &value, size_t limit);

/* Builds an object from some keys of another. A missing key is left out, and a wrong value is a fault. */
class Copy {
public:
  explicit Copy(const Json &object);

  Copy &needs(std::initializer_list<const char *> keys);
  Copy &size(const char *key);
  /* `limit` is the length of the list that the index is for. */
  Copy &index(const char *key, size_t limit);
  Copy &indices(const char *key, size_t limit);
  /* A `count` of 0 allows any. */
  Copy &numbers(const char *key, size_t count);
  Copy &text(const char *key);
  Copy &flag(const char *key);

  const Json &source;
  Json result = Json::object();

private:
  template <typename Test> Copy &take(const char *key, const char *expected, Test is_right);
};

} // namespace gltf

#endif

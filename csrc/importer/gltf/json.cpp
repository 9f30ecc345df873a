#include "importer/gltf/json.hpp"

#include <climits>

namespace gltf {

namespace {

/* The parser takes up to a hundred times the size of the text, and other code walks the values by recursion.
 */
constexpr size_t MAX_VALUES = 4000000;
constexpr int MAX_DEPTH = 128;
/* A generous estimate of the memory that reading takes. */
constexpr size_t BYTES_PER_VALUE = 256, BYTES_PER_BYTE = 4;

/* Returns the last byte of the string that starts at `at`, or `end`. */
const char *skip_string(const char *at, const char *end) {
  for (at++; at < end && *at != '"'; at++) {
    at += *at == '\\' && at + 1 < end;
  }
  return at;
}

void check_limits(const char *text, size_t size) {
  size_t values = 0;
  int depth = 0;
  for (size_t i = 0; i < size; i++) {
    char byte = text[i];
    i = byte == '"' ? (size_t)(skip_string(text + i, text + size) - text) : i;
    depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
    values += byte == ',' || byte == '[' || byte == '{';
    require(depth <= MAX_DEPTH, "its JSON is nested more than 128 deep");
    require(values <= MAX_VALUES, "its JSON has more than 4 million values");
  }
  /* The library's destructor allocates, and so would end the process if memory ran out within the parser. */
  void *volatile trial = ::operator new(BYTES_PER_VALUE *values + BYTES_PER_BYTE * size);
  ::operator delete(trial);
}

/* Takes the library's code for the error off the front, and the text that it quotes off the end. */
std::string describe(const Json::exception &error) {
  constexpr size_t MAX_LENGTH = 200;
  std::string message = error.what();
  return message.substr(0, message.find("; last read")).substr(message.find(' ') + 1, MAX_LENGTH);
}

} // namespace

Json parse_json(const char *text, size_t size) {
  check_limits(text, size);
  try {
    Json root = Json::parse(text, text + size);
    require(root.is_object(), "it is not glTF 2");
    return root;
  } catch (const Json::exception &error) {
    throw Fault("it is not a well-formed .gltf or .glb file: it is not glTF 2, or it is damaged (" +
                describe(error) + ")");
  }
}

const Json &member(const Json &object, const char *key) {
  static const Json NOTHING;
  auto found = object.find(key);
  return found != object.end() ? *found : NOTHING;
}

const Json &list_member(const Json &object, const char *key) {
  const Json &list = member(object, key);
  if (!list.is_array() && !list.is_null()) {
    throw Fault(std::string(key) + " must be a list");
  }
  return list;
}

int whole_number(const Json &value, size_t limit) {
  double number = value.is_number() ? value.get<double>() : -1;
  return number >= 0 && number < (double)limit && number == (int)number ? (int)number : -1;
}

Copy::Copy(const Json &object) : source(object) {
  require(object.is_object(), "an object is expected");
}

template <typename Test> Copy &Copy::take(const char *key, const char *expected, Test is_right) {
  const Json &value = member(source, key);
  if (!value.is_null() && !is_right(value)) {
    throw Fault(std::string(key) + " must be " + expected);
  }
  if (!value.is_null()) {
    result[key] = value;
  }
  return *this;
}

Copy &Copy::needs(std::initializer_list<const char *> keys) {
  for (const char *key : keys) {
    if (member(source, key).is_null()) {
      throw Fault(std::string(key) + " is missing");
    }
  }
  return *this;
}

Copy &Copy::size(const char *key) {
  return index(key, INT_MAX);
}

/* tinygltf would ignore an index that is written as 1.0. */
Copy &Copy::index(const char *key, size_t limit) {
  const char *expected =
      limit == INT_MAX ? "a whole number below 2^31" : "the number of an item that is there";
  take(key, expected, [=](const Json &value) { return whole_number(value, limit) >= 0; });
  if (result.contains(key)) {
    result[key] = whole_number(result[key], limit);
  }
  return *this;
}

Copy &Copy::indices(const char *key, size_t limit) {
  for (const Json &value : list_member(source, key)) {
    if (whole_number(value, limit) < 0) {
      throw Fault(std::string(key) + " must be the numbers of items that are there");
    }
    result[key].push_back(whole_number(value, limit));
  }
  return *this;
}

/* JavaScript writes NaN as null, and reads that as 0. */
Copy &Copy::numbers(const char *key, size_t count) {
  const Json &list = list_member(source, key);
  for (const Json &value : list) {
    if ((count > 0 && list.size() != count) || !(value.is_number() || value.is_null())) {
      throw Fault(key + (" must be a list of " + (count > 0 ? std::to_string(count) + " " : "")) + "numbers");
    }
    result[key].push_back(value.is_null() ? 0 : value.get<double>());
  }
  return *this;
}

Copy &Copy::text(const char *key) {
  return take(key, "a string", [](const Json &value) { return value.is_string(); });
}

Copy &Copy::flag(const char *key) {
  return take(key, "true or false", [](const Json &value) { return value.is_boolean(); });
}

} // namespace gltf

#include "importer/gltf/file.hpp"

#include "importer/gltf/meshopt.hpp"

namespace gltf {

namespace {

constexpr size_t MAX_DECOMPRESSED_SIZE = size_t{512} << 20U;

/* tinygltf takes only a few media types, and exporters write others too. */
std::vector<unsigned char> decode_data_uri(const std::string &uri) {
  size_t start = uri.find(";base64,");
  std::vector<unsigned char> bytes;
  std::string type;
  require(start != std::string::npos &&
              tinygltf::DecodeDataURI(&bytes, type, "data:application/octet-stream" + uri.substr(start), 0,
                                      false),
          "an embedded buffer is not in base64");
  return bytes;
}

/* tinygltf gives a value that is neither for a missing key. */
size_t size_in(const tinygltf::Value &value) {
  return value.IsInt() ? (size_t)value.Get<int>() : 0;
}

std::string text_in(const tinygltf::Value &value, const char *otherwise) {
  return value.IsString() ? value.Get<std::string>() : otherwise;
}

} // namespace

Bytes Bytes::part(size_t offset, size_t length) const {
  require(offset <= size && length <= size - offset,
          "it is damaged or cut short: some data lies outside its buffer");
  return {data + offset, length};
}

File::File(const char *json, size_t size, Bytes binary_chunk) : trimmed(trim(json, size)) {
  std::string text, error, warning;
  text.swap(trimmed.json);
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(), (unsigned)text.size(),
                                                "", tinygltf::NO_REQUIRE)) {
    throw Fault(error);
  }
  if (binary_chunk.size > 0 && !trimmed.buffer_uris.empty() && trimmed.buffer_uris[0].empty()) {
    embedded_buffers[0].assign(binary_chunk.data, binary_chunk.data + binary_chunk.size);
  }
}

void File::give_side_file(const std::string &uri, Bytes bytes) {
  side_files.emplace(uri, Storage(bytes.data, bytes.data + bytes.size));
}

void File::check(const char *list, int index) const {
  auto fault =
      trimmed.faults.empty() ? trimmed.faults.end() : trimmed.faults.find(item_name(list, (size_t)index));
  if (fault != trimmed.faults.end()) {
    throw Fault(fault->first + ": " + fault->second);
  }
}

Bytes File::buffer(int index) {
  const std::string &uri = trimmed.buffer_uris.at((size_t)index);
  if (embedded_buffers.count(index) == 0 && uri.rfind("data:", 0) == 0) {
    embedded_buffers.emplace(index, decode_data_uri(uri));
  }
  if (embedded_buffers.count(index) == 0 && side_files.count(uri) == 0) {
    require(!uri.empty(), "it is damaged or cut short: a buffer has no data");
    throw MissingFile(uri);
  }
  const Storage &bytes = embedded_buffers.count(index) > 0 ? embedded_buffers[index] : side_files[uri];
  return {bytes.data(), bytes.size()};
}

Bytes File::decompress(int index, const tinygltf::Value &settings) {
  if (decompressed_views.count(index) == 0) {
    Bytes source = buffer((int)size_in(settings.Get("buffer")))
                       .part(size_in(settings.Get("byteOffset")), size_in(settings.Get("byteLength")));
    MeshoptLayout layout = {size_in(settings.Get("count")), size_in(settings.Get("byteStride")),
                            text_in(settings.Get("mode"), ""), text_in(settings.Get("filter"), "NONE")};
    require(layout.count * layout.stride <= MAX_DECOMPRESSED_SIZE - decompressed_size,
            "its compressed data would take more than 512 MiB");
    decompressed_views.emplace(index, decode_meshopt(source.data, source.size, layout));
    decompressed_size += layout.count * layout.stride;
  }
  return {decompressed_views[index].data(), decompressed_views[index].size()};
}

Bytes File::view(int index) {
  check("bufferViews", index);
  const tinygltf::BufferView &item = model.bufferViews.at((size_t)index);
  auto meshopt = item.extensions.find("EXT_meshopt_compression");
  return meshopt != item.extensions.end() ? decompress(index, meshopt->second)
                                          : buffer(item.buffer).part(item.byteOffset, item.byteLength);
}

} // namespace gltf

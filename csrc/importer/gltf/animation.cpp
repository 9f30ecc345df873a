#include "importer/gltf/animation.hpp"

#include "importer/gltf/accessor.hpp"

#include <algorithm>

namespace gltf {

namespace {

constexpr size_t MAX_KEYFRAMES = 4000000;

std::vector<double> read_all(const Accessor &accessor, size_t count, int width) {
  std::vector<double> numbers;
  for (size_t i = 0; i < count; i++) {
    for (int component = 0; component < width; component++) {
      numbers.push_back(accessor.at(i, component));
      require(std::isfinite(numbers.back()), "a keyframe is not a number");
    }
  }
  return numbers;
}

Channel read_channel(File &file, const std::string &path, const tinygltf::AnimationSampler &sampler,
                     const Accessor &times) {
  const std::string &interpolation = sampler.interpolation;
  bool is_cubic = interpolation == "CUBICSPLINE";
  require(is_cubic || interpolation == "LINEAR" || interpolation == "STEP", "an interpolation is unknown");
  require(times.count() > 0, "an animation has no keyframes");
  int width = path == "rotation" ? 4 : 3;
  Channel channel = {
      path, interpolation, read_all(times, times.count(), 1),
      read_all(Accessor(file, sampler.output, width), times.count() * (is_cubic ? 3 : 1), width)};
  require(std::is_sorted(channel.times.begin(), channel.times.end()), "keyframes are out of order");
  return channel;
}

} // namespace

Animation::Animation(const tinygltf::Model &model) {
  for (const tinygltf::AnimationChannel &channel : model.animations.at(0).channels) {
    samplers[channel.target_node].emplace(channel.target_path, channel.sampler);
  }
}

std::vector<Channel> Animation::read_channels(File &file, int node_item) {
  std::vector<Channel> channels;
  for (const auto &each : samplers[node_item]) {
    const tinygltf::AnimationSampler &sampler = file.model.animations[0].samplers.at((size_t)each.second);
    Accessor times(file, sampler.input, 1);
    require(times.count() <= MAX_KEYFRAMES - keyframe_count, "it has more than 4 million keyframes");
    channels.push_back(read_channel(file, each.first, sampler, times));
    keyframe_count += times.count();
  }
  return channels;
}

} // namespace gltf

// Tests bounds against a bc_region.
#ifndef BULLETC_REGION_HPP
#define BULLETC_REGION_HPP

#include "bulletc/convert.hpp"

#include <algorithm>

class Region {
public:
  explicit Region(const bc_region &region)
      : startMin(toBullet(region.bounds.min)), startMax(toBullet(region.bounds.max)),
        delta(toBullet(region.delta)), min(startMin), max(startMax), moves(!delta.isZero()) {
    min.setMin(startMin + delta);
    max.setMax(startMax + delta);
  }

  bool touches(const btVector3 &low, const btVector3 &high) const {
    bool near = low.x() <= max.x() && high.x() >= min.x() && low.z() <= max.z() && high.z() >= min.z() &&
                low.y() <= max.y() && high.y() >= min.y();
    return near && (!moves || passesThrough(low, high));
  }

  // The same answer with one branch in place of six. It is faster where the answer is hard to predict.
  bool touchesWithoutBranching(const btVector3 &low, const btVector3 &high) const {
    btVector3 gaps = low - max;
    gaps.setMax(min - high);
    return std::max(gaps.x(), std::max(gaps.y(), gaps.z())) <= 0 && (!moves || passesThrough(low, high));
  }

  const btVector3 startMin, startMax, delta;
  btVector3 min, max;
  const bool moves;

private:
  bool passesThrough(const btVector3 &low, const btVector3 &high) const {
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 3; axis++) {
      if (delta[axis] != 0) {
        double a = (low[axis] - startMax[axis]) / delta[axis],
               b = (high[axis] - startMin[axis]) / delta[axis];
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
      }
    }
    return enter <= leave;
  }
};

#endif

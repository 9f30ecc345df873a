// bc_bvh, over btQuantizedBvh. Bullet builds the nodes and we walk them, because its own walk packs an
// index into 21 bits and cannot follow a region that moves.
#include "bulletc/region.hpp"

#include <BulletCollision/BroadphaseCollision/btQuantizedBvh.h>
#include <LinearMath/btAabbUtil2.h>
#include <new>

namespace {

// Quantised nodes are a sixth of the size, but place bounds only to one of this many cells per axis.
constexpr double QUANTISED_CELLS = 65533;
// They are used unless more than this fraction of the items is smaller than a cell.
constexpr double MAX_FRACTION_BELOW_CELL = 0.25;
// Padding round the whole tree, as a fraction of its size, so that no axis has zero length.
constexpr double QUANTISED_PADDING = 1e-3;

using BoundsOf = sf_bounds (*)(const void *, int);

double longestSide(const sf_bounds &bounds) {
  btVector3 size = toBullet(bounds.max) - toBullet(bounds.min);
  return size[size.maxAxis()];
}

} // namespace

struct bc_bvh final : btQuantizedBvh {
  bool build(int count, BoundsOf boundsOf, const void *context) {
    chooseNodeFormat(count, boundsOf, context);
    std::size_t nodeSize = m_useQuantization ? sizeof(btQuantizedBvhNode) : sizeof(btOptimizedBvhNode);
    if (!hasMemory(4 * nodeSize * static_cast<std::size_t>(count))) {
      return false;
    }
    m_quantizedLeafNodes.reserve(m_useQuantization ? count : 0);
    m_leafNodes.reserve(m_useQuantization ? 0 : count);
    for (int i = 0; i < count; i++) {
      addLeaf(i, boundsOf(context, i));
    }
    m_quantizedContiguousNodes.resize(m_useQuantization ? 2 * count : 0);
    m_contiguousNodes.resize(m_useQuantization ? 0 : 2 * count);
    m_curNodeIndex = 0;
    buildTree(0, count);
    m_quantizedLeafNodes.clear();
    m_leafNodes.clear();
    return true;
  }

  // `goOn(isFound, index)` hears of each node. The index is an item's only if one is found there.
  template <typename GoOn> bool walk(const Region &region, GoOn goOn) const {
    if (!region.touches(m_bvhAabbMin, m_bvhAabbMax)) {
      return true;
    }
    return m_useQuantization ? walkQuantised(region, goOn) : walkPlain(region, goOn);
  }

private:
  void chooseNodeFormat(int count, BoundsOf boundsOf, const void *context) {
    for (int i = 0; i < count; i++) {
      sf_bounds bounds = boundsOf(context, i);
      if (i == 0) {
        m_bvhAabbMin = m_bvhAabbMax = toBullet(bounds.min);
      }
      m_bvhAabbMin.setMin(toBullet(bounds.min));
      m_bvhAabbMax.setMax(toBullet(bounds.max));
    }
    double size = longestSide({fromBullet(m_bvhAabbMin), fromBullet(m_bvhAabbMax)});
    int belowCell = 0;
    for (int i = 0; i < count; i++) {
      belowCell += longestSide(boundsOf(context, i)) <= size / QUANTISED_CELLS ? 1 : 0;
    }
    m_useQuantization = false;
    if (belowCell <= MAX_FRACTION_BELOW_CELL * count) {
      btVector3 low = m_bvhAabbMin, high = m_bvhAabbMax;
      double furthest = std::max(low.absolute().length(), high.absolute().length());
      setQuantizationValues(low, high, QUANTISED_PADDING * std::max(size, QUANTISED_PADDING * furthest));
    }
  }

  void addLeaf(int index, const sf_bounds &bounds) {
    if (m_useQuantization) {
      btQuantizedBvhNode &leaf = m_quantizedLeafNodes.expandNonInitializing();
      quantizeWithClamp(leaf.m_quantizedAabbMin, toBullet(bounds.min), 0);
      quantizeWithClamp(leaf.m_quantizedAabbMax, toBullet(bounds.max), 1);
      leaf.m_escapeIndexOrTriangleIndex = index;
    } else {
      btOptimizedBvhNode &leaf = m_leafNodes.expandNonInitializing();
      leaf.m_aabbMinOrg = toBullet(bounds.min);
      leaf.m_aabbMaxOrg = toBullet(bounds.max);
      leaf.m_escapeIndex = -1;
      leaf.m_triangleIndex = index;
    }
  }

  template <typename GoOn> bool walkQuantised(const Region &region, GoOn goOn) const {
    unsigned short min[3], max[3];
    quantizeWithClamp(min, region.min, 0);
    quantizeWithClamp(max, region.max, 1);
    const btQuantizedBvhNode *node = &m_quantizedContiguousNodes[0], *end = node + m_curNodeIndex;
    while (node < end) {
      const unsigned short *low = node->m_quantizedAabbMin, *high = node->m_quantizedAabbMax;
      bool touches = testQuantizedAabbAgainstQuantizedAabb(min, max, low, high) != 0 &&
                     (!region.moves || region.touches(unQuantize(low), unQuantize(high)));
      if (!goOn(touches && node->isLeafNode(), node->m_escapeIndexOrTriangleIndex)) {
        return false;
      }
      node += touches || node->isLeafNode() ? 1 : node->getEscapeIndex();
    }
    return true;
  }

  template <typename GoOn> bool walkPlain(const Region &region, GoOn goOn) const {
    const btOptimizedBvhNode *node = &m_contiguousNodes[0], *end = node + m_curNodeIndex;
    while (node < end) {
      bool touches = region.touches(node->m_aabbMinOrg, node->m_aabbMaxOrg), isLeaf = node->m_escapeIndex < 0;
      if (!goOn(touches && isLeaf, node->m_triangleIndex)) {
        return false;
      }
      node += touches || isLeaf ? 1 : node->m_escapeIndex;
    }
    return true;
  }
};

bc_bvh *bc_bvh_create(int count, BoundsOf bounds_of, const void *context) {
  bc_bvh *bvh = ::new (std::nothrow) bc_bvh;
  if (bvh != nullptr && !bvh->build(count, bounds_of, context)) {
    ::delete bvh;
    return nullptr;
  }
  return bvh;
}

void bc_bvh_destroy(bc_bvh *bvh) {
  ::delete bvh;
}

void bc_bvh_visit(const bc_bvh *bvh, const bc_region *region, void (*visit)(void *, int), void *context) {
  bvh->walk(Region(*region), [=](bool isFound, int index) {
    if (isFound) {
      visit(context, index);
    }
    return true;
  });
}

bool bc_bvh_survey(const bc_bvh *bvh, const bc_region *region, bool (*go_on)(void *, int), void *context) {
  return bvh->walk(Region(*region), [=](bool isFound, int) { return go_on(context, isFound ? 1 : 0); });
}

// bc_tree, over btDbvt.
#include "bulletc/region.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <cmath>
#include <new>

struct bc_tree {
  btDbvt dbvt;
  // The levels by which new and moved leaves have landed deeper than in a fair tree. Bullet's tree does
  // not balance itself, and leaves added in grid order make it hundreds deep.
  double excessDepth = 0;
  int visitors = 0;
};

namespace {

// Excess depth per leaf at which a rebuild pays for itself: before a query, and between insertions.
constexpr double REBUILD_FOR_QUERY = 2;
constexpr double REBUILD_FOR_INSERT = 100;
// Bullet's bottom-up stage is cubic in this.
constexpr int BOTTOM_UP_LEAVES = 4;

btDbvtNode *nodeOf(bc_leaf *leaf) {
  return reinterpret_cast<btDbvtNode *>(leaf);
}

btDbvtVolume volumeOf(const bc_bounds &bounds) {
  return btDbvtVolume::FromMM(toBullet(bounds.min), toBullet(bounds.max));
}

void noteDepth(bc_tree &tree, const btDbvtNode *leaf) {
  int excess = -2 * std::ilogb(tree.dbvt.m_leaves) - 2;
  for (; leaf->parent != nullptr; leaf = leaf->parent) {
    excess++;
  }
  tree.excessDepth += std::max(excess, 0);
}

void rebuildPast(bc_tree &tree, double excessPerLeaf) {
  std::size_t leaves = static_cast<std::size_t>(tree.dbvt.m_leaves);
  if (tree.excessDepth > excessPerLeaf * tree.dbvt.m_leaves && hasMemory((leaves + 1) * sizeof(btDbvtNode))) {
    tree.dbvt.optimizeTopDown(BOTTOM_UP_LEAVES);
    tree.excessDepth = 0;
  }
}

// The node after this one's subtree. Walking by parents needs no stack, so queries may nest.
const btDbvtNode *skip(const btDbvtNode *node) {
  while (node->parent != nullptr && node == node->parent->childs[1]) {
    node = node->parent;
  }
  return node->parent != nullptr ? node->parent->childs[1] : nullptr;
}

} // namespace

bc_tree *bc_tree_create(void) {
  return new (std::nothrow) bc_tree;
}

void bc_tree_destroy(bc_tree *tree) {
  delete tree;
}

bc_leaf *bc_tree_insert(bc_tree *tree, const bc_bounds *bounds, void *item) {
  if (!hasMemory(4 * sizeof(btDbvtNode))) {
    return nullptr;
  }
  btDbvtNode *leaf = tree->dbvt.insert(volumeOf(*bounds), item);
  noteDepth(*tree, leaf);
  rebuildPast(*tree, REBUILD_FOR_INSERT);
  return reinterpret_cast<bc_leaf *>(leaf);
}

void bc_tree_move(bc_tree *tree, bc_leaf *leaf, const bc_bounds *bounds) {
  btDbvtVolume volume = volumeOf(*bounds);
  tree->dbvt.update(nodeOf(leaf), volume);
  noteDepth(*tree, nodeOf(leaf));
  rebuildPast(*tree, REBUILD_FOR_INSERT);
}

void bc_tree_remove(bc_tree *tree, bc_leaf *leaf) {
  tree->dbvt.remove(nodeOf(leaf));
}

void bc_tree_visit(bc_tree *tree, const bc_region *region, void (*visit)(void *, void *), void *context) {
  if (tree->dbvt.empty()) {
    return;
  }
  if (tree->visitors++ == 0) {
    rebuildPast(*tree, REBUILD_FOR_QUERY);
  }
  Region wanted(*region);
  for (const btDbvtNode *node = tree->dbvt.m_root; node != nullptr;) {
    bool touches = wanted.touches(node->volume.Mins(), node->volume.Maxs());
    if (touches && node->isleaf()) {
      visit(context, node->data);
    }
    node = touches && node->isinternal() ? node->childs[0] : skip(node);
  }
  tree->visitors--;
}

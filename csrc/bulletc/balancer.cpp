#include "bulletc/balancer.hpp"

#include <algorithm>
#include <cmath>

namespace {

// A tree may be this many times as deep as a perfect one, and this many levels more.
constexpr double DEPTH_FACTOR = 1.5;
constexpr double DEPTH_ALLOWANCE = 4;

bool isTooDeep(int depth, int leafCount) {
  return depth > DEPTH_FACTOR * (std::ilogb(leafCount) + 1) + DEPTH_ALLOWANCE;
}

int depthOf(const btDbvtNode *node) {
  int depth = 0;
  for (; node->parent != nullptr; node = node->parent) {
    depth++;
  }
  return depth;
}

btDbvtNode *lopsidedAncestor(btDbvtNode *node) {
  int leafCount = 1;
  for (int depth = 0; node->parent != nullptr && !isTooDeep(depth, leafCount); depth++, node = node->parent) {
    btDbvtNode *const *siblings = node->parent->childs;
    leafCount += btDbvt::countLeaves(siblings[siblings[0] == node ? 1 : 0]);
  }
  return node;
}

template <typename Iterator> int widestAxis(Iterator first, Iterator last) {
  btVector3 low = (*first)->volume.Center(), high = low;
  for (; first != last; ++first) {
    low.setMin((*first)->volume.Center());
    high.setMax((*first)->volume.Center());
  }
  return (high - low).maxAxis();
}

} // namespace

void Balancer::reserve(int leafCount) {
  if (leaves.capacity() < static_cast<std::size_t>(leafCount)) {
    leaves.reserve(2 * static_cast<std::size_t>(leafCount));
  }
}

void Balancer::balanceAbove(btDbvt &tree, btDbvtNode *leaf) {
  if (!isTooDeep(depthOf(leaf), tree.m_leaves)) {
    return;
  }
  btDbvtNode *top = lopsidedAncestor(leaf), *parent = top->parent;
  btDbvtNode *&link = parent == nullptr ? tree.m_root : parent->childs[parent->childs[0] == top ? 0 : 1];
  takeApart(top);
  link = build(leaves.begin(), leaves.end(), parent);
  leaves.clear();
}

void Balancer::takeApart(btDbvtNode *node) {
  if (node->isleaf()) {
    leaves.push_back(node);
    return;
  }
  takeApart(node->childs[0]);
  takeApart(node->childs[1]);
  node->parent = spareBranches;
  spareBranches = node;
}

btDbvtNode *Balancer::build(Leaves::iterator first, Leaves::iterator last, btDbvtNode *parent) {
  if (last - first == 1) {
    (*first)->parent = parent;
    return *first;
  }
  int axis = widestAxis(first, last);
  auto middle = first + (last - first) / 2;
  std::nth_element(first, middle, last, [axis](const btDbvtNode *a, const btDbvtNode *b) {
    return a->volume.Center()[axis] < b->volume.Center()[axis];
  });
  btDbvtNode *branch = spareBranches;
  spareBranches = branch->parent;
  branch->parent = parent;
  branch->childs[0] = build(first, middle, branch);
  branch->childs[1] = build(middle, last, branch);
  Merge(branch->childs[0]->volume, branch->childs[1]->volume, branch->volume);
  return branch;
}
